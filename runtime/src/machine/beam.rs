//! The video clock. Time is counted in the cycles that DMA leaves to the processor, and a scan line is counted
//! from the moment at which WSYNC ends, eight cycles before ANTIC begins it.
//!
//! Not emulated: where in a scan line a cycle is stolen or a register is written. A line is drawn as it ends, or as
//! its display-list interrupt is taken.

use std::ops::Range;

use super::Machine;
use super::antic::{BEFORE_FETCHES, FIRST_LINE, Nmi, Playfield, VERTICAL_BLANK};
use crate::Video;
use crate::address::{DLISTH, DLISTL, DMACTL, VSCROL, WSYNC};
use crate::cost::machine::{SCAN_LINE, WSYNC_TO_DLI, WSYNC_TO_VCOUNT};

/// Where the television's beam is.
pub struct Beam {
    frame: u64,
    /// A `u16` would hold it, but would be loaded as four bytes after a store of two, which stalls.
    line: u32,
    /// CPU cycles since the frame began.
    now: u32,
    lines_per_frame: u16,
    /// WSYNC was written, and nobody has waited for it yet.
    halts_processor: bool,
    /// Counted from the start.
    first_undrawn: u64,
}

impl Beam {
    pub fn new(video: Video) -> Self {
        Self {
            frame: 0,
            line: 0,
            now: 0,
            lines_per_frame: video.scan_lines(),
            halts_processor: false,
            first_undrawn: 0,
        }
    }

    pub fn machine_cycles_per_frame(&self) -> u32 {
        u32::from(self.lines_per_frame) * SCAN_LINE
    }
}

impl Machine {
    /// The number of the frame in progress.
    pub fn frame_number(&self) -> u64 {
        self.beam.frame
    }

    /// The scan line in progress.
    pub fn line(&self) -> u16 {
        self.beam.line as u16
    }

    /// Scan lines in a frame.
    pub fn lines_per_frame(&self) -> u16 {
        self.beam.lines_per_frame
    }

    /// Half the number of the scan line.
    pub fn vcount(&self) -> u8 {
        (self.line() / 2) as u8
    }

    /// What an instruction that starts now finds in VCOUNT, which changes a little after WSYNC ends.
    pub(super) fn read_vcount(&self) -> u8 {
        let lag = u16::from(self.cycles_into_line() < WSYNC_TO_VCOUNT);
        (self.line().checked_sub(lag).unwrap_or(self.beam.lines_per_frame - 1) / 2) as u8
    }

    /// CPU cycles before a pending interrupt reaches the processor. That decides in which line a handler's WSYNC falls.
    #[inline]
    pub fn cycles_until_nmi(&self) -> u32 {
        if self.antic.pending != Some(Nmi::DisplayList) {
            return 0;
        }
        let delay = (WSYNC_TO_DLI - self.antic.object_cycles()).saturating_sub(self.cycles_into_line());
        delay.min(self.cycles_until(self.line() + 1) - 1)
    }

    fn cycles_into_line(&self) -> u32 {
        self.beam.now - self.antic.start_of(self.line())
    }

    /// Scan lines since the start.
    pub fn lines_passed(&self) -> u64 {
        self.beam.frame * u64::from(self.beam.lines_per_frame) + u64::from(self.line())
    }

    /// Machine cycles since the frame began.
    pub fn machine_cycle(&self) -> u32 {
        let line = self.line();
        let (start, end) = (self.antic.start_of(line), self.antic.start_of(line + 1));
        u32::from(line) * SCAN_LINE + (self.beam.now - start) * SCAN_LINE / (end - start)
    }

    /// CPU cycles from now to the start of a later line of this frame, as far as ANTIC's plan holds.
    #[inline]
    pub fn cycles_until(&self, line: u16) -> u32 {
        self.antic.start_of(line) - self.beam.now
    }

    /// Whether WSYNC was written since the last call.
    pub fn take_wsync(&mut self) -> bool {
        std::mem::take(&mut self.beam.halts_processor)
    }

    /// Whether it can make a difference in which scan line a plain byte of RAM is written.
    #[inline]
    pub fn watches_every_line(&self) -> bool {
        self.stops_at_every_line() | self.gtia.may_have_objects() | self.antic.allows_dli()
    }

    /// The next line at whose start something happens.
    #[inline]
    pub fn next_stop(&self) -> u16 {
        match self.line() {
            line if self.stops_at_every_line() => line + 1,
            line @ ..VERTICAL_BLANK => self.antic.next_event(line),
            _ => self.beam.lines_per_frame,
        }
    }

    #[inline]
    fn stops_at_every_line(&self) -> bool {
        self.wanted.picture | self.pokey.runs_timers()
    }

