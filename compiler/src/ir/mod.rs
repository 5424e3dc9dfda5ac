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
    /// Whether the program seems to go looking for its value table.
    pub reads_value_table: bool,
    /// The controls that it can read.
    pub inputs: BTreeSet<Input>,
    pub recursive_calls: HashSet<NodeId>,
}

/// Lowers a program and runs the analyses. Without `optimize` nothing is proved, so the general forms remain.
pub fn analyse(unit: &Unit, optimize: bool) -> Analysed<'_> {
    let outline = Outline::new(&unit.program);
    let layout = Layout::new(unit, &outline);
    let mut lowered = lower::lower(&outline, &layout);
    charges::gather(&mut lowered);

    // The first round learns what it can while any computed jump may lead to any line.
    let mut graph = frames::resolve(&lowered, optimize);
    let mut hulls = values::analyse(&graph);
    let reads_value_table = reach::reads_value_table(&graph, &outline);
    if reads_value_table || !optimize {
        hulls = values::forget(&graph);
    } else if targets::narrow(&mut lowered, &graph, &outline) {
        graph = frames::resolve(&lowered, optimize);
        hulls = values::analyse(&graph);
    }

    let mut marks = marks::place(&graph, optimize);
    if optimize {
        settling::decide(&graph, &mut marks);
    }
    let whole = hulls.iter().map(|hull| hull.is_int()).collect();
    let (inputs, recursive_calls) = (inputs::read_by(&graph), recursion::recursive_calls(&graph));
    Analysed { outline, layout, graph, whole, marks, reads_value_table, inputs, recursive_calls }
}
