//! Turns a mode line's bytes into the signal that ANTIC sends to GTIA.

use std::ops::Range;

use super::display_list::{SCREEN_BITS, WIDTHS, wrapping_offset};
use super::{Antic, dma};
use signal::{BAK, LEFT_LIT, PF0, PF1, PF2, PF3, RIGHT_LIT};

/// What the playfield is during one colour clock.
pub mod signal {
    pub const BAK: u8 = 0;
    pub const PF0: u8 = 0x01;
    pub const PF1: u8 = 0x02;
    pub const PF2: u8 = 0x04;
    pub const PF3: u8 = 0x08;
    /// In high resolution the playfield is PF2, and these are its two pixels.
    pub const RIGHT_LIT: u8 = 0x10;
    pub const LEFT_LIT: u8 = 0x20;
}

// The bits of CHACTL.
const BLINK: u8 = 1;
const INVERT: u8 = 2;
const FLIP: u8 = 4;

/// The bytes of a character set with 128 names.
const LARGEST_SET: usize = 1024;

/// The colour clock in the middle of every playfield.
const CENTRE: usize = 128;
/// Even a wide playfield shows nothing outside these colour clocks.
const SHOWN: Range<usize> = 44..220;

const FOUR_COLOURS: [[u8; 4]; 256] = expansions([BAK, PF0, PF1, PF2]);
const FOUR_COLOURS_INVERSE: [[u8; 4]; 256] = expansions([BAK, PF0, PF1, PF3]);
const HIGH_RESOLUTION: [[u8; 4]; 256] = expansions([PF2, PF2 | RIGHT_LIT, PF2 | LEFT_LIT, PF2 | LEFT_LIT | RIGHT_LIT]);

/// For each byte, the signals of its four pairs of bits.
const fn expansions(signals: [u8; 4]) -> [[u8; 4]; 256] {
    let mut table = [[0; 4]; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = [signals[byte >> 6], signals[byte >> 4 & 3], signals[byte >> 2 & 3], signals[byte & 3]];
        byte += 1;
    }
    table
}

/// One scan line of playfield.
#[derive(Clone, PartialEq, Eq)]
pub struct Playfield {
    /// The [`signal`] in each colour clock.
    pub clocks: [u8; 256],
    pub is_high_resolution: bool,
}

impl Playfield {
    pub const BLANK: Self = Self { clocks: [BAK; 256], is_high_resolution: false };
    pub const ALL_CLOCKS: Range<usize> = 0..256;
}

/// All that a frame's playfield and shapes depend on, but for RAM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setup {
    plans_made: u64,
    registers: u32,
}

impl Antic {
    /// None unless the plan serves frame after frame.
    #[inline]
    pub(in crate::machine) fn setup(&self) -> Option<Setup> {
        let registers = u32::from_le_bytes([self.chactl, self.chbase, self.hscrol, self.pmbase]);
        self.plan_is_reusable.then_some(Setup { plans_made: self.plans_made, registers })
    }

    /// Visits stretches of RAM that hold all that the playfield of these lines is made from, under such a plan.
    #[inline]
    pub(in crate::machine) fn visit_playfield_bytes(&self, lines: Range<u16>, mut visit: impl FnMut(Range<usize>)) {
        let (mut line, mut has_characters) = (usize::from(lines.start), false);
        while line < lines.end.into() {
            let end = usize::from(lines.end.min(self.stretch_ends[line].into()));
            visit(self.plan[line].bytes_through(&self.plan[end - 1]));
            has_characters |= self.plan[line].has_characters();
            line = end;
        }
        if has_characters {
            let set = usize::from(self.chbase) << 8 & !(LARGEST_SET - 1);
            visit(set..set + LARGEST_SET);
        }
    }

