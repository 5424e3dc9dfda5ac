//! ANTIC: follows the display list, fetches the picture, and takes the processor's cycles for it.
//!
//! Not emulated: the line buffer (a mode line's bytes are fetched anew for each of its scan lines), the light pen,
//! and what HSCROL does to a line's DMA or when it changes in mid-line.
//!
//! The course of a frame through the display list is worked out ahead as a *plan*. The plan serves frame after
//! frame until a register or one of the list's bytes changes, so a frame that nobody sees costs next to nothing.

mod display_list;
mod playfield;

pub use playfield::{Playfield, Setup, signal};

use super::shapes::{ShapeSource, Shapes};
use super::{Memory, mark};
use crate::Frame;
use crate::address::{CHACTL, CHBASE, DLISTH, DLISTL, DMACTL, HSCROL, NMIEN, NMIRES, NMIST, PENH, PENV, PMBASE};
use crate::cost::machine::{REFRESH, SCAN_LINE};
use display_list::ScanLine;

/// The first scan line of the picture.
pub const FIRST_LINE: u16 = 8;
/// The scan line after the picture, at which the vertical-blank interrupt comes.
pub const VERTICAL_BLANK: u16 = FIRST_LINE + Frame::HEIGHT as u16;
/// WSYNC lets the processor go a little before the next line, so the first writes after it precede ANTIC's fetches.
pub const BEFORE_FETCHES: u32 = 12;
/// More than the lines of any frame, even with those that a hint covers.
const LINES: usize = 314 + LINES_PER_HINT;
const UNDISTURBED_LINE: u32 = SCAN_LINE - REFRESH;
const CYCLES_PER_HINT: u32 = 32;
/// So many cycles touch no more lines than this.
const LINES_PER_HINT: usize = CYCLES_PER_HINT.div_ceil(BEFORE_FETCHES) as usize + 1;
const HINTS: usize = LINES * UNDISTURBED_LINE as usize / CYCLES_PER_HINT as usize;

/// The bits of DMACTL.
mod dma {
    pub const WIDTH: u8 = 0x03;
    pub const MISSILES: u8 = 0x04;
    pub const PLAYERS: u8 = 0x08;
    pub const SINGLE_LINE: u8 = 0x10;
    pub const LIST: u8 = 0x20;
}

/// A non-maskable interrupt, as its bit in NMIEN and NMIST.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nmi {
    /// A mode line asked for it.
    DisplayList = 0x80,
    /// The picture is over.
    VerticalBlank = 0x40,
}

/// The display processor.
pub struct Antic {
    dmactl: u8,
    /// Blinks, inverts and flips characters.
    pub chactl: u8,
    /// The page of the character set.
    pub chbase: u8,
    hscrol: u8,
    vscrol: u8,
    pmbase: u8,
    nmien: u8,
    nmist: u8,
    /// An interrupt that the processor has not yet taken.
    pub pending: Option<Nmi>,
    /// The state between one picture and the next.
    resting: ScanLine,
    /// The state in each line of the picture, and in the line before it.
    plan: Box<[ScanLine; VERTICAL_BLANK as usize]>,
    /// The CPU cycle at which each line starts.
    starts: Box<[u32; LINES]>,
    /// For each few cycles of a frame, a line just before them. One that a new plan has made wrong is mended on use.
    line_hints: Box<[u16; HINTS]>,
    /// The plan was made for a whole picture, ends as it begins, and nothing that it rests on has changed.
    plan_is_reusable: bool,
    /// The plan does not hold beyond the present line.
    plan_is_stale: bool,
    /// For each line of the picture, the next that asks for an interrupt, which may be the vertical blank.
    next_interrupts: [u8; VERTICAL_BLANK as usize],
    /// For each line of a reusable plan, the next that does not follow on from the line before it.
    stretch_ends: [u8; VERTICAL_BLANK as usize],
    plans_made: u64,
}

impl Antic {
    pub(super) fn new() -> Self {
        Self {
            dmactl: 0,
            chactl: 0,
            chbase: 0,
            hscrol: 0,
            vscrol: 0,
            pmbase: 0,
            nmien: 0,
            nmist: 0,
            pending: None,
            resting: ScanLine::default(),
            plan: Box::new([ScanLine::default(); VERTICAL_BLANK as usize]),
            starts: Box::new(std::array::from_fn(|line| line as u32 * UNDISTURBED_LINE)),
            line_hints: Box::new(std::array::from_fn(|hint| (hint as u32 * CYCLES_PER_HINT / UNDISTURBED_LINE) as u16)),
            plan_is_reusable: false,
            plan_is_stale: false,
            next_interrupts: [0; VERTICAL_BLANK as usize],
            stretch_ends: [0; VERTICAL_BLANK as usize],
            plans_made: 0,
        }
    }

