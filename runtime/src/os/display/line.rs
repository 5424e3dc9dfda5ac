//! DRAWTO and FILLTO.

use super::{Display, bits};
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::os::screen::mode::Mode;
use crate::os::screen::{Point, Screen};

/// The display handler's special commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    /// The line alone.
    Draw = 17,
    /// The line, and from each of its points rightwards up to a lit pixel.
    Fill = 18,
}

/// With so many points in each row, it is quicker to draw those at once.
const SHORTEST_STRETCH: u32 = 2;

/// For each bit of a byte, what drawing its pixel keeps of the byte, and what it adds.
struct Pen {
    kept: [u8; 8],
    added: [u8; 8],
}

impl Pen {
    /// A place has the number of a bit of RAM at its top, then 32 bits of fraction, then these.
    const SPARE_BITS: u32 = 13;

    #[inline]
    fn new(bits_per_pixel: u32, pattern: u8) -> Self {
        const MASKS: [u64; 4] = [0x8040_2010_0804_0201, 0xC0C0_3030_0C0C_0303, 0xF0F0_F0F0_0F0F_0F0F, u64::MAX];
        let masks = MASKS[bits_per_pixel.trailing_zeros() as usize];
        Self { kept: (!masks).to_be_bytes(), added: (masks & u64::from_ne_bytes([pattern; 8])).to_be_bytes() }
    }

    #[inline(always)]
    fn draw(&self, ram: &mut [u8; 0x10000], points: u16, mut next_place: impl FnMut() -> i64) {
        let mut draw_point = || {
            let bit = (next_place() as u64 >> (32 + Self::SPARE_BITS)) as usize;
            ram[bit / 8] = ram[bit / 8] & self.kept[bit % 8] | self.added[bit % 8];
        };
        (0..points / 4).for_each(|_| (0..4).for_each(|_| draw_point()));
        (0..points % 4).for_each(|_| draw_point());
    }
}

/// A quotient with 32 bits of fraction. Rounded up, its sums carry at the same steps on any line that fits the screen.
fn fraction(dividend: u32, divisor: u32) -> u64 {
    (u64::from(dividend) << 32).div_ceil(divisor.into())
}

/// Some steps of a walk, in the bits of RAM.
#[derive(Clone, Copy)]
struct Steps {
    start: u32,
    across: i32,
    down: i32,
    count: u16,
}

/// A walk along a line, which leaves out the starting point.
struct Walk {
    at: Point,
    /// The step in columns and rows that is always taken, and the one that is added when `error` overflows.
    major: (i16, i8),
    minor: (i16, i8),
    length: u32,
    rise: u32,
    error: u32,
    steps_left: u16,
}

impl Walk {
    fn new(from: Point, to: Point) -> Self {
        let across = (if to.column < from.column { -1 } else { 1 }, 0);
        let down = (0, if to.row < from.row { -1 } else { 1 });
        let (width, height) = (from.column.abs_diff(to.column), u16::from(from.row.abs_diff(to.row)));
        let (major, minor) = if width >= height { (across, down) } else { (down, across) };
        let (length, rise) = (width.max(height), width.min(height));
        // The original keeps only the low byte of the half step.
        let error = u32::from(length / 2 % 256);
        Self { at: from, major, minor, length: length.into(), rise: rise.into(), error, steps_left: length }
    }

    /// Where the walk is after `major` steps, `minor` of them diagonal.
    fn moved(&self, major: u16, minor: u16) -> Point {
        let (major, minor) = (i32::from(major), i32::from(minor));
        let columns = i32::from(self.major.0) * major + i32::from(self.minor.0) * minor;
        let rows = i32::from(self.major.1) * major + i32::from(self.minor.1) * minor;
        Point { column: self.at.column.wrapping_add(columns as u16), row: self.at.row.wrapping_add(rows as u8) }
    }

