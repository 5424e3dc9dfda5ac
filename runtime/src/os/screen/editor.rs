//! The screen editor's output: printing and the control characters.

use super::cursor::Motion;
use super::display::CLEAR;
use super::rows::{LineStart, WINDOW_ROWS};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::os::Os;

const ESCAPE: u8 = 0x1B;
const UP: u8 = 0x1C;
const DOWN: u8 = 0x1D;
const LEFT: u8 = 0x1E;
const RIGHT: u8 = 0x1F;
const BACKSPACE: u8 = 0x7E;
const TAB: u8 = 0x7F;
const DELETE_LINE: u8 = 0x9C;
const INSERT_LINE: u8 = 0x9D;
const CLEAR_TAB: u8 = 0x9E;
const SET_TAB: u8 = 0x9F;
const BELL: u8 = 0xFD;
const DELETE_CHARACTER: u8 = 0xFE;
const INSERT_CHARACTER: u8 = 0xFF;

/// The cursor's variables, ROWCRS to OLDADR, have twins for the text window from TXTROW on.
const CURSOR_VARIABLES: usize = 12;

/// Whether the editor acts on a character rather than showing it.
pub fn is_control(character: u8) -> bool {
    matches!(character, ESCAPE..=RIGHT | CLEAR..=TAB | EOL..=SET_TAB | BELL..=INSERT_CHARACTER)
}

/// How many control characters the original tries before it has found this one, or none.
fn controls_tried(character: u8) -> u32 {
    u32::from(match character {
        BELL..=INSERT_CHARACTER => 1 + (INSERT_CHARACTER - character),
        EOL..=SET_TAB => 4 + (SET_TAB - character),
        CLEAR..=TAB => 9 + (TAB - character),
        ESCAPE..=RIGHT => 12 + (RIGHT - character),
        _ => 16,
    })
}

