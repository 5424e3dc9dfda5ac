//! What GTIA makes of the playfield's signals in high resolution and in its own modes.

use super::Playfield;
use crate::machine::antic::signal::{LEFT_LIT, PF0, PF1, PF2, PF3, RIGHT_LIT};

/// GTIA's own modes, in which two colour clocks make one pixel of four bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpecialMode {
    /// GRAPHICS 9.
    Luminances,
    /// GRAPHICS 10.
    Registers,
    /// GRAPHICS 11.
    Hues,
}

impl SpecialMode {
    /// How many clocks away a signal can be that a clock's pixel depends on.
    pub const REACH: usize = 2;

    pub fn of(prior: u8) -> Option<Self> {
        [None, Some(Self::Luminances), Some(Self::Registers), Some(Self::Hues)][usize::from(prior >> 6)]
    }

    /// Replaces each clock's signal by its four-bit pixel. The border is pixel 0.
    pub fn regroup(self, playfield: &mut Playfield) {
        let is_high_resolution = playfield.is_high_resolution;
        let bits = |signal: u8| match signal {
            _ if is_high_resolution => signal >> 4,
            PF1 => 1,
            PF2 => 2,
            PF3 => 3,
            _ => 0,
        };
        for pair in playfield.clocks.as_chunks_mut::<2>().0 {
            *pair = [bits(pair[0]) << 2 | bits(pair[1]); 2];
        }
        if self == Self::Registers {
            playfield.clocks.rotate_right(1);
        }
    }

    pub fn collides_as(self, pixel: u8) -> u8 {
        if self == Self::Registers && pixel & 4 != 0 { PF0 << (pixel & 3) } else { 0 }
    }
}

pub fn lit_pixels_as_pf2(signal: u8) -> u8 {
    if signal & (LEFT_LIT | RIGHT_LIT) != 0 { PF2 } else { 0 }
}
