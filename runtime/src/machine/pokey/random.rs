//! RANDOM: the top bytes of a 32-bit xorshift generator with the shifts 13, 17 and 5.
//!
//! They are made ahead, so that RND can look at many at once.

use std::num::NonZeroU32;

/// The generator is linear: the byte [`ORDER`] places after any byte is the XOR of those that come so many after it.
/// The same holds for blocks of bytes whose size is a power of two.
const TAPS: [usize; 10] = [0, 6, 9, 14, 15, 17, 18, 19, 20, 21];
const ORDER: usize = 32;
const BLOCK: usize = 8;
/// So many bytes decide all that follow.
const HALF: usize = ORDER * BLOCK;

/// What the reads of RANDOM give.
pub struct Random {
    blocks: Box<[[u8; BLOCK]; 2 * ORDER]>,
    /// The next byte, which is in the first half. That has 256, so this overflows as it leaves.
    next: u8,
}

impl Random {
    pub(super) fn new(seed: NonZeroU32) -> Self {
        let mut state = seed.get();
        let mut blocks = [[0; BLOCK]; 2 * ORDER];
        blocks.as_flattened_mut().fill_with(|| step(&mut state));
        Self { blocks: blocks.into(), next: 0 }
    }

    /// Reads the register.
    #[inline]
    pub fn read(&mut self) -> u8 {
        let byte = self.coming()[0];
        self.skip(1);
        byte
    }

    /// What the next reads will give.
    #[inline]
    pub fn coming(&self) -> &[u8] {
        &self.blocks.as_flattened()[self.next.into()..][..HALF]
    }

    /// Does what so many reads do.
    #[inline]
    pub fn skip(&mut self, reads: u8) {
        let has_left_half;
        (self.next, has_left_half) = self.next.overflowing_add(reads);
        if has_left_half {
            self.renew();
        }
    }

    #[inline(never)]
    fn renew(&mut self) {
        self.blocks.copy_within(ORDER.., 0);
        for first in 0..ORDER {
            let block = TAPS.iter().fold(0, |block, tap| block ^ u64::from_ne_bytes(self.blocks[first + tap]));
            self.blocks[first + ORDER] = block.to_ne_bytes();
        }
    }
}

fn step(state: &mut u32) -> u8 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    (*state >> 24) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_skips_follow_single_steps() {
        for mut state in [1, 0x8000_0000, u32::MAX] {
            let mut random = Random::new(NonZeroU32::new(state).unwrap());
            for reads in 0..=u8::MAX {
                let expected: Vec<_> = (0..reads).map(|_| step(&mut state)).collect();
                assert_eq!(random.coming()[..reads.into()], expected);
                random.skip(reads);
                assert_eq!(random.read(), step(&mut state));
            }
        }
    }
}
