//! Finds the collisions of lines that nobody sees, with as little work as will give the same.
//!
//! Collisions only add up until HITCLR, so a line that is as it was the last time has nothing to add.

use std::ops::Range;

use super::antic::{Antic, Setup};
use super::gtia::{Arrangement, Gtia, Lineup};
use super::shapes::{ShapeSource, Shapes};

/// Shapes are compared in blocks of this many rows.
const BLOCK: u16 = 16;
const WORD: usize = size_of::<u64>();

/// All that a line's collisions depend on, but for RAM.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Registers {
    setup: Setup,
    arrangement: Arrangement,
    taken: Shapes,
    /// The shapes that do not come from ANTIC.
    held: Shapes,
}

/// The lines that have nothing to add while the registers stay, and RAM is like the copy where they look.
pub struct Known {
    lines: LineSet,
    registers: Option<Registers>,
    copy: Box<[[u8; WORD]]>,
}

impl Known {
    pub fn new() -> Self {
        Self { lines: LineSet::default(), registers: None, copy: vec![[0; WORD]; 0x10000 / WORD].into() }
    }

    #[inline]
    pub fn collide(&mut self, mut lines: Range<u16>, antic: &Antic, gtia: &mut Gtia, ram: &[u8; 0x10000]) {
        let (source, [even, taken]) = (antic.shape_source(), gtia.taken(antic.fetched()));
        // With VDELAY, a line also depends on the one before it.
        let Some(setup) = antic.setup().filter(|_| even == taken) else {
            return collide_lines(lines, antic, gtia, ram);
        };
        if lines.is_empty() {
            return;
        }
        let held = gtia.shapes().with(Shapes::NONE, taken);
        let shapes_at = |line| held.with(source.at(line, ram), taken);
        let last_shapes = shapes_at(lines.end - 1);
        if last_shapes == Shapes::NONE {
            while lines.start < lines.end && shapes_at(lines.start) == Shapes::NONE {
                lines.start = source.end_of_blank(lines.clone(), ram);
            }
        }
        if !lines.is_empty() {
            let registers = Some(Registers { setup, arrangement: gtia.arrangement(), taken, held });
            if registers != self.registers {
                (self.registers, self.lines) = (registers, LineSet::default());
            }
            self.compare_shapes(source, lines.clone(), ram);
            antic.visit_playfield_bytes(lines.clone(), |bytes| {
                self.compare(bytes.start / WORD..bytes.end.div_ceil(WORD), ram)
            });
            if self.lines.insert(lines.clone()) {
                collide_lines(lines, antic, gtia, ram);
            }
        }
        gtia.set_shapes(last_shapes);
    }

    #[inline]
    fn compare_shapes(&mut self, source: ShapeSource, lines: Range<u16>, ram: &[u8; 0x10000]) {
        let (first, last) = (source.row(lines.start), source.row(lines.end - 1));
        for block in first / BLOCK..last / BLOCK + 1 {
            for section in 0..ShapeSource::SECTIONS {
                let start = source.address(section, block * BLOCK) / WORD;
                self.compare(start..start + usize::from(BLOCK) / WORD, ram);
            }
        }
    }

    /// Any line may share the bytes, so a change makes all unknown.
    #[inline(always)]
    fn compare(&mut self, words: Range<usize>, ram: &[u8; 0x10000]) {
        let (copy, now) = (&mut self.copy[words.clone()], &ram.as_chunks().0[words]);
        // `!=` would be a call, which in a page takes a byte at a time.
        let mut changes = 0;
        for word in 0..now.len() {
            changes |= u64::from_ne_bytes(copy[word]) ^ u64::from_ne_bytes(now[word]);
        }
        if changes != 0 {
            copy.copy_from_slice(now);
            self.lines = LineSet::default();
        }
    }
}

/// A bit for each scan line above the vertical blank.
#[derive(Default)]
struct LineSet([u64; 4]);

impl LineSet {
    /// Tells whether any of them is new.
    #[inline]
    fn insert(&mut self, lines: Range<u16>) -> bool {
        let (first, last) = (u32::from(lines.start), u32::from(lines.end - 1));
        let (mut bits, mut new) = (u64::MAX << (first % 64), 0);
        for word in first / 64..last / 64 + 1 {
            bits &= u64::MAX >> (word * 64 + 63).saturating_sub(last);
            new |= bits & !self.0[word as usize];
            self.0[word as usize] |= std::mem::replace(&mut bits, u64::MAX);
        }
        new != 0
    }
}

#[inline(never)]
fn collide_lines(lines: Range<u16>, antic: &Antic, gtia: &mut Gtia, ram: &[u8; 0x10000]) {
    let (source, taken) = (antic.shape_source(), gtia.taken(antic.fetched()));
    let mut line = lines.start;
    // That of the line before, if it had objects.
    let mut lineup: Option<Lineup> = None;
    while line < lines.end {
        let shapes = gtia.shapes().with(source.at(line, ram), taken[usize::from(line & 1)]);
        lineup.take_if(|_| shapes != gtia.shapes());
        gtia.set_shapes(shapes);
        if shapes == Shapes::NONE {
            line = source.end_of_blank(line..lines.end, ram);
            continue;
        }
        if lineup.is_none() || !antic.repeats_playfield(line) {
            let lineup = lineup.get_or_insert_with(|| gtia.line_up());
            gtia.collide(lineup, |playfield, clocks| antic.fetch(playfield, line, clocks, ram));
        }
        line += 1;
    }
}
