//! TRAP, and the jumps that go through a program's dispatcher.

use super::leaving;
use super::listing::Source;
use super::math::Value;
use super::stack::Place;
use crate::address::{DSPFLG, ERRSAV, STOPLN, TRAPLN};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow, Stop, error};
use crate::fault::{self, Fault};
use crate::os::Kernel;

const LAST_LINE: u16 = 32767;

#[derive(Default)]
pub struct Traps {
    pub place: Option<Place>,
    /// `*B +`: Break is an error that TRAP can catch.
    pub break_is_error: bool,
}

/// TRAP with a line number.
#[inline]
pub fn trap(kernel: &mut Kernel, traps: &mut Traps, line: impl Value) -> Flow {
    let line = line.word()?;
    kernel.set_word_var(TRAPLN, line);
    traps.place = (line <= LAST_LINE).then_some(Place::Line(line.into()));
    Ok(())
}

/// TRAP with a label.
pub fn trap_at(traps: &mut Traps, place: Place) {
    traps.place = Some(place);
}

/// Turns an error into a jump to the line of TRAP, if one is set.
#[inline]
pub fn catch(kernel: &mut Kernel, source: &Source, traps: &mut Traps, outcome: leaving::Flow<Place>) -> Flow<Place> {
    match leaving::returned(outcome) {
        Err(Stop::Error(code)) => spring_trap(kernel, source, traps, code),
        other => other,
    }
}

fn spring_trap(kernel: &mut Kernel, source: &Source, traps: &mut Traps, code: ErrorCode) -> Flow<Place> {
    if code == ErrorCode::BREAK && !traps.break_is_error {
        return error(code);
    }
    let place = traps.place.take().ok_or(code)?;
    fault::take();
    kernel.set_var(TRAPLN + 1, 0x80);
    note_stop(kernel, source);
    kernel.machine.memory.set_byte(ERRSAV, code.0);
    match place {
        Place::Line(line) => search(kernel, source, i64::from(line)),
        within => Ok(within),
    }
}

/// Sets ERL to the running line, and returns it.
pub fn note_stop(kernel: &mut Kernel, source: &Source) -> u16 {
    let number = source.number_in_force(source.index_of(source.line(kernel.clock.position)));
    kernel.machine.memory.set_word(STOPLN, number);
    kernel.machine.memory.set_byte(DSPFLG, 0);
    number
}

/// The target of a computed GOTO or GOSUB, which need not exist.
#[inline]
pub fn search(kernel: &mut Kernel, source: &Source, line: impl Value) -> Flow<Place> {
    let line = line.word()?;
    if line > LAST_LINE {
        return error(ErrorCode::TOO_LARGE);
    }
    spend_on_search(kernel, source, line);
    fault::note(Fault::Line(line));
    Ok(Place::Line(line.into()))
}

#[inline]
pub fn spend_on_search(kernel: &mut Kernel, source: &Source, line: u16) {
    kernel.spend(cost::SEARCH_PER_LINE * source.passed_by_search(line));
}

/// ERR.
pub fn err(kernel: &Kernel) -> i64 {
    kernel.machine.memory.byte(ERRSAV).into()
}

/// ERL.
pub fn erl(kernel: &Kernel) -> i64 {
    kernel.machine.memory.word(STOPLN).into()
}

/// Which of its targets ON takes, from 1. Anything else makes it fall through.
#[inline]
pub fn on(selector: impl Value) -> u16 {
    u16::try_from(selector.rounded_index()).unwrap_or(0)
}

/// `*B`.
pub fn set_break_is_error(traps: &mut Traps, on: bool) {
    traps.break_is_error = on;
}

/// Steers a function that was entered for a place in its middle past the code before that place.
#[derive(Clone, Copy, Debug)]
pub struct Resume(Option<Place>);

impl Resume {
    /// From the top of the function.
    pub const TOP: Self = Self(None);

    /// From this place.
    pub const fn at(place: Place) -> Self {
        Self(Some(place))
    }

    /// Whether the program is running as usual.
    #[inline]
    pub fn is_done(self) -> bool {
        self.0.is_none()
    }

    /// Whether the program is on its way to one of these places.
    #[inline]
    pub fn seeks(self, places: &[Place]) -> bool {
        self.0.is_some_and(|place| places.contains(&place))
    }

    /// Says that the code has reached a place. If it is the one sought, the program runs as usual from here on.
    #[inline]
    pub fn arrive(&mut self, place: Place) {
        if self.0 == Some(place) {
            self.0 = None;
        }
    }
}
