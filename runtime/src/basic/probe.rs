//! What a program calls in place of its marks when it is compiled for the profiler or the debugger.

use super::listing::Source;
use super::marks::{Lines, Mark, More};
use super::programs::Programs;
use super::stack::Stack;
use crate::error::{ErrorCode, Flow};
use crate::machine::Machine;
use crate::os::Kernel;

/// What a probe stands before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Before {
    /// A later part of a statement, such as an arm of ON.
    Part,
    /// A statement that only takes time, such as REM or ENDIF.
    Idle,
    /// A line that has only such statements.
    IdleLine,
    /// A further statement of a line.
    Statement,
    /// The first statement of a line that does something.
    Line,
}

impl Before {
    const ALL: [Self; 5] = [Self::Part, Self::Idle, Self::IdleLine, Self::Statement, Self::Line];
}

/// A line by its program's index in the binary, and its own in the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId {
    pub program: usize,
    pub line: usize,
}

/// A place that the program has come to.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// The statement's index in its program.
    pub statement: usize,
    pub line: LineId,
    pub before: Before,
    /// The cycles that belong here but are spent elsewhere, less those that are spent here but belong elsewhere.
    pub owed: i32,
    /// Of those that belong here, the cycles of going on to this line, which count for the line that is left.
    pub arrival: u32,
}

/// The running program, as a [`Watcher`] sees it.
pub struct View<'a, 'h> {
    pub(crate) kernel: &'a mut Kernel<'h>,
    pub(crate) source: &'a Source,
    pub(crate) stack: &'a Stack,
    pub(crate) program: usize,
}

/// The profiler or the debugger.
pub trait Watcher {
    /// An error stops the program.
    fn probe(&mut self, probe: Probe, view: View) -> Flow;

    /// An error that no TRAP caught is about to end the program. A further one abandons the run.
    fn failing(&mut self, _error: ErrorCode, _view: View) -> Flow {
        Ok(())
    }

    /// The program has stopped. The answer is whether the host is to hear of that.
    fn ends(&mut self, machine: &Machine) -> bool;
}

pub type Watching<'h> = Option<&'h mut dyn Watcher>;

#[inline(never)]
#[allow(clippy::too_many_arguments, reason = "the door passes the parts one by one")]
pub(super) fn probe(
    kernel: &mut Kernel,
    source: &Source,
    stack: &Stack,
    programs: &Programs,
    watcher: &mut Watching,
    statement: usize,
    line: usize,
    before: usize,
    owed: i32,
    arrival: u32,
) -> Flow {
    let (Some(watcher), program) = (watcher, programs.chosen) else { return Ok(()) };
    let probe = Probe { statement, line: LineId { program, line }, before: Before::ALL[before], owed, arrival };
    watcher.probe(probe, View { kernel, source, stack, program })
}

/// The mark of a line, after a probe.
#[inline(never)]
pub fn pass_line(kernel: &mut Kernel, source: &mut Source, line: u32, cycles: u32) -> Flow {
    Lines(line, line, cycles).pass(kernel, source)
}

/// Any other mark, after a probe.
#[inline(never)]
pub fn pass_more(kernel: &mut Kernel, source: &mut Source, cycles: u32) -> Flow {
    More(cycles).pass(kernel, source)
}
