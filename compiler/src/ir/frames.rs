//! Turns the operations on the run-time stack into plain control flow where that is proved right, and into calls of
//! the runtime elsewhere. A frame is pushed only if something at run time has to see it.

use std::collections::{BTreeSet, VecDeque};

use tbc_runtime::shared::Frame;

use super::cycles::on_or_between_cycles;
use super::graph::{Counting, StackOp, TrapTargets};
use super::routines::Routines;
use super::stack::{self, Facts, Top, is_call, opened};
use super::{Action, Case, Cause, Deed, Exit, Expr, Graph, Marking, NodeId, Reach, Service, Word};
use crate::syntax::NameId;

const UNPLANNED: Cause = Cause(NodeId::START, Deed::StartsTangle);

/// How a statement that takes frames off the stack is carried out.
#[derive(Clone, PartialEq, Eq)]
enum Closing {
    /// It always closes the frame of this node, and drops no other that is on the stack.
    Own(NodeId),
    /// It leaves no trace: none of the frames that it takes is pushed.
    Unseen,
    /// The runtime works it out.
    Dynamic,
}

struct Plan {
    facts: Facts,
    routines: Routines,
    /// For each node whose frame is pushed at run time, the reason.
    pushed: Vec<Option<Cause>>,
    closings: Vec<Closing>,
    /// For each node, whether the runtime may ask its frame where to go.
    asked: Vec<bool>,
}

/// The graph without stack operations. Unless `prove`, or if the proof takes too long, the runtime does them all.
pub fn resolve(lowered: &Graph, prove: bool, reach: Reach) -> Graph {
    let plan = prove.then(|| stack::analyse(lowered)).flatten().map(|facts| Plan::new(lowered, facts, reach));
    let mut resolver = Resolver { lowered, plan: plan.as_ref(), graph: lowered.clone(), entries: BTreeSet::new() };
    match &plan {
        Some(plan) => resolver.entries.extend(&plan.facts.entries),
        None => resolver.entries.extend(lowered.places()),
    }
    resolver.blame_for_entries();
    lowered.ids().for_each(|id| resolver.resolve(id));
    Graph { entries: resolver.entries.into_iter().collect(), ..resolver.graph }
}

