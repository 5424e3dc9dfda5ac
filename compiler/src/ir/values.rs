//! Finds the range of every numeric variable at every place, and notes it in the expressions.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Action, Exit, Expr, Graph, Node, NodeId, Op, Range, Service, Word, cycles};
use crate::syntax::{Binary, Comparison, NameId};

/// The work, in ranges handled, that the analysis may do for each node; a program that needs more keeps no bounds.
const WORK_PER_NODE: usize = 4_000;
const FREE_WORK: usize = 20_000_000;
/// A join that is not the head of a loop in the text is widened only after this many changes.
const PATIENCE: u32 = 12;
/// Subscripts that pass the runtime's test.
const SUBSCRIPTS: Range = Range::whole(0.0, 32768.0);

/// The ranges of the program's own variables.
type State = Vec<Range>;

#[derive(Default)]
struct Routine {
    /// The variables that a call can change.
    changes: BTreeSet<NameId>,
    callers: Vec<NodeId>,
    /// The state at its returns.
    returned: Option<State>,
}

struct Analysis<'a> {
    graph: &'a Graph,
    is_join: Vec<bool>,
    /// The state at each join, and how often it has changed.
    states: HashMap<NodeId, (State, u32)>,
    /// Joins whose state has changed, in the order of the listing.
    waiting: BTreeSet<(NodeId, NodeId)>,
    /// For each variable, all that is ever assigned to it. The limits and steps of loops have no other state.
    hulls: Vec<Range>,
    /// For each limit or step, the joins from which it is read.
    readers: HashMap<NameId, BTreeSet<NodeId>>,
    routines: HashMap<NodeId, Routine>,
    /// For each return, the routines that it ends.
    ends: HashMap<NodeId, Vec<NodeId>>,
    /// The nodes after which a dispatcher may take over, and the states after them all.
    hands_over: HashSet<NodeId>,
    handed_over: Option<State>,
    /// For each node, whether it can run after one of those, and for each variable all that such nodes assign to it.
    is_late: Vec<bool>,
    late_hulls: Vec<Option<Range>>,
    /// The join from which the walk started.
    origin: NodeId,
    at: NodeId,
    work: usize,
}

/// Notes the ranges in the graph's expressions, and returns for each variable all that it can ever hold.
pub fn analyse(graph: &Graph) -> Vec<Range> {
    let ways = graph.ways_in();
    let mut analysis = Analysis {
        graph,
        is_join: graph.ids().map(|id| ways[id.0] > 1 || matches!(graph[id].exit, Exit::Call { .. })).collect(),
        states: HashMap::new(),
        waiting: BTreeSet::new(),
        hulls: vec![Range::ZERO; graph.names.len()],
        readers: HashMap::new(),
        routines: HashMap::new(),
        ends: HashMap::new(),
        hands_over: graph.ways_to_dispatcher().into_iter().collect(),
        handed_over: None,
        is_late: cycles::reached(
            &graph.edges_through_calls(),
            [graph.ways_to_dispatcher(), graph.entries.clone()].concat(),
        ),
        late_hulls: vec![None; graph.own_names],
        at: NodeId::START,
        origin: NodeId::START,
        work: 0,
    };
    // The runtime's NEXT needs a `Number`, even where the walk finds that it never runs.
    graph.nodes.iter().flat_map(Node::lent).for_each(|name| analysis.hulls[usize::from(name.0)] = Range::ANY);
    analysis.survey_routines();
    let far = graph.nodes.iter().flat_map(|node| node.exit.far());
    let dispatched: BTreeSet<_> = graph.entries.iter().chain(far).copied().collect();
    analysis.merge(NodeId::START, &vec![Range::ZERO; graph.own_names], false);
    let mut dispatched_with = None;
    loop {
        while let Some((_, join)) = analysis.waiting.pop_first() {
            if analysis.work > FREE_WORK + WORK_PER_NODE * graph.nodes.len() {
                return forget(graph);
            }
            analysis.walk(join);
        }
        let anywhere = analysis.at_dispatcher();
        if anywhere == dispatched_with {
            return analysis.hulls;
        }
        anywhere.iter().for_each(|state| dispatched.iter().for_each(|&entry| analysis.merge(entry, state, true)));
        dispatched_with = anywhere;
    }
}

/// Takes back all that is known of variables.
pub fn forget(graph: &Graph) -> Vec<Range> {
    graph.nodes.iter().flat_map(|node| node.exprs()).for_each(|expr| annotate(expr, &mut |_| Range::ANY));
    vec![Range::ANY; graph.names.len()]
}