    fn skip(&mut self, steps: u16) {
        let error = self.error + self.rise * u32::from(steps);
        self.at = self.moved(steps, (error / self.length) as u16);
        self.error = error % self.length;
        self.steps_left -= steps;
    }

    /// Draws the next `steps` points straight into RAM. They must all be on the screen.
    fn draw(&mut self, steps: u16, ram: &mut [u8; 0x10000], screen: u16, mode: &Mode, pattern: u8) {
        let on_screen = Steps {
            start: u32::from(screen) * 8 + mode.bit_offset(self.at.column, self.at.row),
            across: i32::from(self.major.0 + self.minor.0) * i32::from(mode.bits_per_pixel),
            down: i32::from(self.major.1 + self.minor.1) * i32::from(mode.bytes_per_row) * 8,
            count: steps,
        };
        if self.major.0 == 0 || self.length < self.rise * SHORTEST_STRETCH {
            self.draw_by_points(on_screen, ram, pattern);
        } else if on_screen.across < 0 {
            self.draw_by_rows(on_screen, |from, to| bits::fill(ram, to..from, pattern));
        } else {
            self.draw_by_rows(on_screen, |from, to| bits::fill(ram, from..to, pattern));
        }
        self.skip(steps);
    }

    #[inline]
    fn draw_by_points(&self, Steps { start, across, down, count }: Steps, ram: &mut [u8; 0x10000], pattern: u8) {
        let pen = Pen::new(across.unsigned_abs(), pattern);
        let [error, slope] = [self.error, self.rise].map(|part| fraction(part, self.length) as i64);
        if self.major.0 == 0 || self.rise == self.length {
            // Here the error is a fraction of a pixel, so one sum holds both.
            let within_pixel = i64::from(across.abs()) * if across < 0 { (1 << 32) - 1 - error } else { error };
            let step = ((i64::from(down) << 32) + slope * i64::from(across)) << Pen::SPARE_BITS;
            let mut place = ((i64::from(start) << 32) + within_pixel) << Pen::SPARE_BITS;
            pen.draw(ram, count, || {
                place = place.wrapping_add(step);
                place
            });
        } else {
            let [mut place, straight, diagonal] =
                [start as i32, across, across + down].map(|bits| i64::from(bits) << (32 + Pen::SPARE_BITS));
            let mut error = error as u32;
            pen.draw(ram, count, || {
                let carried;
                (error, carried) = error.overflowing_add(slope as u32);
                place = place.wrapping_add(std::hint::select_unpredictable(carried, diagonal, straight));
                place
            });
        }
    }

    /// `fill` gets the places at which the line enters and leaves each row.
    #[inline(always)]
    fn draw_by_rows(&self, Steps { start, across, down, count }: Steps, mut fill: impl FnMut(u32, u32)) {
        let mut origin = start.wrapping_add_signed(across.max(0));
        let after = |origin: u32, points: u32| origin.wrapping_add_signed(across * points as i32);
        let mut from = origin;
        let rows = (self.error + self.rise * u32::from(count)) / self.length;
        if rows > 0 {
            let mut points = fraction(self.length - self.error - 1, self.rise);
            let in_a_row = fraction(self.length, self.rise);
            for _ in 0..rows {
                let to = after(origin, (points >> 32) as u32);
                fill(from, to);
                (origin, from) = (origin.wrapping_add_signed(down), to.wrapping_add_signed(down));
                points += in_a_row;
            }
        }
        fill(from, after(origin, count.into()));
    }

    /// What the original takes for a point, on average.
    fn cycles_per_point(&self, mode: &Mode) -> u32 {
        let spare_bits = u32::from(8 - mode.bits_per_pixel);
        let is_upright = self.major.0 == 0 && self.rise == 0;
        let twice_shift =
            if is_upright { 2 * (spare_bits - mode.bit_offset(self.at.column, 0) % 8) } else { spare_bits };
        cost::line_point(mode.columns)
            + mode.locate_cycles
            + cost::PIXEL_SHIFT * twice_shift / 2
            + cost::LINE_DIAGONAL_STEP * self.rise / self.length
    }
}

