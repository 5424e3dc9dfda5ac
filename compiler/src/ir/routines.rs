//! Finds the subroutines that can be Rust functions: those whose calls only ever end by their own return.

use std::collections::{BTreeMap, HashMap, HashSet};

use tbc_runtime::shared::Frame;

use super::graph::StackOp;
use super::stack::{Facts, is_call, opened};
use super::{Exit, Graph, NodeId};

/// A function may repeat this many nodes of other functions, as when subroutines share their ending.
const SHARED_NODES: usize = 48;
/// After this many rounds of giving up on subroutines, all are given up, so that the time stays linear.
const ROUNDS: usize = 12;

pub struct Routines {
    /// The entries of the subroutines that are functions.
    native: HashSet<NodeId>,
    /// The calls that can be returned from.
    returning: HashSet<NodeId>,
    /// For a subroutine that is no function, a statement that is to blame.
    pub culprits: HashMap<NodeId, NodeId>,
}

/// The subroutine that this node calls, if that is known.
fn callee(graph: &Graph, id: NodeId) -> Option<(NodeId, Frame)> {
    match (opened(graph, id)?.frame, &graph[id].exit) {
        (frame, &Exit::Next(entry)) if is_call(frame) => Some((entry, frame.left_by())),
        _ => None,
    }
}

impl Routines {
    pub fn find(graph: &Graph, facts: &Facts) -> Self {
        let mut kinds = BTreeMap::new();
        let (mut spoilt, mut returning) = (HashSet::new(), HashSet::new());
        let mut culprits = HashMap::new();
        for id in graph.ids().filter(|id| !facts.meets[id.0].is_empty()) {
            if let Some((entry, frame)) = callee(graph, id)
                && *kinds.entry(entry).or_insert(frame) != frame
            {
                spoilt.insert(entry);
            }
            for top in &facts.meets[id.0] {
                let Some((call, (entry, frame))) = top.opener().and_then(|call| Some((call, callee(graph, call)?)))
                else {
                    continue;
                };
                let spoils = match graph[id].stack {
                    Some(StackOp::Pop | StackOp::Exit(_)) => !top.is_stale(),
                    Some(StackOp::Leave(left)) if left == frame => {
                        returning.insert(call);
                        top.is_stale()
                    }
                    // RETURN passes through the frame of ON..EXEC.
                    Some(StackOp::Leave(_)) => opened(graph, call).is_some_and(|it| !it.frame.stops_a_return()),
                    _ => false,
                };
                spoilt.extend(spoils.then_some(entry));
                culprits.extend(spoils.then_some((entry, id)));
            }
        }
        let mut routines = Self {
            native: kinds.keys().copied().filter(|entry| !spoilt.contains(entry)).collect(),
            returning,
            culprits,
        };
        let entries: Vec<_> = kinds.into_keys().collect();
        if !(0..ROUNDS).any(|_| routines.weed(graph, facts, &entries)) {
            routines.native.clear();
        }
        routines
    }

    /// The entry of the function that this node calls, if it calls one.
    pub fn function_called(&self, graph: &Graph, id: NodeId) -> Option<NodeId> {
        callee(graph, id).map(|(entry, _)| entry).filter(|entry| self.native.contains(entry))
    }

    pub fn can_return(&self, call: NodeId) -> bool {
        self.returning.contains(&call)
    }

    /// Where a node goes on within its own function.
    fn successors(&self, graph: &Graph, facts: &Facts, id: NodeId) -> Vec<NodeId> {
        if matches!(graph[id].stack, Some(StackOp::Leave(_))) {
            return vec![];
        }
        let within = facts.edges[id.0].iter().copied().filter(|next| next.0 < graph.nodes.len());
        let calls = opened(graph, id).filter(|opened| is_call(opened.frame));
        let computed = matches!(graph[id].exit, Exit::Far(_));
        let resume = calls.filter(|_| computed || self.can_return(id)).map(|opened| opened.resume);
        within.filter(|_| self.function_called(graph, id).is_none()).chain(resume).collect()
    }

    /// Gives up the subroutines that need the dispatcher, or share too much, and their callers. True if there were none.
    fn weed(&mut self, graph: &Graph, facts: &Facts, entries: &[NodeId]) -> bool {
        let mut claimed = HashSet::new();
        let mut waiting = [&[NodeId::START], &facts.entries[..]].concat();
        while let Some(id) = waiting.pop() {
            if claimed.insert(id) {
                waiting.extend(self.successors(graph, facts, id));
            }
        }
        let mut callers: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
        let mut lost = vec![];
        for &entry in entries.iter().filter(|entry| self.native.contains(entry)) {
            match self.claim(graph, facts, entry, &mut claimed) {
                Ok(callees) => callees.into_iter().for_each(|callee| callers.entry(callee).or_default().push(entry)),
                Err(culprit) => lost.push((entry, culprit)),
            }
        }
        let is_stable = lost.is_empty();
        while let Some((entry, culprit)) = lost.pop() {
            if self.native.remove(&entry) {
                self.culprits.insert(entry, culprit);
                lost.extend(callers.remove(&entry).into_iter().flatten().map(|caller| (caller, culprit)));
            }
        }
        is_stable
    }

    /// Walks a subroutine's body, and returns the functions that it calls, or the node that keeps it from being one itself.
    fn claim(
        &self,
        graph: &Graph,
        facts: &Facts,
        entry: NodeId,
        claimed: &mut HashSet<NodeId>,
    ) -> Result<Vec<NodeId>, NodeId> {
        let (mut seen, mut waiting, mut callees, mut shared) = (HashSet::new(), vec![entry], vec![], 0);
        while let Some(id) = waiting.pop() {
            if !seen.insert(id) {
                continue;
            }
            shared += usize::from(!claimed.insert(id));
            if shared > SHARED_NODES
                || matches!(graph[id].exit, Exit::Far(_))
                || matches!(graph[id].stack, Some(StackOp::Clear))
            {
                return Err(id);
            }
            if callee(graph, id).is_some() {
                callees.push(self.function_called(graph, id).ok_or(id)?);
            }
            waiting.extend(self.successors(graph, facts, id));
        }
        Ok(callees)
    }
}
