//! Showing characters at the cursor, and clearing the screen.

use super::mode::Mode;
use super::{Motion, Screen};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::Flow;
impl Screen<'_, '_> {
    /// Shows any character but EOL as it is, and moves on.
    #[inline]
    pub fn print_at_cursor(&mut self, character: u8) -> Flow {
        if character == EOL {
            return self.next_row(Motion::Printing);
        }
        self.draw_at_cursor(character)?;
        self.kernel.spend(cost::ADVANCE + if self.kernel.var(DINDEX) == 0 { cost::MARGIN_TEST } else { 0 });
        self.advance(Motion::Printing)
    }

    #[inline]
    pub fn draw_at_cursor(&mut self, character: u8) -> Flow {
        self.kernel.wait_while_held()?;
        self.kernel.spend(cost::DRAW);
        let (mode, point) = (Mode::in_force(self.kernel), self.cursor());
        self.set_last_point(point);
        let cell = self.find_cell(mode, point);
        self.write_cell(cell, mode.pattern(character));
        Ok(())
    }

    /// Clears from SAVMSC up to RAMTOP, or at least to the end of its page.
    pub fn clear_screen(&mut self) -> Flow {
        let start = self.kernel.word_var(SAVMSC);
        let last = (u16::from(self.kernel.var(RAMTOP)) << 8).saturating_sub(1).max(start | 0xFF);
        self.kernel.spend(cost::clear_screen(last - start));
        self.kernel.clear_bytes(start, last - start + 1, cost::CLEAR_BYTE)?;
        self.kernel.machine.memory.set_bytes(LOGMAP, &[0xFF; 4]);
        self.cursor_home();
        Ok(())
    }
}