impl Display<'_, '_> {
    /// Draws in the colour of ATACHR from the last point drawn to the cursor.
    pub fn draw_line(&mut self, stroke: Stroke) -> Flow {
        let (from, to) = (Screen::of(self.kernel).last_point(), Screen::of(self.kernel).cursor());
        let mut walk = Walk::new(from, to);
        self.kernel.set_var(FILFLG, u8::from(stroke == Stroke::Fill));
        self.kernel.spend(cost::LINE);
        if walk.steps_left == 0 {
            return Ok(());
        }

        let (mode, colour) = (Mode::in_force(self.kernel), self.kernel.var(ATACHR));
        let cycles = walk.cycles_per_point(mode);
        let is_simple =
            stroke == Stroke::Draw && mode.contains(from.column, from.row) && mode.contains(to.column, to.row);
        loop {
            // The last point always goes the long way, which leaves the OS's variables as they should be.
            if is_simple && self.may_draw_directly(mode, from.row.min(to.row), from.row.max(to.row)) {
                let (batch, screen) =
                    (self.kernel.spend_on_batch(walk.steps_left - 1, cycles), self.kernel.word_var(SAVMSC));
                if batch > 0 {
                    walk.draw(batch, self.kernel.machine.memory.image_mut(), screen, mode, mode.pattern(colour));
                    Screen::of(self.kernel).set_last_point(walk.at);
                }
            }
            self.kernel.keep_up(cycles)?;
            walk.skip(1);
            Screen::of(self.kernel).set_cursor(walk.at);
            Screen::of(self.kernel).check_cursor()?;
            self.kernel.wait_while_held()?;
            Screen::of(self.kernel).set_last_point(walk.at);
            let cell = Screen::of(self.kernel).find_cell(mode, walk.at);
            Screen::of(self.kernel).store_cell(cell, mode.pattern(colour));
            if stroke == Stroke::Fill {
                self.fill_rightwards(walk.at)?;
            }
            if walk.steps_left == 0 {
                return Ok(());
            }
        }
    }

    /// Whether these rows are plain RAM above the handler's own variables, and no key holds it up.
    pub(super) fn may_draw_directly(&self, mode: &Mode, first_row: u8, last_row: u8) -> bool {
        let start = self.kernel.word_var(SAVMSC).checked_add(u16::from(first_row) * mode.bytes_per_row);
        let length = (usize::from(last_row - first_row) + 1) * usize::from(mode.bytes_per_row);
        self.kernel.var(BRKKEY) != 0
            && self.kernel.var(SSFLAG) == 0
            && start.is_some_and(|start| start >= LBUFF && self.kernel.machine.memory.is_plain_to_write(start, length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_draws_the_points_of_single_steps() {
        let mode = Mode::numbered(8);
        let mut ram = Box::new([0; 0x10000]);
        let ends = (0..320).step_by(11).flat_map(|column| (0..192).step_by(7).map(move |row| Point { column, row }));
        let corner = Point { column: 308, row: 21 };
        for (from, to) in ends.flat_map(|end| [(corner, end), (end, corner)]) {
            let new_walk = || Walk::new(from, to);
            let (mut batched, mut single) = (new_walk(), new_walk());
            while batched.steps_left > 0 {
                batched.draw(batched.steps_left.min(100), &mut ram, 0, mode, 0xFF);
            }
            while single.steps_left > 0 {
                single.skip(1);
                let bit = mode.bit_offset(single.at.column, single.at.row) as usize;
                ram[bit / 8] ^= 0x80 >> (bit % 8);
            }
            assert_eq!((batched.at, single.at), (to, to));
            assert!(ram[..7680] == [0; 7680], "the line from {from:?} to {to:?}");
        }
    }
}
