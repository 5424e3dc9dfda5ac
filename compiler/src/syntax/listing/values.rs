//! From what the grammar matched to expressions and names.

use tbc_runtime::shared::Number;

use super::{Node, Parser, Rule, ambiguity, hints, strings};
use crate::source::{Parsed, Problem};
use crate::syntax::expression::{Infix, Piece};
use crate::syntax::{
    Binary, Comparison, Expr, ExprKind, Function, Name, NameId, NameKind, Notation, Span, Unary, token,
};
use crate::{Dialect, limits};

impl Parser<'_> {
    /// The next of a rule's parts. If there is none, `what` was expected at the rule's end.
    fn next<'t>(&self, parts: &mut impl Iterator<Item = Node<'t>>, whole: Span, what: &str) -> Parsed<Node<'t>> {
        match parts.next() {
            Some(node) if node.as_rule() == Rule::missing => {
                Err(hints::expected(self, what, self.span(&node).start as usize))
            }
            Some(node) => Ok(node),
            None => Err(hints::expected(self, what, whole.end as usize)),
        }
    }

    pub(super) fn next_value<'t>(
        &mut self,
        parts: &mut impl Iterator<Item = Node<'t>>,
        whole: Span,
        what: &str,
    ) -> Parsed<Expr> {
        self.value(self.next(parts, whole, what)?)
    }

    pub(super) fn next_number<'t>(
        &mut self,
        parts: &mut impl Iterator<Item = Node<'t>>,
        whole: Span,
        what: &str,
    ) -> Parsed<Expr> {
        self.number(self.next(parts, whole, what)?)
    }

    pub(super) fn next_variable<'t>(
        &mut self,
        parts: &mut impl Iterator<Item = Node<'t>>,
        whole: Span,
    ) -> Parsed<Expr> {
        self.next_value(parts, whole, "a variable")
    }

    pub(super) fn next_label<'t>(&mut self, parts: &mut impl Iterator<Item = Node<'t>>, whole: Span) -> Parsed<NameId> {
        self.label(self.next(parts, whole, "a name")?)
    }

    pub(super) fn label(&mut self, node: Node) -> Parsed<NameId> {
        let span = self.span(&node);
        let text = self.text(span.range());
        if text.is_empty() || text.ends_with('$') {
            return Err(hints::expected(self, "a name without `$`", span.start as usize));
        }
        self.names.enter(Name { text: text.to_owned(), kind: NameKind::Label }).ok_or_else(|| too_many_names(span))
    }

    pub(super) fn number(&mut self, node: Node) -> Parsed<Expr> {
        let value = self.value(node)?;
        self.types().number(value)
    }

    /// A number that is known as it is read.
    pub(super) fn constant(&mut self, node: Node) -> Parsed<Number> {
        match self.value(node)? {
            Expr { kind: ExprKind::Constant(value, _), .. } => Ok(value),
            Expr { span, .. } => Err(Problem::error(span, "expected a plain number")),
        }
    }

    /// An expression, or one of its operands.
    pub(super) fn value(&mut self, node: Node) -> Parsed<Expr> {
        let (span, text) = (self.span(&node), node.as_str());
        let whole =
            |digits: &str, radix| Number::whole(i64::from_str_radix(digits.trim_start(), radix).unwrap_or_default());
        let kind = match node.as_rule() {
            Rule::expression => return self.expression(node),
            Rule::variable => return self.variable(node),
            Rule::decimal => ExprKind::Constant(self.decimal(text, span)?, Notation::Decimal),
            Rule::hex => ExprKind::Constant(whole(&text[1..], 16), Notation::Hex),
            Rule::short => ExprKind::Constant(whole(&text[1..], 10), Notation::Short),
            Rule::string | Rule::extended_string => {
                let text = strings::string(self, &node)?;
                ExprKind::Literal(strings::add_literal(self, text, span)?)
            }
            Rule::definition => self.use_definition(span)?,
            Rule::brackets => {
                let mut inner = self.arguments(node)?;
                return self.types().brackets(inner.remove(0), span);
            }
            Rule::call | Rule::bare_function => return self.call(node),
            _ => return Err(hints::expected(self, "a value", span.start as usize)),
        };
        Ok(Expr { kind, span })
    }

    fn expression(&mut self, node: Node) -> Parsed<Expr> {
        let whole = self.span(&node);
        let mut pieces = Vec::new();
        for part in node.into_inner() {
            let (span, text) = (self.span(&part), part.as_str());
            let operator = match part.as_rule() {
                Rule::prefix => {
                    if text == "NOT" {
                        ambiguity::note_split_word(self, span);
                    }
                    Unary::spelled(text).map(|operator| Piece::Prefix(operator, span))
                }
                Rule::infix => {
                    let binary = Binary::spelled(text).map(Infix::Binary);
                    binary.or_else(|| Comparison::spelled(text).map(Infix::Compare)).map(Piece::Infix)
                }
                _ => None,
            };
            pieces.push(match operator {
                Some(operator) => operator,
                None => Piece::Operand(self.value(part)?),
            });
        }
        self.types().group(pieces, whole)
    }

    fn decimal(&self, text: &str, span: Span) -> Parsed<Number> {
        let exponent = text.split_once('E').map(|(_, exponent)| exponent.parse::<i8>());
        match Number::parse(text.as_bytes()) {
            None => Err(Problem::error(span, "this number is too large").help("numbers stay below 1E98")),
            Some((value, used)) if used == text.len() || self.dialect == Dialect::FreeForm => Ok(value),
            Some(_) if exponent == Some(Ok(0)) => {
                Err(Problem::error(span, "the original takes no exponent of zero").help("leave the exponent out"))
            }
            Some((value, _)) => {
                Err(Problem::error(span, "the original cannot read this number").help(format!("write {value}")))
            }
        }
    }

    /// The expressions in a pair of brackets. There is at least one.
    pub(super) fn arguments(&mut self, node: Node) -> Parsed<Vec<Expr>> {
        let argument = |part: Node| match part.as_rule() {
            Rule::unclosed => Err(hints::expected(self, "`)`", self.span(&part).start as usize)
                .or_help(|| "a bracket before this place is still open".to_owned())),
            _ => self.value(part),
        };
        node.into_inner().map(argument).collect()
    }

    fn call(&mut self, node: Node) -> Parsed<Expr> {
        let span = self.span(&node);
        let mut parts = node.clone().into_inner();
        let name = parts.next().unwrap_or(node);
        let function = Function::spelled(name.as_str()).expect("the grammar spells functions as the table does");
        let arguments = match parts.next() {
            Some(arguments) => self.arguments(arguments)?,
            None => {
                ambiguity::note_split_word(self, span);
                Vec::new()
            }
        };
        self.types().call(function, arguments, span)
    }

    /// A variable's name and place, and the node of its subscripts.
    pub(super) fn split_variable<'t>(&self, node: Node<'t>) -> Parsed<(Name, Span, Option<Node<'t>>)> {
        let whole = self.span(&node);
        let mut parts = node.into_inner();
        let span = self.span(&self.next(&mut parts, whole, "a variable")?);
        let (text, subscripts) = (self.text(span.range()), parts.next());
        let name = match text.strip_suffix('$') {
            Some(text) => Name { text: text.to_owned(), kind: NameKind::String },
            None if subscripts.is_some() => Name { text: text.to_owned(), kind: NameKind::Array },
            None => Name { text: text.to_owned(), kind: NameKind::Number },
        };
        Ok((name, span, subscripts))
    }

    fn variable(&mut self, node: Node) -> Parsed<Expr> {
        let span = self.span(&node);
        let (name, name_span, subscripts) = self.split_variable(node)?;
        self.check_not_reserved(&name, name_span)?;
        let id = match self.procedures.local(&name) {
            Some(id) => id,
            None => self.names.enter(name).ok_or_else(|| too_many_names(name_span))?,
        };
        match subscripts {
            None => Ok(Expr { kind: ExprKind::Variable(id), span }),
            Some(subscripts) => {
                let subscripts = self.arguments(subscripts)?;
                self.types().subscripted(id, subscripts, span)
            }
        }
    }

    fn check_not_reserved(&self, name: &Name, span: Span) -> Parsed<()> {
        let written = self.text(span.range());
        if self.definitions.contains_key(written) {
            return Err(Problem::error(span, format!("{written} is a definition")).help(format!("write @{written}")));
        }
        if written == "THEN" {
            return Err(hints::expected(self, "a value", span.start as usize));
        }
        // The original tells a reserved word from a longer name only by whether the next character comes before `0`.
        let next = self.source.bytes[span.start as usize + name.text.len()];
        let is_reserved = token::is_reserved(written) || token::is_reserved(&name.text);
        let is_refused = self.dialect == Dialect::Original && (next < b'0' || written.ends_with('$'));
        if !is_reserved || !is_refused {
            return Ok(());
        }
        Err(match Function::spelled(written) {
            None if name.kind == NameKind::Number => hints::expected(self, "a value", span.start as usize),
            Some(_) if name.kind != NameKind::Array && !self.rest(span.end as usize).starts_with('(') => {
                Problem::error(span, format!("{written} needs its argument in brackets"))
            }
            _ => Problem::error(span, format!("{} is a reserved word", name.text)),
        }
        .or_help(|| "if it is meant as a variable, rename it or pass `--dialect free-form`".to_owned()))
    }
}

pub fn too_many_names(span: Span) -> Problem {
    Problem::error(span, format!("the program has more than {} names", limits::NAMES))
        .help("each takes eight bytes of the Atari's memory; keep values in arrays")
        .once()
}
