//! The screen editor, `E:`. Here is its output: printing and the control characters.

mod line_input;
mod plain_text;

pub use self::plain_text::Following;
use super::display::Display;
use super::keyboard::Keyboard;
use super::screen::controls::*;
use super::screen::{LineStart, Motion, Screen, WINDOW_ROWS};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::Flow;

/// The cursor's variables, ROWCRS to OLDADR, have twins for the text window from TXTROW on.
const CURSOR_VARIABLES: usize = 12;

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

handler!(Editor);

impl Editor<'_, '_> {
    /// PUT to `E:`.
    pub fn editor_put(&mut self, character: u8) -> Flow {
        self.editor_put_and_go_on(character, Following::NONE).map(drop)
    }

    /// The same for a caller that has more to put. Tells how much of that went along.
    pub fn editor_put_and_go_on(&mut self, character: u8, more: Following) -> Flow<usize> {
        self.kernel.keep_up(cost::EDITOR_ENTRY)?;
        self.kernel.running()?;
        self.kernel.host.text(character);
        self.kernel.set_var(ATACHR, character);
        self.in_editor(|editor| editor.edit_and_go_on(character, more))
    }

    /// Runs `work` with the editor's cursor in place: that of the text window, if there is one. A picture without a
    /// window gives way to GRAPHICS 0.
    pub fn in_editor<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.swap_cursors();
        let has_text = self.kernel.var(BOTSCR) == WINDOW_ROWS || self.kernel.var(DINDEX) == 0;
        let ready = if has_text { Ok(()) } else { Display::of(self.kernel).open_editor() };
        let result = ready.and_then(|()| Screen::of(self.kernel).check_cursor()).and_then(|()| work(self));
        self.swap_cursors();
        result
    }

    fn has_own_cursor(&self) -> bool {
        self.kernel.var(BOTSCR) != 24
    }

    fn swap_cursors(&mut self) {
        if self.has_own_cursor() {
            self.kernel.spend(cost::SWAP_CURSORS);
            let (low, high) = self.kernel.machine.memory.ram.split_at_mut(TXTROW.into());
            low[ROWCRS.into()..][..CURSOR_VARIABLES].swap_with_slice(&mut high[..CURSOR_VARIABLES]);
            self.kernel.set_var(SWPFLG, !self.kernel.var(SWPFLG));
        }
    }

    /// Shows or obeys one character.
    pub fn edit(&mut self, character: u8) -> Flow {
        self.edit_and_go_on(character, Following::NONE).map(drop)
    }

    fn edit_and_go_on(&mut self, character: u8, more: Following) -> Flow<usize> {
        self.kernel.set_var(ATACHR, character);
        Screen::of(self.kernel).hide_cursor();
        if let Some(count) = self.print_plainly(character, more) {
            return Ok(count);
        }
        self.kernel.spend(cost::CONTROL_TRIED * controls_tried(character));
        let escaped = self.kernel.var(ESCFLG);
        self.kernel.set_var(ESCFLG, escaped << 1);
        if is_control(character) && escaped | self.kernel.var(DSPFLG) == 0 {
            self.kernel.spend(cost::CONTROL);
            self.obey(character)?;
        } else {
            Screen::of(self.kernel).print_at_cursor(character)?;
        }
        Screen::of(self.kernel).show_cursor();
        Ok(0)
    }

    fn obey(&mut self, control: u8) -> Flow {
        match control {
            ESCAPE => self.kernel.set_var(ESCFLG, 0x80),
            UP => self.cursor_up(),
            DOWN => self.cursor_down(),
            LEFT => self.cursor_left(),
            RIGHT => self.cursor_right(),
            CLEAR => Screen::of(self.kernel).clear_screen()?,
            BACKSPACE => self.backspace()?,
            TAB => self.tabulate()?,
            DELETE_LINE => {
                let first_row = Screen::of(self.kernel).find_logical_column();
                self.kernel.set_var(ROWCRS, first_row);
                Screen::of(self.kernel).delete_rows()?;
            }
            INSERT_LINE => Screen::of(self.kernel).insert_row(LineStart::Yes)?,
            CLEAR_TAB | SET_TAB => {
                let column = self.kernel.var(LOGCOL);
                Screen::of(self.kernel).set_tab_stop(column, control == SET_TAB);
            }
            BELL => Keyboard::of(self.kernel).ring_bell()?,
            DELETE_CHARACTER => self.delete_character()?,
            INSERT_CHARACTER => self.insert_character()?,
            _ => Screen::of(self.kernel).next_row(Motion::Printing)?,
        }
        Ok(())
    }

    fn cursor_up(&mut self) {
        let row = self.kernel.var(ROWCRS).checked_sub(1).unwrap_or(self.kernel.var(BOTSCR).wrapping_sub(1));
        self.move_to_row(row);
    }

    fn cursor_down(&mut self) {
        let row = self.kernel.var(ROWCRS).wrapping_add(1);
        self.move_to_row(if row < self.kernel.var(BOTSCR) { row } else { 0 });
    }

    /// After a move up or down, RETURN enters the whole of the logical line under the cursor.
    fn move_to_row(&mut self, row: u8) {
        self.kernel.spend(cost::CHANGE_ROW);
        self.kernel.set_var(ROWCRS, row);
        let first_row = Screen::of(self.kernel).find_logical_column();
        let margin = self.kernel.var(LMARGN);
        Screen::of(self.kernel).set_input_start(first_row, margin);
    }

    pub fn cursor_left(&mut self) {
        let column = self.kernel.var(COLCRS);
        self.kernel
            .set_var(COLCRS, if column > self.kernel.var(LMARGN) { column - 1 } else { self.kernel.var(RMARGN) });
        Screen::of(self.kernel).find_logical_column();
    }

    fn cursor_right(&mut self) {
        let column = self.kernel.var(COLCRS);
        self.kernel
            .set_var(COLCRS, if column < self.kernel.var(RMARGN) { column + 1 } else { self.kernel.var(LMARGN) });
        Screen::of(self.kernel).find_logical_column();
    }

    fn backspace(&mut self) -> Flow {
        if self.kernel.var(LOGCOL) != self.kernel.var(LMARGN) {
            if self.kernel.var(COLCRS) == self.kernel.var(LMARGN) {
                Screen::of(self.kernel).delete_row_if_blank()?;
            }
            self.cursor_left();
            if self.kernel.var(COLCRS) == self.kernel.var(RMARGN) && self.kernel.var(ROWCRS) != 0 {
                self.cursor_up();
            }
            self.kernel.set_var(ATACHR, b' ');
            Screen::of(self.kernel).draw_at_cursor(b' ')?;
        }
        Screen::of(self.kernel).find_logical_column();
        Ok(())
    }

    /// Moves to the next tab stop, or else to the start of the next logical line.
    fn tabulate(&mut self) -> Flow {
        loop {
            self.kernel.keep_up(cost::TAB_COLUMN)?;
            self.cursor_right();
            if self.kernel.var(COLCRS) == self.kernel.var(LMARGN) {
                Screen::of(self.kernel).next_row(Motion::Printing)?;
                let row = self.kernel.var(ROWCRS);
                if Screen::of(self.kernel).starts_line(row) {
                    break;
                }
            }
            let column = self.kernel.var(LOGCOL);
            if Screen::of(self.kernel).is_tab_stop(column) {
                break;
            }
        }
        Screen::of(self.kernel).find_logical_column();
        Ok(())
    }

    /// Moves on, and tells whether that is still in the same logical line.
    fn advance_in_line(&mut self, motion: Motion) -> Flow<bool> {
        let before = self.kernel.var(LOGCOL);
        Screen::of(self.kernel).advance(motion)?;
        Ok(self.kernel.var(LOGCOL) > before)
    }

    fn insert_character(&mut self) -> Flow {
        let mut start = Screen::of(self.kernel).cursor();
        self.kernel.set_var(SCRFLG, 0);
        let mut carried = 0;
        loop {
            self.kernel.keep_up(cost::PUSH_CHARACTER)?;
            let cell = Screen::of(self.kernel).cursor_cell();
            let displaced = Screen::of(self.kernel).read_cell(cell);
            Screen::of(self.kernel).write_cell(cell, carried);
            carried = displaced;
            if !self.advance_in_line(if displaced == 0 { Motion::Reading } else { Motion::Pushing })? {
                break;
            }
        }
        start.row = start.row.saturating_sub(self.kernel.var(SCRFLG));
        Screen::of(self.kernel).set_cursor(start);
        Screen::of(self.kernel).find_logical_column();
        Ok(())
    }

    fn delete_character(&mut self) -> Flow {
        let start = Screen::of(self.kernel).cursor();
        loop {
            self.kernel.keep_up(cost::PULL_CHARACTER)?;
            let gap = Screen::of(self.kernel).cursor_cell().address;
            let more = self.advance_in_line(Motion::Reading)? && self.kernel.var(ROWCRS) < self.kernel.var(BOTSCR);
            let next = if more { Screen::of(self.kernel).read_at_cursor() } else { 0 };
            self.kernel.poke(gap, next);
            if !more {
                break;
            }
        }
        if self.kernel.var(LOGCOL) == self.kernel.var(LMARGN) {
            self.kernel.step_var(ROWCRS, -1);
        }
        Screen::of(self.kernel).find_logical_column();
        Screen::of(self.kernel).delete_row_if_blank()?;
        Screen::of(self.kernel).set_cursor(start);
        Screen::of(self.kernel).find_logical_column();
        Ok(())
    }
}
