//! The pixels of the players and missiles on one scan line, and where ANTIC finds them.

use std::ops::Range;

/// The missiles' byte and then each player's, as their sections lie in memory. It also serves as a mask of those bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shapes(u64);

impl Shapes {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new(missiles: u8, [a, b, c, d]: [u8; 4]) -> Self {
        Self(u64::from_le_bytes([missiles, a, b, c, d, 0, 0, 0]))
    }

    /// The mask of all missiles, all players, both or neither.
    #[inline]
    pub fn mask(missiles: bool, players: bool) -> Self {
        Self::new(u8::from(missiles) * u8::MAX, [u8::from(players) * u8::MAX; 4])
    }

    #[inline]
    pub fn parts(self) -> (u8, [u8; 4]) {
        let [missiles, a, b, c, d, ..] = self.0.to_le_bytes();
        (missiles, [a, b, c, d])
    }

    /// These shapes, with the other's bits where the mask has any.
    #[inline]
    pub fn with(self, other: Self, mask: Self) -> Self {
        Self(self.0 & !mask.0 | other.0 & mask.0)
    }
}

/// The five sections of memory that hold the shapes.
#[derive(Clone, Copy)]
pub struct ShapeSource {
    first: u16,
    /// How far a line's number is shifted to give its row.
    shift: u32,
}

impl ShapeSource {
    pub const SECTIONS: u16 = 5;

    #[inline(always)]
    pub fn new(pmbase: u8, is_single_line: bool) -> Self {
        let shift = u32::from(!is_single_line);
        let size = 256 >> shift;
        Self { first: (u16::from(pmbase) << 8 & !(8 * size - 1)) + 3 * size, shift }
    }

    #[inline(always)]
    pub fn address(self, section: u16, row: u16) -> usize {
        (self.first + section * (256 >> self.shift) + row).into()
    }

    /// A line's place in each section.
    #[inline(always)]
    pub fn row(self, line: u16) -> u16 {
        line >> self.shift
    }

    #[inline]
    pub fn at(self, line: u16, ram: &[u8; 0x10000]) -> Shapes {
        let mut bytes = 0;
        for section in 0..Self::SECTIONS {
            bytes |= u64::from(ram[self.address(section, self.row(line))]) << (8 * section);
        }
        Shapes(bytes)
    }

    /// A line after the first, before which none of the later ones has a pixel. It may lie past their end.
    #[inline]
    pub fn end_of_blank(self, lines: Range<u16>, ram: &[u8; 0x10000]) -> u16 {
        let mut line = lines.start + 1;
        while line < lines.end {
            let (row, mut pixels) = (self.row(line), 0);
            for section in 0..Self::SECTIONS {
                pixels |= eight_bytes(ram, self.address(section, row));
            }
            line = line.max((row + (pixels.trailing_zeros() / u8::BITS) as u16) << self.shift);
            if pixels != 0 {
                break;
            }
        }
        line
    }
}

/// All ones past the end of RAM. In a page, `first_chunk` would be a call.
#[inline(always)]
fn eight_bytes(ram: &[u8; 0x10000], start: usize) -> u64 {
    match ram.get(start..) {
        Some(&[a, b, c, d, e, f, g, h, ..]) => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => u64::MAX,
    }
}
