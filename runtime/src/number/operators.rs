//! `+ - * /` and the comparisons. Of a sum, only the case of small whole numbers is inlined.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::float::Float;
use super::meter::Costed;
use super::{FIRST_FLOAT, Number};
use crate::cost::arithmetic as cost;
use crate::unlikely::{aside, unlikely};

/// Tests for less than the whole range, because this takes no 64-bit constant.
#[inline]
pub(super) fn is_small(bits: i64) -> bool {
    i64::from(bits as i32) == bits
}

#[inline(never)]
fn sum(a: Number, b: Number) -> Number {
    match a.as_floats(b) {
        Some((a, b)) => Number::from(a.plus(b)),
        None => mixed_sum(a, b),
    }
}

#[inline(never)]
fn difference(a: Number, b: Number) -> Number {
    match a.as_floats(b) {
        Some((a, b)) => Number::from(a.plus(Float::from_bits(b.bits() ^ 1))),
        None if is_small(a.0) && is_small(b.0) => Number(a.0 - b.0),
        None => mixed_sum(a, -b),
    }
}

#[inline(never)]
fn mixed_sum(a: Number, b: Number) -> Number {
    if a == Number::ZERO || b == Number::ZERO {
        return Number(a.0 | b.0);
    }
    match (a.to_float(), b.to_float()) {
        (Some(a), Some(b)) => Number::from(a.plus(b)),
        _ => Number::OUT_OF_RANGE,
    }
}

/// Being generic, this is compiled with the program. It is inlined there, unless the program is cut into modules.
fn product(a: impl Into<Number>, b: Number) -> Costed {
    let a = a.into();
    match a.as_floats(b) {
        Some((a, b)) => Costed::of(a.times(b), a.product_cycles()),
        None => mixed_product(a, b),
    }
}

#[inline(never)]
fn mixed_product(a: Number, b: Number) -> Costed {
    match (a.0, b.0, a.as_float()) {
        (a, b, _) if (a | b) >> 16 == 0 => Costed::new(Number(a * b), cost::whole_product(a, b)),
        (1..100, FIRST_FLOAT.., _) => pair_product(a.0, b),
        (_, pair @ 1..100, Some(a)) => Costed::of(a.times_pair(pair as u64), a.product_cycles()),
        _ => any_product(a, b),
    }
}

/// The product with a number from 1 to 99, as a factor in a listing usually is. It is generic for the same reason.
fn pair_product(pair: i64, b: impl Into<Number>) -> Costed {
    let b = b.into();
    match b.as_float() {
        Some(b) => Costed::of(b.times_pair(pair as u64), cost::pair_product(pair as usize)),
        None => mixed_product(Number(pair), b),
    }
}

#[inline(never)]
fn any_product(a: Number, b: Number) -> Costed {
    if is_small(a.0) && is_small(b.0) {
        return Costed::new(Number::whole(a.0 * b.0), cost::whole_product(a.0, b.0));
    }
    match (a.to_float(), b.to_float()) {
        (None, _) | (_, None) => Costed::new(Number::OUT_OF_RANGE, 0),
        (Some(Float::ZERO), _) | (_, Some(Float::ZERO)) => Costed::new(Number::ZERO, 0),
        (Some(x), Some(y)) => {
            let cycles = if a.is_whole() { cost::whole_product(a.0, 1) } else { x.product_cycles() };
            Costed::new(Number::from(x.times(y)), cycles)
        }
    }
}

/// A listing usually divides by a small whole number.
#[inline(never)]
fn quotient(a: Number, b: Number) -> Costed {
    match (a.to_float(), b.0) {
        (Some(a), divisor @ 1..10_000) if a != Float::ZERO => {
            let (ratio, cycles) = a.over_two_pairs(divisor as u64);
            Costed::of(ratio, cycles)
        }
        _ => any_quotient(a, b),
    }
}

#[inline(never)]
fn any_quotient(a: Number, b: Number) -> Costed {
    match (a.to_float(), b.to_float()) {
        (None, _) | (_, None | Some(Float::ZERO)) => Costed::new(Number::OUT_OF_RANGE, 0),
        (Some(Float::ZERO), _) => Costed::new(Number::ZERO, 0),
        (Some(a), Some(b)) => {
            let (ratio, cycles) = a.over(b);
            Costed::of(ratio, cycles)
        }
    }
}

