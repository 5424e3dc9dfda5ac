//! The short way to PLOT. It leaves the same variables and spends the same cycles as the display handler's long way.

use super::Screen;
use super::controls::CLEAR;
use super::cursor::Point;
use super::mode::Mode;
use super::pen::Pen;
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::os::kernel::Kernel;

/// Plots for as long as the program and its interrupts do not run.
#[must_use = "`finish` sets the variables"]
pub struct Plotter {
    mode: Mode,
    screen: u16,
    pattern: u8,
    /// The cost of a point that is the last of its byte, as if the next one were too.
    cycles: u32,
    last: Option<Point>,
    count: u8,
}

/// Whether the display handler acts on a character rather than showing it.
#[inline]
fn is_obeyed(character: u8) -> bool {
    character == CLEAR || character == EOL
}

impl Plotter {
    /// None if there is more to it than setting pixels: a cursor to show, a control character, Break or Control-1.
    #[inline]
    pub fn new(kernel: &mut Kernel, colour: u8) -> Option<Self> {
        let is_interrupted = kernel.var(BRKKEY) == 0 || kernel.var(SSFLAG) != 0;
        if kernel.var(DINDEX) == 0 || is_obeyed(colour) || is_interrupted || kernel.var(RMARGN) > 39 {
            return None;
        }
        kernel.set_var(ATACHR, colour);
        let mode = Mode::in_force(kernel);
        let cycles = cost::SCREEN_PUT + cost::DRAW + cost::WRITE_PIXEL + cost::ADVANCE + cost::READ_PIXEL;
        let (screen, pattern) = (kernel.word_var(SAVMSC), mode.pattern(colour));
        Some(Self { mode: *mode, screen, pattern, cycles: cycles + 2 * mode.locate_cycles, last: None, count: 0 })
    }

    /// Does nothing and says so if the clock is nearly due, the memory is not plain, or the cursor would leave its row.
    #[inline(always)]
    pub fn try_plot(&mut self, kernel: &mut Kernel, point @ Point { column, row }: Point) -> bool {
        let (mode, [bit, next_bit]) = (&self.mode, self.bits_of(point));
        let (address, next_address) = ((bit / 8) as u16, (next_bit / 8) as u16);
        let memory = &mut kernel.machine.memory;
        if !mode.contains(column.saturating_add(1), row)
            || memory.marks(address) | memory.marks(next_address) != 0
            || kernel.clock.countdown() < i64::from(cost::SCREEN_PUT)
            // A screen that lies over the handler's own variables changes them in mid-point.
            || address < LBUFF
        {
            return false;
        }
        let (mask, old) = (mode.first_pixel_mask() >> (bit % 8), memory.byte(address));
        memory.set_byte(address, old & !mask | self.pattern & mask);
        kernel.spend(self.cycles + cost::PIXEL_SHIFT * (self.shift_of(bit) + self.shift_of(next_bit)));
        (self.last, self.count) = (Some(point), self.count.wrapping_add(1));
        true
    }

    /// Goes on to the right of the last point with characters that CIO puts, and tells how many it could plot.
    #[inline]
    pub fn plot_onwards(&mut self, kernel: &mut Kernel, characters: &[u8]) -> usize {
        let mut try_next = |character: u8| {
            let Some(last) = self.last else { return false };
            self.pattern = self.mode.pattern(character);
            let is_plotted = !is_obeyed(character)
                && kernel.clock.countdown() >= i64::from(cost::CIO_BYTE + cost::SCREEN_PUT)
                && self.try_plot(kernel, Point { column: last.column + 1, ..last });
            if is_plotted {
                kernel.spend(cost::CIO_BYTE);
                kernel.set_var(ATACHR, character);
            }
            is_plotted
        };
        characters.iter().take_while(|&&character| try_next(character)).count()
    }

    /// Plots the corners of boxes round a centre, column by column, each box after `cycles_each`. It gives the half width
    /// and half height of the first box that it cannot plot whole.
    #[inline(never)]
    pub fn plot_boxes(
        &mut self,
        kernel: &mut Kernel,
        (x, y): (u16, u16),
        boxes: &mut impl Iterator<Item = (u8, u8)>,
        cycles_each: u32,
    ) -> Option<(u8, u8)> {
        let mode = self.mode;
        // The cursor must not leave its row.
        let (Some(right), Some(below)) = ((mode.columns - 2).checked_sub(x), u16::from(mode.rows - 1).checked_sub(y))
        else {
            return boxes.next();
        };
        if !Screen::of(kernel).are_rows_plain(&mode, 0, mode.rows - 1) {
            return boxes.next();
        }
        let (pen, [centre, _]) = (Pen::new(&mode, self.pattern), self.bits_of(Point { column: x, row: y as u8 }));
        let (room, cycles) = ((x.min(right), y.min(below)), cycles_each + 4 * self.cycles);
        let most_cycles = i64::from(cycles + 8 * 7 * cost::PIXEL_SHIFT + cost::SCREEN_PUT);
        let mut last = None;
        let refused = boxes.find(|&(across, down)| {
            if u16::from(across) > room.0 || u16::from(down) > room.1 || kernel.clock.countdown() < most_cycles {
                return true;
            }
            let (columns, rows) = (mode.bit_offset(across.into(), 0), mode.bit_offset(0, down));
            let mut shifts = 0;
            for bit in [centre + columns, centre - columns] {
                pen.draw(kernel.machine.memory.image_mut(), (bit + rows) as usize);
                pen.draw(kernel.machine.memory.image_mut(), (bit - rows) as usize);
                shifts += 2 * (self.shift_of(bit) + self.shift_of(bit + u32::from(mode.bits_per_pixel)));
            }
            kernel.spend(cycles + cost::PIXEL_SHIFT * shifts);
            (last, self.count) = (Some((across, down)), self.count.wrapping_add(4));
            false
        });
        if let Some((across, down)) = last {
            self.last = Some(Point { column: x - u16::from(across), row: y as u8 - down });
        }
        refused
    }

    /// Leaves the handler's variables as the points would have.
    #[inline]
    pub fn finish(self, kernel: &mut Kernel) {
        let Some(point) = self.last else { return };
        let [_, next_bit] = self.bits_of(point);
        let (address, mask) = ((next_bit / 8) as u16, self.mode.first_pixel_mask() >> (next_bit % 8));
        kernel.set_var(OLDCHR, (kernel.var(address) & mask) >> self.shift_of(next_bit));
        Screen::of(kernel).note_found(address, mask);
        Screen::of(kernel).set_last_point(point);
        Screen::of(kernel).set_cursor(Point { column: point.column + 1, ..point });
        kernel.step_var(LOGCOL, self.count.cast_signed());
    }

    /// Where in memory a pixel and the next one are, in bits.
    #[inline]
    fn bits_of(&self, Point { column, row }: Point) -> [u32; 2] {
        let bit = u32::from(self.screen) * 8 + self.mode.bit_offset(column, row);
        [bit, bit + u32::from(self.mode.bits_per_pixel)]
    }

    #[inline]
    fn shift_of(&self, bit: u32) -> u32 {
        8 - u32::from(self.mode.bits_per_pixel) - bit % 8
    }
}
