//! The operations that expressions are made of.

use tbc_runtime::shared::{Frame, Number};

use super::Service;
use crate::syntax::{Binary, Comparison, NameId, Notation};

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Constant(Number, Notation),
    Scalar(NameId),
    /// The operands are the subscripts.
    Element(NameId),
    /// The operands are the subscripts and then the value.
    SetElement(NameId),
    Negate,
    Not,
    Binary(Binary),
    Compare(Comparison),
    /// Tests the ordering that [`Service::Compare`] gives.
    Ordered(Comparison),
    Math(Math),
    Call(Service),
    Word(Word),
}

/// A numeric function that needs nothing from the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Math {
    Abs,
    Sgn,
    Int,
    Trunc,
    Frac,
    Sqr,
    Exp,
    Log,
    Clog,
}

/// An operand that is not a number.
#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    /// With its address, if the program may have changed it there.
    Literal(Vec<u8>, Option<u16>),
    String(NameId),
    Array(NameId),
    Counter(NameId),
    /// A numeric variable that Rust may see, and so lives in the value table.
    Exposed(NameId),
    /// The label of a PROC that is bound to a Rust function.
    Bound(NameId),
    /// A variable for the service to change.
    Mutable(NameId),
    Frame(Frame),
    Place(NodeId),
    Flag(bool),
    Editor,
    Screen,
    Local(Local),
}

/// A value that is kept for the rest of one statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Local {
    Stream,
    Place,
}

/// A node. The first ones are the program's statements, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub usize);

impl NodeId {
    pub const START: Self = Self(0);
}
