//! `*`, DIV and MOD, with their forms for whole numbers below 1E10 in size.
//!
//! The quotient of two such numbers has at most five pairs before its point, so the cut never reaches its whole part
//! and integer division gives the original's result. Inlined, it becomes a product if the divisor is a constant.

use super::{Number, meter};
use crate::cost::arithmetic as cost;
use crate::error::{ErrorCode, Flow};

/// A product that is known to be below 1E10 in size.
#[inline]
pub fn times(a: i64, b: i64) -> i64 {
    meter::add(cost::whole_product(a, b));
    a * b
}

/// The size of the quotient, whose cost needs the same division.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn quotient_size(a: i64, b: i64) -> Flow<i64> {
    let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
    let size = a.checked_div(b).ok_or(ErrorCode::OVERFLOW)?;
    meter::add(cost::whole_quotient(a, b));
    Ok(size.cast_signed())
}

/// DIV on whole numbers.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn div(a: i64, b: i64) -> Flow<i64> {
    quotient_size(a, b).map(|size| if (a ^ b) < 0 { -size } else { size })
}

/// MOD on whole numbers.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn rem(a: i64, b: i64) -> Flow<i64> {
    let size = a.abs() - times(quotient_size(a, b)?, b.abs());
    Ok(if a < 0 { -size } else { size })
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
