//! The display handler's inner routines, which machine code calls by their addresses to save the time that CIO takes.

use super::Stroke;
use crate::address::{ATACHR, FILFLG, ICAX1Z};
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::Os;

/// A routine of the display handler that is in no table.
#[derive(Clone, Copy)]
pub enum InnerRoutine {
    /// Opens the mode in A, with the options at ICAX1Z.
    Open,
    Clear,
    /// Shows ATACHR at the cursor, and makes that the start of the next line.
    Plot,
    /// Only shows it.
    Show,
    /// Reads the pixel or screen code at the cursor into A.
    Read,
    /// Draws to the cursor, and fills if FILFLG is set.
    Line,
}

impl Os<'_> {
    /// Takes and gives A.
    pub(in crate::os) fn serve_inner_routine(&mut self, routine: InnerRoutine, a: u8) -> Flow<u8> {
        match routine {
            InnerRoutine::Open if a > 0x0F => return Err(ErrorCode::BAD_MODE.into()),
            InnerRoutine::Open => self.open_screen(self.var(ICAX1Z), a)?,
            InnerRoutine::Clear => self.clear_screen()?,
            InnerRoutine::Plot => self.draw_at_cursor(self.var(ATACHR))?,
            InnerRoutine::Show => {
                self.spend(cost::DRAW);
                let cell = self.cursor_cell();
                self.write_cell(cell, self.mode().pattern(self.var(ATACHR)));
            }
            InnerRoutine::Read => return Ok(self.read_at_cursor()),
            InnerRoutine::Line => self.draw_line(if self.var(FILFLG) == 0 { Stroke::Draw } else { Stroke::Fill })?,
        }
        Ok(a)
    }
}
