//! Puts a probe before each statement, for the profiler and the debugger.
//!
//! The cycles are spent where an ordinary build spends them, so a recording runs alike in both. Each probe says how
//! that differs from where the original spends them.

use std::collections::HashSet;

use tbc_runtime::shared::Before;
use tbc_runtime::shared::cost::statements as cost;

use super::{Action, Analysed, Exit, Expr, Graph, Marking, NodeId, Outline, Reach, Service, Tables, lower};
use crate::project::Unit;
use crate::syntax::{Keyword, Line};

/// Replaces the marks, which must not have been merged.
pub fn insert(program: &mut Analysed, unit: &Unit) {
    let Analysed { outline, tables, graph, marks, .. } = program;
    let own = own_cycles(outline, tables, unit);
    for id in graph.ids() {
        let (mark, node) = (std::mem::take(&mut marks[id.0]), &graph[id]);
        let owed = own.get(id.0).map_or(0, |&own| own - i64::from(node.cycles));
        let (statement, line) = (node.statement, node.line);
        // WEND runs its WHILE again.
        let before = before(outline, if is_retest(graph, id) { statement } else { id });
        let probe = [statement.0 as i64, line as i64, before as i64, owed, arrival(outline, id)].map(Expr::int);
        let probe = (before != Before::Part || owed != 0 || !mark.is_empty()).then_some(probe);
        let cycles = Expr::int(mark.cycles.into());
        let pass = match mark.lines {
            Some((_, line)) => Some(Action::call(Service::PassLine, [Expr::int(outline.line_id(line).into()), cycles])),
            None => (mark.cycles > 0).then(|| Action::call(Service::PassMore, [cycles])),
        };
        graph[id].actions.splice(..0, probe.map(|probe| Action::call(Service::Probe, probe)).into_iter().chain(pass));
    }
}

/// The index of the first statement that does something, at which a debugger can stop.
pub fn first_deed(line: &Line) -> Option<usize> {
    line.statements.iter().position(|statement| !is_idle(statement.keyword))
}

fn is_idle(keyword: Keyword) -> bool {
    use Keyword as K;
    keyword.is_remark() || keyword.names_its_line() || matches!(keyword, K::Data | K::Else | K::Endif)
}

fn before(outline: &Outline, id: NodeId) -> Before {
    let Some(&(line, statement)) = outline.statements.get(id.0) else { return Before::Part };
    let index = id.0 - outline.line_starts[line].0;
    match first_deed(&outline.program.lines[line]) {
        Some(first) if first == index => Before::Line,
        None if index == 0 => Before::IdleLine,
        _ if statement.is_none_or(|statement| is_idle(statement.keyword)) => Before::Idle,
        _ => Before::Statement,
    }
}

/// What it takes to go on to the line that starts with this node, if one does.
fn arrival(outline: &Outline, id: NodeId) -> i64 {
    outline.number_at(id).map_or(0, |_| cost::NEXT_LINE.into())
}

fn is_retest(graph: &Graph, id: NodeId) -> bool {
    graph[id].statement != id && matches!(graph[id].exit, Exit::Next(next) if graph[next].marking == Marking::Inherited)
}

/// For each node, the cycles that the original spends in it, leaving out those that depend on the values.
fn own_cycles(outline: &Outline, tables: &Tables, unit: &Unit) -> Vec<i64> {
    let graph = lower::lower(outline, tables, &unit.bindings, Reach::default());
    let mut own: Vec<i64> = graph.nodes.iter().map(|node| node.cycles.into()).collect();
    let keyword = |id| outline.statement(id).map(|statement| statement.keyword);
    let mut give_back = |from: NodeId, to: NodeId, cycles: &dyn Fn(i64) -> i64| {
        let cycles = cycles(own[from.0]);
        own[from.0] -= cycles;
        own[to.0] += cycles;
    };
    // The lowering spends an ENDIF's cycles at the start of its block, and a WHILE's at its WEND.
    let mut endifs = HashSet::new();
    for id in graph.ids() {
        let opens_block = outline.statement(id).is_some_and(|it| it.is_block_if() || it.keyword == Keyword::Else);
        if opens_block
            && let Some((endif, _)) = outline.skip(id, Keyword::Endif)
            && keyword(endif) == Some(Keyword::Endif)
            && endifs.insert(endif)
        {
            give_back(NodeId(id.0 + 1), endif, &|_| i64::from(cost::NOTHING) + arrival(outline, endif));
        } else if is_retest(&graph, id)
            && let Some((wend, _)) = outline.skip(graph[id].statement, Keyword::Wend)
        {
            give_back(wend, id, &|spent| (spent - i64::from(cost::WEND) - arrival(outline, wend)).max(0));
        }
    }
    own
}

/// For each line, the cycles that its statements take whatever their values are.
pub fn line_cycles(unit: &Unit) -> Vec<u32> {
    let outline = Outline::new(&unit.program);
    let own = own_cycles(&outline, &Tables::new(unit, &outline), unit);
    let sum = |ends: &[NodeId]| own[ends[0].0..ends[1].0].iter().sum::<i64>().try_into().unwrap_or(0);
    outline.line_starts.windows(2).map(sum).collect()
}
