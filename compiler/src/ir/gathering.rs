//! Moves the statements' cycles together, so that fewer places spend any.
//!
//! This belongs to the cost model and not to the optimisations: it looks only at the text, and is always done.

use super::graph::StackOp;
use super::{Exit, Graph, Marking, NodeId};

/// So many cycles, about two scan lines, may be spent before an effect that they really follow.
const EARLY: u32 = 250;

pub fn gather(graph: &mut Graph) {
    let single = single_way_in(graph);
    let mut starts_run = vec![true; graph.nodes.len()];
    for id in graph.ids() {
        if let Some(next) = plain_successor(graph, id, &single) {
            starts_run[next.0] = false;
        }
    }
    let mut holders: Vec<_> = graph.ids().collect();
    for start in graph.ids().filter(|id| starts_run[id.0]) {
        gather_run(graph, start, &single, &mut holders);
    }
    for id in graph.ids().collect::<Vec<_>>().into_iter().rev() {
        share_branch(graph, id, holders[id.0], &single);
    }
}

/// For each node, whether the text shows only one way to it.
fn single_way_in(graph: &Graph) -> Vec<bool> {
    let mut ways = vec![0_usize; graph.nodes.len()];
    for node in &graph.nodes {
        node.exit.near().iter().for_each(|next| ways[next.0] += 1);
        if let Some(StackOp::Exit(targets)) = &node.stack {
            targets.iter().for_each(|(_, target)| ways[target.0] += 2);
        }
    }
    graph.places().into_iter().chain([NodeId::START]).for_each(|id| ways[id.0] += 2);
    ways.into_iter().map(|count| count == 1).collect()
}

/// The node that always runs straight after this one, and after no other.
fn plain_successor(graph: &Graph, id: NodeId, single: &[bool]) -> Option<NodeId> {
    let goes_on = matches!(graph[id].stack, None | Some(StackOp::Pop | StackOp::Trap(_) | StackOp::Clear));
    match graph[id].exit {
        Exit::Next(next) if goes_on && single[next.0] => Some(next),
        _ => None,
    }
}

/// Within a straight run, a line's first statement takes over the cycles of those after it, up to the first visible effect.
/// `holders` notes for each node which one has its cycles.
fn gather_run(graph: &mut Graph, start: NodeId, single: &[bool], holders: &mut [NodeId]) {
    let (mut holder, mut at) = (start, start);
    // What the holder has taken on since a visible effect, if there has been one.
    let mut early = None;
    while let Some(next) = plain_successor(graph, at, single) {
        if graph[at].is_observed() {
            early = early.or(Some(0));
        }
        let cycles = graph[next].cycles;
        let belongs = graph[next].marking == Marking::Silent || graph[next].line == graph[holder].line;
        if graph[holder].marking == Marking::Silent {
            graph[next].cycles += std::mem::take(&mut graph[holder].cycles);
            holder = next;
        } else if graph[holder].marking == Marking::Needed
            && belongs
            && early.is_none_or(|early| early + cycles <= EARLY)
        {
            graph[holder].cycles += std::mem::take(&mut graph[next].cycles);
            early = early.map(|early| early + cycles);
        } else {
            (holder, early) = (next, None);
        }
        holders[next.0] = holder;
        at = next;
    }
}

/// If one side of a branch only takes time, moves that time to before the branch and takes it off the other side. The
/// sums stay the same, and the idle side needs no code.
fn share_branch(graph: &mut Graph, id: NodeId, holder: NodeId, single: &[bool]) {
    let Exit::Branch { yes, no, .. } = graph[id].exit else { return };
    if !single[yes.0] || !single[no.0] || graph[holder].marking != Marking::Needed {
        return;
    }
    let first_with_cycles = |mut side: NodeId| {
        while let (0, Marking::Silent, Some(next)) =
            (graph[side].cycles, graph[side].marking, plain_successor(graph, side, single))
        {
            side = next;
        }
        side
    };
    let mut sides = [yes, no].map(first_with_cycles);
    sides.sort_by_key(|&side| graph[side].cycles);
    if graph[sides[0]].exprs().next().is_none() {
        let shared = graph[sides[0]].cycles;
        sides.into_iter().for_each(|side| graph[side].cycles -= shared);
        graph[holder].cycles += shared;
    }
}
