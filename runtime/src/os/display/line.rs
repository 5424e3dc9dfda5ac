//! DRAWTO and FILLTO.

use super::Display;
use super::walk::Walk;
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::os::screen::mode::Mode;
use crate::os::screen::{Point, Screen};

/// The display handler's special commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    /// The line alone.
    Draw = 17,
    /// The line, and from each of its points rightwards up to a lit pixel.
    Fill = 18,
}

impl Display<'_, '_> {
    /// Draws in the colour of ATACHR from the last point drawn to the cursor.
    #[inline]
    pub fn draw_line(&mut self, stroke: Stroke) -> Flow {
        self.kernel.set_var(FILFLG, u8::from(stroke == Stroke::Fill));
        self.kernel.spend(cost::LINE);
        let (from, to) = (Screen::of(self.kernel).last_point(), Screen::of(self.kernel).cursor());
        if from == to || stroke == Stroke::Draw && self.try_whole_line(from, to) {
            return Ok(());
        }
        self.draw_in_time(stroke, from, to)
    }

    /// Draws a line at once, unless the clock is due on the way or there is more to it than setting pixels.
    #[inline(always)]
    fn try_whole_line(&mut self, from: Point, to: Point) -> bool {
        let (mode, walk) = (Mode::in_force(self.kernel), Walk::new(from, to));
        if !self.may_draw_directly(mode, from, to) || self.kernel.var(RMARGN) > 39 {
            return false;
        }
        let cycles = u32::from(walk.steps_left) * walk.cycles_per_point(mode);
        if self.kernel.clock.countdown() < i64::from(cycles) {
            return false;
        }
        self.kernel.spend(cycles);
        Screen::of(self.kernel).set_last_point(to);
        Screen::of(self.kernel).find_cell(mode, to);
        let (screen, pattern) = (self.kernel.word_var(SAVMSC), mode.pattern(self.kernel.var(ATACHR)));
        walk.draw(walk.steps_left, &mut self.kernel.machine.memory, screen, mode, pattern);
        true
    }

    /// Lets the machine catch up between the points.
    #[inline(never)]
    fn draw_in_time(&mut self, stroke: Stroke, from: Point, to: Point) -> Flow {
        let (mode, mut walk) = (Mode::in_force(self.kernel), Walk::new(from, to));
        let (pattern, cycles) = (mode.pattern(self.kernel.var(ATACHR)), walk.cycles_per_point(mode));
        while walk.steps_left > 0 {
            // The last point always goes the long way, which leaves the OS's variables as they should be.
            if stroke == Stroke::Draw && self.may_draw_directly(mode, from, to) {
                let (batch, screen) =
                    (self.kernel.spend_on_batch(walk.steps_left - 1, cycles), self.kernel.word_var(SAVMSC));
                if batch > 0 {
                    walk.draw(batch, &mut self.kernel.machine.memory, screen, mode, pattern);
                    walk.skip(batch);
                    Screen::of(self.kernel).set_last_point(walk.at);
                }
            }
            self.kernel.keep_up(cycles)?;
            walk.skip(1);
            Screen::of(self.kernel).set_cursor(walk.at);
            Screen::of(self.kernel).check_cursor()?;
            self.kernel.wait_while_held()?;
            Screen::of(self.kernel).set_last_point(walk.at);
            let cell = Screen::of(self.kernel).find_cell(mode, walk.at);
            Screen::of(self.kernel).store_cell(cell, pattern);
            if stroke == Stroke::Fill {
                self.fill_rightwards(walk.at)?;
            }
        }
        Ok(())
    }

    /// Whether both points are on the screen, the rows from one to the other are plain, and no key holds the handler up.
    #[inline(always)]
    pub(super) fn may_draw_directly(&mut self, mode: &Mode, from: Point, to: Point) -> bool {
        mode.contains(from.column.max(to.column), from.row.max(to.row))
            && self.kernel.var(BRKKEY) != 0
            && self.kernel.var(SSFLAG) == 0
            && Screen::of(self.kernel).are_rows_plain(mode, from.row.min(to.row), from.row.max(to.row))
    }
}
