//! The control-flow graph of a program, and what can be proved about it.

mod catching_up;
mod cause;
mod cycles;
mod exposure;
mod expr;
mod fold;
mod frames;
mod gathering;
mod graph;
mod inputs;
mod lending;
mod liveness;
mod lower;
mod marks;
mod op;
mod outline;
pub mod probes;
mod range;
mod reach;
mod recursion;
mod routines;
mod service;
mod stack;
mod tables;
mod targets;
mod values;

pub use cause::{Cause, Deed};
pub use expr::{Expr, Origin};
pub use fold::evaluate;
pub use graph::{Action, Case, Counting, Exit, Graph, Marking, Node, Stop};
pub use lending::{Lending, ValueTable};
pub use liveness::{Flows, Life, Touch};
pub use marks::Mark;
pub use op::{Local, Math, NodeId, Op, Word};
pub use outline::Outline;
pub use range::Range;
pub use reach::Reach;
pub use service::{Access, Role, Service, Yields};
pub use tables::Tables;

use std::collections::{BTreeSet, HashSet};

use tbc_runtime::shared::Input;

use crate::project::Unit;

/// A program that is ready to be written as Rust.
pub struct Analysed<'a> {
    pub outline: Outline<'a>,
    pub tables: Tables,
    pub graph: Graph,
    /// For each variable, whether it only ever holds whole numbers below 1E10.
    pub whole: Vec<bool>,
    /// The bookkeeping that goes before each node.
    pub marks: Vec<Mark>,
    pub value_table: ValueTable,
    /// Whether the code relies on what was proved of the variables.
    pub trusts_variables: bool,
    /// Where the program may read any of its variables in the value table, so that none can be a constant or a local.
    pub sees_variables: Option<NodeId>,
    /// The controls that it can read.
    pub inputs: BTreeSet<Input>,
    pub recursive_calls: HashSet<NodeId>,
    /// Whether `*B +` can make any mark fail.
    break_is_error: bool,
}

impl Analysed<'_> {
    /// Whether nothing but its mark comes before a node's exit.
    pub fn only_decides(&self, id: NodeId) -> bool {
        let node = &self.graph[id];
        node.actions.is_empty()
            && !matches!(node.exit, Exit::Call { .. })
            && !node.exit.expr().is_some_and(|expr| self.value_table.is_filled_for(expr))
    }

    /// Whether a variable may as well get this value before the mark that precedes it.
    pub fn can_precede_mark(&self, value: &Expr) -> bool {
        !self.break_is_error && value.is_inert() && value.access() == Access::None
    }

    /// Whether nothing at all comes before it.
    pub fn is_idle(&self, id: NodeId) -> bool {
        self.only_decides(id) && self.marks[id.0].is_empty()
    }
}

/// Lowers a program and runs the analyses. Without `optimize` nothing is proved, so the general forms remain.
pub fn analyse(unit: &Unit, optimize: bool) -> Analysed<'_> {
    let outline = Outline::new(&unit.program);
    let tables = Tables::new(unit, &outline);
    let lower = |reach| {
        let mut lowered = lower::lower(&outline, &tables, &unit.bindings, reach);
        gathering::gather(&mut lowered);
        lowered
    };
    let resolve = |lowered: &Graph, reach| {
        let mut graph = frames::resolve(lowered, optimize, reach);
        exposure::apply(&mut graph, &unit.bindings.exposed);
        (values::analyse(&graph), graph)
    };

    // The first round learns what it can while any computed jump may lead to any line.
    let mut lowered = lower(Reach::default());
    let (mut hulls, mut graph) = resolve(&lowered, Reach::default());
    let mut reach = reach::find(&graph, &outline);
    // ENTER leaves any values in the variables.
    reach.value_table = reach.value_table.or((tables.direct_lines > 0).then_some(NodeId::START));
    if reach != Reach::default() {
        lowered = lower(reach);
        (hulls, graph) = resolve(&lowered, reach);
    }
    let trusts_variables = optimize && reach.value_table.is_none();
    if !trusts_variables {
        hulls = values::forget(&graph);
    } else {
        // Only with few targets can a second round show that a variable is set before a jump uses it.
        for _ in 0..2 {
            let Some(narrowed) = targets::narrow(&lowered, &graph, &outline) else { break };
            (hulls, graph) = resolve(&narrowed, reach);
        }
    }

    let mut marks = marks::place(&graph, optimize);
    if optimize {
        catching_up::decide(&graph, &mut marks);
    }
    let whole = hulls.iter().map(|hull| hull.is_int()).collect();
    let (inputs, recursive_calls) = (inputs::read_by(&graph), recursion::recursive_calls(&graph));
    let value_table = ValueTable { addresses: tables.value_table(), is_reached: reach.value_table.is_some() };
    let sees_variables = reach.value_table.or_else(|| reach::stray_read(&graph, &outline, &value_table));
    let mut program = Analysed {
        break_is_error: graph.calls(Service::SetBreakIsError),
        outline,
        tables,
        graph,
        whole,
        marks,
        value_table,
        trusts_variables,
        sees_variables,
        inputs,
        recursive_calls,
    };
    if unit.bindings.has_probes {
        probes::insert(&mut program, unit);
    }
    program
}
