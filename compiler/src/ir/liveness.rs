//! Finds where the value that a numeric variable has may still be read.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::{Action, Exit, Expr, Graph, Node, NodeId, Op, cycles};
use crate::syntax::NameId;

/// What one node does with one variable.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// It reads the value that it finds; `uses` if that is for more than the variable's own next value.
    pub reads: bool,
    pub uses: bool,
    pub writes: usize,
    /// It reads what it has written.
    pub reads_back: bool,
}

/// The graph as liveness needs it. Subroutines go by their entries.
pub struct Flows<'a> {
    graph: &'a Graph,
    /// For each variable, the nodes that can run and touch it.
    pub touches: Vec<BTreeMap<NodeId, Touch>>,
    /// The variables that the runtime's NEXT changes.
    pub lent: HashSet<NameId>,
    /// For each node, those before it in its function.
    pub before: Vec<Vec<NodeId>>,
    through_calls: Vec<Vec<NodeId>>,
    /// For each node, the subroutines that hold it.
    owners: Vec<Vec<NodeId>>,
    calls: HashMap<NodeId, Vec<NodeId>>,
    returns: HashMap<NodeId, Vec<NodeId>>,
    entries: HashSet<NodeId>,
    hand_overs: HashSet<NodeId>,
    clears: Vec<NodeId>,
    has_traps: bool,
    /// For each node, whether a trap may be set while it runs.
    is_trapped: Rc<[bool]>,
}

/// Where one variable matters.
#[derive(Default)]
pub struct Life {
    /// The nodes at whose start its value may still be read.
    live: HashSet<NodeId>,
    /// If it may be read after an error: the nodes whose errors can be trapped.
    trapped: Option<Rc<[bool]>>,
    /// It may be read after a jump through the main dispatcher.
    pub outlives_jumps: bool,
    /// The subroutines that read the value that they find, those that may change it, and those whose change is read.
    pub read_by: HashSet<NodeId>,
    pub written_by: HashSet<NodeId>,
    pub handed_back_by: HashSet<NodeId>,
    /// The returns of the last.
    live_returns: HashSet<NodeId>,
}

impl Life {
    pub fn is_live_at(&self, id: NodeId) -> bool {
        self.outlives_errors_of(id) || self.live.contains(&id)
    }

    pub fn outlives_errors_of(&self, id: NodeId) -> bool {
        self.trapped.as_ref().is_some_and(|is_trapped| is_trapped[id.0])
    }

    /// Whether the value may be read after the node has left its function.
    pub fn leaves_by(&self, graph: &Graph, id: NodeId) -> bool {
        let is_far = matches!(graph[id].exit, Exit::Far(_) | Exit::Return { .. } | Exit::Select { far: Some(_), .. });
        self.live_returns.contains(&id) || is_far && self.outlives_jumps
    }
}

fn note_touches(id: NodeId, node: &Node, touches: &mut [BTreeMap<NodeId, Touch>]) {
    let read = |touches: &mut [BTreeMap<_, Touch>], expr: &Expr, target: Option<NameId>| {
        expr.each(|expr| {
            let Op::Scalar(name) = expr.op else { return };
            let touch = touches[usize::from(name.0)].entry(id).or_default();
            touch.reads |= touch.writes == 0;
            touch.uses |= touch.writes == 0 && target != Some(name);
            touch.reads_back |= touch.writes > 0;
        });
    };
    for action in &node.actions {
        let target = if let Action::Assign(name, _) = action { Some(*name) } else { None };
        action.expr().into_iter().for_each(|expr| read(touches, expr, target));
        target.into_iter().for_each(|name| touches[usize::from(name.0)].entry(id).or_default().writes += 1);
    }
    node.exit.expr().into_iter().for_each(|expr| read(touches, expr, None));
}

