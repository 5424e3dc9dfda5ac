//! What differs between a run for a person and a headless one.

use std::num::NonZeroU32;

use crate::{Controls, Ending, Frame, Wanted};

/// What the person asks for after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Continue,
    Restart,
    Quit,
}

pub trait Frontend {
    /// Whether a person is watching. Then the picture stays after the program ends, and no text goes in or out.
    const IS_LIVE: bool;
    const WANTS: Wanted;

    /// A seed for a run that should differ from the one before.
    fn fresh_seed(&mut self) -> Option<NonZeroU32> {
        None
    }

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

/// Shows nothing and never waits.
pub struct Headless;

impl Frontend for Headless {
    const IS_LIVE: bool = false;
    const WANTS: Wanted = Wanted::NOTHING;
}
