//! The short way to print within a row. It leaves the same variables and spends the same cycles as a PUT for each
//! character.

use super::{Editor, controls_tried};
use crate::address::*;
use crate::atascii::INVERSE;
use crate::cost::devices as cost;
use crate::os::screen::controls::is_control;
use crate::os::screen::mode::{Mode, screen_code};
use crate::os::screen::{Point, Screen};

/// The characters that a caller is going to put after the present one.
#[derive(Clone, Copy)]
pub struct Following<'a> {
    pub characters: &'a [u8],
    /// What the caller spends before each.
    pub cycles_each: u32,
}

impl Following<'_> {
    pub const NONE: Self = Self { characters: &[], cycles_each: 0 };
}

impl Editor<'_, '_> {
    /// Shows a character where the cursor is hidden, unless there is more to that, and tells how many more went along.
    /// It stops before a control character, the margin, and the moment at which the clock is due.
    #[inline]
    pub(super) fn print_plainly(&mut self, first: u8, more: Following) -> Option<usize> {
        let (mode, Point { column, row }) = (Mode::numbered(0), Screen::of(self.kernel).cursor());
        let kernel = &mut *self.kernel;
        let is_ordinary = kernel.var(DINDEX) | kernel.var(ESCFLG) | kernel.var(SSFLAG) == 0 && kernel.var(BRKKEY) != 0;
        let margin = u16::from(kernel.var(RMARGN));
        if !is_ordinary || is_control(first) || column >= margin || !mode.contains(margin, row) {
            return None;
        }
        let start = kernel.word_var(SAVMSC).wrapping_add(u16::from(row) * mode.bytes_per_row + column);
        let fitting = &more.characters[..more.characters.len().min((margin - column - 1).into())];
        let plain = fitting.iter().position(|&character| is_control(character)).unwrap_or(fitting.len());
        if start < LBUFF || !kernel.machine.memory.is_plain_to_write(start, plain + 2) {
            return None;
        }
        let cycles = self.cycles_for_plain_character();
        let swaps = if self.has_own_cursor() { 2 * cost::SWAP_CURSORS } else { 0 };
        self.kernel.spend(cycles);
        let count = self.kernel.spend_on_batch(plain as u16, more.cycles_each + cost::EDITOR_ENTRY + swaps + cycles);

        self.kernel.set_var(start, screen_code(first));
        for (address, &character) in (start + 1..).zip(&fitting[..count.into()]) {
            self.kernel.host.text(character);
            self.kernel.set_var(address, screen_code(character));
            self.kernel.set_var(ATACHR, character);
        }
        self.kernel.step_var(LOGCOL, count as i8 + 1);
        let (mut screen, end) = (Screen::of(self.kernel), start + count + 1);
        screen.set_last_point(Point { column: column + count, row });
        screen.set_cursor(Point { column: column + count + 1, row });
        screen.note_found(end, mode.first_pixel_mask());
        let covered = self.kernel.var(end);
        self.kernel.set_var(OLDCHR, covered);
        if self.kernel.var(CRSINH) == 0 {
            self.kernel.set_var(end, covered ^ INVERSE);
        }
        Some(count.into())
    }

    /// From the cursor's going to its return.
    fn cycles_for_plain_character(&self) -> u32 {
        let [read, write] = [cost::READ_PIXEL, cost::WRITE_PIXEL].map(|it| it + Mode::numbered(0).locate_cycles);
        let cursor = read + if self.kernel.var(CRSINH) == 0 { write } else { 0 };
        cost::CONTROL_TRIED * controls_tried(b' ') + cost::DRAW + write + cost::ADVANCE + cost::MARGIN_TEST + cursor
    }
}
