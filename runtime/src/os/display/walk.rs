//! The points of a line, one by one or many at once.

use std::ops::Range;

use super::bits;
use crate::cost::devices as cost;
use crate::machine::Memory;
use crate::os::screen::mode::Mode;
use crate::os::screen::{Pen, Point};

/// A place in fixed point has the number of a bit of RAM at its top, then 32 bits of fraction, then these.
const SPARE_BITS: u32 = 13;
const ONE: i64 = 1 << 32;

/// 1 / `divisor` with 32 bits of fraction. Rounded up, its multiples carry as the exact ones do, on any line that fits
/// the screen.
#[inline]
fn reciprocal(divisor: u32) -> i64 {
    i64::from(u32::MAX / divisor.max(1)) + 1
}

/// Out of line, this loop has the registers to itself.
#[inline(never)]
fn draw_points(ram: &mut [u8; 0x10000], pen: Pen, mut place: i64, step: i64, count: u16) {
    for _ in 0..count {
        place = place.wrapping_add(step);
        pen.draw(ram, (place as u64 >> (32 + SPARE_BITS)) as usize);
    }
}

/// Some steps of a walk, in the bits of RAM.
#[derive(Clone, Copy)]
struct Steps {
    start: u32,
    /// The bits of a pixel.
    pixel: u32,
    down: i32,
    count: u16,
}

/// A walk along a line, which leaves out the starting point.
pub struct Walk {
    pub at: Point,
    pub steps_left: u16,
    is_leftwards: bool,
    /// The direction in rows: 1 or -1.
    down: i32,
    /// Whether every step changes the row. Otherwise every step changes the column.
    is_steep: bool,
    length: u32,
    /// A step adds this to `error`, and is diagonal if that reaches `length`.
    rise: u32,
    error: u32,
}

impl Walk {
    #[inline]
    pub fn new(from: Point, to: Point) -> Self {
        let (width, height) = (from.column.abs_diff(to.column), u16::from(from.row.abs_diff(to.row)));
        let (length, rise) = (width.max(height), width.min(height));
        Self {
            at: from,
            steps_left: length,
            is_leftwards: to.column < from.column,
            down: if to.row < from.row { -1 } else { 1 },
            is_steep: height > width,
            length: length.into(),
            rise: rise.into(),
            // The original keeps only the low byte of the half step.
            error: u32::from(length / 2 % 256),
        }
    }

    #[inline]
    pub fn skip(&mut self, steps: u16) {
        let error = self.error + self.rise * u32::from(steps);
        let (all, diagonal) = (i32::from(steps), (error / self.length) as i32);
        let (columns, rows) = if self.is_steep { (diagonal, all) } else { (all, diagonal) };
        self.at.column = self.at.column.wrapping_add(if self.is_leftwards { -columns } else { columns } as u16);
        self.at.row = self.at.row.wrapping_add((self.down * rows) as u8);
        self.error = error % self.length;
        self.steps_left -= steps;
    }

