//! What differs between a window and a headless run.

use crate::{Controls, Ending, Frame, Wanted};

/// What the person asks for after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Continue,
    Restart,
    Quit,
}

pub trait Frontend {
    /// Whether a person is watching. Then the picture stays after the program ends, and the terminal is not used.
    const IS_LIVE: bool;
    const WANTS: Wanted;

    /// What is held down in the frame that begins.
    fn controls(&mut self) -> Controls {
        Controls::default()
    }

    /// Shows a frame and waits for the next one's time.
    fn present(&mut self, _frame: &Frame) -> Command {
        Command::Continue
    }

    /// See [`Host::frame_is_due`](crate::Host::frame_is_due).
    fn frame_is_due(&mut self) -> Option<bool> {
        None
    }

    /// The program has ended, or with `None` starts afresh.
    fn set_ending(&mut self, _ending: Option<&Ending>) {}
}
