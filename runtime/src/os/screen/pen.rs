//! Sets single pixels of plain RAM. A pixel's place is the number of any of its bits, the highest of a byte first.

use super::mode::Mode;

/// For pixels of 1, 2, 4 and 8 bits, and each bit of a word: the pixel that has it.
static MASKS: [[u32; 32]; 4] = {
    let mut masks = [[0; 32]; 4];
    let mut index = 0;
    while index < 4 * 32 {
        let (size, bit) = (1 << (index / 32), index % 32);
        masks[index / 32][bit] = (u32::MAX << (32 - size) >> (bit - bit % size)).to_be();
        index += 1;
    }
    masks
};

/// It works on words, since a processor takes longer to store part of one.
#[derive(Clone, Copy)]
pub struct Pen {
    masks: &'static [u32; 32],
    pattern: u32,
}

impl Pen {
    /// `pattern` is a byte whose every pixel is the one to draw.
    #[inline]
    pub fn new(mode: &Mode, pattern: u8) -> Self {
        let masks = &MASKS[mode.bits_per_pixel.trailing_zeros() as usize % MASKS.len()];
        Self { masks, pattern: u32::from_ne_bytes([pattern; 4]) }
    }

    /// Places wrap with the addresses.
    #[inline(always)]
    pub fn draw(self, ram: &mut [u8; 0x10000], place: usize) {
        let (words, _) = ram.as_chunks_mut();
        let word = &mut words[place / 32 % 0x4000];
        let old = u32::from_ne_bytes(*word);
        *word = (old ^ (old ^ self.pattern) & self.masks[place % 32]).to_ne_bytes();
    }
}