    /// Draws the next `steps` points straight into RAM, and stays where it is. They must all be on the screen.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn draw(&self, steps: u16, memory: &mut Memory, screen: u16, mode: &Mode, pattern: u8) {
        let on_screen = Steps {
            start: u32::from(screen) * 8 + mode.bit_offset(self.at.column, self.at.row),
            pixel: mode.bits_per_pixel.into(),
            down: self.down * i32::from(mode.bytes_per_row) * 8,
            count: steps,
        };
        if self.is_steep || self.rise == self.length {
            self.draw_by_points(on_screen, memory.image_mut(), Pen::new(mode, pattern));
        } else if self.length * on_screen.pixel <= self.rise * (8 - on_screen.pixel) {
            self.draw_by_rows(on_screen, |bits| bits::fill_short(&mut memory.ram, bits, pattern));
        } else {
            self.draw_by_rows(on_screen, |bits| bits::fill(&mut memory.ram, bits, pattern));
        }
    }

    /// The error is a fraction of a pixel, so one sum holds it and the place.
    #[inline(always)]
    fn draw_by_points(&self, Steps { start, pixel, down, count }: Steps, ram: &mut [u8; 0x10000], pen: Pen) {
        let [error, slope] = [self.error, self.rise].map(|part| i64::from(part) * reciprocal(self.length));
        let (within_pixel, slope) = if self.is_leftwards { (ONE - 1 - error, -slope) } else { (error, slope) };
        let place = i64::from(start) * ONE + within_pixel * i64::from(pixel);
        let step = i64::from(down) * ONE + slope * i64::from(pixel);
        draw_points(ram, pen, place << SPARE_BITS, step << SPARE_BITS, count);
    }

    /// `fill` gets the line's stretch of each row, which may be empty at either end. They go from left to right.
    #[inline(always)]
    fn draw_by_rows(&self, Steps { start, pixel, down, count }: Steps, mut fill: impl FnMut(Range<u32>)) {
        let rows = (i64::from(self.error + self.rise * u32::from(count)) * reciprocal(self.length)) >> 32;
        let [first_row, each_row] =
            [self.length - self.error - 1, self.length].map(|part| i64::from(part) * reciprocal(self.rise));
        let (width, height) = (u32::from(count) * pixel, rows as i32 * down);
        let (mut from, end, down, first_row) = if self.is_leftwards {
            let last_row = (i64::from(count) + 1) * ONE - 1 - (first_row + (rows - 1) * each_row);
            (start.wrapping_add_signed(height) - width, start, -down, last_row)
        } else {
            (start + pixel, (start + pixel + width).wrapping_add_signed(height), down, first_row)
        };
        let mut edge = i64::from(from) * ONE + first_row * i64::from(pixel);
        let step = i64::from(down) * ONE + each_row * i64::from(pixel);
        for _ in 0..rows {
            let to = (edge >> 32) as u32 & pixel.wrapping_neg();
            fill(from..to);
            (from, edge) = (to.wrapping_add_signed(down), edge + step);
        }
        fill(from..end);
    }

    /// What the original takes for a point, on average.
    #[inline]
    pub fn cycles_per_point(&self, mode: &Mode) -> u32 {
        let spare_bits = u32::from(8 - mode.bits_per_pixel);
        let is_upright = self.is_steep && self.rise == 0;
        let twice_shift =
            if is_upright { 2 * (spare_bits - mode.bit_offset(self.at.column, 0) % 8) } else { spare_bits };
        cost::line_point(mode.columns)
            + mode.locate_cycles
            + cost::PIXEL_SHIFT * twice_shift / 2
            + ((i64::from(cost::LINE_DIAGONAL_STEP * self.rise) * reciprocal(self.length)) >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_draws_the_points_of_single_steps() {
        let mut memory = Box::new(Memory::new());
        for mode in [1, 4, 8, 9, 15].map(Mode::numbered) {
            let columns = (0..mode.columns).step_by(usize::from(mode.columns / 32 + 1));
            let rows = (0..mode.rows).step_by(usize::from(mode.rows / 28 + 1));
            let ends = columns.flat_map(|column| rows.clone().map(move |row| Point { column, row }));
            let corner = Point { column: mode.columns - 1, row: 21 };
            for (from, to) in ends.flat_map(|end| [(corner, end), (end, corner)]) {
                for most_steps in [mode.columns / 9, 320] {
                    let (mut batched, mut single) = (Walk::new(from, to), Walk::new(from, to));
                    while batched.steps_left > 0 {
                        let steps = batched.steps_left.min(most_steps);
                        batched.draw(steps, &mut memory, 1, mode, 0xFF);
                        batched.skip(steps);
                    }
                    while single.steps_left > 0 {
                        single.skip(1);
                        let bit = mode.bit_offset(single.at.column, single.at.row) as usize;
                        memory.ram[1 + bit / 8] ^= mode.first_pixel_mask() >> (bit % 8);
                    }
                    assert_eq!((batched.at, single.at), (to, to));
                    assert!(memory.ram[..7700] == [0; 7700], "the line from {from:?} to {to:?} in {mode:?}");
                }
            }
        }
    }

    #[test]
    fn a_reciprocal_divides_what_any_line_needs() {
        for divisor in 1..=320 {
            let dividends = (1..=320).flat_map(|quotient| [quotient * divisor - 1, quotient * divisor]);
            assert!(
                dividends.into_iter().all(|it| (i64::from(it) * reciprocal(divisor)) >> 32 == i64::from(it / divisor))
            );
        }
    }
}
