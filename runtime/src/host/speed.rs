//! A speed as text, for command lines and recordings.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Speed;

/// What the clock can keep.
const FACTORS: RangeInclusive<f64> = 0.001..=4096.0;

/// The text is neither `max` nor a factor that the clock can keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseSpeedError;

impl fmt::Display for ParseSpeedError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Formatting `FACTORS` would add 12 KB to every page.
        out.write_str("expected `max` or a number from 0.001 to 4096")
    }
}

impl std::error::Error for ParseSpeedError {}

impl FromStr for Speed {
    type Err = ParseSpeedError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::Max);
        }
        text.parse().ok().filter(|factor| FACTORS.contains(factor)).map(Self::Times).ok_or(ParseSpeedError)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Times(factor) => factor.fmt(out),
            Self::Max => out.write_str("max"),
        }
    }
}