fn openers(tops: &[Top]) -> Vec<NodeId> {
    tops.iter().filter_map(|top| top.opener()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn counts_with(graph: &Graph, opener: NodeId, variable: NameId) -> bool {
    opened(graph, opener).and_then(|opened| opened.counting).is_some_and(|counting| counting.variable == variable)
}

/// The frames that can lie on one of their own, and all that can lie beneath those.
fn piled_up(beneath: &[Vec<NodeId>], repeats: &[bool]) -> Vec<Option<Cause>> {
    let mut causes = vec![None; beneath.len()];
    let piling = (0..beneath.len()).map(NodeId).filter(|id| repeats[id.0]);
    let mut waiting: VecDeque<_> = piling.map(|id| (id, Cause(id, Deed::PilesUp))).collect();
    while let Some((id, cause)) = waiting.pop_front() {
        if causes[id.0].is_none() {
            causes[id.0] = Some(cause);
            waiting.extend(beneath[id.0].iter().map(|&lower| (lower, cause)));
        }
    }
    causes
}

impl Plan {
    fn new(graph: &Graph, facts: Facts, reach: Reach) -> Self {
        let routines = Routines::find(graph, &facts);
        let beneath: Vec<_> = graph.ids().map(|id| openers(&facts.beneath[id.0])).collect();
        // A stack that can grow without end has to fill the memory at the same moment as the original's.
        let repeats = on_or_between_cycles(&beneath);
        let mut pushed = piled_up(&beneath, &repeats);
        for id in graph.ids() {
            let dispatched =
                opened(graph, id).is_some_and(|it| is_call(it.frame)) && routines.function_called(graph, id).is_none();
            let culprit = graph[id].exit.near().first().and_then(|entry| routines.culprits.get(entry));
            let blame =
                culprit.map_or(Cause(id, Deed::CallsNoFunction), |&culprit| Cause(culprit, Deed::SpoilsSubroutine));
            let measures = reach.stack.map(|measurer| Cause(measurer, Deed::MeasuresMemory));
            pushed[id.0] = dispatched.then_some(blame).or(pushed[id.0]).or(measures);
        }
        let size = graph.nodes.len();
        let mut plan = Self { facts, routines, pushed, closings: vec![], asked: vec![false; size] };
        // NEXT can keep its limit in a variable unless it may meet an older frame of its FOR than the latest.
        let fresh = |id: NodeId| {
            plan.facts.beneath[id.0].iter().filter(|top| !top.is_stale()).filter_map(|top| top.opener()).collect()
        };
        let recursive = on_or_between_cycles(&graph.ids().map(fresh).collect::<Vec<_>>());
        let keeps_limit =
            |top: &Top| top.opener().is_some_and(|it| !(recursive[it.0] || top.is_stale() && repeats[it.0]));
        plan.closings = graph.ids().map(|id| plan.best_closing(graph, id, &keeps_limit)).collect();
        plan.spread_pushes(graph);
        plan
    }

    /// How the node could be carried out if no frame had to be pushed.
    fn best_closing(&self, graph: &Graph, id: NodeId, keeps_limit: &impl Fn(&Top) -> bool) -> Closing {
        let tops = &self.facts.meets[id.0];
        let met = openers(tops);
        let kind = |opener: &NodeId| opened(graph, *opener).map(|opened| opened.frame);
        let all_of = |frame| !tops.contains(&Top::Empty) && met.iter().all(|opener| kind(opener) == frame);
        let sole = |frame, own: Vec<NodeId>| match own[..] {
            [opener] if all_of(Some(frame)) => Closing::Own(opener),
            _ => Closing::Dynamic,
        };
        match graph[id].stack {
            Some(StackOp::Repeat(frame)) => sole(frame, met.clone()),
            Some(StackOp::Until(_)) => sole(Frame::Repeat, met.clone()),
            Some(StackOp::Next(variable)) if tops.iter().all(keeps_limit) => {
                sole(Frame::For, met.iter().copied().filter(|&opener| counts_with(graph, opener, variable)).collect())
            }
            Some(StackOp::Next(_)) => Closing::Dynamic,
            Some(StackOp::Exit(_)) if !all_of(met.first().and_then(kind)) => Closing::Dynamic,
            Some(StackOp::Leave(frame)) => {
                let fits = |opener| kind(opener).is_some_and(|kind| kind.left_by() == frame || !kind.stops_a_return());
                if !tops.contains(&Top::Empty) && met.iter().all(fits) { Closing::Unseen } else { Closing::Dynamic }
            }
            _ => Closing::Unseen,
        }
    }

    /// The frames that a node takes or looks through, of which either all are pushed or none.
    fn handled_together(&self, graph: &Graph, id: NodeId) -> Vec<NodeId> {
        match &graph[id].stack {
            Some(StackOp::Open { counting: Some(counting), .. }) if self.drops_older_loop(graph, id, counting) => {
                openers(&self.facts.searches[id.0])
            }
            None | Some(StackOp::Open { .. } | StackOp::Trap(_) | StackOp::Clear) => vec![],
            Some(_) => openers(&self.facts.meets[id.0]),
        }
    }

    fn drops_older_loop(&self, graph: &Graph, id: NodeId, counting: &Counting) -> bool {
        openers(&self.facts.searches[id.0]).into_iter().any(|older| counts_with(graph, older, counting.variable))
    }

    fn spread_pushes(&mut self, graph: &Graph) {
        let groups: Vec<_> = graph.ids().map(|id| self.handled_together(graph, id)).collect();
        let mut handlers = vec![vec![]; groups.len()];
        for (id, group) in graph.ids().zip(&groups) {
            group.iter().for_each(|opener| handlers[opener.0].push(id));
        }
        let sees_pushed = |id: &NodeId| {
            self.closings[id.0] == Closing::Dynamic || groups[id.0].iter().any(|it| self.pushed[it.0].is_some())
        };
        let mut waiting: Vec<_> = graph.ids().filter(sees_pushed).collect();
        let mut done = vec![false; groups.len()];
        while let Some(id) = waiting.pop() {
            if std::mem::replace(&mut done[id.0], true) {
                continue;
            }
            let inherited = groups[id.0].iter().find_map(|opener| self.pushed[opener.0]);
            let cause = inherited.unwrap_or(Cause(id, Deed::MeetsOtherFrames));
            if groups[id.0].len() > 1 || self.closings[id.0] == Closing::Unseen {
                self.closings[id.0] = Closing::Dynamic;
            }
            for opener in &groups[id.0] {
                self.asked[opener.0] |= self.closings[id.0] == Closing::Dynamic && asks(graph, id, *opener);
                if self.pushed[opener.0].is_none() {
                    self.pushed[opener.0] = Some(cause);
                    waiting.extend(&handlers[opener.0]);
                }
            }
        }
    }
}

/// Whether the statement at `id` goes back to where the frame of `opener` says, if it meets that frame.
fn asks(graph: &Graph, id: NodeId, opener: NodeId) -> bool {
    let frame = opened(graph, opener).map(|opened| opened.frame);
    match graph[id].stack {
        Some(StackOp::Repeat(own) | StackOp::Leave(own)) => frame.map(Frame::left_by) == Some(own),
        Some(StackOp::Until(_)) => frame == Some(Frame::Repeat),
        Some(StackOp::Next(variable)) => counts_with(graph, opener, variable),
        _ => false,
    }
}

struct Resolver<'a> {
    lowered: &'a Graph,
    plan: Option<&'a Plan>,
    graph: Graph,
    entries: BTreeSet<NodeId>,
}

impl Resolver<'_> {
    fn act(&mut self, id: NodeId, service: Service, operands: impl Into<Vec<Expr>>) {
        self.graph[id].actions.push(Action::call(service, operands));
    }

    /// Finds a TRAP or a computed jump for each entry.
    fn blame_for_entries(&mut self) {
        let mut anywhere = None;
        for id in self.lowered.ids() {
            match (&self.lowered[id].stack, &self.lowered[id].exit) {
                (Some(StackOp::Trap(TrapTargets::OneOf(targets))), _) => {
                    self.graph.entry_causes.extend(targets.iter().map(|&target| (target, Cause(id, Deed::Traps))));
                }
                (Some(StackOp::Trap(TrapTargets::AnyLine)), _) => anywhere = anywhere.or(Some(Cause(id, Deed::Traps))),
                (_, Exit::Far(_)) => anywhere = anywhere.or(Some(Cause(id, Deed::JumpsAnywhere))),
                _ => {}
            }
        }
        for &entry in &self.entries {
            self.graph.entry_causes.entry(entry).or_insert(anywhere.unwrap_or(UNPLANNED));
        }
    }

    fn resolve(&mut self, id: NodeId) {
        let Some(op) = self.graph[id].stack.take() else { return };
        let closing = self.plan.map_or(Closing::Dynamic, |plan| plan.closings[id.0].clone());
        let is_dynamic = closing == Closing::Dynamic;
        match (op, closing) {
            (StackOp::Trap(_) | StackOp::Clear, _) => {}
            (StackOp::Open { frame, resume, counting }, _) => self.open(id, frame, resume, counting, is_dynamic),
            (StackOp::Pop, Closing::Dynamic) => self.act(id, Service::Pop, []),
            (StackOp::Pop, _) => {}
            (StackOp::Leave(frame), _) => self.graph[id].exit = Exit::Return { frame, pops: is_dynamic },
            (StackOp::Exit(targets), _) => self.exit_loop(id, targets, is_dynamic),
            (op, Closing::Own(opener)) => self.close_own(id, op, opener),
            (StackOp::Repeat(Frame::While), _) => self.close_any(id, Expr::call(Service::Wend, []), Case::Place),
            (StackOp::Repeat(_), _) => self.close_any(id, Expr::call(Service::LoopBack, []), Case::Place),
            (StackOp::Until(condition), _) => self.close_any(id, Expr::call(Service::Until, [condition]), Case::Again),
            (StackOp::Next(variable), _) => {
                let operands = [Word::Counter(variable), Word::Mutable(variable)].map(Expr::word);
                self.close_any(id, Expr::call(Service::Next, operands), Case::Again);
            }
        }
    }

    fn open(&mut self, id: NodeId, frame: Frame, resume: NodeId, counting: Option<Counting>, drops_older: bool) {
        let function = self.plan.and_then(|plan| plan.routines.function_called(self.lowered, id));
        let cause = self.plan.map_or(Some(UNPLANNED), |plan| plan.pushed[id.0]);
        let (pushed, asked) = (cause.is_some(), self.plan.is_none_or(|plan| plan.asked[id.0] && function.is_none()));
        self.graph.push_causes.extend(cause.map(|cause| (id, cause)));
        let (kind, place) = (Expr::word(Word::Frame(frame)), Expr::word(Word::Place(resume)));
        match counting {
            Some(Counting { variable, limit, step }) => {
                let counter = Expr::word(Word::Counter(variable));
                if drops_older {
                    self.act(id, Service::DropFor, [counter.clone()]);
                }
                match (pushed, asked) {
                    (true, true) => self.act(id, Service::PushForAt, [counter, limit, step, place]),
                    (true, false) => self.act(id, Service::PushFor, [counter]),
                    (false, _) => {}
                }
            }
            None if pushed && asked => self.act(id, Service::PushAt, [kind, place]),
            None if pushed => self.act(id, Service::Push, [kind]),
            None => {}
        }
        if let (Some(entry), Some(plan)) = (function, self.plan) {
            self.graph[id].exit = Exit::Call { entry, next: plan.routines.can_return(id).then_some(resume) };
        } else if is_call(frame) && asked {
            self.entries.insert(resume);
            self.graph.entry_causes.extend(cause.map(|cause| (resume, cause)));
        }
    }

    fn exit_loop(&mut self, id: NodeId, mut targets: Vec<(Frame, NodeId)>, is_dynamic: bool) {
        if let Some(plan) = self.plan {
            targets.retain(|(_, target)| plan.facts.edges[id.0].contains(target));
        }
        // The runtime gives a frame as its closer knows it.
        targets.retain(|&(frame, _)| frame.left_by() == frame);
        let on = Expr::call(Service::Exit, []);
        if targets.len() > 1 {
            let arms = targets.into_iter().map(|(frame, target)| (Case::Frame(frame), target)).collect();
            self.graph[id].exit = Exit::Select { on, arms, far: None };
            return;
        }
        self.graph[id].actions.extend(is_dynamic.then_some(Action::Do(on)));
        if let Some(&(_, target)) = targets.first() {
            self.graph[id].exit = Exit::Next(target);
        }
    }

    fn close_own(&mut self, id: NodeId, op: StackOp, opener: NodeId) {
        let Some(opened) = opened(self.lowered, opener) else { return };
        let done = match (op, opened.counting) {
            (StackOp::Until(condition), _) => condition,
            (StackOp::Next(_), Some(counting)) => {
                self.graph[id].actions.push(counting.advance());
                self.graph.counted.push((id, opener, counting.clone()));
                counting.is_past()
            }
            _ => return self.graph[id].exit = Exit::Next(opened.resume),
        };
        let mut after = NodeId(id.0 + 1);
        if self.plan.is_some_and(|plan| plan.pushed[opener.0].is_some()) {
            after = self.graph.add(id, Exit::Next(after));
            self.graph[after].marking = Marking::Silent;
            self.act(after, Service::Pop, []);
        }
        self.graph[id].exit = Exit::branch(done, after, opened.resume);
    }

    /// Asks the runtime where the loop goes on. The likeliest answer stays within the Rust code.
    fn close_any(&mut self, id: NodeId, on: Expr, case: fn(NodeId) -> Case) {
        let lowered = self.lowered;
        let resume = |opener: &NodeId| opened(lowered, *opener).map(|opened| opened.resume);
        let (near, far) = match self.plan {
            None => (None, Some(vec![])),
            Some(plan) => {
                let tops = &plan.facts.meets[id.0];
                let own: Vec<_> = openers(tops).into_iter().filter(|&opener| asks(lowered, id, opener)).collect();
                let is_fresh = |opener| tops.contains(&Top::Frame { opener, stale: false });
                let Some(likeliest) = own.iter().max_by_key(|&&opener| (is_fresh(opener), opener < id, opener)) else {
                    self.graph[id].actions.push(Action::Do(on));
                    return self.graph[id].exit = Exit::error(tbc_runtime::shared::ErrorCode::NESTING);
                };
                let others: Vec<_> = own.iter().filter(|&opener| opener != likeliest).filter_map(resume).collect();
                (resume(likeliest), (!others.is_empty()).then_some(others))
            }
        };
        let finished = lowered[id].exit.near().into_iter().map(|after| (Case::Finished, after));
        let arms: Vec<_> = finished.chain(near.map(|near| (case(near), near))).collect();
        self.graph[id].exit = match (&arms[..], &far) {
            ([], _) => Exit::Far(on),
            (&[(_, only)], None) => {
                self.graph[id].actions.push(Action::Do(on));
                Exit::Next(only)
            }
            _ => Exit::Select { on, arms, far },
        };
    }
}
