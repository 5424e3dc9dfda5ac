//! Narrows computed jumps and traps to the lines that their operands can name.

use std::collections::{BTreeSet, HashMap};

use tbc_runtime::shared::{ErrorCode, Number};

use super::graph::{StackOp, TrapTargets};
use super::{Action, Case, Exit, Expr, Graph, NodeId, Op, Outline, Service, fold};
use crate::syntax::NameId;

/// An operand with more values or lines than this goes through the dispatcher.
const FEW: usize = 64;

type Values = BTreeSet<Number>;

/// The lines that an operand can name.
struct Named {
    lines: Vec<NodeId>,
    /// Whether it may also have a value that is no line's number.
    may_miss: bool,
}

/// `lowered` with what the ranges in `analysed` show, if that changes anything.
pub fn narrow(lowered: &Graph, analysed: &Graph, outline: &Outline) -> Option<Graph> {
    let (constants, mut narrowed) = (constants_assigned(analysed), None);
    for id in lowered.ids() {
        let is_computed = matches!(lowered[id].exit, Exit::Far(_))
            || matches!(lowered[id].stack, Some(StackOp::Trap(TrapTargets::AnyLine)));
        let names_line = |expr: &&Expr| matches!(expr.op, Op::Call(Service::Search | Service::Trap));
        let Some(call) = analysed[id].exprs().find(names_line).filter(|_| is_computed) else { continue };
        let Some(named) = lines_named(&call.operands[0], &constants, outline) else { continue };
        let graph = narrowed.get_or_insert_with(|| lowered.clone());
        match &mut graph[id].stack {
            Some(StackOp::Trap(targets)) => *targets = TrapTargets::OneOf(named.lines),
            _ => select(graph, id, call.clone(), named),
        }
    }
    narrowed
}

/// Makes a computed GOTO or GOSUB a choice between plain ones, or a plain one after its search.
fn select(graph: &mut Graph, id: NodeId, on: Expr, Named { lines, may_miss }: Named) {
    let call = graph[id].stack.take();
    graph[id].actions.retain(|action| !matches!(action, Action::Bind(..)));
    let missing = (may_miss || lines.is_empty()).then_some((Case::Rest, Exit::error(ErrorCode::NO_LINE)));
    let found = lines.into_iter().map(|line| (Case::Place(line), Exit::Next(line)));
    let mut arm = |(case, exit)| {
        let arm = graph.add(id, exit);
        graph[arm].stack = call.clone();
        (case, arm)
    };
    let arms: Vec<_> = found.chain(missing).map(&mut arm).collect();
    graph[id].exit = if let [(_, only)] = arms[..] {
        graph[id].actions.push(Action::Do(on));
        Exit::Next(only)
    } else {
        Exit::Select { on, arms, far: None }
    };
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

fn lines_named(line: &Expr, constants: &HashMap<NameId, Option<Values>>, outline: &Outline) -> Option<Named> {
    if let Some(values) = values(line, constants) {
        let found = values.iter().map(|value| Some(outline.search(value.to_word()?)?.0));
        let lines: BTreeSet<_> = found.clone().flatten().collect();
        return Some(Named { lines: lines.into_iter().collect(), may_miss: found.clone().any(|line| line.is_none()) });
    }
    let range = line.range.get();
    let within = outline.numbered.range(range.low.floor() as u16..=range.high.ceil() as u16);
    let lines: BTreeSet<_> = within.map(|(_, &(start, _))| start).take(FEW + 1).collect();
    (lines.len() <= FEW && lines.len() < outline.numbered.len().max(2))
        .then(|| Named { lines: lines.into_iter().collect(), may_miss: true })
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