fn annotate(expr: &Expr, variable: &mut impl FnMut(NameId) -> Range) {
    expr.operands.iter().for_each(|operand| annotate(operand, variable));
    expr.range.set(if let Op::Scalar(name) = expr.op {
        variable(name)
    } else {
        expr.given.unwrap_or_else(|| Range::of(&expr.op, |index| expr.operands[index].range.get()))
    });
}

impl Analysis<'_> {
    fn survey_routines(&mut self) {
        let graph = self.graph;
        let mut calls = vec![];
        for entry in graph.routines() {
            let routine = self.routines.entry(entry).or_default();
            for id in graph.body(&[entry]) {
                routine.changes.extend(graph[id].assigned().chain(graph[id].lent()));
                match graph[id].exit {
                    Exit::Call { entry: callee, .. } => calls.push((entry, callee)),
                    Exit::Return { .. } => self.ends.entry(id).or_default().push(entry),
                    _ => {}
                }
            }
            routine.changes.retain(|name| usize::from(name.0) < graph.own_names);
        }
        let mut callers: HashMap<_, BTreeSet<_>> = HashMap::new();
        for (caller, callee) in calls {
            callers.entry(callee).or_default().insert(caller);
        }
        let mut grown: BTreeSet<_> = callers.keys().copied().collect();
        while let Some(callee) = grown.pop_last() {
            let changes = self.routines[&callee].changes.clone();
            for caller in callers.get(&callee).into_iter().flatten() {
                let own = &mut self.routines.entry(*caller).or_default().changes;
                if !changes.is_subset(own) {
                    own.extend(&changes);
                    grown.insert(*caller);
                }
            }
        }
    }

    /// An error can come at any moment after its TRAP, so a variable may hold anything that it is given from then on.
    fn at_dispatcher(&self) -> Option<State> {
        let with_later = |(range, late): (&Range, &Option<Range>)| late.map_or(*range, |late| range.join(late));
        Some(self.handed_over.as_ref()?.iter().zip(&self.late_hulls).map(with_later).collect())
    }

    fn revisit(&mut self, join: NodeId) {
        self.waiting.insert((self.graph[join].statement, join));
    }

    fn merge(&mut self, join: NodeId, state: &State, goes_back: bool) {
        self.work += state.len() + 1;
        let changed = match self.states.get_mut(&join) {
            None => self.states.insert(join, (state.clone(), 0)).is_none(),
            Some((known, changes)) => {
                let changed = absorb(known, state, *changes > if goes_back { 1 } else { PATIENCE });
                *changes += u32::from(changed);
                changed
            }
        };
        if changed {
            self.revisit(join);
        }
    }

    /// Follows the program from a join to the next ones.
    fn walk(&mut self, join: NodeId) {
        self.origin = join;
        let graph = self.graph;
        let mut paths = vec![(join, self.states[&join].0.clone())];
        while let Some((id, mut state)) = paths.pop() {
            (self.work, self.at) = (self.work + 20, id);
            graph[id].actions.iter().for_each(|action| self.perform(action, &mut state));
            graph[id].exit.expr().into_iter().for_each(|expr| self.evaluate(expr, &mut state));
            if self.hands_over.contains(&id) {
                self.work += state.len();
                absorb(self.handed_over.get_or_insert_with(|| state.clone()), &state, false);
            }
            for (next, state) in self.leave(id, state) {
                if self.is_join[next.0] {
                    self.merge(next, &state, graph[next].statement <= graph[id].statement);
                } else {
                    paths.push((next, state));
                }
            }
        }
    }

    fn perform(&mut self, action: &Action, state: &mut State) {
        action.expr().into_iter().for_each(|expr| self.evaluate(expr, state));
        match action {
            Action::Assign(name, value) => self.assign(*name, value.range.get(), state),
            Action::ClearVariables => {
                (0..).take(state.len()).for_each(|index| self.assign(NameId(index), Range::ZERO, state))
            }
            _ => {}
        }
    }

    fn assign(&mut self, name: NameId, range: Range, state: &mut State) {
        let index = usize::from(name.0);
        if let Some(late) = self.late_hulls.get_mut(index).filter(|_| self.is_late[self.at.0]) {
            *late = Some(late.map_or(range, |late| late.join(range)));
        }
        let hull = self.hulls[index].join(range);
        let has_grown = std::mem::replace(&mut self.hulls[index], hull) != hull;
        match state.get_mut(index) {
            Some(known) => *known = range,
            None if has_grown => self.readers.remove(&name).into_iter().flatten().for_each(|join| self.revisit(join)),
            None => {}
        }
    }

    /// Notes the ranges in an expression, and learns from its having gone well.
    fn evaluate(&mut self, expr: &Expr, state: &mut State) {
        annotate(expr, &mut |name| {
            state.get(usize::from(name.0)).copied().unwrap_or_else(|| {
                self.readers.entry(name).or_default().insert(self.origin);
                self.hulls[usize::from(name.0)]
            })
        });
        expr.each(|expr| match expr.op {
            Op::Word(Word::Mutable(name)) => self.assign(name, Range::ANY, state),
            Op::Element(_) | Op::SetElement(_) => {
                let subscripts = expr.operands.len() - usize::from(matches!(expr.op, Op::SetElement(_)));
                for subscript in &expr.operands[..subscripts] {
                    narrow(subscript, Comparison::Equal, SUBSCRIPTS, state);
                }
            }
            _ => {}
        });
    }

    /// The nodes that can come next, each with its state.
    fn leave(&mut self, id: NodeId, state: State) -> Vec<(NodeId, State)> {
        match self.graph[id].exit {
            Exit::Next(next) => vec![(next, state)],
            Exit::Branch { ref condition, yes, no } => {
                self.work += state.len();
                let side = |(next, holds, mut state): (_, _, State)| {
                    assume(condition, holds, &mut state).then_some((next, state))
                };
                [(yes, true, state.clone()), (no, false, state)].into_iter().filter_map(side).collect()
            }
            Exit::Call { entry, next } => next.zip(self.call(id, entry, state)).into_iter().collect(),
            Exit::Return { .. } => {
                for entry in self.ends.get(&id).cloned().unwrap_or_default() {
                    let routine = self.routines.entry(entry).or_default();
                    let is_first = routine.returned.is_none();
                    if absorb(routine.returned.get_or_insert_with(|| state.clone()), &state, false) || is_first {
                        routine.callers.clone().into_iter().for_each(|call| self.revisit(call));
                    }
                }
                vec![]
            }
            ref exit => exit.near().into_iter().map(|next| (next, state.clone())).collect(),
        }
    }

    /// The state after a call, once the routine is known to return.
    fn call(&mut self, call: NodeId, entry: NodeId, mut state: State) -> Option<State> {
        self.merge(entry, &state, false);
        let routine = self.routines.entry(entry).or_default();
        if !routine.callers.contains(&call) {
            routine.callers.push(call);
        }
        let returned = routine.returned.as_ref()?;
        for index in routine.changes.iter().map(|name| usize::from(name.0)) {
            state[index] = returned[index];
        }
        Some(state)
    }
}

