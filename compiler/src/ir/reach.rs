//! Guesses whether a program goes looking for its value table.
//!
//! Any access to the table works either way. But a program that finds it may store anything in any variable, so
//! nothing is inferred about its variables.

use tbc_runtime::shared::Number;
use tbc_runtime::shared::address::{STMTAB, VNTP, VVTP};

use super::{Action, Expr, Graph, Op, Outline, Range};
use crate::syntax::{Keyword, Operands};

/// A range of addresses up to this wide was meant, and is not just what the analysis could not rule out.
const NARROW: f64 = 64.0;

/// Whether the program reads a pointer to or beside the table, or reads at unknown addresses and keeps the pointer's
/// address in a variable or in DATA.
pub fn reads_value_table(graph: &Graph, outline: &Outline) -> bool {
    let reads = |test: &dyn Fn(Range) -> bool| {
        graph.any_expr(
            |expr| matches!(expr.op, Op::Call(service) if service.reads_at(0) && test(expr.operands[0].range.get())),
        )
    };
    let pointer = f64::from(VVTP);
    reads(&|range| range.high - range.low <= NARROW && range.overlaps(VNTP.into(), f64::from(STMTAB) + 1.0))
        || reads(&|range| range.overlaps(pointer, pointer)) && (is_in_data(outline) || is_in_address_variable(graph))
}

fn is_pointer(value: Number) -> bool {
    value == i64::from(VVTP)
}

fn is_in_data(outline: &Outline) -> bool {
    let statements = outline.statements.iter().filter_map(|&(_, statement)| statement);
    statements.filter(|statement| statement.keyword == Keyword::Data).any(|data| match &data.operands {
        Operands::Raw(text) => {
            text.split(|&byte| byte == b',').any(|item| Number::parse(item).is_some_and(|(it, _)| is_pointer(it)))
        }
        _ => false,
    })
}

/// Whether the pointer's address is stored in a variable or an array that is then used as an address.
fn is_in_address_variable(graph: &Graph) -> bool {
    let holds_pointer = |value: &Expr| value.constant().is_some_and(is_pointer);
    let holders = graph.nodes.iter().flat_map(|node| &node.actions).filter_map(|action| match action {
        Action::Assign(name, value) if holds_pointer(value) => Some(*name),
        Action::Do(Expr { op: Op::SetElement(name), operands, .. }) if operands.last().is_some_and(holds_pointer) => {
            Some(*name)
        }
        _ => None,
    });
    let holders: std::collections::HashSet<_> = holders.collect();
    let is_holder = |expr: &Expr| {
        matches!(expr.op, Op::Scalar(name) | Op::Element(name) if holders.contains(&name))
            && expr.range.get().overlaps(VVTP.into(), VVTP.into())
    };
    graph.any_expr(|expr| matches!(expr.op, Op::Call(service) if service.reads_at(0) && is_holder(&expr.operands[0])))
}
