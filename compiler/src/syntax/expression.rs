//! The rules of precedence and type.

use std::iter::Peekable;
use std::vec;

use super::operators::Level;
use super::{Binary, Comparison, Expr, ExprKind, Function, Name, NameId, NameKind, Span, Unary};
use crate::limits;
use crate::source::{Parsed, Problem};

/// An expression as it is written is a row of these: any prefixes and an operand, and so on with an infix between.
pub enum Piece {
    Prefix(Unary, Span),
    Operand(Expr),
    Infix(Infix),
}

#[derive(Clone, Copy)]
pub enum Infix {
    Binary(Binary),
    Compare(Comparison),
}

impl Infix {
    fn level(self) -> Level {
        match self {
            Self::Binary(operator) => operator.level(),
            Self::Compare(comparison) => comparison.level(),
        }
    }

    fn meaning(self) -> String {
        match self {
            Self::Binary(operator) => meaning(operator.text(), operator.help()),
            Self::Compare(comparison) => meaning(comparison.text(), comparison.help()),
        }
    }
}

fn meaning(text: &str, help: &str) -> String {
    format!("`{text}` {help}")
}

const TO_NUMBER: &str = "VAL reads the number in a string, and ASC gives the code of its first character";

type Pieces = Peekable<vec::IntoIter<Piece>>;

/// Builds expressions that are well typed.
#[derive(Clone, Copy)]
pub struct Types<'a>(pub &'a [Name]);