    /// Reads any register but VCOUNT.
    pub fn read(&self, register: u16) -> u8 {
        match register {
            NMIST => self.nmist | 0x1F,
            PENH | PENV => 0,
            _ => 0xFF,
        }
    }

    /// Writes a register that the plan does not depend on.
    pub fn write(&mut self, register: u16, value: u8) {
        match register {
            CHACTL => self.chactl = value,
            HSCROL => self.hscrol = value & 15,
            PMBASE => self.pmbase = value,
            CHBASE => self.chbase = value,
            NMIEN => self.nmien = value,
            NMIRES => self.nmist = 0,
            _ => {}
        }
    }

    /// Writes DMACTL, VSCROL or the list's address during `line`, to take effect from the line `open`.
    pub(super) fn write_list_register(&mut self, register: u16, value: u8, line: u16, open: u16, memory: &mut Memory) {
        let in_picture = (FIRST_LINE..VERTICAL_BLANK).contains(&line);
        let state = if in_picture { &mut self.plan[usize::from(open - 1)] } else { &mut self.resting };
        let before = (state.list, self.dmactl, self.vscrol);
        match register {
            DLISTL => state.list = state.list & 0xFF00 | u16::from(value),
            DLISTH => state.list = state.list & 0x00FF | u16::from(value) << 8,
            DMACTL => self.dmactl = value,
            _ => self.vscrol = value & 15,
        }
        if before != (state.list, self.dmactl, self.vscrol) {
            self.discard_plan();
            if in_picture && open == line {
                self.make_plan(line, memory);
            }
        }
    }

    /// Something that the plan rests on has changed.
    pub fn discard_plan(&mut self) {
        self.plan_is_reusable = false;
        self.plan_is_stale = true;
    }

    /// Whether the next picture starts from these register values.
    #[inline]
    pub(super) fn is_set_to(&self, list: u16, dmactl: u8) -> bool {
        self.resting.list == list && self.dmactl == dmactl
    }

    /// Whether the plan will go on holding if every vertical blank writes these register values.
    #[inline]
    pub fn is_settled_on(&self, list: u16, dmactl: u8) -> bool {
        self.plan_is_reusable && self.is_set_to(list, dmactl)
    }

    /// The next line, after one above the vertical blank, that interrupts or needs a new plan.
    #[inline]
    pub(super) fn next_event(&self, line: u16) -> u16 {
        if !self.plan_is_reusable && (self.plan_is_stale || line < FIRST_LINE) {
            return (line + 1).max(FIRST_LINE);
        }
        self.next_interrupts[usize::from(line)].into()
    }

    #[inline]
    pub(super) fn allows_dli(&self) -> bool {
        self.nmien & Nmi::DisplayList as u8 != 0
    }

    #[inline(always)]
    pub fn start_of(&self, line: u16) -> u32 {
        self.starts[usize::from(line)]
    }

    /// The line in which a cycle of the frame falls, which is not before `earliest`.
    #[inline]
    pub(super) fn line_at(&mut self, cycle: u32, earliest: u16) -> u16 {
        if cycle < self.start_of(earliest + 1) {
            return earliest;
        }
        let hint = &mut self.line_hints[(cycle / CYCLES_PER_HINT) as usize];
        loop {
            let starts = &self.starts[usize::from(*hint)..][..=LINES_PER_HINT];
            if cycle < starts[0] {
                *hint -= 1;
            } else if cycle >= starts[LINES_PER_HINT] {
                *hint += 1;
            } else {
                return *hint + starts[1..LINES_PER_HINT].iter().map(|&start| u16::from(start <= cycle)).sum::<u16>();
            }
        }
    }

    /// A line of the picture begins.
    #[inline]
    pub(super) fn begin_line(&mut self, line: u16, memory: &mut Memory) {
        if line == FIRST_LINE && !self.plan_is_reusable {
            self.plan[usize::from(line - 1)] = self.resting;
            self.plan_is_stale = true;
        }
        if self.plan_is_stale {
            self.make_plan(line, memory);
        }
        if self.plan[usize::from(line)].interrupts() {
            self.raise(Nmi::DisplayList);
        }
    }

