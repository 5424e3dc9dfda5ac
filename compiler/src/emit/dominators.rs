//! The dominator tree and the loops of a piece of the graph.

use std::collections::HashMap;

use crate::ir::{Graph, NodeId};

/// The position of the root, which stands above all entries and is no node.
pub const ROOT: usize = 0;

/// Nodes by their position in reverse postorder, which follows the listing where it can.
pub struct FlowTree {
    pub nodes: Vec<NodeId>,
    pub positions: HashMap<NodeId, usize>,
    /// One for each edge.
    pub predecessors: Vec<Vec<usize>>,
    pub dominator: Vec<usize>,
    /// How many nodes each dominates, itself included.
    pub sizes: Vec<usize>,
    /// Numbers the tree so that each node's descendants follow it.
    preorder: Vec<usize>,
}

impl FlowTree {
    /// The tree of what the entries reach by the edges that `follows` accepts.
    pub fn new(graph: &Graph, entries: &[NodeId], follows: impl Fn(NodeId, NodeId) -> bool) -> Self {
        let successors = |id: NodeId| {
            let mut next: Vec<_> = graph[id].exit.near().into_iter().filter(|&next| follows(id, next)).collect();
            next.sort_by_key(|&next| (graph[next].statement, next));
            next
        };
        let (mut nodes, mut positions) = (vec![], HashMap::new());
        for &entry in entries {
            let mut path = vec![];
            path.extend(positions.insert(entry, ROOT).is_none().then(|| (entry, successors(entry))));
            while let Some((id, rest)) = path.last_mut() {
                match rest.pop() {
                    Some(next) if positions.insert(next, ROOT).is_none() => path.push((next, successors(next))),
                    Some(_) => {}
                    None => {
                        nodes.push(*id);
                        path.pop();
                    }
                }
            }
        }
        nodes.push(NodeId(usize::MAX));
        nodes.reverse();
        positions.extend(nodes.iter().copied().zip(0..).skip(1));
        let mut predecessors = vec![vec![]; nodes.len()];
        entries.iter().for_each(|entry| predecessors[positions[entry]].push(ROOT));
        for (position, &id) in nodes.iter().enumerate().skip(1) {
            successors(id).iter().for_each(|next| predecessors[positions[next]].push(position));
        }
        let dominator = dominators(&predecessors);
        let mut sizes = vec![1; nodes.len()];
        (1..nodes.len()).rev().for_each(|position| sizes[dominator[position]] += sizes[position]);
        let (mut preorder, mut next_free) = (vec![0; nodes.len()], vec![1; nodes.len()]);
        for position in 1..nodes.len() {
            preorder[position] = next_free[dominator[position]];
            next_free[dominator[position]] += sizes[position];
            next_free[position] = preorder[position] + 1;
        }
        Self { nodes, positions, predecessors, dominator, sizes, preorder }
    }

    /// The positions of the nodes.
    pub fn all(&self) -> std::ops::Range<usize> {
        1..self.nodes.len()
    }

    pub fn dominates(&self, above: usize, below: usize) -> bool {
        (self.preorder[above]..self.preorder[above] + self.sizes[above]).contains(&self.preorder[below])
    }

    /// The positions from which an edge leads back to this one.
    pub fn latches(&self, position: usize) -> impl Iterator<Item = usize> + '_ {
        self.predecessors[position].iter().copied().filter(move |&from| from >= position)
    }

    /// The edges that go back into a loop other than by its head, which no nesting of blocks can express.
    pub fn tangles(&self) -> Vec<(NodeId, NodeId)> {
        let edges = self.all().flat_map(|to| self.latches(to).map(move |from| (from, to)));
        edges
            .filter(|&(from, to)| !self.dominates(to, from))
            .map(|(from, to)| (self.nodes[from], self.nodes[to]))
            .collect()
    }

    /// For each position, the head of the innermost loop around it, not counting one that it is the head of.
    pub fn enclosing_loops(&self) -> Vec<Option<usize>> {
        let mut enclosing = vec![None; self.nodes.len()];
        for head in self.all().rev() {
            let mut waiting: Vec<_> = self.latches(head).collect();
            while let Some(mut member) = waiting.pop() {
                while let Some(outer) = enclosing[member] {
                    member = outer;
                }
                if member != head {
                    enclosing[member] = Some(head);
                    waiting.extend(&self.predecessors[member]);
                }
            }
        }
        enclosing
    }
}

/// Each position's immediate dominator, by the iteration of Cooper, Harvey and Kennedy.
fn dominators(predecessors: &[Vec<usize>]) -> Vec<usize> {
    let mut dominator = vec![None; predecessors.len()];
    dominator[ROOT] = Some(ROOT);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for position in 1..predecessors.len() {
            let known = predecessors[position].iter().copied().filter(|&from| dominator[from].is_some());
            let common = known.reduce(|mut a, mut b| {
                while a != b && a != ROOT && b != ROOT {
                    let later = if a > b { &mut a } else { &mut b };
                    *later = dominator[*later].unwrap_or(ROOT);
                }
                a.min(b)
            });
            changed |= std::mem::replace(&mut dominator[position], common) != common;
        }
    }
    dominator.into_iter().map(|found| found.unwrap_or(ROOT)).collect()
}
