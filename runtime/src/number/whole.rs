//! `*`, DIV and MOD, with their forms for whole numbers below 1E10 in size.
//!
//! The quotient of two such numbers has at most five pairs before its point, so the cut never reaches its whole part
//! and integer division gives the original's result.

use super::{Number, meter};
use crate::cost::arithmetic as cost;
use crate::error::{ErrorCode, Flow};

/// A product that is known to be below 1E10 in size.
#[inline]
pub fn times(a: i64, b: i64) -> i64 {
    meter::add(cost::whole_product(a, b));
    a * b
}

/// DIV on whole numbers.
#[inline]
pub fn div(a: i64, b: i64) -> Flow<i64> {
    let quotient = a.checked_div(b).ok_or(ErrorCode::OVERFLOW)?;
    meter::add(cost::whole_quotient(a.unsigned_abs(), b.unsigned_abs()));
    Ok(quotient)
}

/// MOD on whole numbers.
#[inline]
pub fn rem(a: i64, b: i64) -> Flow<i64> {
    div(a, b).map(|quotient| a - times(quotient, b))
}

/// DIV.
#[inline]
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
#[inline]
pub fn modulo(a: Number, b: Number) -> Flow<Number> {
    match (a.as_whole(), b.as_whole()) {
        (Some(a), Some(b)) => rem(a, b).map(Number),
        _ => any_modulo(a, b).ok(),
    }
}

fn any_modulo(a: Number, b: Number) -> Number {
    a - any_quotient(a, b) * b
}
