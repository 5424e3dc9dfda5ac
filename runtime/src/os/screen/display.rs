//! The display handler's GET and PUT: one pixel or character at the cursor.

use super::cursor::Motion;
use super::mode::character_shown;
use super::plotter::Plotter;
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::os::Os;

/// The character that clears the screen.
pub const CLEAR: u8 = 0x7D;

impl Os<'_> {
    /// PUT to `S:`, which is also PLOT.
    #[inline]
    pub(in crate::os) fn screen_put(&mut self, character: u8) -> Flow {
        let point = self.cursor();
        if Plotter::new(self, character).is_some_and(|plotter| plotter.try_plot(self, point)) {
            return Ok(());
        }
        self.put_the_long_way(character)
    }

    #[inline(never)]
    fn put_the_long_way(&mut self, character: u8) -> Flow {
        self.pay(cost::SCREEN_PUT)?;
        self.set_var(ATACHR, character);
        if character == CLEAR {
            self.clear_screen()?;
        } else {
            self.check_cursor()?;
            self.print_at_cursor(character)?;
        }
        self.show_cursor();
        Ok(())
    }

    /// GET from `S:`, which is also LOCATE.
    pub(in crate::os) fn screen_get(&mut self) -> Flow<u8> {
        self.pay(cost::SCREEN_GET)?;
        self.check_cursor()?;
        let mut value = self.read_at_cursor();
        if self.mode().is_text() {
            self.spend(cost::DECODE_CHARACTER);
            value = character_shown(value);
        }
        self.set_var(ATACHR, value);
        self.advance(Motion::Reading)?;
        Ok(value)
    }

    /// Shows any character but EOL as it is, and moves on.
    #[inline]
    pub(super) fn print_at_cursor(&mut self, character: u8) -> Flow {
        if character == EOL {
            return self.next_row(Motion::Printing);
        }
        self.draw_at_cursor(character)?;
        self.spend(cost::ADVANCE + if self.var(DINDEX) == 0 { cost::MARGIN_TEST } else { 0 });
        self.advance(Motion::Printing)
    }

    #[inline]
    pub(super) fn draw_at_cursor(&mut self, character: u8) -> Flow {
        self.wait_while_held()?;
        self.spend(cost::DRAW);
        let (mode, point) = (self.mode(), self.cursor());
        self.set_last_point(point);
        let cell = self.find_cell(mode, point);
        self.write_cell(cell, mode.pattern(character));
        Ok(())
    }

    /// Clears from SAVMSC up to RAMTOP, or at least to the end of its page.
    pub(super) fn clear_screen(&mut self) -> Flow {
        let start = self.word_var(SAVMSC);
        let last = (u16::from(self.var(RAMTOP)) << 8).saturating_sub(1).max(start | 0xFF);
        self.spend(cost::clear_screen(last - start));
        self.clear_bytes(start, last - start + 1, cost::CLEAR_BYTE)?;
        self.machine.memory.set_bytes(LOGMAP, &[0xFF; 4]);
        self.cursor_home();
        Ok(())
    }
}