    /// Fills in a blank playfield, which is then only sure to be right in the `wanted` colour clocks.
    #[inline(always)]
    pub(in crate::machine) fn fetch(
        &self,
        playfield: &mut Playfield,
        line: u16,
        wanted: Range<usize>,
        ram: &[u8; 0x10000],
    ) {
        let state = &self.plan[usize::from(line)];
        let (mode, row) = (state.mode(), state.row);
        playfield.is_high_resolution = matches!(mode, 2 | 3 | 15);
        let fetched = usize::from(state.fetched_clocks(self.dmactl));
        if fetched == 0 {
            return;
        }
        let start = CENTRE - fetched / 2 + if state.scrolls_horizontally() { self.hscrol.into() } else { 0 };
        let shift = state.byte_shift();
        let byte_at = |clock: usize| clock.saturating_sub(start).min(fetched) >> shift;
        let (from, to) = (byte_at(wanted.start), byte_at(wanted.end + (1 << shift) - 1));
        let out = &mut playfield.clocks[start + (from << shift)..start + (to << shift)];
        let bytes = (from as u16..).map(|index| ram[usize::from(wrapping_offset(state.screen, index, SCREEN_BITS))]);
        let row = if matches!(mode, 5 | 7) { row / 2 } else { row };
        let shape = |name: u8, names: u8| self.shape(ram, name, names, row);
        match mode {
            2 | 3 => fill(out, bytes, |name| {
                let bits = if is_text_row_blank(mode, name, row) { 0 } else { shape(name, 128) };
                HIGH_RESOLUTION[usize::from(self.with_inverse(name, bits))]
            }),
            4 | 5 => fill(out, bytes, |name| {
                let colours = if name < 0x80 { &FOUR_COLOURS } else { &FOUR_COLOURS_INVERSE };
                colours[usize::from(shape(name, 128))]
            }),
            6 | 7 => fill(out, bytes, |name| two_colours::<8>(shape(name, 64), PF0 << (name >> 6))),
            8 => fill(out, bytes, four_colours::<16>),
            9 => fill(out, bytes, |bits| two_colours::<16>(bits, PF0)),
            10 => fill(out, bytes, four_colours::<8>),
            11 | 12 => fill(out, bytes, |bits| two_colours::<8>(bits, PF0)),
            13 | 14 => fill(out, bytes, four_colours::<4>),
            _ => fill(out, bytes, |bits| HIGH_RESOLUTION[usize::from(bits)]),
        }
        let half = usize::from(WIDTHS[usize::from(self.dmactl & dma::WIDTH)] / 2);
        let shown = (CENTRE - half).max(SHOWN.start)..(CENTRE + half).min(SHOWN.end);
        if wanted.start < shown.start || wanted.end > shown.end {
            playfield.clocks[..shown.start].fill(BAK);
            playfield.clocks[shown.end..].fill(BAK);
        }
    }

    /// One row of a character, from a set of so many `names`, which is aligned to its own size.
    fn shape(&self, ram: &[u8; 0x10000], name: u8, names: u8, row: u8) -> u8 {
        let set = (u16::from(self.chbase) << 8) & !(u16::from(names) * 8 - 1);
        let row = if self.chactl & FLIP != 0 { !row } else { row };
        ram[usize::from(set | u16::from(name & (names - 1)) << 3 | u16::from(row & 7))]
    }

    fn with_inverse(&self, name: u8, bits: u8) -> u8 {
        let control = if name < 0x80 { 0 } else { self.chactl };
        let bits = if control & BLINK != 0 { 0 } else { bits };
        if control & INVERT != 0 { !bits } else { bits }
    }
}

/// The last quarter of the set has descenders: its rows 0 and 1 come again as 8 and 9, and in mode 3 only there.
fn is_text_row_blank(mode: u8, name: u8, row: u8) -> bool {
    if name & 0x60 == 0x60 { mode == 3 && row < 2 } else { row & 14 == 8 }
}

#[inline]
fn fill<const CLOCKS: usize>(out: &mut [u8], bytes: impl Iterator<Item = u8>, expand: impl Fn(u8) -> [u8; CLOCKS]) {
    for (clocks, byte) in out.as_chunks_mut().0.iter_mut().zip(bytes) {
        *clocks = expand(byte);
    }
}

fn two_colours<const CLOCKS: usize>(bits: u8, colour: u8) -> [u8; CLOCKS] {
    std::array::from_fn(|clock| if bits & (0x80 >> (clock * 8 / CLOCKS)) != 0 { colour } else { BAK })
}

fn four_colours<const CLOCKS: usize>(bits: u8) -> [u8; CLOCKS] {
    std::array::from_fn(|clock| FOUR_COLOURS[usize::from(bits)][clock * 4 / CLOCKS])
}
