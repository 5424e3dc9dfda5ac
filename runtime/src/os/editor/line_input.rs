//! The screen editor's input: the user edits the screen, and RETURN enters what stands there.

use super::Editor;
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{Flow, Stop};
use crate::os::display::Display;
use crate::os::iocb::access::FORCED_READ;
use crate::os::keyboard::Keyboard;
use crate::os::screen::{Motion, Screen, WINDOW_ROWS};

/// The bell warns at this logical column that the line is nearly full.
const WARNING_COLUMN: u8 = 113;

impl Editor<'_, '_> {
    /// GET from `E:`. BUFCNT counts what is left of the entered line, its EOL included.
    pub fn editor_get(&mut self, options: u8) -> Flow<u8> {
        self.kernel.keep_up(cost::EDITOR_ENTRY)?;
        self.in_editor(|editor| {
            if editor.kernel.var(BUFCNT) == 0 {
                editor.edit_until_return(options & FORCED_READ != 0)?;
            }
            editor.kernel.set_var(BUFCNT, editor.kernel.var(BUFCNT).saturating_sub(1));
            if editor.kernel.var(BUFCNT) != 0 {
                return Display::of(editor.kernel).screen_get();
            }
            editor.leave_input_line()?;
            Ok(EOL)
        })
    }

    /// Ends the run if an editor opened with these options would enter the screen's lines as commands.
    pub fn refuse_forced_read(&mut self, options: u8) -> Flow {
        if options & FORCED_READ == 0 {
            return Ok(());
        }
        Err(self.kernel.fail(
            "the editor's forced-read mode (POKE 842,13) would now enter lines that were not compiled in".to_owned(),
        ))
    }

    fn go_to_input_start(&mut self) {
        self.kernel.set_var(ROWCRS, self.kernel.var(BUFSTR));
        self.kernel.set_var(COLCRS, self.kernel.var(BUFSTR + 1));
    }

    fn edit_until_return(&mut self, is_forced: bool) -> Flow {
        let (row, column) = (self.kernel.var(ROWCRS), self.kernel.var(COLCRS));
        Screen::of(self.kernel).set_input_start(row, column);
        let ended = loop {
            match if is_forced { Ok(EOL) } else { Keyboard::of(self.kernel).keyboard_get() } {
                Ok(EOL) => break Ok(()),
                Ok(character) => self.edit(character)?,
                Err(Stop::Error(error)) => break Err(error.into()),
                Err(stop) => return Err(stop),
            }
            if self.kernel.var(LOGCOL) == WARNING_COLUMN {
                Keyboard::of(self.kernel).ring_bell()?;
            }
        };
        Screen::of(self.kernel).hide_cursor();
        let count = self.measure_input()?;
        self.go_to_input_start();
        match ended {
            Ok(()) => self.kernel.set_var(BUFCNT, count),
            Err(_) => self.leave_input_line()?,
        }
        ended
    }

    /// One more than the characters from the start of input to the last one of its logical line that is not blank.
    fn measure_input(&mut self) -> Flow<u8> {
        let logical_column = self.kernel.var(LOGCOL);
        let last_row = if Screen::of(self.kernel).in_window() { WINDOW_ROWS - 1 } else { 23 };
        self.go_to_input_start();
        let mut count = 1;
        while count < u8::MAX {
            self.kernel.spend(cost::MEASURE_CHARACTER);
            count += 1;
            if self.kernel.var(ROWCRS) == last_row && self.kernel.var(COLCRS) == self.kernel.var(RMARGN) {
                break;
            }
            Screen::of(self.kernel).advance(Motion::Reading)?;
            if self.kernel.var(LOGCOL) == self.kernel.var(LMARGN) {
                self.kernel.step_var(ROWCRS, -1);
                self.cursor_left();
                break;
            }
        }
        while count > 0 && Screen::of(self.kernel).read_at_cursor() == 0 {
            count -= 1;
            if self.kernel.var(LOGCOL) == self.kernel.var(LMARGN) {
                break;
            }
            self.cursor_left();
            if self.kernel.var(COLCRS) == self.kernel.var(RMARGN) {
                self.kernel.step_var(ROWCRS, -1);
            }
        }
        self.kernel.set_var(LOGCOL, logical_column);
        Ok(count)
    }

    fn leave_input_line(&mut self) -> Flow {
        Screen::of(self.kernel).next_row(Motion::Printing)?;
        self.kernel.set_var(ATACHR, EOL);
        Screen::of(self.kernel).show_cursor();
        Ok(())
    }
}
