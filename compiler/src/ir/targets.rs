//! Narrows computed jumps and traps to the lines that their operands can name.

use std::collections::{BTreeSet, HashMap};

use tbc_runtime::shared::{ErrorCode, Number};

use super::graph::{StackOp, TrapTargets};
use super::{Action, Case, Exit, Expr, Graph, NodeId, Op, Outline, Service, fold};
use crate::syntax::NameId;

/// An operand with more values or lines than this goes through the dispatcher.
const FEW: usize = 64;

type Values = BTreeSet<Number>;

/// Rewrites `lowered` with what the ranges in `analysed` show, and tells whether anything changed.
pub fn narrow(lowered: &mut Graph, analysed: &Graph, outline: &Outline) -> bool {
    let constants = constants_assigned(analysed);
    let mut changed = false;
    for id in lowered.ids() {
        let is_computed = matches!(lowered[id].exit, Exit::Far(_))
            || matches!(lowered[id].stack, Some(StackOp::Trap(TrapTargets::AnyLine)));
        let names_line = |expr: &&Expr| matches!(expr.op, Op::Call(Service::Search | Service::Trap));
        let Some(call) = analysed[id].exprs().find(names_line).filter(|_| is_computed) else { continue };
        let Some(lines) = lines_named(&call.operands[0], &constants, outline) else { continue };
        match &mut lowered[id].stack {
            Some(StackOp::Trap(targets)) => *targets = TrapTargets::OneOf(lines),
            _ => select(lowered, id, call.clone(), lines),
        }
        changed = true;
    }
    changed
}

/// Makes a computed GOTO or GOSUB a choice between plain ones.
fn select(graph: &mut Graph, id: NodeId, on: Expr, lines: Vec<NodeId>) {
    let call = graph[id].stack.take();
    graph[id].actions.retain(|action| !matches!(action, Action::Bind(..)));
    let found = lines.into_iter().map(|line| (Case::Place(line), Exit::Next(line)));
    let mut arm = |(case, exit)| {
        let arm = graph.add(id, exit);
        graph[arm].stack = call.clone();
        (case, arm)
    };
    let arms = found.chain([(Case::Rest, Exit::error(ErrorCode::NO_LINE))]).map(&mut arm).collect();
    graph[id].exit = Exit::Select { on, arms, far: None };
}

/// For each variable that is assigned to, its values if they are all constants.
fn constants_assigned(graph: &Graph) -> HashMap<NameId, Option<Values>> {
    let mut constants = HashMap::new();
    for node in &graph.nodes {
        for action in &node.actions {
            let Action::Assign(name, value) = action else { continue };
            let known = constants.entry(*name).or_insert_with(|| Some(Values::from([Number::ZERO])));
            let range = value.range.get();
            let only = value
                .constant()
                .or((range.is_int() && range.low == range.high).then(|| Number::whole(range.low as i64)));
            match (known.as_mut(), only) {
                (Some(values), Some(value)) if values.len() < FEW => values.extend([value]),
                _ => *known = None,
            }
        }
        constants.extend(node.lent().map(|name| (name, None)));
    }
    constants
}

fn lines_named(line: &Expr, constants: &HashMap<NameId, Option<Values>>, outline: &Outline) -> Option<Vec<NodeId>> {
    let lines: BTreeSet<_> = match values(line, constants) {
        Some(values) => values.iter().filter_map(|value| Some(outline.search(value.to_word()?)?.0)).collect(),
        None => {
            let range = line.range.get();
            let within = outline.numbered.range(range.low.floor() as u16..=range.high.ceil() as u16);
            let lines: BTreeSet<_> = within.map(|(_, &(start, _))| start).take(FEW + 1).collect();
            (lines.len() <= FEW && lines.len() < outline.numbered.len().max(2)).then_some(lines)?
        }
    };
    Some(lines.into_iter().collect())
}

/// Every value that an expression can have, if there are few.
fn values(expr: &Expr, constants: &HashMap<NameId, Option<Values>>) -> Option<Values> {
    let range = expr.range.get();
    let listed = match (&expr.op, &expr.operands[..]) {
        (Op::Constant(value, _), _) => return Some(Values::from([*value])),
        (Op::Scalar(name), _) => constants.get(name).cloned().unwrap_or(Some(Values::from([Number::ZERO]))),
        (Op::Binary(_), [a, b]) => values(a, constants).zip(values(b, constants)).map(|(a, b)| {
            let pairs = a.iter().flat_map(|&a| b.iter().map(move |&b| [a, b]));
            pairs.filter_map(|pair| Some(fold::evaluate(&expr.op, &pair)?.0)).collect()
        }),
        _ => None,
    };
    match listed.filter(|values| values.len() <= FEW) {
        Some(values) => {
            Some(values.into_iter().filter(|value| range.overlaps(value.to_f64(), value.to_f64())).collect())
        }
        None if range.is_int() && range.high - range.low < FEW as f64 => {
            Some((range.low as i64..=range.high as i64).map(Number::whole).collect())
        }
        None => None,
    }
}
