//! The control-flow graph of a program, and what can be proved about it.

mod charges;
mod cycles;
mod expr;
mod fold;
mod frames;
mod graph;
mod inputs;
mod layout;
mod lower;
mod marks;
mod outline;
mod range;
mod reach;
mod recursion;
mod routines;
mod service;
mod settling;
mod stack;
mod targets;
mod values;

pub use expr::{Expr, Local, Op, Word};
pub use graph::{Action, Case, Exit, Graph, Marking, Node, NodeId, Stop};
pub use layout::Layout;
pub use marks::Mark;
pub use outline::Outline;
pub use range::Range;
pub use reach::Reach;
pub use service::{Access, Service, Yields};

use std::collections::{BTreeSet, HashSet};

use tbc_runtime::shared::Input;

use crate::project::Unit;

/// A program that is ready to be written as Rust.
pub struct Analysed<'a> {
    pub outline: Outline<'a>,
    pub layout: Layout,
    pub graph: Graph,
    /// For each variable, whether it only ever holds whole numbers below 1E10.
    pub whole: Vec<bool>,
    /// The bookkeeping that goes before each node.
    pub marks: Vec<Mark>,
    pub reach: Reach,
    /// Whether the code relies on what was proved of the variables.
    pub trusts_variables: bool,
    /// The controls that it can read.
    pub inputs: BTreeSet<Input>,
    pub recursive_calls: HashSet<NodeId>,
}

/// Lowers a program and runs the analyses. Without `optimize` nothing is proved, so the general forms remain.
pub fn analyse(unit: &Unit, optimize: bool) -> Analysed<'_> {
    let outline = Outline::new(&unit.program);
    let layout = Layout::new(unit, &outline);
    let lower = |reach| {
        let mut lowered = lower::lower(&outline, &layout, reach);
        charges::gather(&mut lowered);
        lowered
    };
    let resolve = |lowered: &Graph, reach| {
        let graph = frames::resolve(lowered, optimize, reach);
        (values::analyse(&graph), graph)
    };

    // The first round learns what it can while any computed jump may lead to any line.
    let mut lowered = lower(Reach::default());
    let (mut hulls, mut graph) = resolve(&lowered, Reach::default());
    let mut reach = reach::find(&graph, &outline);
    // ENTER leaves any values in the variables.
    reach.value_table |= layout.direct_lines > 0;
    if reach != Reach::default() {
        lowered = lower(reach);
        (hulls, graph) = resolve(&lowered, reach);
    }
    let trusts_variables = optimize && !reach.value_table;
    if !trusts_variables {
        hulls = values::forget(&graph);
    } else if targets::narrow(&mut lowered, &graph, &outline) {
        (hulls, graph) = resolve(&lowered, reach);
    }

    let mut marks = marks::place(&graph, optimize);
    if optimize {
        settling::decide(&graph, &mut marks);
    }
    let whole = hulls.iter().map(|hull| hull.is_int()).collect();
    let (inputs, recursive_calls) = (inputs::read_by(&graph), recursion::recursive_calls(&graph));
    Analysed { outline, layout, graph, whole, marks, reach, trusts_variables, inputs, recursive_calls }
}
