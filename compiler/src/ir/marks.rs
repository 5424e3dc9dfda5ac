//! Decides where generated code tells the runtime its line and spends its cycles.

use super::{Exit, Graph, Marking, NodeId, Service};

/// The bookkeeping before a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    /// The indices of the first and the last line that begin here.
    pub lines: Option<(usize, usize)>,
    pub cycles: u32,
    /// The cycles are spent, but the machine catches up with them only at a later mark.
    pub is_quiet: bool,
    /// For a quiet mark with lines, the most such marks that can come just before it.
    pub quiet_before: u8,
}

impl Mark {
    pub fn is_empty(self) -> bool {
        self.lines.is_none() && self.cycles == 0
    }
}

/// With `merge`, statements that can neither fail nor be observed share one mark with the statement after them.
pub fn place(graph: &Graph, merge: bool) -> Vec<Mark> {
    // Under `*B +` the Break key can make any line fail.
    let merge = merge && !graph.calls(Service::SetBreakIsError);
    let ways = graph.ways_in();
    let mut marks = vec![Mark::default(); graph.nodes.len()];
    // Each node comes with the line that the runtime is known to be at, and the mark that it may still join.
    // Nothing is known where ways meet, so every loop has a mark with a line, at which the program can be stopped.
    let mut waiting: Vec<(NodeId, Option<usize>, Option<NodeId>)> =
        graph.ids().filter(|id| ways[id.0] > 1).map(|id| (id, None, None)).collect();
    while let Some((id, mut known, mut open)) = waiting.pop() {
        let node = &graph[id];
        let enters_line = node.marking == Marking::Needed && known != Some(node.line);
        let mark =
            Mark { lines: enters_line.then_some((node.line, node.line)), cycles: node.cycles, ..Mark::default() };
        known = if enters_line { Some(node.line) } else { known };
        if enters_line && matches!(node.exit, Exit::Next(next) if is_retest(graph, next)) {
            open = None;
        }
        if !mark.is_empty() {
            match open.and_then(|open| Some((open, joined(graph, marks[open.0], mark, id)?))) {
                Some((open, both)) => marks[open.0] = both,
                None => (marks[id.0], open) = (mark, Some(id)),
            }
        }
        let is_quiet = merge && matches!(node.exit, Exit::Next(_)) && !node.can_fail() && !node.is_observed();
        let only_from_here = node.exit.near().into_iter().filter(|next| ways[next.0] == 1);
        waiting.extend(only_from_here.map(|next| (next, known, open.filter(|_| is_quiet))));
    }
    marks
}

/// One mark for two, if it can name the lines of both.
fn joined(graph: &Graph, first: Mark, second: Mark, at: NodeId) -> Option<Mark> {
    let lines = match (first.lines, second.lines) {
        (Some((start, end)), Some((line, _))) if falls_through(graph, end, at) => Some((start, line)),
        // The line of a WEND counts as that of the WHILE to which it goes back.
        (Some((start, end)), Some(_)) if start == end && is_retest(graph, at) => second.lines,
        (Some(_), Some(_)) => return None,
        (either, or) => either.or(or),
    };
    Some(Mark { lines, cycles: first.cycles.checked_add(second.cycles)?, ..Mark::default() })
}

/// Whether the statements from the end of `line` up to `at` simply run one after another.
fn falls_through(graph: &Graph, line: usize, at: NodeId) -> bool {
    if graph[at].statement != at || graph[at].line <= line {
        return false;
    }
    let mut before = (0..at.0).rev().map(NodeId);
    let stop = before.find(|&id| graph[id].line == line || !steps_on(graph, id));
    stop.is_some_and(|id| graph[id].line == line && steps_on(graph, id))
}

fn steps_on(graph: &Graph, id: NodeId) -> bool {
    matches!(graph[id].exit, Exit::Next(next) if next.0 == id.0 + 1)
}

fn is_retest(graph: &Graph, id: NodeId) -> bool {
    graph[id].statement != id && matches!(graph[id].exit, Exit::Next(next) if graph[next].marking == Marking::Inherited)
}
