//! Decides which string literals the program may have changed in memory. The others become plain Rust literals.

use std::collections::HashSet;

use tbc_runtime::shared::Number;

use crate::ir::reach::{self, Reach};
use crate::ir::{Action, Expr, Graph, Node, Op, Origin, Service, Tables, Word};
use crate::syntax::Notation;

/// Folds `ADR("text")`, keeps the addresses of the literals within reach of such an address or of a pointer into the
/// program, and sets STMCUR where it may be read.
pub fn resolve(graph: &mut Graph, tables: &Tables, reach: Reach) {
    let takes_address = |node: &&Node| node.exprs().any(|expr| expr.any(&mut |expr| literal_address(expr).is_some()));
    let lines_in_reach: HashSet<_> = graph.nodes.iter().filter(takes_address).map(|node| node.line).collect();
    for node in &mut graph.nodes {
        let in_reach = reach.program || lines_in_reach.contains(&node.line);
        let holder = match &node.actions[..] {
            [Action::Assign(name, value)] if literal_address(value).is_some() => {
                Some(&graph.names[usize::from(name.0)].text)
            }
            _ => None,
        };
        let name = holder.map(|holder| format!("{holder}_BYTES"));
        node.exprs_mut().for_each(|expr| rewrite(expr, in_reach, &name));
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

fn rewrite(expr: &mut Expr, in_reach: bool, name: &Option<String>) {
    if let Some(address) = literal_address(expr) {
        let origin = match (&expr.operands[0].op, expr.operands[0].origin.as_deref()) {
            (Op::Word(Word::Literal(bytes, _)), Some(Origin::Defined(name))) => {
                Some(Origin::AddressOf(bytes.clone(), Some(name.clone())))
            }
            (Op::Word(Word::Literal(bytes, _)), _) => Some(Origin::AddressOf(bytes.clone(), name.clone())),
            _ => None,
        };
        *expr = Expr::new(Op::Constant(Number::whole(address.into()), Notation::Hex), vec![]).with_origin(origin);
    } else if let Op::Word(Word::Literal(_, address)) = &mut expr.op {
        *address = address.filter(|_| in_reach);
    }
    expr.operands.iter_mut().for_each(|operand| rewrite(operand, in_reach, name));
}
