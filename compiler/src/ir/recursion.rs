//! Which calls may lead back to their callers. A browser's stack needs help with those.

use std::collections::HashSet;

use super::{Exit, Graph, NodeId, cycles};

pub fn recursive_calls(graph: &Graph) -> HashSet<NodeId> {
    // A routine leads to the calls in it, and a call to its routine. A call may be a routine's entry as well, so the
    // routines are numbered after the nodes.
    let routine = |entry: NodeId| NodeId(graph.nodes.len() + entry.0);
    let mut edges = vec![vec![]; 2 * graph.nodes.len()];
    for caller in graph.routines() {
        for id in graph.body(&[caller]) {
            if let Exit::Call { entry, .. } = graph[id].exit {
                edges[routine(caller).0].push(id);
                edges[id.0] = vec![routine(entry)];
            }
        }
    }
    let is_recursive = cycles::on_or_between_cycles(&edges);
    graph.ids().filter(|id| is_recursive[id.0]).collect()
}
