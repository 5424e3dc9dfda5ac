//! The marks of generated code: which line runs, the cycles that it takes, and the trace.

use super::listing::Source;
use crate::error::{ErrorCode, Flow};
use crate::os::{Kernel, Position};

/// What `atari.at(..)` takes. Each kind is a type, so that the compiled code holds only what that kind needs.
pub trait Mark: Copy {
    fn pass(self, kernel: &mut Kernel, source: &Source) -> Flow;
}

/// The first and the last of the lines that begin here, and their cycles. Only the last can fail or be observed.
#[derive(Clone, Copy, Debug)]
pub struct Lines(pub u32, pub u32, pub u32);

/// Like [`Lines`] where nothing can see the time, so the machine need not catch up. In place of the lines it has their
/// place, from 1, in the listing's table of quiet lines, and how many such marks can come just before it.
#[derive(Clone, Copy, Debug)]
pub struct QuietLines(pub u8, pub u8, pub u32);

/// More cycles within a line, or for a jump.
#[derive(Clone, Copy, Debug)]
pub struct More(pub u32);

/// Like [`More`] where nothing can see the time.
#[derive(Clone, Copy, Debug)]
pub struct QuietMore(pub u32);

impl QuietLines {
    /// So many may follow one another. They do not ask whether lines are traced, but leave a trail for the next mark.
    pub const MOST_IN_A_ROW: usize = Position::TRAIL_LENGTH;
}

impl Mark for Lines {
    #[inline(always)]
    fn pass(self, kernel: &mut Kernel, source: &Source) -> Flow {
        kernel.spend(self.2);
        if kernel.is_due() {
            attend(kernel, source, self.0, self.1)?;
        }
        kernel.clock.position = Position::at(self.1);
        Ok(())
    }
}

impl Mark for QuietLines {
    #[inline(always)]
    fn pass(self, kernel: &mut Kernel, _: &Source) -> Flow {
        kernel.clock.position.trail[usize::from(self.1)] = self.0;
        kernel.spend(self.2);
        Ok(())
    }
}

impl Mark for More {
    #[inline(always)]
    fn pass(self, kernel: &mut Kernel, _: &Source) -> Flow {
        kernel.keep_up_quietly(self.0);
        Ok(())
    }
}

impl Mark for QuietMore {
    #[inline(always)]
    fn pass(self, kernel: &mut Kernel, _: &Source) -> Flow {
        kernel.spend(self.0);
        Ok(())
    }
}

#[cold]
fn attend(kernel: &mut Kernel, source: &Source, first: u32, last: u32) -> Flow {
    trace_trail(kernel, source);
    kernel.clock.position = Position::at(last);
    kernel.catch_up();
    kernel.running()?;
    if source.is_traced {
        trace(kernel, source, first, last);
    }
    if kernel.take_break() { Err(ErrorCode::BREAK.into()) } else { Ok(()) }
}

/// Traces the quiet lines that have run since the last other mark.
pub fn trace_trail(kernel: &mut Kernel, source: &Source) {
    if source.is_traced {
        for (first, last) in source.quiet_lines(kernel.clock.position) {
            trace(kernel, source, first, last);
        }
        kernel.clock.position = Position::at(source.line(kernel.clock.position));
    }
}

fn trace(kernel: &mut Kernel, source: &Source, first: u32, last: u32) {
    let indices = source.index_of(first)..=source.index_of(last);
    for (index, line) in indices.clone().zip(source.listing.lines.get(indices).unwrap_or_default()) {
        match line.1 {
            Some(_) => kernel.host.trace(line.2),
            None => kernel.host.trace(&source.site(index).to_string()),
        }
    }
}
