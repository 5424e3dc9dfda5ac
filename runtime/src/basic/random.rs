//! RND and RAND.

use super::Atari;
use super::math::{Number, Value};

impl Atari<'_> {
    /// RND: ten random digits, drawn in the original's order.
    pub fn rnd(&mut self) -> Number {
        let (mut digits, mut unit) = (0, 1);
        for _ in 0..5 {
            digits += unit * (10 * self.random_digit(4) + self.random_digit(0));
            unit *= 100;
        }
        Number::decimal(digits, -10)
    }

    /// RND with an argument that has to be worked out, though it means nothing.
    pub fn rnd_after(&mut self, _ignored: impl Value) -> Number {
        self.rnd()
    }

    /// RAND.
    pub fn rand(&mut self, limit: impl Value) -> Number {
        (limit.number() * self.rnd()).floor()
    }

    fn random_digit(&mut self, shift: u8) -> i64 {
        loop {
            let nibble = self.os.random() >> shift & 0xF;
            if nibble < 10 {
                return nibble.into();
            }
        }
    }
}
