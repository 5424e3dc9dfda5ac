//! Counts the cycles that statements spend, and converts them to the machine's cycles at the chosen speed.

use crate::{Settings, Speed};

/// At [`Speed::Max`] statements run this much faster, so about 10^8 of their cycles make a frame.
/// No other speed goes higher, since frames could then be too far apart for the host.
const MAX_FACTOR: f64 = 4096.0;
const MIN_FACTOR: f64 = 1e-4;
/// Machine code is interpreted, so beyond this factor a frame of it would take the host longer than a frame.
const MAX_MACHINE_CODE_FACTOR: f64 = 64.0;
const FRACTION_BITS: u32 = 32;
const FACTOR_BITS: u32 = 16;

/// Where the program is. It fits one word, so that every mark is one store and no load.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Position {
    pub line: u32,
    /// The places of the quiet marks passed since that line, in order, with gaps of 0.
    pub trail: [u8; Self::TRAIL_LENGTH],
}

impl Position {
    pub const TRAIL_LENGTH: usize = 4;

    #[inline(always)]
    pub fn at(line: u32) -> Self {
        Self { line, trail: [0; Self::TRAIL_LENGTH] }
    }
}

/// Marks store the first two fields in turns, which is quicker within one cache line.
#[repr(C, align(64))]
pub struct Clock {
    pub position: Position,
    /// Statement cycles that may yet be spent before the machine must catch up, less one.
    countdown: i64,
    /// What `countdown` would be if nothing had been spent since the machine last caught up.
    granted: i64,
    /// CPU cycles for a statement cycle, in fixed point.
    rate: u64,
    /// Statement cycles for a CPU cycle, in fixed point.
    factor: u64,
    /// The part of a CPU cycle that the last conversion left over, so that conversions add up exactly.
    remainder: u32,
    machine_code_weight: u32,
    pub is_max: bool,
    /// The speed is `max` and the host has a wall clock.
    pub follows_wall_clock: bool,
    pub is_tracing: bool,
}

impl Clock {
    pub fn new(settings: &Settings) -> Self {
        let factor = match settings.speed {
            Speed::Times(factor) if factor.is_nan() => 1.0,
            Speed::Times(factor) => factor.clamp(MIN_FACTOR, MAX_FACTOR),
            Speed::Max => MAX_FACTOR,
        };
        Self {
            position: Position::at(0),
            countdown: -1,
            granted: -1,
            rate: ((1_u64 << FRACTION_BITS) as f64 / factor).round() as u64,
            factor: (f64::from(1 << FACTOR_BITS) * factor) as u64,
            remainder: 0,
            machine_code_weight: (factor / MAX_MACHINE_CODE_FACTOR).ceil() as u32,
            is_max: settings.speed == Speed::Max,
            follows_wall_clock: false,
            is_tracing: settings.trace,
        }
    }

    #[inline]
    pub fn spend(&mut self, cycles: u32) {
        self.countdown -= i64::from(cycles);
    }

    pub fn spend_on_machine_code(&mut self, cycles: u32) {
        self.countdown -= i64::from(cycles) * i64::from(self.machine_code_weight);
    }

    /// The cycles of machine code that make the clock due.
    pub fn machine_code_cycles_left(&self) -> u32 {
        self.countdown.clamp(0, i32::MAX.into()) as u32 / self.machine_code_weight + 1
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.countdown < 0
    }

    /// The statement cycles that may be spent before the clock is due; negative if it is.
    #[inline]
    pub fn countdown(&self) -> i64 {
        self.countdown
    }

    /// The statement cycles spent since the last call.
    #[inline]
    pub fn take_spent(&mut self) -> u64 {
        let spent = self.granted - self.countdown;
        self.granted = self.countdown;
        spent as u64
    }

    /// The CPU cycles that so many statement cycles come to.
    #[inline]
    pub fn convert(&mut self, spent: u64) -> u64 {
        let cycles = u128::from(spent) * u128::from(self.rate) + u128::from(self.remainder);
        self.remainder = cycles as u32;
        (cycles >> FRACTION_BITS) as u64
    }

    /// Makes the clock due once statements have used so many CPU cycles.
    #[inline]
    pub fn grant(&mut self, cycles: u32) {
        let granted = ((u64::from(cycles) * self.factor) >> FACTOR_BITS) as i64 - 1;
        self.countdown += granted - self.granted;
        self.granted = granted;
    }

    /// Makes the clock due, and forgets what was spent.
    pub fn expire(&mut self) {
        (self.countdown, self.granted) = (-1, -1);
    }
}
