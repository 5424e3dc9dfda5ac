//! Finds which frames each statement can meet on the run-time stack, and so where it can go.
//!
//! The program is a pushdown system. The facts are the frames that can be on top at each node and those that can lie
//! beneath each frame, which together describe every stack that can occur.

use std::collections::HashMap;

use rustc_hash::FxHashSet;
use tbc_runtime::shared::Frame;

use super::graph::{Counting, StackOp, TrapTargets};
use super::{Exit, Graph, NodeId, Service};

/// The steps that the analysis may take for each node, so that its time stays linear.
const STEPS_PER_NODE: usize = 100;
const FREE_STEPS: usize = 400_000;

/// What can be on top of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Top {
    Empty,
    /// The frame that this node pushed. It is stale if a trap has sprung since, which unwinds the Rust stack.
    Frame {
        opener: NodeId,
        stale: bool,
    },
}

impl Top {
    pub fn opener(self) -> Option<NodeId> {
        match self {
            Self::Empty => None,
            Self::Frame { opener, .. } => Some(opener),
        }
    }

    pub fn is_stale(self) -> bool {
        matches!(self, Self::Frame { stale: true, .. })
    }

    fn made_stale(self, stale: bool) -> Self {
        self.opener().map_or(self, |opener| Self::Frame { opener, stale: stale || self.is_stale() })
    }
}

/// What a node pushes.
pub struct Opened<'a> {
    pub frame: Frame,
    pub resume: NodeId,
    pub counting: Option<&'a Counting>,
}

pub fn opened(graph: &Graph, id: NodeId) -> Option<Opened<'_>> {
    match graph[id].stack {
        Some(StackOp::Open { frame, resume, ref counting }) => {
            Some(Opened { frame, resume, counting: counting.as_ref() })
        }
        _ => None,
    }
}

pub fn is_call(frame: Frame) -> bool {
    matches!(frame, Frame::Gosub | Frame::Exec | Frame::OnExec)
}

/// What the analysis has found; each list is indexed by node.
pub struct Facts {
    /// What the node can find on top, or come to by dropping frames. It is empty if the node never runs.
    pub meets: Vec<Vec<Top>>,
    /// What can lie directly beneath the frame that the node pushes.
    pub beneath: Vec<Vec<Top>>,
    /// What a FOR can meet as it looks for an older loop of its variable.
    pub searches: Vec<Vec<Top>>,
    /// Where the node can go on, errors apart. An index beyond the graph's stands for an error or a computed jump.
    pub edges: Vec<Vec<NodeId>>,
    /// The nodes that a trap or a computed jump can lead to.
    pub entries: Vec<NodeId>,
}

/// What to do with each frame beneath one that is popped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Then {
    Reach(NodeId),
    /// Go on with the search of this FOR, which began with that top.
    Search(NodeId, Top),
    PushOn(NodeId),
}

/// A trap that is set, by the index of its targets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trap(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    Meets(NodeId, Top),
    Beneath(NodeId, Top),
    Pops(Top, Then),
    Searches(NodeId, Top, Top),
    Edge(NodeId, NodeId),
    Armed(NodeId, Trap),
    Springs(Trap, Top),
}

struct Solver<'a> {
    graph: &'a Graph,
    facts: Facts,
    known: FxHashSet<Fact>,
    waiting: Vec<Fact>,
    steps: usize,
    can_fail: Vec<bool>,
    poppers: Vec<Vec<(bool, Then)>>,
    armed: Vec<Vec<Trap>>,
    traps: Vec<&'a TrapTargets>,
    trap_indices: HashMap<&'a TrapTargets, Trap>,
}

