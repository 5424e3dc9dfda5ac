//! What goes with each line: its number for errors, its cycles for the clock, and the trace.

use std::ops::RangeInclusive;

use super::listing::Source;
use crate::error::{ErrorCode, Flow};
use crate::os::Kernel;

/// Says at compile time whether lines are traced, so that a loop that only computes need not ask.
pub trait Trace: Copy {
    /// Whether they are.
    const IS_ON: bool;
}

/// Lines are traced.
#[derive(Clone, Copy, Debug)]
pub struct Traced;

/// Lines are not traced.
#[derive(Clone, Copy, Debug)]
pub struct Untraced;

impl Trace for Traced {
    const IS_ON: bool = true;
}

impl Trace for Untraced {
    const IS_ON: bool = false;
}

/// Enters a line, and spends the cycles that the original takes for it.
#[inline]
pub fn line(kernel: &mut Kernel, source: &mut Source, line: u32, cycles: u32) -> Flow {
    lines(kernel, source, line..=line, cycles)
}

/// Enters several lines at once, of which only the last can fail or be observed.
#[inline]
pub fn lines(kernel: &mut Kernel, source: &mut Source, lines: RangeInclusive<u32>, cycles: u32) -> Flow {
    source.line = *lines.end();
    kernel.spend(cycles);
    if kernel.is_due() {
        attend(kernel, source, *lines.start())?;
    }
    Ok(())
}

/// Like [`line`] where nothing can see the time, so the machine need not catch up yet.
#[inline]
pub fn spend_line(kernel: &mut Kernel, source: &mut Source, line: u32, cycles: u32, trace: impl Trace) {
    spend_lines(kernel, source, line..=line, cycles, trace);
}

/// Like [`lines`] where nothing can see the time.
#[inline]
pub fn spend_lines<T: Trace>(kernel: &mut Kernel, source: &mut Source, lines: RangeInclusive<u32>, cycles: u32, _: T) {
    source.line = *lines.end();
    kernel.spend(cycles);
    if T::IS_ON {
        trace_from(kernel, source, *lines.start());
    }
}

/// Whether the host wants to hear of every line.
pub fn is_tracing(source: &Source) -> bool {
    source.is_traced
}

#[cold]
fn attend(kernel: &mut Kernel, source: &Source, first_line: u32) -> Flow {
    kernel.catch_up();
    kernel.running()?;
    if source.is_traced {
        trace_from(kernel, source, first_line);
    }
    if kernel.take_break() { Err(ErrorCode::BREAK.into()) } else { Ok(()) }
}

fn trace_from(kernel: &mut Kernel, source: &Source, first_line: u32) {
    let lines = source.index_of(first_line)..=source.index_of(source.line);
    for line in source.listing.lines.get(lines).unwrap_or_default() {
        kernel.host.trace(line.2);
    }
}