impl<'a> Flows<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let (size, ways) = (graph.nodes.len(), graph.ways_in());
        let through_calls = graph.edges_through_calls();
        let is_late = cycles::reached(&through_calls, [graph.ways_to_dispatcher(), graph.entries.clone()].concat());
        let mut flows = Self {
            is_trapped: graph.ids().map(|id| is_late[id.0] || matches!(graph[id].exit, Exit::Call { .. })).collect(),
            graph,
            touches: vec![BTreeMap::new(); graph.names.len()],
            lent: graph.nodes.iter().flat_map(Node::lent).collect(),
            before: vec![vec![]; size],
            through_calls,
            owners: vec![vec![]; size],
            calls: HashMap::new(),
            returns: HashMap::new(),
            entries: graph.entries.iter().copied().collect(),
            hand_overs: graph.ways_to_dispatcher().into_iter().collect(),
            clears: vec![],
            has_traps: graph.has_traps(),
        };
        for id in graph.ids().filter(|id| ways[id.0] > 0) {
            let node = &graph[id];
            note_touches(id, node, &mut flows.touches);
            node.exit.near().iter().chain(node.exit.far()).for_each(|next| flows.before[next.0].push(id));
            flows.clears.extend(node.clears().then_some(id));
            if let Exit::Call { entry, .. } = node.exit {
                flows.calls.entry(entry).or_default().push(id);
            }
        }
        for entry in graph.routines() {
            let body = graph.body(&[entry]);
            body.iter().for_each(|id| flows.owners[id.0].push(entry));
            flows
                .returns
                .insert(entry, body.into_iter().filter(|&id| matches!(graph[id].exit, Exit::Return { .. })).collect());
        }
        flows
    }

    pub fn touch(&self, name: NameId, id: NodeId) -> Touch {
        self.touches[usize::from(name.0)].get(&id).copied().unwrap_or_default()
    }

    pub fn calls_of(&self, entry: NodeId) -> &[NodeId] {
        self.calls.get(&entry).map_or(&[], Vec::as_slice)
    }

    pub fn life(&self, name: NameId) -> Life {
        let touches = &self.touches[usize::from(name.0)];
        let mut life = Life::default();
        let mut writers: Vec<_> = touches.iter().filter(|(_, touch)| touch.writes > 0).map(|(&id, _)| id).collect();
        while let Some(id) = writers.pop() {
            for &owner in self.owners[id.0].iter().filter(|&&owner| life.written_by.insert(owner)) {
                writers.extend(self.calls_of(owner));
            }
        }
        // First as if no subroutine handed the value back, which shows those that read it.
        self.spread(
            name,
            touches.iter().filter(|(_, touch)| touch.reads).map(|(&id, _)| id).collect(),
            true,
            &mut life,
        );
        loop {
            let is_read_after =
                |call: &NodeId| self.graph[*call].exit.near().iter().any(|next| life.live.contains(next));
            let handing = life.written_by.difference(&life.handed_back_by);
            let handing: Vec<_> =
                handing.copied().filter(|&entry| self.calls_of(entry).iter().any(is_read_after)).collect();
            if handing.is_empty() {
                return life;
            }
            let returns: Vec<_> = handing.iter().flat_map(|entry| &self.returns[entry]).copied().collect();
            life.handed_back_by.extend(handing);
            life.live_returns.extend(&returns);
            self.spread(name, returns, false, &mut life);
        }
    }

    /// Goes backwards from nodes at whose start the variable is live, up to those that set it.
    fn spread(&self, name: NameId, mut waiting: Vec<NodeId>, into_callers: bool, life: &mut Life) {
        let passes = |id: &&NodeId| self.touch(name, **id).writes == 0;
        while let Some(id) = waiting.pop() {
            if !life.live.insert(id) {
                continue;
            }
            waiting.extend(self.before[id.0].iter().filter(passes));
            if into_callers && self.calls.contains_key(&id) {
                life.read_by.insert(id);
                waiting.extend(self.calls_of(id).iter().filter(passes));
            }
            if self.entries.contains(&id) && !std::mem::replace(&mut life.outlives_jumps, true) {
                life.trapped = self.has_traps.then(|| self.is_trapped.clone());
                waiting.extend(self.hand_overs.iter().filter(passes));
            }
        }
    }

    /// The only node that sets the variable, if no read can come before it.
    pub fn sole_setter(&self, name: NameId) -> Option<NodeId> {
        let mut writers = self.touches[usize::from(name.0)].iter().filter(|(_, touch)| touch.writes > 0);
        let (&setter, Touch { reads: false, writes: 1, .. }) = writers.next().filter(|_| writers.next().is_none())?
        else {
            return None;
        };
        if self.has_traps && !self.clears.is_empty() {
            return None;
        }
        let (mut seen, mut waiting) = (HashSet::from([setter]), [&[NodeId::START], &self.clears[..]].concat());
        let mut entries = Some(&self.graph.entries);
        while let Some(id) = waiting.pop() {
            if seen.insert(id) {
                if self.touch(name, id).reads {
                    return None;
                }
                waiting.extend(&self.through_calls[id.0]);
                waiting.extend(entries.take_if(|_| self.hand_overs.contains(&id)).into_iter().flatten());
            }
        }
        Some(setter)
    }
}
