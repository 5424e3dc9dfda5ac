//! What differs between a run for a person and a headless one.

use std::num::NonZeroU32;

use crate::{Controls, Ending, Frame, Wanted};

/// What the person asks for after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(any(feature = "window", target_family = "wasm")), allow(dead_code, reason = "nobody asks"))]
pub enum Command {
    Continue,
    Restart,
    /// To the end of the frame with this number.
    GoBack(u64),
    /// The game that was left in an earlier sitting.
    Resume,
    /// The sitting may end without a `Quit`.
    KeepPlace,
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

    /// Shows a frame and waits for the next one's time. `obstacle` says why there is no going back.
    fn present(&mut self, _frame: &Frame, _obstacle: Option<&str>) -> Command {
        Command::Continue
    }

    /// Whether a replay that ends with frame `last` should draw this one.
    fn wants_in_replay(&self, _number: u64, _last: u64) -> bool {
        false
    }

    /// A frame of a replay has gone by unseen.
    fn pass(&mut self, _frame: &Frame) -> Command {
        Command::Continue
    }

    /// A replay is over.
    fn arrive(&mut self, _is_resumed: bool) {}

    /// The frames that follow belong to another game.
    fn forget_the_past(&mut self) {}

    fn offer_to_resume(&mut self, _can_resume: bool) {}

    fn notify(&mut self, _notice: &str) {}

    /// The program is blocked on the keyboard.
    fn note_waiting(&mut self) {}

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
