//! The cursor: the pixel under it, and how it moves on.

use super::Screen;
use super::mode::Mode;
use super::rows::{LineStart, WINDOW_ROWS};
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::fault::{self, Fault};

/// A logical line that has come this far gets no further row.
const LAST_ROW_OF_LINE: u8 = 81;

/// A position on the screen, or off it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub column: u16,
    pub row: u8,
}

/// Why the cursor leaves a row, which decides whether room is made for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// It only passes over the screen.
    Reading,
    /// Text is being printed.
    Printing,
    /// An inserted character pushes the rest of its line along.
    Pushing,
}

/// Where a pixel is in memory.
#[derive(Clone, Copy)]
pub struct Cell {
    pub address: u16,
    mask: u8,
    /// How far its lowest bit is from the byte's.
    shift: u8,
    cycles: u32,
}

impl Screen<'_, '_> {
    #[inline]
    pub fn cursor(&self) -> Point {
        Point { column: self.kernel.word_var(COLCRS), row: self.kernel.var(ROWCRS) }
    }

    #[inline]
    pub fn set_cursor(&mut self, point: Point) {
        self.kernel.set_word_var(COLCRS, point.column);
        self.kernel.set_var(ROWCRS, point.row);
    }

    /// Where the next line starts from.
    #[inline]
    pub fn last_point(&self) -> Point {
        Point { column: self.kernel.word_var(OLDCOL), row: self.kernel.var(OLDROW) }
    }

    #[inline]
    pub fn set_last_point(&mut self, point: Point) {
        self.kernel.set_word_var(OLDCOL, point.column);
        self.kernel.set_var(OLDROW, point.row);
    }

    /// Whether these rows are plain RAM above the handler's own variables.
    #[inline(always)]
    pub fn are_rows_plain(&self, mode: &Mode, first: u8, last: u8) -> bool {
        let start = self.kernel.word_var(SAVMSC).checked_add(u16::from(first) * mode.bytes_per_row);
        let length = (usize::from(last - first) + 1) * usize::from(mode.bytes_per_row);
        start.is_some_and(|start| start >= LBUFF && self.kernel.machine.memory.is_canvas_plain(start, length))
    }

    /// Finds a pixel. OLDADR follows every search, which is why a PRINT after LOCATE damages the located character.
    #[inline]
    pub fn find_cell(&mut self, mode: &Mode, point: Point) -> Cell {
        let offset = mode.bit_offset(point.column, point.row);
        let address = self.kernel.word_var(SAVMSC).wrapping_add((offset / 8) as u16);
        let skipped = (offset % 8) as u8;
        self.note_found(address, mode.first_pixel_mask() >> skipped);
        let shift = 8 - mode.bits_per_pixel - skipped;
        let cycles = mode.locate_cycles + cost::PIXEL_SHIFT * u32::from(shift);
        Cell { address, mask: mode.first_pixel_mask() >> skipped, shift, cycles }
    }

    /// Leaves what the OS's search for a pixel leaves.
    #[inline]
    pub fn note_found(&mut self, address: u16, mask: u8) {
        self.kernel.set_word_var(OLDADR, address);
        self.kernel.set_word_var(ADRESS, address);
        self.kernel.set_var(DMASK, mask);
    }

    #[inline]
    pub fn cursor_cell(&mut self) -> Cell {
        self.find_cell(Mode::in_force(self.kernel), self.cursor())
    }

    /// The pixel's colour, or the character's screen code.
    #[inline]
    pub fn read_cell(&mut self, cell: Cell) -> u8 {
        self.kernel.spend(cost::READ_PIXEL + cell.cycles);
        (self.kernel.read(cell.address) & cell.mask) >> cell.shift
    }

    /// Gives the pixel the bits that it has in `pattern`.
    #[inline]
    pub fn write_cell(&mut self, cell: Cell, pattern: u8) {
        self.kernel.spend(cost::WRITE_PIXEL + cell.cycles);
        self.store_cell(cell, pattern);
    }

    /// [`Self::write_cell`] for a caller that has spent the cycles already.
    #[inline]
    pub fn store_cell(&mut self, cell: Cell, pattern: u8) {
        let byte = self.kernel.read(cell.address);
        self.kernel.poke(cell.address, byte & !cell.mask | pattern & cell.mask);
    }

