//! What differs between a process and a web page: where text, files and captured frames go.

use std::fmt::Arguments;
use std::io;

use crate::{Frame, Storage, Wanted};

pub trait Surroundings {
    /// The next character of standard input, as ATASCII.
    fn typed(&mut self) -> Option<u8> {
        None
    }

    /// An ATASCII character for standard output.
    fn text(&mut self, _character: u8) {}

    /// A line for standard error.
    fn log(&mut self, _line: Arguments) {}

    /// An ATASCII character for `P:`.
    fn printer(&mut self, character: u8) -> io::Result<()>;

    /// Where the game that the player leaves is kept.
    fn shelf(&mut self) -> Option<&mut dyn Storage> {
        None
    }

    /// What [`Surroundings::capture`] needs of the frame that begins.
    fn wants(&self, _is_last: bool) -> Wanted {
        Wanted::NOTHING
    }

    fn capture(&mut self, _frame: &Frame, _is_last: bool) {}

    /// Passes on the text that waits.
    fn flush(&mut self) {}

    /// Whether output is being lost, because nobody reads it any more or the disk is full.
    fn has_failed(&self) -> bool {
        false
    }
}
