//! Expressions, with the statements that are mere calls among them.

use super::{Access, Math, Op, Range, Service, Word};
use crate::syntax::{Binary, NameId, Notation};
use std::cell::Cell;
use std::rc::Rc;
use tbc_runtime::shared::Number;

/// An operation on operands, which are worked out from left to right.
#[derive(Clone, Debug)]
pub struct Expr {
    pub op: Op,
    pub operands: Vec<Expr>,
    /// What the value can be. The analysis of values narrows it in place.
    pub range: Cell<Range>,
    /// What is known of the value from elsewhere than its operands.
    pub given: Option<Range>,
    /// For a constant or a literal, what the listing has in its place.
    pub origin: Option<Rc<Origin>>,
}

/// What generated code should show in place of a bare value.
#[derive(Debug)]
pub enum Origin {
    /// A `$define` or `$incbin` of this name.
    Defined(String),
    /// ADR of these characters, and a name for them if the listing suggests one.
    AddressOf(Vec<u8>, Option<String>),
    /// Sums and products of whole constants, some of which have names.
    Folded(Expr),
}

impl Expr {
    pub fn new(op: Op, operands: Vec<Self>) -> Self {
        let range = Cell::new(Range::of(&op, |index| operands[index].range.get()));
        Self { op, operands, range, given: None, origin: None }
    }

    pub fn int(value: i64) -> Self {
        Self::new(Op::Constant(Number::whole(value), Notation::Decimal), vec![])
    }

    pub fn scalar(name: NameId) -> Self {
        Self::new(Op::Scalar(name), vec![])
    }

    pub fn word(word: Word) -> Self {
        Self::new(Op::Word(word), vec![])
    }

    pub fn call(service: Service, operands: impl Into<Vec<Self>>) -> Self {
        Self::new(Op::Call(service), operands.into())
    }

    pub fn with_origin(self, origin: Option<Origin>) -> Self {
        Self { origin: origin.map(Rc::new), ..self }
    }

    pub fn is_address_of_literal(&self) -> bool {
        matches!(self.origin.as_deref(), Some(Origin::AddressOf(..)))
    }

    pub fn reads(&self, name: NameId) -> bool {
        self.any(&mut |expr| expr.op == Op::Scalar(name))
    }

    /// Whether all the operands are surely from 0 to 65535.
    pub fn works_on_words(&self) -> bool {
        self.operands.iter().all(|operand| operand.range.get().is_word())
    }

    pub fn constant(&self) -> Option<Number> {
        match self.op {
            Op::Constant(value, _) => Some(value),
            _ => None,
        }
    }

    /// Whether this or any expression within it passes the test.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.operands.iter().any(|operand| operand.any(test))
    }

    /// Visits this and every expression within it.
    pub fn each(&self, mut visit: impl FnMut(&Self)) {
        self.any(&mut |expr| {
            visit(expr);
            false
        });
    }

    /// Whether the operation itself can overflow or divide by zero.
    pub fn can_overflow(&self) -> bool {
        match (&self.op, &self.operands[..]) {
            (Op::Binary(op), [a, b]) => Range::can_overflow(*op, a.range.get(), b.range.get()),
            _ => false,
        }
    }

    /// Whether working this out can raise an error.
    pub fn can_fail(&self) -> bool {
        self.any(&mut |expr| match expr.op {
            Op::Element(_) | Op::SetElement(_) => true,
            Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide) => expr.can_overflow(),
            Op::Binary(Binary::BitAnd | Binary::BitOr | Binary::BitXor) => !expr.works_on_words(),
            Op::Binary(Binary::Div | Binary::Mod) => {
                let [a, b] = [0, 1].map(|index| expr.operands[index].range.get());
                !a.is_int() || !b.is_int() || b.overlaps(0.0, 0.0)
            }
            Op::Binary(op) => op == Binary::Power,
            Op::Math(function) => matches!(function, Math::Sqr | Math::Exp | Math::Log | Math::Clog),
            Op::Call(service) => service.can_fail(),
            _ => false,
        })
    }

    /// The most that any call within this does to the machine.
    pub fn access(&self) -> Access {
        let own = if let Op::Call(service) = self.op { service.access() } else { Access::None };
        self.operands.iter().map(Self::access).fold(own, Access::max)
    }

    /// Whether leaving this out would change nothing, not even the clock.
    pub fn is_inert(&self) -> bool {
        let metered = &mut |expr: &Self| {
            matches!(expr.op, Op::Binary(Binary::Multiply | Binary::Divide | Binary::Div | Binary::Mod))
        };
        !self.can_fail() && self.access() <= Access::Reads && !self.any(metered)
    }
}
