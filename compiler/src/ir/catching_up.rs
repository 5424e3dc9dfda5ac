//! Decides which marks let the machine catch up with the clock. The others are quiet: they only spend cycles.

use tbc_runtime::shared::QuietLines;

use super::{Exit, Graph, Mark, NodeId, Op, Service, Word, cycles};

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

    // A quiet line leaves a trail for `--trace`, which is worth it only in a loop that does nothing but compute.
    let through_calls = graph.edges_through_calls();
    let computing = graph
        .ids()
        .map(|id| if ways[id.0] == 0 || graph[id].is_observed() { vec![] } else { through_calls[id.0].clone() });
    let in_pure_loop = cycles::on_or_between_cycles(&computing.collect::<Vec<_>>());
    let mut places = 1..=u8::MAX;
    for (mark, is_pure) in marks.iter_mut().zip(in_pure_loop).filter(|(mark, _)| mark.lines.is_some()) {
        mark.is_quiet = mark.is_quiet && is_pure && places.next().is_some();
    }
    limit_trails(&through_calls, marks);
}

/// Makes a mark catch up if too many quiet lines can come just before it, and counts them for the others.
fn limit_trails(edges: &[Vec<NodeId>], marks: &mut [Mark]) {
    let is_quiet_line = |mark: Mark| mark.is_quiet && mark.lines.is_some();
    let mut longest = vec![0; marks.len()];
    let mut waiting: Vec<_> =
        (0..marks.len()).filter(|&node| is_quiet_line(marks[node])).map(|node| (node, 0)).collect();
    while let Some((node, before)) = waiting.pop() {
        let trail = before + usize::from(is_quiet_line(marks[node]));
        if trail > QuietLines::MOST_IN_A_ROW {
            marks[node].is_quiet = false;
        } else if trail > longest[node] && (marks[node].is_quiet || marks[node].lines.is_none()) {
            longest[node] = trail;
            waiting.extend(edges[node].iter().map(|next| (next.0, trail)));
        }
    }
    for (mark, trail) in marks.iter_mut().zip(longest).filter(|(mark, _)| is_quiet_line(**mark)) {
        mark.quiet_before = (trail - 1) as u8;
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
