//! The six bytes that hold a number in the Atari's memory: sign and exponent, then five pairs in BCD.

use super::Number;
use super::float::{Float, MANTISSA_END, MAX_EXPONENT, Parts, WHOLE_EXPONENT};

const LARGEST: Float = Parts { exponent: MAX_EXPONENT, mantissa: MANTISSA_END - 1, sign: 0 }.pack();

impl Number {
    /// Reads any six bytes. A digit above nine counts at its value, and a size out of range is clamped.
    pub fn from_bytes([head, pairs @ ..]: [u8; 6]) -> Self {
        let digits = pairs.iter().fold(0, |digits, pair| digits * 100 + i64::from((pair >> 4) * 10 + (pair & 15)));
        let size = Self::decimal(digits, 2 * (i32::from(head | 0x80) - i32::from(WHOLE_EXPONENT)));
        let size = size.ok().unwrap_or_else(|_| Self::normalized(LARGEST.parts()));
        if head < 0x80 { size } else { -size }
    }

    /// The bytes of the number; those of the largest one for the marker.
    pub fn to_bytes(self) -> [u8; 6] {
        let Parts { exponent, mantissa, sign } = self.to_float().unwrap_or(LARGEST).parts();
        let pair = |unit: u64| {
            let pair = (mantissa / unit % 100) as u8;
            pair + pair / 10 * 6
        };
        [exponent & 0x7F | (sign as u8) << 7, pair(100_000_000), pair(1_000_000), pair(10_000), pair(100), pair(1)]
    }

    /// The nearest number, unless it is beyond the Atari's range.
    pub(crate) fn from_f64(value: f64) -> Option<Self> {
        let written = format!("{value:.9e}");
        let (digits, exponent) = written.split_once('e')?;
        Self::decimal(digits.replace('.', "").parse().ok()?, exponent.parse::<i32>().ok()? - 9).ok().ok()
    }
}
