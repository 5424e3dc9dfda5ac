//! Finds the functions that need the struct of variables.

use std::collections::{HashMap, HashSet};

use super::locals::Locals;
use super::plan::Plan;
use super::regions::{PartId, Site, Usage};
use super::structure::nodes;
use crate::ir::{Action, Analysed, Exit, Expr, Lending, NodeId, Op, Word};
use crate::syntax::NameId;

/// The parts that use a field or lend the variables, or call a function that does.
pub fn parts_with_fields(program: &Analysed, plan: &Plan, locals: &Locals) -> HashSet<PartId> {
    let (mut found, mut calls) = (HashSet::new(), HashMap::<NodeId, Vec<PartId>>::new());
    let mut waiting = vec![];
    for (index, function) in plan.functions.iter().enumerate() {
        for (at, part) in function.parts.iter().enumerate() {
            for id in nodes(&part.steps) {
                waiting.extend(uses_fields(program, locals, (PartId(index, at), id)).then_some(PartId(index, at)));
                if let Exit::Call { entry, .. } = program.graph[id].exit {
                    calls.entry(entry).or_default().push(PartId(index, at));
                }
            }
        }
    }
    while let Some(part) = waiting.pop() {
        let function = &plan.functions[part.0];
        if found.insert(part) && !function.is_main {
            waiting.extend(calls.remove(&function.entry).into_iter().flatten());
        }
    }
    found
}

fn uses_fields(program: &Analysed, locals: &Locals, site: Site) -> bool {
    let (node, table) = (&program.graph[site.1], &program.value_table);
    let is_field = |name: NameId| match locals.binding(site, name) {
        Some(binding) => binding.usage == Usage::Counts { is_stored: true },
        None => !locals.constants.contains_key(&name),
    };
    let needs_them = &mut |expr: &Expr| match expr.op {
        Op::Scalar(name) => is_field(name),
        Op::Element(_) | Op::SetElement(_) | Op::Word(Word::Mutable(_)) => true,
        _ => table.lending(expr) != Lending::No,
    };
    node.exprs().any(|expr| table.is_filled_for(expr) || expr.any(needs_them))
        || node.assigned().any(is_field)
        || node.actions.iter().any(|action| matches!(action, Action::Dimension(..) | Action::ClearVariables))
        || matches!(node.exit, Exit::Call { entry, .. } if locals.parameters(entry).iter().any(|it| is_field(it.name)))
}