impl Os<'_> {
    /// PUT to `E:`.
    pub(in crate::os) fn editor_put(&mut self, character: u8) -> Flow {
        self.pay(cost::EDITOR_ENTRY)?;
        self.running()?;
        self.host.text(character);
        self.set_var(ATACHR, character);
        self.in_editor(|os| os.edit(character))
    }

    /// Runs `work` with the editor's cursor in place: that of the text window, if there is one. A picture without a
    /// window gives way to GRAPHICS 0.
    pub(super) fn in_editor<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.swap_cursors();
        let has_text = self.var(BOTSCR) == WINDOW_ROWS || self.var(DINDEX) == 0;
        let ready = if has_text { Ok(()) } else { self.open_editor() };
        let result = ready.and_then(|()| self.check_cursor()).and_then(|()| work(self));
        self.swap_cursors();
        result
    }

    fn swap_cursors(&mut self) {
        if self.var(BOTSCR) != 24 {
            self.spend(cost::SWAP_CURSORS);
            let (low, high) = self.machine.memory.ram.split_at_mut(TXTROW.into());
            low[ROWCRS.into()..][..CURSOR_VARIABLES].swap_with_slice(&mut high[..CURSOR_VARIABLES]);
            self.set_var(SWPFLG, !self.var(SWPFLG));
        }
    }

    /// Shows or obeys one character.
    pub(super) fn edit(&mut self, character: u8) -> Flow {
        self.set_var(ATACHR, character);
        self.hide_cursor();
        self.spend(cost::CONTROL_TRIED * controls_tried(character));
        let escaped = self.var(ESCFLG);
        self.set_var(ESCFLG, escaped << 1);
        if is_control(character) && escaped | self.var(DSPFLG) == 0 {
            self.spend(cost::CONTROL);
            self.obey(character)?;
        } else {
            self.print_at_cursor(character)?;
        }
        self.show_cursor();
        Ok(())
    }

    fn obey(&mut self, control: u8) -> Flow {
        match control {
            ESCAPE => self.set_var(ESCFLG, 0x80),
            UP => self.cursor_up(),
            DOWN => self.cursor_down(),
            LEFT => self.cursor_left(),
            RIGHT => self.cursor_right(),
            CLEAR => self.clear_screen()?,
            BACKSPACE => self.backspace()?,
            TAB => self.tabulate()?,
            DELETE_LINE => {
                let first_row = self.find_logical_column();
                self.set_var(ROWCRS, first_row);
                self.delete_rows()?;
            }
            INSERT_LINE => self.insert_row(LineStart::Yes)?,
            CLEAR_TAB | SET_TAB => self.set_tab_stop(self.var(LOGCOL), control == SET_TAB),
            BELL => self.ring_bell()?,
            DELETE_CHARACTER => self.delete_character()?,
            INSERT_CHARACTER => self.insert_character()?,
            _ => self.next_row(Motion::Printing)?,
        }
        Ok(())
    }

    fn cursor_up(&mut self) {
        let row = self.var(ROWCRS).checked_sub(1).unwrap_or(self.var(BOTSCR).wrapping_sub(1));
        self.move_to_row(row);
    }

    fn cursor_down(&mut self) {
        let row = self.var(ROWCRS).wrapping_add(1);
        self.move_to_row(if row < self.var(BOTSCR) { row } else { 0 });
    }

    /// After a move up or down, RETURN enters the whole of the logical line under the cursor.
    fn move_to_row(&mut self, row: u8) {
        self.spend(cost::CHANGE_ROW);
        self.set_var(ROWCRS, row);
        let first_row = self.find_logical_column();
        self.set_input_start(first_row, self.var(LMARGN));
    }

    pub(super) fn cursor_left(&mut self) {
        let column = self.var(COLCRS);
        self.set_var(COLCRS, if column > self.var(LMARGN) { column - 1 } else { self.var(RMARGN) });
        self.find_logical_column();
    }

    fn cursor_right(&mut self) {
        let column = self.var(COLCRS);
        self.set_var(COLCRS, if column < self.var(RMARGN) { column + 1 } else { self.var(LMARGN) });
        self.find_logical_column();
    }

    fn backspace(&mut self) -> Flow {
        if self.var(LOGCOL) != self.var(LMARGN) {
            if self.var(COLCRS) == self.var(LMARGN) {
                self.delete_row_if_blank()?;
            }
            self.cursor_left();
            if self.var(COLCRS) == self.var(RMARGN) && self.var(ROWCRS) != 0 {
                self.cursor_up();
            }
            self.set_var(ATACHR, b' ');
            self.draw_at_cursor(b' ')?;
        }
        self.find_logical_column();
        Ok(())
    }

    /// Moves to the next tab stop, or else to the start of the next logical line.
    fn tabulate(&mut self) -> Flow {
        loop {
            self.pay(cost::TAB_COLUMN)?;
            self.cursor_right();
            if self.var(COLCRS) == self.var(LMARGN) {
                self.next_row(Motion::Printing)?;
                if self.starts_line(self.var(ROWCRS)) {
                    break;
                }
            }
            if self.is_tab_stop(self.var(LOGCOL)) {
                break;
            }
        }
        self.find_logical_column();
        Ok(())
    }

    /// Moves on, and tells whether that is still in the same logical line.
    fn advance_in_line(&mut self, motion: Motion) -> Flow<bool> {
        let before = self.var(LOGCOL);
        self.advance(motion)?;
        Ok(self.var(LOGCOL) > before)
    }

    fn insert_character(&mut self) -> Flow {
        let mut start = self.cursor();
        self.set_var(SCRFLG, 0);
        let mut carried = 0;
        loop {
            self.pay(cost::PUSH_CHARACTER)?;
            let cell = self.cursor_cell();
            let displaced = self.read_cell(cell);
            self.write_cell(cell, carried);
            carried = displaced;
            if !self.advance_in_line(if displaced == 0 { Motion::Reading } else { Motion::Pushing })? {
                break;
            }
        }
        start.row = start.row.saturating_sub(self.var(SCRFLG));
        self.set_cursor(start);
        self.find_logical_column();
        Ok(())
    }

    fn delete_character(&mut self) -> Flow {
        let start = self.cursor();
        loop {
            self.pay(cost::PULL_CHARACTER)?;
            let gap = self.cursor_cell().address;
            let more = self.advance_in_line(Motion::Reading)? && self.var(ROWCRS) < self.var(BOTSCR);
            let next = if more { self.read_at_cursor() } else { 0 };
            self.poke(gap, next);
            if !more {
                break;
            }
        }
        if self.var(LOGCOL) == self.var(LMARGN) {
            self.step_var(ROWCRS, -1);
        }
        self.find_logical_column();
        self.delete_row_if_blank()?;
        self.set_cursor(start);
        self.find_logical_column();
        Ok(())
    }
}
