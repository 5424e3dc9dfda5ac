//! The short way through a series. It gives the digits and the cycles of a product and a sum for each term.
//!
//! A sum keeps no digit below the last of its larger operand. So while the coefficient is that operand, the running sum
//! can be one integer in the units of the coefficient's last digit, and the product need be cut only once.

use std::cmp::Ordering;

use super::float::{Float, MANTISSA_END, MANTISSA_START, Parts, UNITS_EXPONENT};
use crate::cost::arithmetic as cost;
use crate::unlikely::unlikely;

/// A sum of this size has a sixth pair, and its last is zero.
const LONG: u64 = MANTISSA_END;
const TOO_LONG: u64 = 100 * LONG;
const TOO_SHORT: u64 = MANTISSA_START / 100;

/// For the three exponents below 1, what makes a mantissa a fraction of 2^128. Rounded up like this, it is exact in the
/// whole part of any product with less than 2^46.
const SCALES: [u128; 3] =
    [u128::MAX / 100_u128.pow(5) + 1, u128::MAX / 100_u128.pow(6) + 1, u128::MAX / 100_u128.pow(7) + 1];

#[inline]
fn whole_part(size: u64, fraction: u128) -> u64 {
    let high = u128::from(size) * (fraction >> 64);
    // The fraction's low half adds less than `size` here, which seldom carries.
    if (high as u64).checked_add(size).is_some() {
        return (high >> 64) as u64;
    }
    unlikely();
    let low = u128::from(size) * u128::from(fraction as u64);
    ((high + (low >> 64)) >> 64) as u64
}

/// The sum so far, in the units of the last coefficient.
struct Running {
    sum: Parts,
    cycles: u32,
}

impl Running {
    /// Multiplies by the fraction and adds the coefficient. A page prefers the smaller code.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_term(&mut self, fraction: u128, coefficient: Parts) -> Option<()> {
        let size = self.sum.mantissa;
        let mut product = match coefficient.exponent.cmp(&self.sum.exponent) {
            Ordering::Less => whole_part(100 * size, fraction),
            Ordering::Equal => whole_part(size, fraction),
            Ordering::Greater => whole_part(size, fraction) / 100,
        };
        let zero_bits = match size {
            MANTISSA_START..LONG => size.trailing_zeros(),
            LONG.. => size.trailing_zeros() - 2,
            TOO_SHORT.. => size.trailing_zeros() + 2,
            _ => return None,
        };
        let mut term = coefficient.mantissa;
        if product >= LONG {
            (product, term) = (cut(product)?, cut(term)?);
        }
        let (size, sign) = match term.checked_sub(product) {
            _ if self.sum.sign == coefficient.sign => (term + product, coefficient.sign),
            Some(difference) => (difference, coefficient.sign),
            None => (product - term, self.sum.sign),
        };
        self.sum = Parts { mantissa: if size >= LONG { cut(size)? } else { size }, sign, ..coefficient };
        self.cycles += cost::SERIES_TERM + cost::product(zero_bits) + cost::INNER_SUM;
        Some(())
    }
}

/// Without its last pair, unless it would have to lose two.
#[inline]
fn cut(size: u64) -> Option<u64> {
    (size < TOO_LONG).then_some(size - size % 100)
}

/// The polynomial's value and its cycles, unless `x` or a sum is of an unusual size. `x` must not be negative, and the
/// exponents of neighbouring coefficients may differ by one at most.
#[inline(always)]
pub fn evaluate<const N: usize>(x: Float, coefficients: &[Float; N]) -> Option<(Float, u32)> {
    let scale = SCALES.get(usize::from((UNITS_EXPONENT - 1).wrapping_sub(x.exponent())))?;
    let fraction = u128::from(x.mantissa()) * scale;
    let mut running = Running { sum: coefficients[0].parts(), cycles: 0 };
    // Written out, each term is compiled for its own coefficient. LLVM leaves a loop as it is.
    macro_rules! add_terms {
        ($($index:literal)*) => {
            const { assert!(N <= [$($index),*].len() + 1) };
            $(if let Some(coefficient) = coefficients.get($index) {
                running.add_term(fraction, coefficient.parts())?;
            })*
        };
    }
    add_terms!(1 2 3 4 5 6 7 8 9 10);
    let Running { sum, cycles } = running;
    let sum = match sum.mantissa {
        LONG.. => Parts { exponent: sum.exponent + 1, mantissa: sum.mantissa / 100, ..sum },
        MANTISSA_START.. => sum,
        _ => sum.normalized(),
    };
    Some((sum.pack(), cycles))
}
