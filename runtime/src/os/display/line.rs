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

/// For pixels of 1, 2, 4 and 8 bits, the mask of the one that has a bit, by the low byte of that bit's place.
static PIXEL_MASKS: [[u8; 256]; 4] = {
    let mut masks = [[0; 256]; 4];
    let mut index = 0;
    while index < 4 * 256 {
        let (pixel, place) = (1 << (index / 256), index % 256);
        masks[index / 256][place] = (0xFF00_u16 >> pixel) as u8 >> (place % 8 / pixel * pixel);
        index += 1;
    }
    masks
};

struct Pen {
    masks: &'static [u8; 256],
    pattern: u8,
}

impl Pen {
    /// A place has the number of a bit of RAM at its top, then 32 bits of fraction, then these.
    const SPARE_BITS: u32 = 13;

    #[inline(always)]
    fn draw(&self, ram: &mut [u8; 0x10000], points: u16, mut next_place: impl FnMut() -> i64) {
        let mut draw_point = || {
            let bit = next_place() as u64 >> (32 + Self::SPARE_BITS);
            let byte = &mut ram[bit as usize / 8];
            *byte ^= (*byte ^ self.pattern) & self.masks[usize::from(bit as u8)];
        };
        (0..points / 4).for_each(|_| (0..4).for_each(|_| draw_point()));
        (0..points % 4).for_each(|_| draw_point());
    }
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
        let pixel = i32::from(mode.bits_per_pixel);
        let across = i32::from(self.major.0 + self.minor.0) * pixel;
        let down = i32::from(self.major.1 + self.minor.1) * i32::from(mode.bytes_per_row) * 8;
        let start = u32::from(screen) * 8 + mode.bit_offset(self.at.column, self.at.row);
        // As a fraction of 2^32, rounded up, the error carries at the same steps on any line that fits the screen.
        let fraction = |part: u32| (u64::from(part) << 32).div_ceil(self.length.into());
        let pen = Pen { masks: &PIXEL_MASKS[pixel.trailing_zeros() as usize], pattern };
        if self.major.0 == 0 || self.rise == self.length {
            // Here the error is a fraction of a pixel, so one sum holds both.
            let (error, slope) = (fraction(self.error) as i64, fraction(self.rise) as i64);
            let within_pixel = i64::from(pixel) * if across < 0 { (1 << 32) - 1 - error } else { error };
            let step = ((i64::from(down) << 32) + slope * i64::from(across)) << Pen::SPARE_BITS;
            let mut place = ((i64::from(start) << 32) + within_pixel) << Pen::SPARE_BITS;
            pen.draw(ram, steps, || {
                place = place.wrapping_add(step);
                place
            });
        } else if self.rise == 0 {
            let (length, pixel) = (u32::from(steps) * pixel as u32, pixel as u32);
            let first = if across < 0 { start - length } else { start + pixel };
            bits::fill(ram, first..first + length, pattern);
        } else {
            let (mut error, slope) = (fraction(self.error) as u32, fraction(self.rise) as u32);
            let [mut place, straight, diagonal] =
                [start as i32, across, across + down].map(|bits| i64::from(bits) << (32 + Pen::SPARE_BITS));
            pen.draw(ram, steps, || {
                let carried;
                (error, carried) = error.overflowing_add(slope);
                place = place.wrapping_add(std::hint::select_unpredictable(carried, diagonal, straight));
                place
            });
        }
        self.skip(steps);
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
        for (column, row) in (0..320).step_by(11).flat_map(|column| (0..192).step_by(7).map(move |row| (column, row))) {
            let new_walk = || Walk::new(Point { column: 308, row: 21 }, Point { column, row });
            let (mut batched, mut single) = (new_walk(), new_walk());
            while batched.steps_left > 0 {
                batched.draw(batched.steps_left.min(100), &mut ram, 0, mode, 0xFF);
            }
            while single.steps_left > 0 {
                single.skip(1);
                let bit = mode.bit_offset(single.at.column, single.at.row) as usize;
                ram[bit / 8] ^= 0x80 >> (bit % 8);
            }
            assert_eq!((batched.at, single.at), (Point { column, row }, Point { column, row }));
            assert!(ram[..7680] == [0; 7680], "the line to {column},{row}");
        }
    }
}
