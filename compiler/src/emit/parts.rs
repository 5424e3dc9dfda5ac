//! Cuts a function into parts that nest, between which a dispatcher passes control.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::dominators::{FlowTree, ROOT};
use super::resume;
use super::structure::{Step, structure};
use crate::ir::{Graph, NodeId};

/// A function is kept whole if it has to be entered in its middle at no more places than this.
const MOST_RESUMES: usize = 8;
/// The time that rustc takes grows faster than a function does, so one with more nodes than this is cut up...
pub const LARGEST_WHOLE: usize = 700;
/// ...into parts of about this many.
const PART_SIZE: usize = 120;

/// What becomes one Rust function.
pub struct Part {
    pub entry: NodeId,
    /// The other nodes at which the dispatcher can enter it.
    pub resumes: Vec<NodeId>,
    pub steps: Vec<Step>,
}

/// The parts of the function with these roots, and whether it had to be cut up. The first part starts at the first root.
pub fn split(graph: &Graph, roots: &[NodeId], keep_whole: bool) -> (Vec<Part>, bool) {
    let far = graph.body(roots).into_iter().flat_map(|id| graph[id].exit.far().to_vec());
    let mut others: Vec<_> = roots[1..].iter().copied().chain(far).filter(|&id| id != roots[0]).collect();
    others.sort_by_key(|&id| (graph[id].statement, id));
    others.dedup();
    let entries = [&roots[..1], &others].concat();
    match keep_whole.then(|| with_resumes(graph, &entries)).flatten() {
        Some(parts) => (parts, false),
        None => (with_one_entry_each(graph, entries), true),
    }
}

/// Each entry takes all that it reaches first. Jumps into another's nodes pass that part's guards.
fn with_resumes(graph: &Graph, entries: &[NodeId]) -> Option<Vec<Part>> {
    let mut owners = HashMap::new();
    let mut entered: BTreeSet<_> = entries.iter().copied().collect();
    let mut trees = vec![];
    for &entry in entries {
        if owners.contains_key(&entry) {
            continue;
        }
        let is_free = |id: NodeId| !owners.contains_key(&id);
        let tangles: HashSet<_> = FlowTree::new(graph, &[entry], |_, to| is_free(to)).tangles().into_iter().collect();
        let tree = FlowTree::new(graph, &[entry], |from, to| is_free(to) && !tangles.contains(&(from, to)));
        if tree.nodes.len() > LARGEST_WHOLE {
            return None;
        }
        entered.extend(tangles.iter().map(|&(_, to)| to));
        entered.extend(tree.nodes[1..].iter().flat_map(|&id| graph[id].exit.near()).filter(|&to| !is_free(to)));
        owners.extend(tree.nodes[1..].iter().map(|&id| (id, entry)));
        trees.push((entry, tree));
    }
    if entered.len() - trees.len() > MOST_RESUMES {
        return None;
    }
    let part = |(entry, tree): &(NodeId, FlowTree)| {
        let resumes: Vec<_> = entered.iter().copied().filter(|id| id != entry && owners[id] == *entry).collect();
        let steps = resume::guard(structure(graph, tree, &resumes))?;
        Some(Part { entry: *entry, resumes, steps })
    };
    trees.iter().map(part).collect()
}

/// Makes an entry of every node that can be reached from two others, and of enough more to keep the parts small.
fn with_one_entry_each(graph: &Graph, mut entries: Vec<NodeId>) -> Vec<Part> {
    let first = entries[0];
    let tree = loop {
        let tree = FlowTree::new(graph, &entries, |_, _| true);
        let mut more: BTreeSet<_> = tree.tangles().into_iter().map(|(_, to)| to).collect();
        more.retain(|id| tree.dominator[tree.positions[id]] != ROOT);
        if more.is_empty() {
            more = cuts(&tree);
        }
        if more.is_empty() {
            break tree;
        }
        entries.extend(more);
    };
    let tops: HashSet<_> = tree.all().filter(|&at| tree.dominator[at] == ROOT).map(|at| tree.nodes[at]).collect();
    let mut starts: Vec<_> = tops.iter().copied().collect();
    starts.sort_by_key(|&id| (id != first, graph[id].statement, id));
    let part = |entry| {
        let tree = FlowTree::new(graph, &[entry], |_, to| to == entry || !tops.contains(&to));
        Part { entry, resumes: vec![], steps: structure(graph, &tree, &[]) }
    };
    starts.into_iter().map(part).collect()
}

/// The nodes at which to cut the parts that are too large.
fn cuts(tree: &FlowTree) -> BTreeSet<NodeId> {
    let mut top = vec![ROOT; tree.nodes.len()];
    tree.all().for_each(|at| top[at] = if tree.dominator[at] == ROOT { at } else { top[tree.dominator[at]] });
    let mut sizes = vec![1; tree.nodes.len()];
    let mut cuts = BTreeSet::new();
    for at in tree.all().rev().filter(|&at| top[at] != at && tree.sizes[top[at]] > 2 * PART_SIZE) {
        if sizes[at] >= PART_SIZE {
            cuts.insert(tree.nodes[at]);
        } else {
            sizes[tree.dominator[at]] += sizes[at];
        }
    }
    cuts
}
