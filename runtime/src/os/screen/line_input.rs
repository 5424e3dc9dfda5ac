//! The screen editor's input: the user edits the screen, and RETURN enters what stands there.

use super::cursor::Motion;
use super::rows::WINDOW_ROWS;
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{Flow, Stop};
use crate::os::Os;
use crate::os::cio::access::FORCED_READ;

/// The bell warns at this logical column that the line is nearly full.
const WARNING_COLUMN: u8 = 113;

impl Os<'_> {
    /// GET from `E:`. BUFCNT counts what is left of the entered line, its EOL included.
    pub(in crate::os) fn editor_get(&mut self, options: u8) -> Flow<u8> {
        self.pay(cost::EDITOR_ENTRY)?;
        self.in_editor(|os| {
            if os.var(BUFCNT) == 0 {
                os.edit_until_return(options & FORCED_READ != 0)?;
            }
            os.set_var(BUFCNT, os.var(BUFCNT).saturating_sub(1));
            if os.var(BUFCNT) != 0 {
                return os.screen_get();
            }
            os.leave_input_line()?;
            Ok(EOL)
        })
    }

    /// Ends the run if an editor opened with these options would enter the screen's lines as commands.
    pub(crate) fn refuse_forced_read(&mut self, options: u8) -> Flow {
        if options & FORCED_READ == 0 {
            return Ok(());
        }
        Err(self.fail(
            "the editor's forced-read mode (POKE 842,13) would now enter lines that were not compiled in".to_owned(),
        ))
    }

    pub(super) fn set_input_start(&mut self, row: u8, column: u8) {
        self.machine.memory.set_bytes(BUFSTR, &[row, column]);
    }

    fn go_to_input_start(&mut self) {
        self.set_var(ROWCRS, self.var(BUFSTR));
        self.set_var(COLCRS, self.var(BUFSTR + 1));
    }

    fn edit_until_return(&mut self, is_forced: bool) -> Flow {
        self.set_input_start(self.var(ROWCRS), self.var(COLCRS));
        let ended = loop {
            match if is_forced { Ok(EOL) } else { self.keyboard_get() } {
                Ok(EOL) => break Ok(()),
                Ok(character) => self.edit(character)?,
                Err(Stop::Error(error)) => break Err(error.into()),
                Err(stop) => return Err(stop),
            }
            if self.var(LOGCOL) == WARNING_COLUMN {
                self.ring_bell()?;
            }
        };
        self.hide_cursor();
        let count = self.measure_input()?;
        self.go_to_input_start();
        match ended {
            Ok(()) => self.set_var(BUFCNT, count),
            Err(_) => self.leave_input_line()?,
        }
        ended
    }

    /// One more than the characters from the start of input to the last one of its logical line that is not blank.
    fn measure_input(&mut self) -> Flow<u8> {
        let logical_column = self.var(LOGCOL);
        let last_row = if self.in_window() { WINDOW_ROWS - 1 } else { 23 };
        self.go_to_input_start();
        let mut count = 1;
        while count < u8::MAX {
            self.spend(cost::MEASURE_CHARACTER);
            count += 1;
            if self.var(ROWCRS) == last_row && self.var(COLCRS) == self.var(RMARGN) {
                break;
            }
            self.advance(Motion::Reading)?;
            if self.var(LOGCOL) == self.var(LMARGN) {
                self.step_var(ROWCRS, -1);
                self.cursor_left();
                break;
            }
        }
        while count > 0 && self.read_at_cursor() == 0 {
            count -= 1;
            if self.var(LOGCOL) == self.var(LMARGN) {
                break;
            }
            self.cursor_left();
            if self.var(COLCRS) == self.var(RMARGN) {
                self.step_var(ROWCRS, -1);
            }
        }
        self.set_var(LOGCOL, logical_column);
        Ok(count)
    }

    fn leave_input_line(&mut self) -> Flow {
        self.next_row(Motion::Printing)?;
        self.set_var(ATACHR, EOL);
        self.show_cursor();
        Ok(())
    }
}
