//! Decides which marks let the machine catch up with the clock. The others are quiet: they only spend cycles.

use super::{Exit, Graph, Mark, NodeId, Op, Service, Word, cycles};

/// A quiet mark does not test whether `--trace` is on, so a program that has any is compiled twice, with and without
/// tracing. That doubles rustc's time, and is worth it for programs of up to this many nodes.
const COMPILED_TWICE: usize = 200;

/// A mark catches up if the time matters before the next mark, and one does in every loop, so that the host gets its turn.
pub fn decide(graph: &Graph, marks: &mut [Mark]) {
    // Under `*B +` every line has to look at the Break key.
    if graph.calls(Service::SetBreakIsError) {
        return;
    }
    let ways = graph.ways_in();
    let edges: Vec<_> = graph.ids().map(|id| if ways[id.0] > 0 { graph[id].exit.near() } else { vec![] }).collect();
    let is_timed: Vec<_> = graph.ids().map(|id| is_timed(graph, id)).collect();
    marks.iter_mut().for_each(|mark| mark.is_quiet = true);
    catch_up_before(&is_timed, &edges, marks);
    catch_up_in_loops(graph, &edges, marks);

    let computing = graph.ids().map(|id| if graph[id].is_observed() { vec![] } else { edges[id.0].clone() });
    let in_pure_loop = cycles::on_or_between_cycles(&computing.collect::<Vec<_>>());
    let gains = marks.iter().zip(in_pure_loop).any(|(mark, pure)| pure && mark.is_quiet && mark.lines.is_some());
    if !gains || graph.nodes.len() > COMPILED_TWICE {
        marks.iter_mut().for_each(|mark| mark.is_quiet &= mark.lines.is_none());
    }
}

/// Whether a node touches what the picture or an interrupt can see. A string may lie anywhere in memory.
fn is_timed(graph: &Graph, id: NodeId) -> bool {
    let uses_memory = &mut |expr: &super::Expr| {
        matches!(expr.op, Op::Word(Word::String(_) | Word::Array(_) | Word::Literal(_, Some(_))))
    };
    graph[id].is_observed() || graph[id].exprs().any(|expr| expr.any(uses_memory))
}

/// Makes the last mark before each timed node catch up.
fn catch_up_before(is_timed: &[bool], edges: &[Vec<NodeId>], marks: &mut [Mark]) {
    let mut before = vec![vec![]; edges.len()];
    for (from, successors) in edges.iter().enumerate() {
        successors.iter().for_each(|to| before[to.0].push(from));
    }
    let mut waiting: Vec<_> = (0..edges.len()).filter(|&node| is_timed[node]).collect();
    while let Some(node) = waiting.pop() {
        if std::mem::take(&mut marks[node].is_quiet) && marks[node].is_empty() {
            waiting.extend(&before[node]);
        }
    }
}

/// Makes the first mark with a line catch up after the head of each loop, each entry of a dispatcher, and the start of
/// each subroutine that calls others.
fn catch_up_in_loops(graph: &Graph, edges: &[Vec<NodeId>], marks: &mut [Mark]) {
    let routines = graph.routines();
    let calls =
        |&entry: &NodeId| graph.body(&[entry]).into_iter().any(|id| matches!(graph[id].exit, Exit::Call { .. }));
    let far = graph.nodes.iter().flat_map(|node| node.exit.far().iter().copied());
    let dispatched: Vec<_> = graph.entries.iter().copied().chain(far).collect();
    let mut waiting = cycles::heads(edges, &[&[NodeId::START], &dispatched[..], &routines].concat());
    waiting.extend(dispatched.into_iter().chain(routines.iter().copied().filter(calls)));
    let mut seen = vec![false; edges.len()];
    while let Some(id) = waiting.pop() {
        if marks[id.0].lines.is_some() {
            marks[id.0].is_quiet = false;
        } else if !std::mem::replace(&mut seen[id.0], true) {
            waiting.extend(&edges[id.0]);
        }
    }
}
