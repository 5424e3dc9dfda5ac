//! Logical lines and tab stops, and moving whole rows of text.

use super::Screen;
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::Flow;

/// Bytes in a row of the editor's text.
pub const TEXT_ROW: u16 = 40;
pub const WINDOW_ROWS: u8 = 4;
const SCREEN_ROWS: u8 = 24;
/// LOGMAP follows TABMAP, and the two are one string of bits.
const FIRST_LINE_BIT: u8 = (LOGMAP - TABMAP) as u8 * 8;

/// Whether a new row begins a logical line or continues one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineStart {
    Yes,
    No,
}

impl Screen<'_, '_> {
    pub fn is_tab_stop(&self, logical_column: u8) -> bool {
        self.kernel.var(TABMAP + u16::from(logical_column / 8)) & 0x80 >> (logical_column % 8) != 0
    }

    pub fn set_tab_stop(&mut self, logical_column: u8, set: bool) {
        let (address, bit) = (TABMAP + u16::from(logical_column / 8), 0x80 >> (logical_column % 8));
        self.kernel
            .set_var(address, if set { self.kernel.var(address) | bit } else { self.kernel.var(address) & !bit });
    }

    pub fn starts_line(&self, row: u8) -> bool {
        self.is_tab_stop(row.wrapping_add(FIRST_LINE_BIT))
    }

    /// Takes one row's bit out of LOGMAP, or puts one in, and shifts those of the rows below.
    fn edit_line_map(&mut self, row: u8, shift_rest: impl FnOnce(u32, u32) -> u32) {
        if row < SCREEN_ROWS {
            let map = (0..3).fold(0, |map, index| map << 8 | u32::from(self.kernel.var(LOGMAP + index)));
            let row_bit = 1 << (SCREEN_ROWS - 1 - row);
            let rest = row_bit * 2 - 1;
            let map = map & !rest | shift_rest(map & rest, row_bit) & rest;
            self.kernel.machine.memory.set_bytes(LOGMAP, &map.to_be_bytes()[1..]);
        }
    }

    /// Brings LOGCOL up to date, and gives the first row of the cursor's logical line.
    pub fn find_logical_column(&mut self) -> u8 {
        let row = self.kernel.var(ROWCRS);
        let rows_before = (0..=u8::MAX).find(|&back| self.starts_line(row.wrapping_sub(back))).unwrap_or(0);
        self.kernel.spend(cost::LOGICAL_ROW * (u32::from(rows_before) + 1));
        self.kernel.set_var(LOGCOL, rows_before.wrapping_mul(TEXT_ROW as u8).wrapping_add(self.kernel.var(COLCRS)));
        row.wrapping_sub(rows_before)
    }

    fn memory_top(&self) -> u16 {
        u16::from(self.kernel.var(RAMTOP)) << 8
    }

    /// How many characters lie between the margins.
    fn text_width(&self) -> u16 {
        u16::from(self.kernel.var(RMARGN).saturating_sub(self.kernel.var(LMARGN))) + 1
    }

    /// Opens a blank row at the cursor. The rows that move are counted from RAMTOP, wherever SAVMSC points.
    pub fn insert_row(&mut self, start: LineStart) -> Flow {
        let row = self.kernel.var(ROWCRS);
        self.edit_line_map(row, |rest, row_bit| rest >> 1 | if start == LineStart::Yes { row_bit } else { 0 });
        self.kernel
            .spend(cost::INSERT_ROW + cost::LINE_MAP_BIT * u32::from((SCREEN_ROWS - 1).saturating_sub(row).max(1)));

        let mut to = self.memory_top();
        for _ in row.saturating_add(1)..self.kernel.var(BOTSCR) {
            to = to.wrapping_sub(TEXT_ROW);
            self.kernel.copy_bytes(to.wrapping_sub(TEXT_ROW), to, TEXT_ROW, cost::MOVE_DOWN_BYTE)?;
        }
        self.kernel.set_var(COLCRS, self.kernel.var(LMARGN));
        let address = self.cursor_cell().address;
        self.kernel.clear_bytes(address, self.text_width(), cost::CLEAR_BYTE)?;
        self.find_logical_column();
        Ok(())
    }

    /// Deletes the cursor's row and the rest of its logical line.
    pub fn delete_rows(&mut self) -> Flow {
        let row = self.kernel.var(ROWCRS);
        for _ in row..SCREEN_ROWS {
            self.edit_line_map(row, |rest, _| rest << 1 | 1);
            self.kernel.spend(cost::LINE_MAP_BIT * u32::from(SCREEN_ROWS - row));
            self.kernel.set_var(COLCRS, 0);
            let address = self.cursor_cell().address;
            self.close_gap(address)?;
            if self.starts_line(row) {
                break;
            }
        }
        self.kernel.set_var(COLCRS, self.kernel.var(LMARGN));
        self.find_logical_column();
        Ok(())
    }

    /// Deletes the cursor's row if it continues a logical line and is blank from the cursor on.
    pub fn delete_row_if_blank(&mut self) -> Flow {
        if self.kernel.var(LOGCOL) == self.kernel.var(LMARGN) {
            return Ok(());
        }
        let address = self.cursor_cell().address;
        if (0..self.text_width()).all(|offset| self.kernel.read(address.wrapping_add(offset)) == 0) {
            self.delete_rows()?;
        }
        Ok(())
    }

    /// Scrolls until the top logical line is gone, and tells by how many rows.
    pub fn scroll_out_top_line(&mut self, mut new_row: LineStart) -> Flow<u8> {
        let mut scrolled = 0;
        loop {
            self.edit_line_map(0, |rest, _| rest << 1 | u32::from(new_row == LineStart::Yes));
            if self.kernel.var(FINE) != 0 {
                self.glide_one_row()?;
            }
            self.close_gap(self.kernel.word_var(SAVMSC))?;
            self.kernel.step_var(SCRFLG, 1);
            self.kernel.set_var(BUFSTR, self.kernel.var(BUFSTR).saturating_sub(1));
            scrolled += 1;
            if self.starts_line(0) || scrolled > SCREEN_ROWS {
                return Ok(scrolled);
            }
            new_row = LineStart::Yes;
        }
    }

    /// Lets the vertical blank scroll the text by seven scan lines, and waits until the beam has passed its top.
    fn glide_one_row(&mut self) -> Flow {
        self.wait_for_glide(0)?;
        self.kernel.write(VSFLAG, 8);
        self.wait_for_glide(1)?;
        self.kernel.wait_vcount(if self.kernel.var(BOTSCR) == WINDOW_ROWS { 0x71 } else { 0x0E })
    }

    fn wait_for_glide(&mut self, lines_left: u8) -> Flow {
        // The count stands still while CRITIC is set.
        for _ in 0..8 {
            if self.kernel.read(VSFLAG) > lines_left {
                self.kernel.wait_frame()?;
            }
        }
        Ok(())
    }

    /// Moves all between a row and RAMTOP (less any whole 4 KB, as in the original) over it, and blanks the last row.
    fn close_gap(&mut self, address: u16) -> Flow {
        let last_row = self.memory_top().wrapping_sub(TEXT_ROW);
        let length = last_row.wrapping_sub(address) % 0x1000;
        self.kernel.spend(cost::scroll(length));
        self.kernel.copy_bytes(address.wrapping_add(TEXT_ROW), address, length, cost::MOVE_UP_BYTE)?;
        self.kernel.clear_bytes(last_row, TEXT_ROW, cost::CLEAR_BYTE)
    }
}
