//! The part of FILLTO that goes rightwards from each point of its line.

use super::{Display, bits};
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::os::screen::mode::Mode;
use crate::os::screen::{Motion, Point, Screen};

impl Display<'_, '_> {
    /// Fills with FILDAT up to a lit pixel, round the end of the row if need be. The next line starts from there.
    pub(super) fn fill_rightwards(&mut self, from: Point) -> Flow {
        self.kernel.spend(cost::FILL_ROW);
        loop {
            self.fill_batch(from.row);
            self.kernel.keep_up(cost::FILL_POINT)?;
            Screen::of(self.kernel).advance(Motion::Reading)?;
            self.kernel.set_var(ROWCRS, from.row);
            Screen::of(self.kernel).check_cursor()?;
            if Screen::of(self.kernel).read_at_cursor() != 0 {
                Screen::of(self.kernel).set_cursor(from);
                return Ok(());
            }
            let colour = self.kernel.var(FILDAT);
            Screen::of(self.kernel).draw_at_cursor(colour)?;
        }
    }

    /// Fills the dark pixels after the cursor that fit before the clock is due, but for one that leaves the variables.
    fn fill_batch(&mut self, row: u8) {
        let (mode, column) = (Mode::in_force(self.kernel), self.kernel.word_var(COLCRS).saturating_add(1));
        let pixel = u32::from(mode.bits_per_pixel);
        let cycles = cost::FILL_POINT + cost::READ_PIXEL + cost::DRAW + cost::WRITE_PIXEL + 2 * mode.locate_cycles;
        let fitting = self.kernel.clock.countdown() / i64::from(cycles + 2 * cost::PIXEL_SHIFT * (8 - pixel));
        let has_margins = self.kernel.var(DINDEX) == 0;
        let first = Point { column, row };
        if fitting < 1 || has_margins || !self.may_draw_directly(mode, first, first) {
            return;
        }
        let screen = u32::from(self.kernel.word_var(SAVMSC)) * 8;
        let [start, end] = [column, mode.columns].map(|column| screen + mode.bit_offset(column, row));
        let dark = (bits::first_set(self.kernel.machine.memory.image(), start..end) - start) / pixel;
        let count = i64::from(dark.saturating_sub(1)).min(fitting) as u16;
        if count == 0 {
            return;
        }
        let (end, pattern) = (start + u32::from(count) * pixel, mode.pattern(self.kernel.var(FILDAT)));
        bits::fill(self.kernel.machine.memory.image_mut(), start..end, pattern);
        let shifts = shifts_before(end, pixel) - shifts_before(start, pixel);
        self.kernel.spend(u32::from(count) * cycles + 2 * cost::PIXEL_SHIFT * shifts);
        let last = Point { column: column + count - 1, row };
        Screen::of(self.kernel).set_cursor(last);
        Screen::of(self.kernel).set_last_point(last);
        self.kernel.step_var(LOGCOL, count as i8);
    }
}

/// The sum of how far each pixel before this bit is from the low end of its byte.
fn shifts_before(bit: u32, pixel: u32) -> u32 {
    let within_byte = |bits: u32| bits / pixel * (16 - pixel - bits) / 2;
    bit / 8 * within_byte(8) + within_byte(bit % 8)
}