    #[inline]
    pub(super) fn begin_vertical_blank(&mut self) {
        if !self.plan_is_reusable {
            self.resting = self.state_after_plan();
        }
        self.raise(Nmi::VerticalBlank);
    }

    fn state_after_plan(&self) -> ScanLine {
        self.plan[usize::from(VERTICAL_BLANK - 1)].at_rest()
    }

    #[inline]
    fn raise(&mut self, nmi: Nmi) {
        self.nmist = nmi as u8;
        if self.nmien & nmi as u8 != 0 {
            self.pending = Some(nmi);
        }
    }

    /// Follows the display list from the start of line `from` to the end of the picture.
    #[inline(never)]
    fn make_plan(&mut self, from: u16, memory: &mut Memory) {
        if from == FIRST_LINE {
            memory.unmark_all(mark::DISPLAY_LIST);
        }
        let mut fetch = |address| {
            memory.mark_byte(address, mark::DISPLAY_LIST);
            memory.byte(address)
        };
        let (dmactl, vscrol, mut line) = (self.dmactl, self.vscrol, usize::from(from));
        let (mut state, mut start) = (self.plan[line - 1], self.starts[line]);
        let (mut last_interrupt, mut stretch) = (0, line);
        while line < self.plan.len() {
            let mut stolen;
            (state, stolen) = state.next(dmactl, vscrol, &mut fetch);
            if !state.follows_on(&self.plan[line - 1]) {
                self.stretch_ends[stretch..line].fill(line as u8);
                stretch = line;
            }
            let (last_row, later_stolen) = state.later_lines(dmactl, vscrol);
            loop {
                start += UNDISTURBED_LINE.saturating_sub(stolen).max(BEFORE_FETCHES);
                (self.plan[line], self.starts[line + 1]) = (state, start);
                if state.interrupts() {
                    self.next_interrupts[last_interrupt..line].fill(line as u8);
                    last_interrupt = line;
                }
                (line, stolen) = (line + 1, later_stolen);
                if line == self.plan.len() || !state.step_within(last_row) {
                    break;
                }
            }
        }
        for (later, lines) in self.starts[line..].iter_mut().zip(0..) {
            *later = start + lines * UNDISTURBED_LINE;
        }
        self.next_interrupts[last_interrupt..].fill(VERTICAL_BLANK as u8);
        self.stretch_ends[stretch..].fill(VERTICAL_BLANK as u8);
        self.plans_made += 1;
        self.plan_is_reusable = from == FIRST_LINE
            && self.plan[usize::from(FIRST_LINE - 1)] == self.resting
            && self.state_after_plan() == self.resting;
        self.plan_is_stale = false;
    }

    pub(super) fn object_cycles(&self) -> u32 {
        display_list::object_cycles(self.dmactl)
    }

    /// The mask of the shapes that it offers GTIA.
    #[inline]
    pub(super) fn fetched(&self) -> Shapes {
        Shapes::mask(self.dmactl & (dma::PLAYERS | dma::MISSILES) != 0, self.dmactl & dma::PLAYERS != 0)
    }

    #[inline(always)]
    pub(super) fn shape_source(&self) -> ShapeSource {
        ShapeSource::new(self.pmbase, self.dmactl & dma::SINGLE_LINE != 0)
    }

    /// Whether a line of the picture has the playfield of the line before it, as long as nothing is written.
    #[inline]
    pub(super) fn repeats_playfield(&self, line: u16) -> bool {
        self.plan[usize::from(line)].repeats(&self.plan[usize::from(line - 1)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cycle_is_found_in_its_line_whatever_the_last_plan_was() {
        const WIDE_WITH_OBJECTS: u8 = dma::LIST | dma::WIDTH | dma::PLAYERS;
        let (mut antic, mut memory) = (Antic::new(), Memory::new());
        // Scrolled text leaves the processor the fewest cycles.
        memory.set_bytes(0, &[0x12; 30]);
        for dmactl in [WIDE_WITH_OBJECTS, 0, dma::LIST | 1, WIDE_WITH_OBJECTS] {
            antic.write_list_register(DMACTL, dmactl, 0, 0, &mut memory);
            antic.begin_line(FIRST_LINE, &mut memory);
            for line in 0..crate::Video::Pal.scan_lines() {
                for cycle in antic.start_of(line)..antic.start_of(line + 1) {
                    assert_eq!(antic.line_at(cycle, 0), line, "cycle {cycle} with DMACTL {dmactl}");
                }
            }
        }
    }
}
