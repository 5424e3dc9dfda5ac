//! Decides on the Rust functions of a program, and on why any of them needs a dispatcher.

use std::collections::{BTreeSet, HashMap};

use super::loops::Shaper;
use super::parts::{Part, split};
use super::structure::{Step, gather, nodes};
use crate::ir::{Analysed, Cause, Counting, Deed, Exit, Flows, Graph, Life, NodeId, Op, Service};
use crate::syntax::NameId;

/// The main program or a subroutine.
pub struct Function {
    pub entry: NodeId,
    pub is_main: bool,
    pub parts: Vec<Part>,
    /// Why it has a dispatcher, if it has one.
    pub dispatch_causes: BTreeSet<Cause>,
    /// Why each place in the middle of a part is entered.
    pub resume_causes: HashMap<NodeId, Cause>,
}

pub struct Plan<'a> {
    /// The main one is first.
    pub functions: Vec<Function>,
    pub flows: Flows<'a>,
    /// For each name.
    pub lives: Vec<Life>,
    counted: HashMap<NodeId, &'a Counting>,
}

impl<'a> Plan<'a> {
    /// Without `optimize`, all control flow goes through dispatchers.
    pub fn new(program: &'a Analysed<'a>, optimize: bool) -> Self {
        let (graph, flows) = (&program.graph, Flows::new(&program.graph));
        let lives: Vec<_> = (0..=u16::MAX).take(graph.names.len()).map(|name| flows.life(NameId(name))).collect();
        let main = Function::new(graph, &[&[NodeId::START], &graph.entries[..]].concat(), true, optimize);
        let routines = graph.routines().into_iter().map(|entry| Function::new(graph, &[entry], false, optimize));
        let mut functions: Vec<_> = [main].into_iter().chain(routines).collect();
        let shaper = Shaper::new(program, &flows, &lives);
        for part in functions.iter_mut().flat_map(|function| &mut function.parts) {
            part.steps = shaper.shape(std::mem::take(&mut part.steps));
        }
        let counted = graph.counted.iter().map(|(next, _, counting)| (*next, counting)).collect();
        Self { functions, flows, lives, counted }
    }

    /// What the NEXT of a `for` counts.
    pub fn counting(&self, next: NodeId) -> &'a Counting {
        self.counted[&next]
    }
}

impl Function {
    fn new(graph: &Graph, roots: &[NodeId], is_main: bool, optimize: bool) -> Self {
        let (parts, is_cut_up) = split(graph, roots, optimize);
        let mut jumps = HashMap::new();
        let all: Vec<_> = parts.iter().flat_map(|part| nodes(&part.steps)).collect();
        for &id in &all {
            for to in graph[id].exit.near() {
                // Of the ways to a place, one that merely runs on is the least to blame.
                if to.0 != graph[id].statement.0 + 1 || !jumps.contains_key(&to) {
                    jumps.insert(to, Cause(id, Deed::JumpsIntoLoop));
                }
            }
        }
        jumps.extend(
            all.iter()
                .flat_map(|&id| graph[id].exit.far().iter().map(move |&to| (to, Cause(id, Deed::MeetsOtherFrames)))),
        );
        let given = |id: &NodeId| graph.entry_causes.get(id).filter(|_| is_main).copied();
        let cause = |id: &NodeId| given(id).or(jumps.get(id).copied());

        let resumes = parts.iter().flat_map(|part| &part.resumes);
        let resume_causes: HashMap<_, _> = resumes.filter_map(|id| Some((*id, cause(id)?))).collect();
        let mut dispatch_causes: BTreeSet<_> = resume_causes.values().copied().collect();
        let entries = parts.iter().map(|part| &part.entry);
        dispatch_causes.extend(entries.skip(1).filter_map(|id| if is_cut_up { given(id) } else { cause(id) }));
        dispatch_causes.extend((is_cut_up && parts.len() > 1).then_some(Cause(roots[0], Deed::StartsLongCode)));
        if dispatch_causes.is_empty() {
            let leaves = |step: &Step| match *step {
                Step::Jump(id) => cause(&id),
                Step::Select { node, .. } | Step::Leave(node) => match graph[node].exit {
                    Exit::Select { far: Some(_), .. } => Some(Cause(node, Deed::MeetsOtherFrames)),
                    Exit::Return { .. } if is_main => Some(Cause(node, Deed::MeetsOtherFrames)),
                    Exit::Far(_) => Some(Cause(node, Deed::JumpsAnywhere)),
                    _ => None,
                },
                _ => None,
            };
            dispatch_causes.extend(parts.iter().flat_map(|part| gather(&part.steps, leaves)));
        }
        // A trap on a missing line still has to become error 12.
        if is_main && dispatch_causes.is_empty() {
            let trap = graph.find_expr(|expr| matches!(expr.op, Op::Call(Service::Trap | Service::TrapAt)));
            dispatch_causes.extend(trap.map(|trap| Cause(trap, Deed::Traps)));
        }
        Self { entry: roots[0], is_main, parts, dispatch_causes, resume_causes }
    }

    pub fn is_whole(&self) -> bool {
        self.dispatch_causes.is_empty()
    }
}
