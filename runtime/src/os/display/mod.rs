//! The display handler, `S:`. Its GET and PUT take one pixel or character at the cursor.

mod bits;
mod fill;
mod inner;
mod line;
mod open;
mod walk;

pub use self::inner::InnerRoutine;
pub use self::line::Stroke;
use super::screen::controls::CLEAR;
use super::screen::mode::{Mode, character_shown};
use super::screen::{Motion, Plotter, Screen};
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::Flow;

handler!(Display);

impl Display<'_, '_> {
    /// PUT to `S:`, which is also PLOT.
    #[inline]
    pub fn screen_put(&mut self, character: u8) -> Flow {
        self.screen_put_and_go_on(character, &[]).map(drop)
    }

    /// The same for CIO, which has more to put. Tells how much of that went along.
    #[inline(always)]
    pub fn screen_put_and_go_on(&mut self, character: u8, more: &[u8]) -> Flow<usize> {
        let point = Screen::of(self.kernel).cursor();
        if let Some(mut plotter) = Plotter::new(self.kernel, character)
            && plotter.try_plot(self.kernel, point)
        {
            // Where `more` is known to be empty, this leaves out a call.
            let count = if more.is_empty() { 0 } else { plotter.plot_onwards(self.kernel, more) };
            plotter.finish(self.kernel);
            return Ok(count);
        }
        self.put_the_long_way(character).map(|()| 0)
    }

    #[inline(never)]
    fn put_the_long_way(&mut self, character: u8) -> Flow {
        self.kernel.keep_up(cost::SCREEN_PUT)?;
        self.kernel.set_var(ATACHR, character);
        if character == CLEAR {
            Screen::of(self.kernel).clear_screen()?;
        } else {
            Screen::of(self.kernel).check_cursor()?;
            Screen::of(self.kernel).print_at_cursor(character)?;
        }
        Screen::of(self.kernel).show_cursor();
        Ok(())
    }

    /// GET from `S:`, which is also LOCATE.
    pub fn screen_get(&mut self) -> Flow<u8> {
        self.kernel.keep_up(cost::SCREEN_GET)?;
        Screen::of(self.kernel).check_cursor()?;
        let mut value = Screen::of(self.kernel).read_at_cursor();
        if Mode::in_force(self.kernel).is_text() {
            self.kernel.spend(cost::DECODE_CHARACTER);
            value = character_shown(value);
        }
        self.kernel.set_var(ATACHR, value);
        Screen::of(self.kernel).advance(Motion::Reading)?;
        Ok(value)
    }
}
