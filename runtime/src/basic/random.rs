//! RND and RAND.

use super::math::{Number, Value};
use crate::os::Kernel;

/// RND: ten random digits, drawn in the original's order.
pub fn rnd(kernel: &mut Kernel) -> Number {
    /// The pairs come lowest first, and the tens of each before its units.
    const WORTH: [i64; 10] = [10, 1, 1_000, 100, 100_000, 10_000, 10_000_000, 1_000_000, 1_000_000_000, 100_000_000];
    let (mut digits, mut found) = ([0; 10], 0);
    // A branch on whether a nibble is a digit could not be predicted.
    while found < digits.len() {
        let byte = kernel.random();
        let nibble = std::hint::select_unpredictable(found % 2 == 0, byte >> 4, byte & 0xF);
        digits[found] = nibble;
        found += usize::from(nibble < 10);
    }
    Number::decimal(digits.into_iter().zip(WORTH).map(|(digit, worth)| i64::from(digit) * worth).sum(), -10)
}

/// RND with an argument that has to be worked out, though it means nothing.
pub fn rnd_after(kernel: &mut Kernel, _ignored: impl Value) -> Number {
    rnd(kernel)
}

/// RAND.
pub fn rand(kernel: &mut Kernel, limit: impl Value) -> Number {
    (limit.number() * rnd(kernel)).floor()
}
