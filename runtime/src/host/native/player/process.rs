//! A session's surroundings when the program is a process.

use std::fmt::Arguments;
use std::io;

use super::capture::Capture;
use super::printer::Printer;
use super::terminal::Terminal;
use crate::host::session::Surroundings;
use crate::{Frame, Storage, Wanted};

pub struct Process<'a, 't> {
    pub terminal: &'a mut Terminal<'t>,
    pub shelf: Box<dyn Storage>,
    pub printer: Printer,
    pub capture: Capture,
}

impl Surroundings for Process<'_, '_> {
    fn typed(&mut self) -> Option<u8> {
        self.terminal.typed()
    }

    fn text(&mut self, character: u8) {
        self.terminal.put(character);
    }

    fn log(&mut self, line: Arguments) {
        self.terminal.log(line);
    }

    fn printer(&mut self, character: u8) -> io::Result<()> {
        self.printer.put(character, self.terminal)
    }

    fn shelf(&mut self) -> Option<&mut dyn Storage> {
        Some(&mut *self.shelf)
    }

    fn wants(&self, is_last: bool) -> Wanted {
        self.capture.wants(is_last)
    }

    #[inline]
    fn capture(&mut self, frame: &Frame, is_last: bool) {
        self.capture.frame(frame, is_last);
    }

    fn flush(&mut self) {
        self.terminal.flush();
    }

    fn has_failed(&self) -> bool {
        self.terminal.has_failed() || self.capture.has_failed()
    }
}