/// The facts, unless the program is too tangled to find them in linear time.
pub fn analyse(graph: &Graph) -> Option<Facts> {
    // There are two points for each node: its start, and the moment after it has changed the stack, from which its
    // errors reach a trap. One more point stands for a computed jump, and leads to every line.
    let size = 2 * graph.nodes.len() + 1;
    let break_fails = graph.calls(Service::SetBreakIsError);
    let fails = |id: NodeId| match graph[id].stack {
        Some(StackOp::Open { .. } | StackOp::Next(_)) => true,
        Some(StackOp::Repeat(_) | StackOp::Exit(_) | StackOp::Leave(_)) => break_fails,
        _ => break_fails || graph[id].can_fail(),
    };
    let lists = || vec![vec![]; size];
    let mut solver = Solver {
        graph,
        facts: Facts {
            meets: lists(),
            beneath: lists(),
            searches: lists(),
            edges: vec![vec![]; size],
            entries: vec![],
        },
        known: FxHashSet::default(),
        waiting: vec![],
        steps: 0,
        can_fail: graph.ids().map(fails).chain(graph.ids().map(|_| true)).chain([false]).collect(),
        poppers: vec![vec![]; size],
        armed: vec![vec![]; size],
        traps: vec![],
        trap_indices: HashMap::new(),
    };
    solver.learn(Fact::Meets(NodeId::START, Top::Empty));
    while let Some(fact) = solver.waiting.pop() {
        if solver.steps > FREE_STEPS + STEPS_PER_NODE * graph.nodes.len() {
            return None;
        }
        solver.follow(fact);
    }
    if !solver.facts.meets[size - 1].is_empty() {
        solver.facts.entries.extend(&graph.numbered);
    }
    Some(solver.facts)
}

impl<'a> Solver<'a> {
    fn learn(&mut self, fact: Fact) {
        self.steps += 1;
        if self.known.insert(fact) {
            self.waiting.push(fact);
        }
    }

    fn any_line(&self) -> NodeId {
        NodeId(2 * self.graph.nodes.len())
    }

    fn failed(&self, id: NodeId) -> NodeId {
        NodeId(self.graph.nodes.len() + id.0)
    }

    fn follow(&mut self, fact: Fact) {
        match fact {
            Fact::Meets(id, top) => {
                self.facts.meets[id.0].push(top);
                if self.can_fail[id.0] {
                    self.armed[id.0].clone().into_iter().for_each(|trap| self.learn(Fact::Springs(trap, top)));
                }
                self.run(id, top);
            }
            Fact::Beneath(opener, top) => {
                self.facts.beneath[opener.0].push(top);
                self.poppers[opener.0]
                    .clone()
                    .into_iter()
                    .for_each(|(stale, then)| self.uncover(top.made_stale(stale), then));
            }
            Fact::Pops(top, then) => match top {
                Top::Empty => self.uncover(top, then),
                Top::Frame { opener, stale } => {
                    self.poppers[opener.0].push((stale, then));
                    self.facts.beneath[opener.0]
                        .clone()
                        .into_iter()
                        .for_each(|top| self.uncover(top.made_stale(stale), then));
                }
            },
            Fact::Searches(id, origin, top) => self.search(id, origin, top),
            Fact::Edge(from, to) => {
                self.facts.edges[from.0].push(to);
                let armed = self.trap_set_by(from).map_or_else(|| self.armed[from.0].clone(), |trap| vec![trap]);
                armed.into_iter().for_each(|trap| self.learn(Fact::Armed(to, trap)));
            }
            Fact::Armed(id, trap) => self.arm(id, trap),
            Fact::Springs(trap, top) => match self.traps[trap.0] {
                TrapTargets::AnyLine => self.learn(Fact::Meets(self.any_line(), top.made_stale(true))),
                TrapTargets::OneOf(targets) => {
                    self.facts.entries.extend(targets);
                    targets.iter().for_each(|&target| self.learn(Fact::Meets(target, top.made_stale(true))));
                }
            },
        }
    }

    fn trap_set_by(&mut self, id: NodeId) -> Option<Trap> {
        let graph = self.graph;
        let Some(StackOp::Trap(targets)) = &graph.nodes.get(id.0)?.stack else { return None };
        Some(*self.trap_indices.entry(targets).or_insert_with(|| {
            self.traps.push(targets);
            Trap(self.traps.len() - 1)
        }))
    }

    fn arm(&mut self, id: NodeId, trap: Trap) {
        if matches!(self.traps[trap.0], TrapTargets::OneOf(targets) if targets.is_empty()) {
            return;
        }
        self.armed[id.0].push(trap);
        if self.can_fail[id.0] {
            self.facts.meets[id.0].clone().into_iter().for_each(|top| self.learn(Fact::Springs(trap, top)));
        }
        if self.trap_set_by(id).is_none() {
            self.facts.edges[id.0].clone().into_iter().for_each(|next| self.learn(Fact::Armed(next, trap)));
        }
    }