    #[inline]
    pub fn read_at_cursor(&mut self) -> u8 {
        let cell = self.cursor_cell();
        self.read_cell(cell)
    }

    /// Remembers what is under the cursor and, in GRAPHICS 0, inverts it.
    #[inline]
    pub fn show_cursor(&mut self) {
        let cell = self.cursor_cell();
        let covered = self.read_cell(cell);
        self.kernel.set_var(OLDCHR, covered);
        if self.kernel.var(DINDEX) == 0 && self.kernel.var(CRSINH) == 0 {
            self.write_cell(cell, covered ^ 0x80);
        }
    }

    pub fn hide_cursor(&mut self) {
        let address = self.kernel.word_var(OLDADR);
        if address > 0xFF {
            self.kernel.poke(address, self.kernel.var(OLDCHR));
        }
    }

    /// Fails on Break, or if the cursor is off the screen, which sends it home.
    #[inline]
    pub fn check_cursor(&mut self) -> Flow {
        if self.kernel.var(RMARGN) > 39 {
            self.kernel.set_var(RMARGN, 39);
        }
        let Point { column, row } = self.cursor();
        if !Mode::in_force(self.kernel).contains(column, row) {
            fault::note(Fault::Cursor { column, row });
            self.cursor_home();
            return Err(ErrorCode::CURSOR_RANGE.into());
        }
        self.kernel.check_break()
    }

    /// Margins apply only to the editor's text.
    fn first_column(&self) -> u8 {
        if self.kernel.var(SWPFLG) != 0 || self.kernel.var(DINDEX) == 0 { self.kernel.var(LMARGN) } else { 0 }
    }

    pub fn cursor_home(&mut self) {
        let column = self.first_column();
        self.set_cursor(Point { column: column.into(), row: 0 });
        self.kernel.set_var(LOGCOL, column);
        self.set_input_start(0, column);
    }

    /// Moves to the next pixel or character.
    #[inline]
    pub fn advance(&mut self, motion: Motion) -> Flow {
        self.kernel.step_var(LOGCOL, 1);
        let column = self.kernel.word_var(COLCRS).wrapping_add(1);
        self.kernel.set_word_var(COLCRS, column);
        if column == Mode::in_force(self.kernel).columns
            || self.kernel.var(DINDEX) == 0 && column > self.kernel.var(RMARGN).into()
        {
            return self.wrap(motion);
        }
        Ok(())
    }

    /// Goes on in the next row. Text keeps its logical line, up to three rows, and pushes other lines down.
    fn wrap(&mut self, motion: Motion) -> Flow {
        if self.kernel.var(DINDEX) != 0 || motion == Motion::Reading {
            return self.next_row(motion);
        }
        if self.kernel.var(LOGCOL) >= LAST_ROW_OF_LINE {
            return self.next_row(Motion::Printing);
        }
        self.next_row(motion)?;
        if self.starts_line(self.kernel.var(ROWCRS)) {
            self.insert_row(LineStart::No)?;
        }
        self.kernel.spend(cost::WRAP);
        Ok(())
    }

    /// Moves to the start of the next row. Text scrolls at the bottom; pictures do not.
    pub fn next_row(&mut self, motion: Motion) -> Flow {
        self.kernel.spend(cost::NEXT_ROW);
        self.kernel.set_word_var(COLCRS, self.first_column().into());
        let rows = if self.in_window() { WINDOW_ROWS } else { Mode::in_force(self.kernel).rows };
        if self.kernel.step_var(ROWCRS, 1) == rows && self.kernel.var(DINDEX) == 0 && motion != Motion::Reading {
            let scrolled =
                self.scroll_out_top_line(if motion == Motion::Pushing { LineStart::No } else { LineStart::Yes })?;
            self.kernel.set_var(ROWCRS, rows.wrapping_sub(scrolled));
        }
        self.find_logical_column();
        Ok(())
    }

    /// Whether the cursor's variables are those of the text window just now.
    pub fn in_window(&self) -> bool {
        self.kernel.var(SWPFLG) & 0x80 != 0
    }

    pub fn set_input_start(&mut self, row: u8, column: u8) {
        self.kernel.machine.memory.set_bytes(BUFSTR, &[row, column]);
    }
}