/// Adds a state to a known one, and tells whether that changed.
fn absorb(known: &mut State, state: &State, widen: bool) -> bool {
    let mut changed = false;
    for (known, &range) in known.iter_mut().zip(state).filter(|(known, range)| known != range) {
        let both = if widen { known.widen(range) } else { known.join(range) };
        changed |= std::mem::replace(known, both) != both;
    }
    changed
}

/// Narrows the state to where the condition has this outcome. False if it never has.
fn assume(condition: &Expr, holds: bool, state: &mut State) -> bool {
    match (&condition.op, &condition.operands[..]) {
        (Op::Not, [inner]) => assume(inner, !holds, state),
        (Op::Binary(Binary::And), [a, b]) if holds => assume(a, true, state) && assume(b, true, state),
        (Op::Binary(Binary::Or), [a, b]) if !holds => assume(a, false, state) && assume(b, false, state),
        (Op::Compare(comparison), [a, b]) => {
            let comparison = if holds { *comparison } else { comparison.negated() };
            narrow(a, comparison, b.range.get(), state) && narrow(b, comparison.mirrored(), a.range.get(), state)
        }
        (Op::Call(Service::Past), [value, limit, step]) if !holds => match step.range.get() {
            Range { low: 0.0.., .. } => narrow(value, Comparison::LessOrEqual, limit.range.get(), state),
            Range { high: ..0.0, .. } => narrow(value, Comparison::GreaterOrEqual, limit.range.get(), state),
            _ => true,
        },
        (Op::Scalar(_), _) if !holds => narrow(condition, Comparison::Equal, Range::ZERO, state),
        _ => true,
    }
}

fn narrow(expr: &Expr, comparison: Comparison, other: Range, state: &mut State) -> bool {
    let Op::Scalar(name) = expr.op else { return true };
    let Some(known) = state.get_mut(usize::from(name.0)) else { return true };
    known.such_that(comparison, other).map(|narrowed| *known = narrowed).is_some()
}

impl Comparison {
    /// The comparison that holds when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::GreaterOrEqual => Self::Less,
            Self::Greater => Self::LessOrEqual,
        }
    }

    /// The same comparison with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Greater => Self::Less,
            same => same,
        }
    }
}