impl Types<'_> {
    pub fn kind(self, name: NameId) -> NameKind {
        self.0[usize::from(name.0)].kind
    }

    pub fn is_string(self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Substring(..) => true,
            ExprKind::Variable(name) => self.kind(*name) == NameKind::String,
            ExprKind::Call(function, _) => function.gives_text(),
            _ => false,
        }
    }

    pub fn expect_number(self, expr: &Expr) -> Parsed<()> {
        if self.is_string(expr) {
            return Err(Problem::error(expr.span, "expected a number, found a string"));
        }
        Ok(())
    }

    pub fn expect_string(self, expr: &Expr) -> Parsed<()> {
        if !self.is_string(expr) {
            return Err(Problem::error(expr.span, "expected a string, found a number"));
        }
        Ok(())
    }

    pub fn number(self, expr: Expr) -> Parsed<Expr> {
        self.expect_number(&expr).map(|()| expr).map_err(|problem| problem.help(TO_NUMBER))
    }

    fn operand(self, expr: Expr, meaning: impl FnOnce() -> String) -> Parsed<Box<Expr>> {
        self.number(expr).map(Box::new).map_err(|problem| problem.help(format!("{}; {TO_NUMBER}", meaning())))
    }

    /// Checks that a value suits the variable or string that it is stored in or compared with.
    pub fn like(self, model: &Expr, value: Expr) -> Parsed<Expr> {
        if !self.is_string(model) {
            return self.number(value);
        }
        let hint = || "text goes between quotes, and STR$ or CHR$ makes a string of a number".to_owned();
        self.expect_string(&value).map(|()| value).map_err(|problem| problem.or_help(hint))
    }

    pub fn group(self, pieces: Vec<Piece>, span: Span) -> Parsed<Expr> {
        let too_deep = || {
            Problem::error(span, format!("this expression is more than {} operations deep", limits::EXPRESSION_DEPTH))
                .help("work it out in several statements")
        };
        // Counting first keeps the recursion below in bounds.
        if pieces.len() > 4 * limits::EXPRESSION_DEPTH {
            return Err(too_deep());
        }
        let expr = self.above(Level::None, &mut pieces.into_iter().peekable(), span)?;
        if depth(&expr) > limits::EXPRESSION_DEPTH { Err(too_deep()) } else { Ok(expr) }
    }

    /// Takes pieces for as long as their operators bind more tightly than `floor`.
    fn above(self, floor: Level, pieces: &mut Pieces, whole: Span) -> Parsed<Expr> {
        let mut left = match pieces.next() {
            Some(Piece::Prefix(operator, span)) => {
                let operand = self.above(operator.level(), pieces, whole)?;
                let operand = self.operand(operand, || meaning(operator.text(), operator.help()))?;
                Expr { span: span.to(operand.span), kind: ExprKind::Unary(operator, operand) }
            }
            Some(Piece::Operand(operand)) => self.compare_strings(operand, pieces)?,
            _ => return Err(Problem::error(whole, "expected a value")),
        };
        while let Some(Piece::Infix(infix)) =
            pieces.next_if(|next| matches!(next, Piece::Infix(infix) if infix.level() > floor))
        {
            let right = self.above(infix.level(), pieces, whole)?;
            let span = left.span.to(right.span);
            if matches!(infix, Infix::Binary(Binary::Add | Binary::BitAnd)) && self.is_string(&left) {
                return Err(Problem::error(span, "strings cannot be added").help("`A$(LEN(A$)+1)=B$` appends B$ to A$"));
            }
            let (first, second) = (self.operand(left, || infix.meaning())?, self.operand(right, || infix.meaning())?);
            let kind = match infix {
                Infix::Binary(operator) => ExprKind::Binary(operator, first, second),
                Infix::Compare(comparison) => ExprKind::Compare(comparison, first, second),
            };
            left = Expr { kind, span };
        }
        Ok(left)
    }

    /// A comparison of strings binds more tightly than anything else.
    fn compare_strings(self, left: Expr, pieces: &mut Pieces) -> Parsed<Expr> {
        let comparison = match pieces.peek() {
            Some(Piece::Infix(Infix::Compare(comparison))) if self.is_string(&left) => *comparison,
            _ => return Ok(left),
        };
        let right = match pieces.nth(1) {
            Some(Piece::Operand(right)) => self.like(&left, right)?,
            _ => return Err(Problem::error(left.span, "a string can be compared only with a string")),
        };
        let span = left.span.to(right.span);
        Ok(Expr { kind: ExprKind::CompareStrings(comparison, Box::new(left), Box::new(right)), span })
    }

    pub fn brackets(self, inner: Expr, span: Span) -> Parsed<Expr> {
        self.expect_number(&inner).map_err(|problem| problem.help("a string cannot stand in brackets"))?;
        Ok(Expr { kind: ExprKind::Brackets(Box::new(inner)), span })
    }

    /// An array's element, or a part of a string.
    pub fn subscripted(self, name: NameId, subscripts: Vec<Expr>, span: Span) -> Parsed<Expr> {
        let is_string = self.kind(name) == NameKind::String;
        let mut subscripts = subscripts.into_iter().map(|subscript| self.number(subscript).map(Box::new));
        let (Some(first), second, None) = (subscripts.next(), subscripts.next(), subscripts.next()) else {
            let what = if is_string {
                "a string takes a first and a last position"
            } else {
                "an array has one or two dimensions"
            };
            return Err(Problem::error(span, "too many subscripts").help(what));
        };
        let make = if is_string { ExprKind::Substring } else { ExprKind::Element };
        Ok(Expr { kind: make(name, first?, second.transpose()?), span })
    }

    pub fn call(self, function: Function, arguments: Vec<Expr>, span: Span) -> Parsed<Expr> {
        const MOST_ARGUMENTS: usize = 256;
        let (name, parameters) = (function.text(), function.parameters());
        let usage = || {
            let list = parameters.join(", ");
            let optional = list.strip_suffix('?').map(|list| (list, list.rsplit(' ').next().unwrap_or(list)));
            let (list, note) =
                optional.map_or((&*list, String::new()), |(list, last)| (list, format!("; {last} may be left out")));
            format!("write {name}({list}), which {}{note}", function.help()).replace("()", "")
        };
        let least = parameters.iter().filter(|parameter| !parameter.ends_with(['?', '.'])).count();
        let most = if parameters.iter().any(|it| it.ends_with("...")) { MOST_ARGUMENTS } else { parameters.len() };
        if !(least..=most).contains(&arguments.len()) {
            let which = if arguments.len() < least { "few" } else { "many" };
            return Err(Problem::error(span, format!("too {which} arguments for {name}")).help(usage()));
        }
        for (index, argument) in arguments.iter().enumerate() {
            let is_text = parameters.get(index).is_some_and(|parameter| parameter.ends_with('$'));
            let checked = if is_text { self.expect_string(argument) } else { self.expect_number(argument) };
            checked.map_err(|problem| problem.or_help(usage))?;
        }
        Ok(Expr { kind: ExprKind::Call(function, arguments), span })
    }
}

fn depth(expr: &Expr) -> usize {
    expr.parts().map(|part| depth(part) + 1).max().unwrap_or(0)
}