/// An integer that is ordered as the numbers are; the marker comes last.
#[inline]
fn rank(number: Number) -> i64 {
    number.to_float().map_or(i64::MAX, Float::rank)
}

#[inline(never)]
fn compare(a: Number, b: Number) -> Ordering {
    rank(a).cmp(&rank(b))
}

impl Add for Number {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let bits = self.0.wrapping_add(other.0);
        if is_small(bits) { Self(bits) } else { aside(|| sum(self, other)) }
    }
}

impl Sub for Number {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        if (self.0 | other.0) >> 31 == 0 { Self(self.0 - other.0) } else { aside(|| difference(self, other)) }
    }
}

impl Mul for Number {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        product(self, other).spend()
    }
}

impl Div for Number {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        quotient(self, other).spend()
    }
}

impl Neg for Number {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        if self.is_whole() { Self(-self.0) } else { Self(self.0 ^ i64::from(self != Self::OUT_OF_RANGE)) }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if is_small(self.0.wrapping_add(other.0)) { self.0.cmp(&other.0) } else { aside(|| compare(*self, *other)) }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

// An `i64` operand is below 1E10 in size.
macro_rules! with_integers {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<i64> for Number {
            type Output = Number;

            #[inline]
            fn $method(self, other: i64) -> Number {
                self.$method(Number::small_whole(other))
            }
        }

        impl $operator<Number> for i64 {
            type Output = Number;

            #[inline]
            fn $method(self, other: Number) -> Number {
                Number::small_whole(self).$method(other)
            }
        }
    )*};
}

with_integers!(Add add, Sub sub, Div div);

impl Mul<i64> for Number {
    type Output = Self;

    #[inline]
    fn mul(self, other: i64) -> Self {
        mixed_product(self, Self::small_whole(other)).spend()
    }
}

impl Mul<Number> for i64 {
    type Output = Number;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn mul(self, other: Number) -> Number {
        let is_pair = (1..100).contains(&self);
        if is_pair { pair_product(self, other) } else { mixed_product(Number::small_whole(self), other) }.spend()
    }
}

impl<T> AddAssign<T> for Number
where
    Self: Add<T, Output = Self>,
{
    #[inline]
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T> SubAssign<T> for Number
where
    Self: Sub<T, Output = Self>,
{
    #[inline]
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl PartialEq<i64> for Number {
    #[inline]
    fn eq(&self, other: &i64) -> bool {
        *self == Self::small_whole(*other)
    }
}

impl PartialEq<Number> for i64 {
    #[inline]
    fn eq(&self, other: &Number) -> bool {
        Number::small_whole(*self) == *other
    }
}

impl PartialOrd<i64> for Number {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        if is_small(self.0) {
            return Some(self.0.cmp(other));
        }
        unlikely();
        Some(match self.as_float() {
            // A number that is not whole never equals one that is. With a constant, this is two tests.
            Some(float) if (0..10_000).contains(other) => {
                let above = !float.is_negative() & (float.bits() > Float::whole(*other).bits());
                if above { Ordering::Greater } else { Ordering::Less }
            }
            _ => compare(*self, Self::small_whole(*other)),
        })
    }
}

impl PartialOrd<Number> for i64 {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        other.partial_cmp(self).map(Ordering::reverse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_operands_give_the_digits_and_cycles_of_any_product_or_quotient() {
        let spent = |result: Costed| (result.spend(), crate::number::meter::take());
        let mantissas = [1, -25, 125, 1_010_101_011, -3_333_333_333, 9_999_999_999];
        for number in (-107..90).flat_map(|power| mantissas.map(|digits| Number::decimal(digits, power))) {
            for (a, b) in (0..=100).map(Number).flat_map(|factor| [(number, factor), (factor, number)]) {
                assert_eq!(spent(mixed_product(a, b)), spent(any_product(a, b)), "{a:?} * {b:?}");
            }
            for divisor in (0..=101).chain([128, 360, 1_010, 3_333, 5_000, 9_999, 10_000]).map(Number) {
                assert_eq!(
                    spent(quotient(number, divisor)),
                    spent(any_quotient(number, divisor)),
                    "{number} / {divisor}"
                );
            }
        }
    }
}
