//! The pixels of the players and missiles on one scan line, and where ANTIC finds them.

use std::ops::Range;

/// The missiles' byte and then each player's, as their sections lie in memory. It also serves as a mask of those bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shapes(u64);

impl Shapes {
    pub const NONE: Self = Self(0);

    #[inline]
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
    sections: [u16; 5],
    /// How far a line's number is shifted to give its row.
    shift: u32,
}

impl ShapeSource {
    #[inline]
    pub fn new(pmbase: u8, is_single_line: bool) -> Self {
        let shift = u32::from(!is_single_line);
        let size = 256 >> shift;
        let base = u16::from(pmbase) << 8 & !(8 * size - 1);
        Self { sections: std::array::from_fn(|section| base + (3 + section as u16) * size), shift }
    }

    #[inline]
    pub fn sections(self) -> [usize; 5] {
        self.sections.map(usize::from)
    }

    /// A line's place in each section.
    #[inline]
    pub fn row(self, line: u16) -> usize {
        (line >> self.shift).into()
    }

    #[inline]
    pub fn at(self, line: u16, ram: &[u8; 0x10000]) -> Shapes {
        let byte = |section: usize| ram[usize::from(self.sections[section] | line >> self.shift)];
        Shapes::new(byte(0), [byte(1), byte(2), byte(3), byte(4)])
    }

    /// A line after the first, before which none of the later ones has a pixel. It may lie past their end.
    #[inline]
    pub fn end_of_blank(self, lines: Range<u16>, ram: &[u8; 0x10000]) -> u16 {
        let mut line = lines.start + 1;
        while line < lines.end {
            let row = line >> self.shift;
            let eight_rows = |section| ram[usize::from(section | row)..].first_chunk().copied();
            let rows = self.sections.iter().map(|section| eight_rows(section).map_or(u64::MAX, u64::from_le_bytes));
            let pixels = rows.fold(0, |all, rows| all | rows);
            line = line.max((row + (pixels.trailing_zeros() / u8::BITS) as u16) << self.shift);
            if pixels != 0 {
                break;
            }
        }
        line
    }
}
