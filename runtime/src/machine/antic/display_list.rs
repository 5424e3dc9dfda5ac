//! The step from one scan line to the next through a display list, and the cycles that it takes.

use std::ops::Range;

use super::dma;
use crate::cost::machine::{MISSILE_DMA, PLAYER_DMA};

// The bits of an instruction.
const MODE: u8 = 0x0F;
const SCROLLS_HORIZONTALLY: u8 = 0x10;
const SCROLLS_VERTICALLY: u8 = 0x20;
/// Loads the scan address; in a jump, waits for the vertical blank.
const LOADS: u8 = 0x40;
const INTERRUPTS: u8 = 0x80;

const BLANK: u8 = 0;
const JUMP: u8 = 1;

/// The bits of the scan address that count.
pub const SCREEN_BITS: u32 = 12;

/// For each mode, its scan lines.
const HEIGHTS: [u8; 16] = [1, 1, 8, 10, 8, 16, 8, 16, 8, 4, 4, 2, 1, 2, 1, 1];
/// For each mode, the colour clocks that one byte covers.
const CLOCKS_PER_BYTE: [u8; 16] = [4, 4, 4, 4, 4, 4, 8, 8, 16, 16, 8, 8, 8, 4, 4, 4];
/// Colour clocks in no playfield, and in a narrow, a normal and a wide one.
pub const WIDTHS: [u8; 4] = [0, 128, 160, 192];

/// Where ANTIC stands during one scan line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScanLine {
    /// The address of the next instruction.
    pub list: u16,
    /// The address of this mode line's bytes.
    pub screen: u16,
    /// The address of the next mode line's bytes.
    next_screen: u16,
    instruction: u8,
    /// Counts the scan lines of a mode line, modulo 16.
    pub row: u8,
    /// The mode line has more scan lines after this one.
    continues: bool,
    /// The mode line has its scroll bit set, so the next one is not the first of a scrolled region.
    is_scrolled: bool,
    /// The mode line follows a scrolled region, so it ends at the row VSCROL.
    ends_scroll: bool,
    /// The list has ended.
    waits: bool,
}

/// Adds to the low `bits` of an address; ANTIC's counters do not carry beyond them.
pub fn wrapping_offset(address: u16, offset: u16, bits: u32) -> u16 {
    let counter = (1 << bits) - 1;
    address & !counter | address.wrapping_add(offset) & counter
}

/// The cycles that players and missiles take at the start of each line.
pub fn object_cycles(dmactl: u8) -> u32 {
    match dmactl {
        _ if dmactl & dma::PLAYERS != 0 => PLAYER_DMA,
        _ if dmactl & dma::MISSILES != 0 => MISSILE_DMA,
        _ => 0,
    }
}

impl ScanLine {
    pub fn mode(&self) -> u8 {
        self.instruction & MODE
    }

    pub fn has_characters(&self) -> bool {
        (2..=7).contains(&self.mode())
    }

    pub fn scrolls_horizontally(&self) -> bool {
        self.instruction & SCROLLS_HORIZONTALLY != 0
    }

    /// The bytes that this mode line fetches.
    pub fn bytes(&self, dmactl: u8) -> u8 {
        self.fetched_clocks(dmactl) >> self.byte_shift()
    }

    /// The shift between colour clocks and bytes.
    pub fn byte_shift(&self) -> u32 {
        CLOCKS_PER_BYTE[usize::from(self.mode())].trailing_zeros()
    }

    /// The width of what this mode line fetches, in colour clocks.
    pub fn fetched_clocks(&self, dmactl: u8) -> u8 {
        match usize::from(dmactl & dma::WIDTH) {
            _ if self.mode() <= JUMP => 0,
            width @ (1 | 2) if self.scrolls_horizontally() => WIDTHS[width + 1],
            width => WIDTHS[width],
        }
    }

    #[inline]
    pub fn interrupts(&self) -> bool {
        self.instruction & INTERRUPTS != 0 && !self.continues
    }

    /// Whether this line shows what the one before it does.
    #[inline]
    pub fn repeats(&self, before: &Self) -> bool {
        (self.instruction, self.screen) == (before.instruction, before.screen) && !self.has_characters()
    }

    /// What is left of this state when the next picture begins.
    #[inline]
    pub fn at_rest(&self) -> Self {
        Self { list: self.list, next_screen: self.next_screen, instruction: self.instruction, ..Self::default() }
    }

