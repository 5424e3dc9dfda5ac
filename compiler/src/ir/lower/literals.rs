//! Decides which string literals the program may have changed in memory. The others become plain Rust literals.

use std::collections::HashSet;

use crate::ir::graph::StackOp;
use crate::ir::reach::{self, Reach};
use crate::ir::{Action, Exit, Expr, Graph, Node, Op, Service, Stop, Tables, Word};
use crate::syntax::Notation;

/// Folds `ADR("text")`, keeps the addresses of the literals within reach of such an address or of a pointer into the
/// program, and sets STMCUR where it may be read.
pub fn resolve(graph: &mut Graph, tables: &Tables, reach: Reach) {
    let takes_address = |node: &&Node| node.exprs().any(|expr| expr.any(&mut |expr| literal_address(expr).is_some()));
    let lines_in_reach: HashSet<_> = graph.nodes.iter().filter(takes_address).map(|node| node.line).collect();
    for node in &mut graph.nodes {
        let in_reach = reach.program || lines_in_reach.contains(&node.line);
        exprs_mut(node).for_each(|expr| rewrite(expr, in_reach));
        if reach.running_line && reach::may_read_running_line(node) {
            node.actions.insert(0, Action::call(Service::PointAtLine, [Expr::int(tables.line(node.line).into())]));
        }
    }
}

fn literal_address(expr: &Expr) -> Option<u16> {
    match (&expr.op, expr.operands.first().map(|operand| &operand.op)) {
        (Op::Call(Service::Adr), Some(Op::Word(Word::Literal(_, address)))) => *address,
        _ => None,
    }
}

fn rewrite(expr: &mut Expr, in_reach: bool) {
    if let Some(address) = literal_address(expr) {
        *expr = Expr::new(Op::Constant(tbc_runtime::shared::math::num(address.into()), Notation::Hex), vec![]);
    } else if let Op::Word(Word::Literal(_, address)) = &mut expr.op {
        *address = address.filter(|_| in_reach);
    }
    expr.operands.iter_mut().for_each(|operand| rewrite(operand, in_reach));
}

fn exprs_mut(node: &mut Node) -> impl Iterator<Item = &mut Expr> {
    let actions = node.actions.iter_mut().filter_map(|action| match action {
        Action::Assign(_, expr) | Action::Dimension(_, expr) | Action::Bind(_, expr) | Action::Do(expr) => Some(expr),
        Action::ClearVariables => None,
    });
    let until = if let Some(StackOp::Until(condition)) = &mut node.stack { Some(condition) } else { None };
    let exit = match &mut node.exit {
        Exit::Branch { condition: expr, .. } | Exit::Select { on: expr, .. } => Some(expr),
        Exit::Far(expr) | Exit::Stop(Stop::Because(expr)) => Some(expr),
        _ => None,
    };
    actions.chain(until).chain(exit)
}
