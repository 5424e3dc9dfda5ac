//! The sixteen screen modes.

use crate::address::DINDEX;
use crate::cost::devices as cost;
use crate::os::kernel::Kernel;

/// The shape of the screen in one GRAPHICS mode. A character cell counts as a pixel of eight bits.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// ANTIC's number for a line of this mode.
    pub antic: u8,
    pub columns: u16,
    pub rows: u8,
    pub bits_per_pixel: u8,
    pub bytes_per_row: u16,
    /// How far below RAMTOP the screen starts.
    pub memory: u16,
    /// What the original takes to find a pixel's byte.
    pub locate_cycles: u32,
}

const fn mode(antic: u8, columns: u16, rows: u8, bits_per_pixel: u8, memory: u16) -> Mode {
    let bytes_per_row = columns * bits_per_pixel as u16 / 8;
    let locate_cycles = cost::locate_pixel(bytes_per_row, bits_per_pixel);
    Mode { antic, columns, rows, bits_per_pixel, bytes_per_row, memory, locate_cycles }
}

static MODES: [Mode; 16] = [
    mode(0x2, 40, 24, 8, 960),
    mode(0x6, 20, 24, 8, 640),
    mode(0x7, 20, 12, 8, 400),
    mode(0x8, 40, 24, 2, 400),
    mode(0x9, 80, 48, 1, 640),
    mode(0xA, 80, 48, 2, 1120),
    mode(0xB, 160, 96, 1, 2080),
    mode(0xD, 160, 96, 2, 4000),
    mode(0xF, 320, 192, 1, 7856),
    mode(0xF, 80, 192, 4, 7856),
    mode(0xF, 80, 192, 4, 7856),
    mode(0xF, 80, 192, 4, 7856),
    mode(0x4, 40, 24, 8, 1120),
    mode(0x5, 40, 12, 8, 640),
    mode(0xC, 160, 192, 1, 4000),
    mode(0xE, 160, 192, 2, 7856),
];

impl Mode {
    /// The mode that drawing follows, whatever the display list shows.
    #[inline]
    pub fn in_force(kernel: &Kernel) -> &'static Self {
        Self::numbered(kernel.var(DINDEX))
    }

    /// The mode that the low four bits name.
    #[inline]
    pub fn numbered(number: u8) -> &'static Self {
        &MODES[usize::from(number & 0x0F)]
    }

    #[inline]
    pub fn is_text(&self) -> bool {
        self.bits_per_pixel == 8
    }

    #[inline]
    pub fn contains(&self, column: u16, row: u8) -> bool {
        column < self.columns && row < self.rows
    }

    /// The bytes of all its rows.
    #[inline]
    pub fn length(&self) -> usize {
        usize::from(self.rows) * usize::from(self.bytes_per_row)
    }

    /// How many bits of the screen come before a pixel.
    #[inline]
    pub fn bit_offset(&self, column: u16, row: u8) -> u32 {
        u32::from(row) * u32::from(self.bytes_per_row) * 8 + u32::from(column) * u32::from(self.bits_per_pixel)
    }

    /// The bits of a byte's first pixel.
    #[inline]
    pub fn first_pixel_mask(&self) -> u8 {
        (0xFF00_u16 >> self.bits_per_pixel) as u8
    }

    /// A byte whose every pixel is what `character` draws: its glyph, or its low bits as a colour.
    #[inline]
    pub fn pattern(&self, character: u8) -> u8 {
        match self.bits_per_pixel {
            1 => (character & 0x01) * 0xFF,
            2 => (character & 0x03) * 0x55,
            4 => (character & 0x0F) * 0x11,
            _ => screen_code(character),
        }
    }
}

/// The byte of screen memory that shows an ATASCII character.
#[inline]
pub fn screen_code(character: u8) -> u8 {
    // Without `const`, the table is built on the stack for each call.
    character & 0x9F | const { &[0x40, 0x00, 0x20, 0x60] }[usize::from(character >> 5 & 3)]
}

/// The ATASCII character that a byte of screen memory shows.
#[inline]
pub fn character_shown(code: u8) -> u8 {
    code & 0x9F | const { &[0x20, 0x40, 0x00, 0x60] }[usize::from(code >> 5 & 3)]
}
