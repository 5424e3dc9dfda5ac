//! The state of a running BASIC program.

use std::rc::Rc;

use super::data::DataCursor;
use super::enter::Carried;
use super::listing::{LineIndex, Listing};
use super::math::{self, Angle, Number, Value};
use super::stack::{Place, Stack};
use super::variables::NativeNumbers;
use crate::address::{RADFLG, STMCUR, STOPLN, TRAPLN};
use crate::error::Flow;
use crate::os::Os;

/// What RADFLG holds after DEG.
const DEGREES: u8 = 6;

/// The computer as a BASIC program sees it.
pub struct Atari<'h> {
    pub(crate) os: Os<'h>,
    /// The line that is running, as generated code names it.
    pub(super) line: u32,
    pub(super) listing: &'static Listing,
    /// All the programs in the binary.
    pub(super) listings: &'static [&'static Listing],
    /// The program that RUN has asked for.
    pub(super) chained: Option<&'static Listing>,
    pub(super) carried: Carried,
    pub(super) lines: LineIndex,
    pub(super) numbers: Rc<NativeNumbers>,
    pub(super) stack: Stack,
    pub(super) data: DataCursor,
    pub(super) trap: Option<Place>,
    /// `*B +`: Break is an error that TRAP can catch.
    pub(super) break_is_error: bool,
    /// `*F +`: FOR tests its limit before the first round.
    for_tests_first: bool,
    pub(super) tracing: bool,
}

impl<'h> Atari<'h> {
    pub(super) fn new(os: Os<'h>, listings: &'static [&'static Listing], tracing: bool) -> Self {
        let listing = listings[0];
        let mut atari = Self {
            os,
            line: 0,
            listing,
            listings,
            chained: Some(listing),
            carried: Carried::default(),
            lines: LineIndex::new(listing),
            numbers: Rc::default(),
            stack: Stack::default(),
            data: DataCursor::default(),
            trap: None,
            break_is_error: false,
            for_tests_first: false,
            tracing,
        };
        atari.os.machine.memory.set_overlay(atari.numbers.clone());
        atari
    }

    /// Does what RUN does before the first line.
    pub(super) fn prepare(&mut self) {
        if let Some(listing) = self.chained.take() {
            self.listing = listing;
            self.lines = LineIndex::new(listing);
            listing.load(&mut self.os.machine.memory);
        }
        self.trap = None;
        self.os.set_var(TRAPLN + 1, 0xFF);
        if !self.carried.is_on_its_way() {
            (self.carried, self.break_is_error, self.for_tests_first) = Default::default();
            self.os.machine.memory.set_word(STOPLN, 0);
            self.radians();
        }
        self.clear();
    }

    /// Points STMCUR at the running line, for a program that is about to read it.
    pub fn point_at_line(&mut self, address: u16) {
        self.os.machine.memory.set_word(STMCUR, address);
    }

    /// `*F`.
    pub fn set_for_tests_first(&mut self, on: bool) {
        self.for_tests_first = on;
    }

    /// Whether `*F +` is in force.
    #[inline]
    pub fn for_tests_first(&self) -> bool {
        self.for_tests_first
    }

    /// `*B`.
    pub fn set_break_is_error(&mut self, on: bool) {
        self.break_is_error = on;
    }

    /// DEG.
    pub fn degrees(&mut self) {
        self.os.machine.memory.set_byte(RADFLG, DEGREES);
    }

    /// RAD.
    pub fn radians(&mut self) {
        self.os.machine.memory.set_byte(RADFLG, 0);
    }

    fn angle(&self) -> Angle {
        if self.os.machine.memory.byte(RADFLG) == 0 { Angle::Radians } else { Angle::Degrees }
    }

    /// SIN.
    pub fn sin(&self, x: impl Value) -> Flow<Number> {
        math::sin(x, self.angle())
    }

    /// COS.
    pub fn cos(&self, x: impl Value) -> Flow<Number> {
        math::cos(x, self.angle())
    }

    /// ATN.
    pub fn atn(&self, x: impl Value) -> Flow<Number> {
        math::atn(x, self.angle())
    }
}
