//! RND and RAND.

use super::math::{Number, Value};
use crate::os::Kernel;

/// RND: ten random digits, drawn in the original's order.
pub fn rnd(kernel: &mut Kernel) -> Number {
    let (mut digits, mut unit) = (0, 1);
    for _ in 0..5 {
        digits += unit * (10 * random_digit(kernel, 4) + random_digit(kernel, 0));
        unit *= 100;
    }
    Number::decimal(digits, -10)
}

/// RND with an argument that has to be worked out, though it means nothing.
pub fn rnd_after(kernel: &mut Kernel, _ignored: impl Value) -> Number {
    rnd(kernel)
}

/// RAND.
pub fn rand(kernel: &mut Kernel, limit: impl Value) -> Number {
    (limit.number() * rnd(kernel)).floor()
}

fn random_digit(kernel: &mut Kernel, shift: u8) -> i64 {
    loop {
        let nibble = kernel.random() >> shift & 0xF;
        if nibble < 10 {
            return nibble.into();
        }
    }
}