    /// Lets `cycles` pass if they end within the present line, and tells whether they do.
    #[inline]
    pub fn advance_within_line(&mut self, cycles: u64) -> bool {
        let fits = cycles < u64::from(self.cycles_until(self.line() + 1));
        self.beam.now += if fits { cycles as u32 } else { 0 };
        fits
    }

    /// Lets up to `cycles` pass, but not beyond the next stop, and takes them off.
    /// When this returns true the frame is complete, and [`Machine::begin_frame`] must follow.
    #[inline(always)]
    pub fn advance(&mut self, cycles: &mut u64) -> bool {
        let stop = self.next_stop();
        let gap = self.cycles_until(stop);
        if *cycles < u64::from(gap) {
            self.beam.now += std::mem::take(cycles) as u32;
            let line = self.antic.line_at(self.beam.now, self.line());
            self.move_to(line);
            return false;
        }
        *cycles -= u64::from(gap);
        self.beam.now += gap;
        if self.pokey.runs_timers() {
            self.pokey.run_timers_for_a_line();
        }
        self.move_to(stop);
        match stop {
            FIRST_LINE..VERTICAL_BLANK => self.antic.begin_line(stop, &mut self.memory),
            VERTICAL_BLANK => self.antic.begin_vertical_blank(),
            _ => {}
        }
        stop == self.beam.lines_per_frame
    }

    /// Returns the beam to the top.
    #[inline]
    pub fn begin_frame(&mut self) {
        self.beam.frame += 1;
        self.beam.line = 0;
        self.beam.now = 0;
    }

    /// Finishes the lines before `line`.
    #[inline]
    fn move_to(&mut self, line: u16) {
        if (self.wanted.picture | self.gtia.may_have_objects()) && line != self.line() {
            self.finish_lines_until(line);
        }
        self.beam.line = line.into();
    }

    /// Draws the present line and finds its collisions, unless that has been done.
    pub fn draw_line(&mut self) {
        self.finish_lines_until(self.line() + 1);
    }

    #[inline(never)]
    fn finish_lines_until(&mut self, end: u16) {
        let lines = self.take_lines_until(end);
        if self.wanted.picture {
            self.draw_lines(lines);
        } else if self.gtia.may_have_objects() {
            self.known_collisions.collide(lines, &self.antic, &mut self.gtia, self.memory.image());
        }
    }

    fn draw_lines(&mut self, lines: Range<u16>) {
        let ram = self.memory.image();
        let (source, taken) = (self.antic.shape_source(), self.gtia.taken(self.antic.fetched()));
        for line in lines {
            self.gtia.set_shapes(self.gtia.shapes().with(source.at(line, ram), taken[usize::from(line & 1)]));
            let mut playfield = Playfield::BLANK;
            self.antic.fetch(&mut playfield, line, Playfield::ALL_CLOCKS, ram);
            self.gtia.draw(&mut playfield, &mut self.picture, (line - FIRST_LINE).into());
        }
    }

    /// The picture's lines from the present one up to `end` that are not yet drawn. From now on they count as drawn.
    #[inline]
    fn take_lines_until(&mut self, end: u16) -> Range<u16> {
        let (line, passed) = (self.line(), self.lines_passed());
        let start = line + u16::from(passed < self.beam.first_undrawn);
        self.beam.first_undrawn = self.beam.first_undrawn.max(passed + u64::from(end - line));
        start.max(FIRST_LINE)..end.min(VERTICAL_BLANK)
    }

    /// The first scan line whose fetches a write can still affect.
    fn first_open_line(&self) -> u16 {
        let line = self.line();
        line + u16::from(self.cycles_into_line() >= BEFORE_FETCHES || line >= VERTICAL_BLANK)
    }

    pub(super) fn write_antic(&mut self, register: u16, value: u8) {
        match register {
            WSYNC => self.beam.halts_processor = true,
            DMACTL | VSCROL | DLISTL | DLISTH => {
                let (line, open) = (self.line(), self.first_open_line());
                self.antic.write_list_register(register, value, line, open, &mut self.memory);
            }
            _ => self.antic.write(register, value),
        }
    }

    /// Sets the registers that the OS sets in every vertical blank. It is quick when nothing changes.
    #[inline]
    pub fn set_display(&mut self, list: u16, dmactl: u8) {
        if self.line() < VERTICAL_BLANK || !self.antic.is_set_to(list, dmactl) {
            for (register, value) in [(DLISTL, list as u8), (DLISTH, (list >> 8) as u8), (DMACTL, dmactl)] {
                self.write_antic(register, value);
            }
        }
    }
}