    /// Whether this mode line's bytes come straight after those of the one before, and are of the same kind.
    #[inline]
    pub fn follows_on(&self, before: &Self) -> bool {
        let is_same_kind = self.has_characters() == before.has_characters();
        is_same_kind && self.screen == before.next_screen && !self.wraps() && !before.wraps()
    }

    /// A stretch of RAM with the bytes of this line and of those that follow on, up to `last`.
    #[inline]
    pub fn bytes_through(&self, last: &Self) -> Range<usize> {
        let block = usize::from(self.screen) >> SCREEN_BITS << SCREEN_BITS;
        if self.wraps() { block..block + (1 << SCREEN_BITS) } else { self.screen.into()..last.next_screen.into() }
    }

    fn wraps(&self) -> bool {
        self.next_screen < self.screen
    }

    /// The following scan line, and the cycles that DMA takes from it.
    #[inline]
    pub fn next(mut self, dmactl: u8, vscrol: u8, fetch: &mut impl FnMut(u16) -> u8) -> (Self, u32) {
        if self.step_within(self.last_row(vscrol)) {
            return (self, self.later_lines(dmactl, vscrol).1);
        }
        let list_cycles = self.begin_mode_line(dmactl, vscrol, fetch);
        self.continues = self.row != self.last_row(vscrol);
        (self, object_cycles(dmactl) + list_cycles + self.playfield_cycles(dmactl, true))
    }

    /// This mode line's last row, and the cycles that DMA takes from each of its scan lines but the first.
    #[inline]
    pub fn later_lines(&self, dmactl: u8, vscrol: u8) -> (u8, u32) {
        (self.last_row(vscrol), object_cycles(dmactl) + self.playfield_cycles(dmactl, false))
    }

    /// Goes on to the following scan line, unless that takes another instruction.
    #[inline]
    pub fn step_within(&mut self, last_row: u8) -> bool {
        if self.waits || !self.continues {
            return self.waits;
        }
        self.row = (self.row + 1) & 15;
        self.continues = self.row != last_row;
        true
    }

    fn last_row(&self, vscrol: u8) -> u8 {
        match self.mode() {
            _ if self.waits => 0,
            _ if self.ends_scroll => vscrol,
            BLANK => self.instruction >> 4 & 7,
            mode => HEIGHTS[usize::from(mode)] - 1,
        }
    }

    /// Takes the next instruction, and tells how many bytes of the list that read.
    fn begin_mode_line(&mut self, dmactl: u8, vscrol: u8, fetch: &mut impl FnMut(u16) -> u8) -> u32 {
        let mut length = 0;
        if dmactl & dma::LIST == 0 {
            self.instruction &= !INTERRUPTS;
        } else {
            let start = self.list;
            let mut byte = |offset| fetch(wrapping_offset(start, offset, 10));
            self.instruction = byte(0);
            let loads = self.instruction & LOADS != 0;
            length = if self.mode() == JUMP || (self.mode() != BLANK && loads) { 3 } else { 1 };
            self.list = wrapping_offset(start, length, 10);
            if length == 3 {
                let target = if self.mode() == JUMP { &mut self.list } else { &mut self.next_screen };
                *target = u16::from_le_bytes([byte(1), byte(2)]);
                self.waits = self.mode() == JUMP && loads;
            }
        }
        let is_scrolled = self.mode() > JUMP && self.instruction & SCROLLS_VERTICALLY != 0;
        self.row = if is_scrolled && !self.is_scrolled { vscrol } else { 0 };
        self.ends_scroll = self.is_scrolled && !is_scrolled;
        self.is_scrolled = is_scrolled;
        self.screen = self.next_screen;
        self.next_screen = wrapping_offset(self.screen, self.bytes(dmactl).into(), SCREEN_BITS);
        length.into()
    }

    fn playfield_cycles(&self, dmactl: u8, is_first: bool) -> u32 {
        // The last fetch of a wide line falls outside the scan line and costs nothing.
        let bytes = u32::from(self.bytes(dmactl)).min(47);
        // Where both names and shapes are fetched at the full rate, most refresh cycles find no room.
        let lost_refreshes = if bytes == 40 { 8 } else { 7 };
        match (self.mode(), is_first) {
            (2..=5, true) => (2 * bytes).saturating_sub(lost_refreshes),
            (6 | 7, true) => 2 * bytes,
            (2..=7, false) | (8.., true) => bytes,
            _ => 0,
        }
    }
}
