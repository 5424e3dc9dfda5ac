//! Moves the numeric variables that Rust may see into the value table, where nothing is proved of them.

use std::collections::BTreeSet;

use super::{Action, Expr, Graph, Op, Service, Word};
use crate::syntax::NameId;

pub fn apply(graph: &mut Graph, exposed: &BTreeSet<NameId>) {
    graph.counted.retain(|(.., counting)| !exposed.contains(&counting.variable));
    for node in &mut graph.nodes {
        node.exprs_mut().for_each(|expr| rewrite(expr, exposed));
        for action in &mut node.actions {
            if let Action::Assign(name, value) = action
                && exposed.contains(name)
            {
                *action = Action::call(Service::SetVariable, [Expr::word(Word::Exposed(*name)), value.clone()]);
            }
        }
    }
}

fn rewrite(expr: &mut Expr, exposed: &BTreeSet<NameId>) {
    match expr.op {
        Op::Scalar(name) if exposed.contains(&name) => {
            *expr = Expr::call(Service::Variable, [Expr::word(Word::Exposed(name))]);
        }
        Op::Call(Service::Next) => match expr.operands[1].op {
            Op::Word(Word::Mutable(name)) if exposed.contains(&name) => {
                *expr = Expr::call(Service::NextVariable, [Word::Counter(name), Word::Exposed(name)].map(Expr::word));
            }
            _ => {}
        },
        _ => expr.operands.iter_mut().for_each(|operand| rewrite(operand, exposed)),
    }
}
