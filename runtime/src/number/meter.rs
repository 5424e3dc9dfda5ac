//! The cycles that arithmetic has taken beyond its least cost, which generated code spends.
//!
//! Operators have no way to reach the clock, so they count here and the clock collects.

use std::cell::Cell;

use super::Number;
use super::float::{Float, Outcome};

thread_local! {
    static CYCLES: Cell<u64> = const { Cell::new(0) };
}

/// Empties the meter.
#[inline]
pub fn take() -> u64 {
    CYCLES.replace(0)
}

/// Does arithmetic for the runtime's own ends, at no cost to the program.
pub fn unmetered<T>(arithmetic: impl FnOnce() -> T) -> T {
    let before = CYCLES.get();
    let result = arithmetic();
    CYCLES.set(before);
    result
}

#[inline]
pub(super) fn add(cycles: impl Into<u64>) {
    // Unlike `with`, this is inlined into every module of a program. It cannot fail, as a `Cell` has no destructor.
    let _ = CYCLES.try_with(|meter| meter.set(meter.get().wrapping_add(cycles.into())));
}

/// A result and its cycles. The inlined caller does the metering, because an executable reaches a thread's variable in
/// one instruction and a library only through a call.
#[derive(Clone, Copy)]
pub(super) struct Costed(Number, u64);

impl Costed {
    #[inline]
    pub fn new(value: Number, cycles: u32) -> Self {
        Self(value, cycles.into())
    }

    /// The rare case is a tail call, so that the usual one saves no registers.
    #[inline(always)]
    pub fn of(outcome: Outcome, cycles: u32) -> Self {
        Number::plain(outcome).map_or_else(|| Self::of_any(outcome.float, cycles), |value| Self::new(value, cycles))
    }

    #[cold]
    #[inline(never)]
    fn of_any(float: Float, cycles: u32) -> Self {
        Self::new(Number::normalized_packed(float), cycles)
    }

    #[inline]
    pub fn spend(self) -> Number {
        add(self.1);
        self.0
    }
}
