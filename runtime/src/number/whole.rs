//! `*`, DIV and MOD, with their forms for whole numbers below 1E10 in size.
//!
//! The quotient of two such numbers has at most five pairs before its point, so the cut never reaches its whole part
//! and integer division gives the original's result. Inlined, it becomes a product if the divisor is a constant.

use super::{Number, meter};
use crate::cost::arithmetic as cost;
use crate::error::{ErrorCode, Flow};
use crate::unlikely::aside;

/// A product that is known to be below 1E10 in size.
#[inline]
pub fn times(a: i64, b: i64) -> i64 {
    meter::add(cost::whole_product(a, b));
    a * b
}

/// The quotient of two sizes, whose cost needs the same division.
#[inline(always)]
fn size_quotient(a: u64, b: u64) -> i64 {
    meter::add(cost::whole_quotient(a, b));
    (a / b).cast_signed()
}

/// The usual operands. They need no signs, and a shorter division.
#[inline(always)]
fn are_small_sizes(a: i64, b: i64) -> bool {
    (a | b) >> 31 == 0 && b != 0
}

/// DIV on whole numbers.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn div(a: i64, b: i64) -> Flow<i64> {
    if are_small_sizes(a, b) {
        Ok(size_quotient(a as u64, b as u64))
    } else {
        aside(|| any_div(a, b).ok_or(ErrorCode::OVERFLOW.into()))
    }
}

#[inline(never)]
fn any_div(a: i64, b: i64) -> Option<i64> {
    (b != 0).then(|| size_quotient(a.unsigned_abs(), b.unsigned_abs()) * a.signum() * b.signum())
}

/// MOD on whole numbers.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn rem(a: i64, b: i64) -> Flow<i64> {
    if are_small_sizes(a, b) {
        Ok(a - times(size_quotient(a as u64, b as u64), b))
    } else {
        aside(|| any_rem(a, b).ok_or(ErrorCode::OVERFLOW.into()))
    }
}

#[inline(never)]
fn any_rem(a: i64, b: i64) -> Option<i64> {
    any_div(a, b).map(|quotient| a - times(quotient, b))
}

/// DIV.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn quotient(a: Number, b: Number) -> Flow<Number> {
    match (a.as_whole(), b.as_whole()) {
        (Some(a), Some(b)) => div(a, b).map(Number),
        _ => any_quotient(a, b).ok(),
    }
}

fn any_quotient(a: Number, b: Number) -> Number {
    (a / b).trunc()
}

/// MOD.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn modulo(a: Number, b: Number) -> Flow<Number> {
    match (a.as_whole(), b.as_whole()) {
        (Some(a), Some(b)) => rem(a, b).map(Number),
        _ => any_modulo(a, b).ok(),
    }
}

fn any_modulo(a: Number, b: Number) -> Number {
    a - any_quotient(a, b) * b
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_sizes_give_the_results_and_cycles_of_any_operands() {
        let operands = || (0..130).chain([999, 1_000, 10_000, 65_536, 123_456_789, i32::MAX.into(), 1 << 31]);
        for (a, b) in operands().flat_map(|a| operands().map(move |b| (a, b))) {
            let short = [div, rem].map(|operation| (operation(a, b).ok(), meter::take()));
            assert_eq!(short, [any_div, any_rem].map(|operation| (operation(a, b), meter::take())), "{a}, {b}");
        }
    }
}
