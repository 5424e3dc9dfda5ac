//! Cycles in a graph that is given as each node's list of successors.

use super::NodeId;

/// For each node, whether it is left after taking away, again and again, those to which no edge leads.
fn on_or_after_cycle(edges: &[Vec<NodeId>]) -> Vec<bool> {
    let mut ways = vec![0_usize; edges.len()];
    edges.iter().flatten().for_each(|to| ways[to.0] += 1);
    let mut free: Vec<_> = (0..edges.len()).filter(|&node| ways[node] == 0).collect();
    while let Some(node) = free.pop() {
        for to in &edges[node] {
            ways[to.0] -= 1;
            free.extend((ways[to.0] == 0).then_some(to.0));
        }
    }
    ways.into_iter().map(|left| left > 0).collect()
}

/// For each node, whether it is on a cycle or on a way from one to another.
pub fn on_or_between_cycles(edges: &[Vec<NodeId>]) -> Vec<bool> {
    let mut reversed = vec![vec![]; edges.len()];
    for (from, successors) in edges.iter().enumerate() {
        successors.iter().for_each(|to| reversed[to.0].push(NodeId(from)));
    }
    on_or_after_cycle(edges)
        .into_iter()
        .zip(on_or_after_cycle(&reversed))
        .map(|(after, before)| after && before)
        .collect()
}

/// The heads of the loops that the roots reach, found as the nodes to which a depth-first search comes back.
/// Every such loop passes through at least one of them.
pub fn heads(edges: &[Vec<NodeId>], roots: &[NodeId]) -> Vec<NodeId> {
    let (mut seen, mut on_path, mut heads) = (vec![false; edges.len()], vec![false; edges.len()], vec![]);
    let mut path = vec![(None, roots.iter())];
    while let Some((at, rest)) = path.last_mut() {
        match rest.next() {
            Some(&next) if on_path[next.0] => heads.push(next),
            Some(&next) if !std::mem::replace(&mut seen[next.0], true) => {
                on_path[next.0] = true;
                path.push((Some(next), edges[next.0].iter()));
            }
            Some(_) => {}
            None => {
                at.iter().for_each(|at| on_path[at.0] = false);
                path.pop();
            }
        }
    }
    heads
}

/// For each node, whether it is one of the roots or one of them leads to it.
pub fn reached(edges: &[Vec<NodeId>], mut waiting: Vec<NodeId>) -> Vec<bool> {
    let mut seen = vec![false; edges.len()];
    while let Some(id) = waiting.pop() {
        if !std::mem::replace(&mut seen[id.0], true) {
            waiting.extend(&edges[id.0]);
        }
    }
    seen
}
