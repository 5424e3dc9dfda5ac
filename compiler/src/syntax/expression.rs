//! The rules of precedence and type.

use std::iter::Peekable;
use std::vec;

use super::token::FUNCTIONS;
use super::{Binary, Comparison, Expr, ExprKind, Function, Name, NameId, NameKind, Span, Unary};
use crate::diagnostics::{Parsed, Problem};
use crate::limits;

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

/// How tightly an operator binds, from the loosest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    None,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Bits,
    Power,
    Sign,
}

impl Infix {
    fn level(self) -> Level {
        match self {
            Self::Binary(Binary::Or) => Level::Or,
            Self::Binary(Binary::And) => Level::And,
            Self::Compare(_) => Level::Comparison,
            Self::Binary(Binary::Add | Binary::Subtract) => Level::Sum,
            Self::Binary(Binary::Multiply | Binary::Divide | Binary::Div | Binary::Mod) => Level::Product,
            Self::Binary(Binary::BitAnd | Binary::BitOr | Binary::BitXor) => Level::Bits,
            Self::Binary(Binary::Power) => Level::Power,
        }
    }
}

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
            ExprKind::Call(function, _) => FUNCTIONS.spelling(*function).ends_with('$'),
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
        let hint = || "VAL reads the number in a string, and ASC gives the code of its first character".to_owned();
        self.expect_number(&expr).map(|()| expr).map_err(|problem| problem.or_help(hint))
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
                let level = if operator == Unary::Not { Level::Not } else { Level::Sign };
                let operand = self.number(self.above(level, pieces, whole)?)?;
                Expr { span: span.to(operand.span), kind: ExprKind::Unary(operator, Box::new(operand)) }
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
            let (first, second) = (Box::new(self.number(left)?), Box::new(self.number(right)?));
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
        use Function as F;
        let (counts, strings, parameters) = match function {
            F::Inkey | F::Time | F::TimeText | F::Err | F::Erl => (0..=0, 0, ""),
            F::Rnd => (0..=1, 0, "(0)"),
            F::Usr => (1..=256, 0, "(address, argument...)"),
            F::Instr | F::Uinstr => (2..=3, 2, "(text$, sought$, skip), where skip is optional"),
            F::Adr | F::Asc | F::Dec | F::Len | F::Val => (1..=1, 1, "(text$)"),
            _ => (1..=1, 0, "(number)"),
        };
        let name = FUNCTIONS.spelling(function);
        let usage = || format!("write {name}{parameters}");
        if !counts.contains(&arguments.len()) {
            let which = if arguments.len() < *counts.start() { "few" } else { "many" };
            return Err(Problem::error(span, format!("too {which} arguments for {name}")).help(usage()));
        }
        for (index, argument) in arguments.iter().enumerate() {
            let checked = if index < strings { self.expect_string(argument) } else { self.expect_number(argument) };
            checked.map_err(|problem| problem.or_help(usage))?;
        }
        Ok(Expr { kind: ExprKind::Call(function, arguments), span })
    }
}

fn depth(expr: &Expr) -> usize {
    expr.parts().map(|part| depth(part) + 1).max().unwrap_or(0)
}
