//! The short way to print within a row. It leaves the same variables and spends the same cycles as a PUT for each
//! character.

use super::{Editor, controls_tried};
use crate::address::*;
use crate::atascii::INVERSE;
use crate::cost::devices as cost;
use crate::os::screen::controls::is_control;
use crate::os::screen::mode::{Mode, screen_code};
use crate::os::screen::{Point, Screen};

impl Editor<'_, '_> {
    /// Goes on after [`Self::edit`] with the start of `text`, and tells how many characters that is. It stops before a
    /// control character, the margin, and the moment at which the clock is due.
    #[inline]
    pub(super) fn print_plain_start(&mut self, text: &[u8]) -> usize {
        let (mode, Point { column, row }) = (Mode::numbered(0), Screen::of(self.kernel).cursor());
        let kernel = &mut *self.kernel;
        let is_ordinary = kernel.var(DINDEX) | kernel.var(ESCFLG) | kernel.var(SSFLAG) == 0 && kernel.var(BRKKEY) != 0;
        let (margin, address) = (u16::from(kernel.var(RMARGN)), kernel.word_var(OLDADR));
        if !is_ordinary || !mode.contains(margin, row) || address < LBUFF {
            return 0;
        }
        let room = usize::from(margin.saturating_sub(column));
        let plain = text.iter().take(room).take_while(|&&character| !is_control(character)).count();
        if !kernel.machine.memory.is_plain_to_write(address, plain + 1) {
            return 0;
        }
        let cycles = self.cycles_for_plain_character();
        let count = self.kernel.spend_on_batch(plain as u16, cycles);
        let text = &text[..count.into()];
        let Some(&last) = text.last() else { return 0 };

        for (address, &character) in (address..).zip(text) {
            self.kernel.host.text(character);
            self.kernel.set_var(address, screen_code(character));
        }
        self.kernel.set_var(ATACHR, last);
        self.kernel.step_var(LOGCOL, count as i8);
        let mut screen = Screen::of(self.kernel);
        screen.set_last_point(Point { column: column + count - 1, row });
        screen.set_cursor(Point { column: column + count, row });
        screen.note_found(address + count, mode.first_pixel_mask());
        let covered = self.kernel.var(address + count);
        self.kernel.set_var(OLDCHR, covered);
        if self.kernel.var(CRSINH) == 0 {
            self.kernel.set_var(address + count, covered ^ INVERSE);
        }
        text.len()
    }

    /// From CIO's taking the byte to the cursor's return.
    fn cycles_for_plain_character(&self) -> u32 {
        let [read, write] = [cost::READ_PIXEL, cost::WRITE_PIXEL].map(|it| it + Mode::numbered(0).locate_cycles);
        let swaps = if self.has_own_cursor() { 2 * cost::SWAP_CURSORS } else { 0 };
        let cursor = read + if self.kernel.var(CRSINH) == 0 { write } else { 0 };
        let entry = cost::CIO_BYTE + cost::EDITOR_ENTRY + swaps + cost::CONTROL_TRIED * controls_tried(b' ');
        entry + cost::DRAW + write + cost::ADVANCE + cost::MARGIN_TEST + cursor
    }
}