    fn uncover(&mut self, top: Top, then: Then) {
        self.learn(match then {
            Then::Reach(id) => Fact::Meets(id, top),
            Then::Search(id, origin) => Fact::Searches(id, origin, top),
            Then::PushOn(id) => Fact::Beneath(id, top),
        });
    }

    fn search(&mut self, id: NodeId, origin: Top, top: Top) {
        self.facts.searches[id.0].push(top);
        let variable = |id: NodeId| Some(opened(self.graph, id)?.counting?.variable);
        self.learn(match top.opener().and_then(variable) {
            None => Fact::Beneath(id, origin),
            met if met == variable(id) => Fact::Pops(top, Then::PushOn(id)),
            Some(_) => Fact::Pops(top, Then::Search(id, origin)),
        });
    }

    fn go(&mut self, from: NodeId, to: NodeId, top: Top) {
        self.learn(Fact::Edge(from, to));
        self.learn(Fact::Meets(to, top));
    }

    fn pop_and_go(&mut self, from: NodeId, to: NodeId, top: Top) {
        self.learn(Fact::Edge(from, to));
        self.learn(Fact::Pops(top, Then::Reach(to)));
    }

    fn take_exit(&mut self, id: NodeId, top: Top) {
        let exit = &self.graph[id].exit;
        exit.near().into_iter().for_each(|next| self.go(id, next, top));
        if matches!(exit, Exit::Far(_)) {
            self.go(id, self.any_line(), top);
        }
        if matches!(exit, Exit::Far(_) | Exit::Stop(_)) && self.graph[id].stack.is_some() {
            self.go(id, self.failed(id), top);
        }
    }

    fn pop_and_take_exit(&mut self, id: NodeId, top: Top) {
        self.graph[id].exit.near().into_iter().for_each(|next| self.pop_and_go(id, next, top));
    }

    /// Runs a node with this on top of the stack.
    fn run(&mut self, id: NodeId, top: Top) {
        let graph = self.graph;
        if id == self.any_line() {
            return graph.numbered.iter().for_each(|&line| self.go(id, line, top));
        }
        let Some(node) = graph.nodes.get(id.0) else { return };
        let met = top.opener().and_then(|opener| opened(graph, opener));
        match (&node.stack, met) {
            (None | Some(StackOp::Trap(_)), _) => self.take_exit(id, top),
            (Some(StackOp::Clear), _) => self.take_exit(id, Top::Empty),
            (Some(StackOp::Pop), _) => self.pop_and_take_exit(id, top),
            (Some(StackOp::Open { frame, .. }), _) => {
                self.learn(if *frame == Frame::For { Fact::Searches(id, top, top) } else { Fact::Beneath(id, top) });
                self.take_exit(id, Top::Frame { opener: id, stale: false });
            }
            (Some(StackOp::Repeat(frame)), Some(met)) if met.frame == *frame => self.go(id, met.resume, top),
            (Some(StackOp::Until(_)), Some(met)) if met.frame == Frame::Repeat => {
                self.go(id, met.resume, top);
                self.pop_and_take_exit(id, top);
            }
            (Some(StackOp::Next(variable)), Some(Opened { resume, counting: Some(counting), .. })) => {
                if counting.variable == *variable {
                    self.go(id, resume, top);
                    self.pop_and_take_exit(id, top);
                } else {
                    self.learn(Fact::Pops(top, Then::Reach(id)));
                }
            }
            (Some(StackOp::Exit(targets)), Some(met)) => {
                let of_this_kind = targets.iter().filter(|&&(frame, _)| frame == met.frame);
                of_this_kind.for_each(|&(_, target)| self.pop_and_go(id, target, top));
            }
            (Some(StackOp::Leave(frame)), Some(met)) if met.frame.left_by() == *frame => {
                self.pop_and_go(id, met.resume, top)
            }
            (Some(StackOp::Leave(_)), Some(met)) if !met.frame.stops_a_return() => {
                self.learn(Fact::Pops(top, Then::Reach(id)))
            }
            _ => self.pop_and_go(id, self.failed(id), top),
        }
    }
}
