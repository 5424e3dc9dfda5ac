//! From the syntax tree to the control-flow graph.

mod control;
mod devices;
mod expressions;
mod literals;
mod statements;

use std::collections::{HashMap, HashSet};

use tbc_runtime::shared::cost::statements as cost;

use super::{Action, Exit, Expr, Graph, Marking, Node, NodeId, Outline, Range, Reach, Service, Stop, Tables};
use crate::project::Bindings;
use crate::syntax::{Keyword, Operands};

struct Lowering<'a> {
    outline: &'a Outline<'a>,
    tables: &'a Tables,
    bindings: &'a Bindings,
    /// All that READ can give.
    data_range: Option<Range>,
    graph: Graph,
    /// The node that is being filled.
    at: NodeId,
    /// Whether some statement is `*F +`.
    for_may_skip: bool,
    /// For each WEND, the cycles of the test of its WHILE in the text.
    retests: HashMap<NodeId, u32>,
    /// The ENDIFs whose cycles are spent elsewhere.
    counted_early: HashSet<NodeId>,
}

/// The graph of a program, with its use of the run-time stack still unresolved.
pub fn lower(outline: &Outline, tables: &Tables, bindings: &Bindings, reach: Reach) -> Graph {
    let program = outline.program;
    let steps = outline.statements.iter().enumerate();
    let mut nodes: Vec<_> =
        steps.map(|(index, &(line, _))| Node::new(NodeId(index), line, Exit::Next(NodeId(index + 1)))).collect();
    let end = Node::new(NodeId(nodes.len()), program.lines.len().saturating_sub(1), Exit::Stop(Stop::End));
    nodes.push(Node { marking: Marking::Silent, ..end });
    let numbered = outline.numbered.values().map(|&(start, _)| start).collect();
    let graph =
        Graph { nodes, names: program.names.clone(), own_names: program.names.len(), numbered, ..Graph::default() };
    let mut written = program.lines.iter().flat_map(|line| &line.statements);
    let for_may_skip =
        written.any(|it| it.keyword == Keyword::StarF && !matches!(it.operands, Operands::Switch(Some(false))));
    let mut lowering = Lowering {
        outline,
        tables,
        bindings,
        data_range: outline.numbers_in_data().map(Range::exactly).reduce(Range::join),
        graph,
        at: NodeId::START,
        for_may_skip,
        retests: HashMap::new(),
        counted_early: HashSet::new(),
    };
    for (index, &(_, statement)) in outline.statements.iter().enumerate() {
        lowering.at = NodeId(index);
        let statement = statement.filter(|_| !lowering.counted_early.contains(&lowering.at));
        if !lowering.counted_early.contains(&lowering.at) {
            lowering.spend(lowering.line_cycles(lowering.at));
        }
        match statement {
            Some(statement) => lowering.statement(statement),
            None => lowering.node().marking = Marking::Silent,
        }
    }
    if tables.direct_lines > 0 {
        // The first of them is only a place for this choice.
        let (direct, first) = (outline.line_starts[1], outline.line_starts[tables.direct_lines]);
        lowering.graph[NodeId::START].exit = Exit::branch(Expr::call(Service::Entered, []), direct, first);
    }
    literals::resolve(&mut lowering.graph, tables, reach);
    lowering.graph
}

impl Lowering<'_> {
    fn node(&mut self) -> &mut Node {
        &mut self.graph[self.at]
    }

    /// The statement after the one that is being lowered.
    fn following(&self) -> NodeId {
        NodeId(self.graph[self.at].statement.0 + 1)
    }

    /// What it takes to go on to a new line, if this statement starts one. Unnumbered statements follow on.
    fn line_cycles(&self, statement: NodeId) -> u32 {
        self.outline.number_at(statement).map_or(0, |_| cost::NEXT_LINE)
    }

    fn spend(&mut self, cycles: u32) {
        self.node().cycles += cycles;
    }

    fn act(&mut self, action: Action) {
        self.node().actions.push(action);
    }

    fn call(&mut self, service: Service, operands: impl Into<Vec<Expr>>) {
        self.act(Action::call(service, operands));
    }

    /// Adds a further node to the statement, and lets `fill` lower into it.
    fn part(&mut self, exit: Exit, fill: impl FnOnce(&mut Self)) -> NodeId {
        let (outer, part) = (self.at, self.graph.add(self.at, exit));
        self.at = part;
        fill(self);
        self.at = outer;
        part
    }
}
