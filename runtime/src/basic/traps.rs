//! TRAP, and the jumps that go through a program's dispatcher.

use super::math::Value;
use super::{Atari, Place};
use crate::address::{DSPFLG, ERRSAV, STOPLN, TRAPLN};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow, Stop};

const LAST_LINE: u16 = 32767;

/// END.
#[inline]
pub fn end<T>() -> Flow<T> {
    Err(Stop::End)
}

/// Raises an error.
#[inline]
pub fn error<T>(code: ErrorCode) -> Flow<T> {
    Err(code.into())
}

impl Atari<'_> {
    /// TRAP with a line number.
    #[inline]
    pub fn trap(&mut self, line: impl Value) -> Flow {
        let line = line.word()?;
        self.os.set_word_var(TRAPLN, line);
        self.trap = (line <= LAST_LINE).then_some(Place::Line(line));
        Ok(())
    }

    /// TRAP with a label.
    pub fn trap_at(&mut self, place: Place) {
        self.trap = Some(place);
    }

    /// Turns an error into a jump to the line of TRAP, if one is set.
    #[inline]
    pub fn catch(&mut self, outcome: Flow<Place>) -> Flow<Place> {
        match outcome {
            Err(Stop::Error(code)) => self.spring_trap(code),
            other => other,
        }
    }

    fn spring_trap(&mut self, code: ErrorCode) -> Flow<Place> {
        if code == ErrorCode::BREAK && !self.break_is_error {
            return error(code);
        }
        let place = self.trap.take().ok_or(code)?;
        self.os.set_var(TRAPLN + 1, 0x80);
        self.note_stop();
        self.os.machine.memory.set_byte(ERRSAV, code.0);
        match place {
            Place::Line(line) => self.search(i64::from(line)),
            within => Ok(within),
        }
    }

    /// Sets ERL to the running line, and returns it.
    pub(super) fn note_stop(&mut self) -> u16 {
        let number = self.lines.number_in_force(self.lines.index_of(self.line));
        self.os.machine.memory.set_word(STOPLN, number);
        self.os.machine.memory.set_byte(DSPFLG, 0);
        number
    }

    /// The target of a computed GOTO or GOSUB, which need not exist.
    #[inline]
    pub fn search(&mut self, line: impl Value) -> Flow<Place> {
        let line = line.word()?;
        if line > LAST_LINE {
            return error(ErrorCode::TOO_LARGE);
        }
        self.charge_search(line);
        Ok(Place::Line(line))
    }

    pub(super) fn charge_search(&mut self, line: u16) {
        self.os.spend(cost::SEARCH_PER_LINE * self.lines.passed_by_search(line));
    }

    /// ERR.
    pub fn err(&self) -> i64 {
        self.os.machine.memory.byte(ERRSAV).into()
    }

    /// ERL.
    pub fn erl(&self) -> i64 {
        self.os.machine.memory.word(STOPLN).into()
    }

    /// Which of its targets ON takes, from 1. Anything else makes it fall through.
    #[inline]
    pub fn on(&self, selector: impl Value) -> u16 {
        selector.word().unwrap_or(0)
    }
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

    /// Marks a place at which the way ends.
    #[inline]
    pub fn arrive(&mut self, place: Place) {
        if self.0 == Some(place) {
            self.0 = None;
        }
    }
}
