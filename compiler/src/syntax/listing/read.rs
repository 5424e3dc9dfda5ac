//! A statement as it was just read, before the parameters of procedures are expanded.

use tbc_runtime::shared::Number;

use crate::syntax::{Expr, Name, Span, Statement};

pub struct Read {
    pub statement: Statement,
    /// Where the text goes on: at a colon, at the line's end, or after THEN.
    pub end: usize,
    pub extra: Extra,
}

impl Read {
    pub fn new(statement: Statement, end: usize) -> Self {
        Self { statement, end, extra: Extra::None }
    }
}

/// What follows the name after PROC or EXEC.
pub enum Extra {
    None,
    Variables(Vec<Variable>),
    Arguments(Vec<Expr>),
}

pub struct Variable {
    pub name: Name,
    pub span: Span,
    pub is_parameter: bool,
    /// What a string is dimensioned to.
    pub size: Option<Number>,
}
