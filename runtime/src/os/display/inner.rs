//! The display handler's inner routines, which machine code calls by their addresses to save the time that CIO takes.

use super::{Display, Stroke};
use crate::address::{ATACHR, FILFLG, ICAX1Z};
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::screen::Screen;
use crate::os::screen::mode::Mode;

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

impl Display<'_, '_> {
    /// Takes and gives A.
    pub fn serve_inner_routine(&mut self, routine: InnerRoutine, a: u8) -> Flow<u8> {
        match routine {
            InnerRoutine::Open if a > 0x0F => return Err(ErrorCode::BAD_MODE.into()),
            InnerRoutine::Open => self.open_screen(self.kernel.var(ICAX1Z), a)?,
            InnerRoutine::Clear => Screen::of(self.kernel).clear_screen()?,
            InnerRoutine::Plot => {
                let colour = self.kernel.var(ATACHR);
                Screen::of(self.kernel).draw_at_cursor(colour)?;
            }
            InnerRoutine::Show => {
                self.kernel.spend(cost::DRAW);
                let cell = Screen::of(self.kernel).cursor_cell();
                let pattern = Mode::in_force(self.kernel).pattern(self.kernel.var(ATACHR));
                Screen::of(self.kernel).write_cell(cell, pattern);
            }
            InnerRoutine::Read => return Ok(Screen::of(self.kernel).read_at_cursor()),
            InnerRoutine::Line => {
                self.draw_line(if self.kernel.var(FILFLG) == 0 { Stroke::Draw } else { Stroke::Fill })?
            }
        }
        Ok(a)
    }
}
