//! Writes numeric expressions, on plain integers wherever their ranges allow.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tbc_runtime::shared::Number;

use super::code::{Code, Level, Shape, Type};
use super::names::Constant;
use super::{Emitter, literals};
use crate::ir::{Expr, Math, Op, Origin};
use crate::syntax::{Binary, Comparison, Notation};

impl Emitter<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Code {
        match (&expr.op, &expr.operands[..]) {
            (Op::Constant(value, notation), _) => self.named_constant(expr, *value, *notation),
            (Op::Scalar(name), _) => self.variable(*name),
            (Op::Negate, [inner]) => self.expr(inner).numeric().prefixed(quote!(-)),
            (Op::Binary(op @ (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide)), [a, b]) => {
                arithmetic(expr, *op, self.expr(a), self.expr(b))
            }
            (Op::Binary(Binary::And | Binary::Or) | Op::Not | Op::Compare(_) | Op::Ordered(_), _) => {
                self.condition(expr, true)
            }
            (Op::Binary(op @ (Binary::BitAnd | Binary::BitOr | Binary::BitXor)), [a, b]) if expr.works_on_words() => {
                let operator = match op {
                    Binary::BitAnd => quote!(&),
                    Binary::BitOr => quote!(|),
                    _ => quote!(^),
                };
                self.expr(a).int().bitwise(operator, &self.expr(b).int())
            }
            (Op::Binary(op), [a, b]) => self.binary_function(*op, a, b),
            (Op::Math(function), [inner]) => self.math(*function, inner),
            (Op::Word(word), _) => self.word(word, expr.origin.as_deref()),
            _ => self.call(expr),
        }
    }

    /// A constant by the names that the listing has for it.
    fn named_constant(&mut self, expr: &Expr, value: Number, notation: Notation) -> Code {
        let plain = constant(value, notation);
        match expr.origin.as_deref() {
            Some(Origin::Defined(name)) => {
                let key = Constant::Defined(name.to_uppercase(), value.to_string());
                Code::atom(plain.kind, self.names.constant(key, name, plain.kind.tokens(), plain.tokens))
            }
            Some(Origin::AddressOf(bytes, name)) => {
                let line = self.here.map_or(0, |(_, id)| self.program.outline.line_id(self.program.graph[id].line));
                let key = Constant::Literal(value.to_word().expect("an address is a word"));
                let (name, bytes) =
                    (name.clone().unwrap_or(format!("BYTES_{line}")), self.comments.verbatim(literals::wrapped(bytes)));
                let literal = self.names.constant(key, &name, quote!(Literal), quote!(Literal(#plain, #bytes)));
                Code::atom(Type::Int, quote!(adr(&#literal)))
            }
            Some(Origin::Folded(written)) if written.operands.iter().all(|it| it.range.get().is_int()) => {
                let operands: Vec<_> = written.operands.iter().map(|operand| self.expr(operand)).collect();
                match (&written.op, &operands[..]) {
                    (Op::Binary(Binary::Multiply), [a, b]) => a.clone().infix(quote!(*), b, Type::Int, Level::Product),
                    _ => self.expr(written),
                }
            }
            _ => plain,
        }
    }

    /// A `bool` that says whether the expression's truth is as wanted.
    pub(super) fn condition(&mut self, expr: &Expr, wanted: bool) -> Code {
        let as_wanted = |comparison: Comparison| if wanted { comparison } else { comparison.negated() };
        match (&expr.op, &expr.operands[..]) {
            (Op::Not, [inner]) => self.condition(inner, !wanted),
            (Op::Compare(comparison), [a, b]) => self.comparison(as_wanted(*comparison), a, b),
            (Op::Ordered(comparison), [ordering]) => {
                let test = format_ident!("is_{}", operator(as_wanted(*comparison)).1);
                self.expr(ordering).then(Type::Bool, quote!(#test()))
            }
            (Op::Binary(Binary::And), [a, b]) if !a.range.get().whole || !b.range.get().whole => {
                let (a, b) = (self.expr(a).value(), self.expr(b).value());
                Code::atom(Type::Bool, quote!(and(#a, #b))).truth(wanted)
            }
            (Op::Binary(op @ (Binary::And | Binary::Or)), [a, b]) => {
                // BASIC works out both sides, so Rust may skip the second only if that changes nothing.
                let (operator, level) = match ((*op == Binary::And) == wanted, b.is_inert()) {
                    (true, true) => (quote!(&&), Level::And),
                    (true, false) => (quote!(&), Level::BitAnd),
                    (false, true) => (quote!(||), Level::Or),
                    (false, false) => (quote!(|), Level::BitOr),
                };
                self.condition(a, wanted).infix(operator, &self.condition(b, wanted), Type::Bool, level)
            }
            (Op::Constant(value, _), _) => {
                let holds = value.is_true() == wanted;
                Code::atom(Type::Bool, quote!(#holds))
            }
            _ => self.expr(expr).truth(wanted),
        }
    }

    fn comparison(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Code {
        let left = self.expr(a).value();
        let left = if self.program.value_table.is_lent_within(b) { left.read_first() } else { left };
        left.infix(operator(comparison).0, &self.expr(b).value(), Type::Bool, Level::Comparison)
    }

    fn binary_function(&mut self, op: Binary, a: &Expr, b: &Expr) -> Code {
        let (a, b) = (self.expr(a).value(), self.expr(b).value());
        let (function, kind) = match (op, a.kind == Type::Int && b.kind == Type::Int) {
            (Binary::Div, true) => (quote!(div), Type::Int),
            (Binary::Div, false) => (quote!(quotient), Type::Number),
            (Binary::Mod, true) => (quote!(rem), Type::Int),
            (Binary::Mod, false) => (quote!(modulo), Type::Number),
            (Binary::BitAnd, _) => (quote!(bit_and), Type::Int),
            (Binary::BitOr, _) => (quote!(bit_or), Type::Int),
            (Binary::BitXor, _) => (quote!(bit_xor), Type::Int),
            (Binary::Power, _) => (quote!(power), Type::Number),
            (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide | Binary::And | Binary::Or, _) => {
                unreachable!("Rust has an operator for {op:?}")
            }
        };
        Code::atom(kind, quote!(#function(#a, #b)?))
    }

    fn math(&mut self, function: Math, inner: &Expr) -> Code {
        // ABS passes an overflow on, and the check is cheaper after it.
        let code = if function == Math::Abs { self.expr(inner).numeric() } else { self.expr(inner).value() };
        let kind = code.kind;
        let free = |name: TokenStream, code: Code| Code::atom(Type::Number, quote!(#name(#code)?));
        match function {
            Math::Int | Math::Trunc if kind == Type::Int => code,
            Math::Int => code.then(kind, quote!(floor())),
            Math::Trunc => code.then(kind, quote!(trunc())),
            // A method would need to know the integer's type at this very place.
            Math::Abs if kind == Type::Int => code.through(kind, quote!(i64::abs)),
            Math::Sgn if kind == Type::Int => code.through(kind, quote!(i64::signum)),
            Math::Abs => code.then(kind, quote!(abs())),
            Math::Sgn => code.then(Type::Int, quote!(signum())),
            Math::Frac => code.decimal().then(Type::Number, quote!(frac())),
            Math::Sqr => free(quote!(sqr), code),
            Math::Exp => free(quote!(exp), code),
            Math::Log => free(quote!(log), code),
            Math::Clog => free(quote!(clog), code),
        }
    }
}

/// `+`, `-`, `*` or `/`.
pub fn arithmetic(expr: &Expr, op: Binary, left: Code, right: Code) -> Code {
    // An overflow on the left comes before anything that the right side may do.
    let is_arithmetic = |expr: &Expr| {
        matches!(expr.op, Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide))
            || matches!(expr.op, Op::Constant(..) | Op::Scalar(_) | Op::Negate)
    };
    let mut left = if expr.operands[1].any(&mut |expr| !is_arithmetic(expr)) { left.value() } else { left.numeric() };
    let right = right.numeric();
    let both_ints = left.kind == Type::Int && right.kind == Type::Int;
    let kind = if both_ints && expr.range.get().is_int() {
        Type::Int
    } else if expr.can_overflow() || left.kind == Type::Unchecked || right.kind == Type::Unchecked {
        Type::Unchecked
    } else {
        Type::Number
    };
    if both_ints && kind != Type::Int {
        left = left.decimal();
    }
    match op {
        Binary::Add => left.infix(quote!(+), &right, kind, Level::Sum),
        Binary::Subtract => left.infix(quote!(-), &right, kind, Level::Sum),
        Binary::Multiply if kind == Type::Int => Code::atom(kind, quote!(times(#left, #right))),
        Binary::Multiply => left.infix(quote!(*), &right, kind, Level::Product),
        _ => left.infix(quote!(/), &right, kind, Level::Product),
    }
}

fn constant(value: Number, notation: Notation) -> Code {
    let literal = |level, tokens| Code { shape: Shape::Literal, ..Code::new(Type::Int, level, tokens) };
    match (value.as_whole(), value.as_whole().and_then(|whole| u16::try_from(whole).ok())) {
        (_, Some(word)) if notation == Notation::Hex => literal(Level::Atom, literals::hex(word)),
        (Some(whole), _) => literal(if whole < 0 { Level::Prefix } else { Level::Atom }, literals::int(whole)),
        (None, _) => Code::atom(Type::Number, literals::decimal(value)),
    }
}

/// The operator, and the end of the name of `Ordering`'s test.
fn operator(comparison: Comparison) -> (TokenStream, &'static str) {
    match comparison {
        Comparison::Less => (quote!(<), "lt"),
        Comparison::LessOrEqual => (quote!(<=), "le"),
        Comparison::Equal => (quote!(==), "eq"),
        Comparison::NotEqual => (quote!(!=), "ne"),
        Comparison::GreaterOrEqual => (quote!(>=), "ge"),
        Comparison::Greater => (quote!(>), "gt"),
    }
}
