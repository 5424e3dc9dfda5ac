//! The cursor: the pixel under it, and how it moves on.

use super::mode::Mode;
use super::rows::{LineStart, WINDOW_ROWS};
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::Os;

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

impl Os<'_> {
    #[inline]
    pub(super) fn cursor(&self) -> Point {
        Point { column: self.word_var(COLCRS), row: self.var(ROWCRS) }
    }

    #[inline]
    pub(super) fn set_cursor(&mut self, point: Point) {
        self.set_word_var(COLCRS, point.column);
        self.set_var(ROWCRS, point.row);
    }

    /// Where the next line starts from.
    #[inline]
    pub(super) fn last_point(&self) -> Point {
        Point { column: self.word_var(OLDCOL), row: self.var(OLDROW) }
    }

    #[inline]
    pub(super) fn set_last_point(&mut self, point: Point) {
        self.set_word_var(OLDCOL, point.column);
        self.set_var(OLDROW, point.row);
    }

    /// Finds a pixel. OLDADR follows every search, which is why a PRINT after LOCATE damages the located character.
    #[inline]
    pub(super) fn find_cell(&mut self, mode: &Mode, point: Point) -> Cell {
        let offset = mode.bit_offset(point.column, point.row);
        let address = self.word_var(SAVMSC).wrapping_add((offset / 8) as u16);
        let skipped = (offset % 8) as u8;
        self.note_found(address, mode.first_pixel_mask() >> skipped);
        let shift = 8 - mode.bits_per_pixel - skipped;
        let cycles = mode.locate_cycles + cost::PIXEL_SHIFT * u32::from(shift);
        Cell { address, mask: mode.first_pixel_mask() >> skipped, shift, cycles }
    }

    /// Leaves what the OS's search for a pixel leaves.
    #[inline]
    pub(super) fn note_found(&mut self, address: u16, mask: u8) {
        self.set_word_var(OLDADR, address);
        self.set_word_var(ADRESS, address);
        self.set_var(DMASK, mask);
    }

    #[inline]
    pub(super) fn cursor_cell(&mut self) -> Cell {
        self.find_cell(self.mode(), self.cursor())
    }

    /// The pixel's colour, or the character's screen code.
    #[inline]
    pub(super) fn read_cell(&mut self, cell: Cell) -> u8 {
        self.spend(cost::READ_PIXEL + cell.cycles);
        (self.read(cell.address) & cell.mask) >> cell.shift
    }

    /// Gives the pixel the bits that it has in `pattern`.
    #[inline]
    pub(super) fn write_cell(&mut self, cell: Cell, pattern: u8) {
        self.spend(cost::WRITE_PIXEL + cell.cycles);
        self.store_cell(cell, pattern);
    }

    /// [`Self::write_cell`] for a caller that has paid already.
    #[inline]
    pub(super) fn store_cell(&mut self, cell: Cell, pattern: u8) {
        let byte = self.read(cell.address);
        self.poke(cell.address, byte & !cell.mask | pattern & cell.mask);
    }

    #[inline]
    pub(super) fn read_at_cursor(&mut self) -> u8 {
        let cell = self.cursor_cell();
        self.read_cell(cell)
    }

    /// Remembers what is under the cursor and, in GRAPHICS 0, inverts it.
    #[inline]
    pub(super) fn show_cursor(&mut self) {
        let cell = self.cursor_cell();
        let covered = self.read_cell(cell);
        self.set_var(OLDCHR, covered);
        if self.var(DINDEX) == 0 && self.var(CRSINH) == 0 {
            self.write_cell(cell, covered ^ 0x80);
        }
    }

    pub(super) fn hide_cursor(&mut self) {
        let address = self.word_var(OLDADR);
        if address > 0xFF {
            self.poke(address, self.var(OLDCHR));
        }
    }

    /// Fails on Break, or if the cursor is off the screen, which sends it home.
    #[inline]
    pub(super) fn check_cursor(&mut self) -> Flow {
        if self.var(RMARGN) > 39 {
            self.set_var(RMARGN, 39);
        }
        let Point { column, row } = self.cursor();
        if !self.mode().contains(column, row) {
            self.cursor_home();
            return Err(ErrorCode::CURSOR_RANGE.into());
        }
        self.check_break()
    }

    /// Margins apply only to the editor's text.
    fn first_column(&self) -> u8 {
        if self.var(SWPFLG) != 0 || self.var(DINDEX) == 0 { self.var(LMARGN) } else { 0 }
    }

    pub(super) fn cursor_home(&mut self) {
        let column = self.first_column();
        self.set_cursor(Point { column: column.into(), row: 0 });
        self.set_var(LOGCOL, column);
        self.set_input_start(0, column);
    }

    /// Moves to the next pixel or character.
    #[inline]
    pub(super) fn advance(&mut self, motion: Motion) -> Flow {
        self.step_var(LOGCOL, 1);
        let column = self.word_var(COLCRS).wrapping_add(1);
        self.set_word_var(COLCRS, column);
        if column == self.mode().columns || self.var(DINDEX) == 0 && column > self.var(RMARGN).into() {
            return self.wrap(motion);
        }
        Ok(())
    }

    /// Goes on in the next row. Text keeps its logical line, up to three rows, and pushes other lines down.
    fn wrap(&mut self, motion: Motion) -> Flow {
        if self.var(DINDEX) != 0 || motion == Motion::Reading {
            return self.next_row(motion);
        }
        if self.var(LOGCOL) >= LAST_ROW_OF_LINE {
            return self.next_row(Motion::Printing);
        }
        self.next_row(motion)?;
        if self.starts_line(self.var(ROWCRS)) {
            self.insert_row(LineStart::No)?;
        }
        self.spend(cost::WRAP);
        Ok(())
    }

    /// Moves to the start of the next row. Text scrolls at the bottom; pictures do not.
    pub(super) fn next_row(&mut self, motion: Motion) -> Flow {
        self.spend(cost::NEXT_ROW);
        self.set_word_var(COLCRS, self.first_column().into());
        let rows = if self.in_window() { WINDOW_ROWS } else { self.mode().rows };
        if self.step_var(ROWCRS, 1) == rows && self.var(DINDEX) == 0 && motion != Motion::Reading {
            let scrolled =
                self.scroll_out_top_line(if motion == Motion::Pushing { LineStart::No } else { LineStart::Yes })?;
            self.set_var(ROWCRS, rows.wrapping_sub(scrolled));
        }
        self.find_logical_column();
        Ok(())
    }

    /// Whether the cursor's variables are those of the text window just now.
    pub(super) fn in_window(&self) -> bool {
        self.var(SWPFLG) & 0x80 != 0
    }
}
