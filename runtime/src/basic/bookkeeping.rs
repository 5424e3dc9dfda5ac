//! What goes with each line: its number for errors, its cycles for the clock, and the trace.

use std::ops::RangeInclusive;

use super::Atari;
use crate::error::{ErrorCode, Flow};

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

impl Atari<'_> {
    /// Enters a line, and charges the cycles that the original takes for it.
    #[inline]
    pub fn line(&mut self, line: u32, cycles: u32) -> Flow {
        self.lines(line..=line, cycles)
    }

    /// Enters several lines at once, of which only the last can fail or be observed.
    #[inline]
    pub fn lines(&mut self, lines: RangeInclusive<u32>, cycles: u32) -> Flow {
        self.line = *lines.end();
        self.os.spend(cycles);
        if self.os.is_due() {
            self.attend(*lines.start())?;
        }
        Ok(())
    }

    /// Charges cycles in the middle of a line.
    #[inline]
    pub fn spend(&mut self, cycles: u32) {
        self.os.spend(cycles);
        if self.os.is_due() {
            self.os.catch_up();
        }
    }

    /// Like [`Atari::line`] where nothing can see the time, so the machine need not catch up yet.
    #[inline]
    pub fn owe_line(&mut self, line: u32, cycles: u32, trace: impl Trace) {
        self.owe_lines(line..=line, cycles, trace);
    }

    /// Like [`Atari::lines`] where nothing can see the time.
    #[inline]
    pub fn owe_lines<T: Trace>(&mut self, lines: RangeInclusive<u32>, cycles: u32, _: T) {
        self.line = *lines.end();
        self.os.spend(cycles);
        if T::IS_ON {
            self.trace_from(*lines.start());
        }
    }

    /// Like [`Atari::spend`] where nothing can see the time.
    #[inline]
    pub fn owe(&mut self, cycles: u32) {
        self.os.spend(cycles);
    }

    /// Whether the host wants to hear of every line.
    pub fn is_tracing(&self) -> bool {
        self.tracing
    }

    #[cold]
    fn attend(&mut self, first_line: u32) -> Flow {
        self.os.catch_up();
        self.os.running()?;
        if self.tracing {
            self.trace_from(first_line);
        }
        if self.os.take_break() { Err(ErrorCode::BREAK.into()) } else { Ok(()) }
    }

    fn trace_from(&mut self, first_line: u32) {
        let lines = self.lines.index_of(first_line)..=self.lines.index_of(self.line);
        for line in self.listing.lines.get(lines).unwrap_or_default() {
            self.os.host.trace(line.2);
        }
    }
}
