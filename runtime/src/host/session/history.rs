//! A recording in memory of the game since it last started, which is all that going back needs.

use super::script::{self, Action, Header, Playback, Script};
use crate::Controls;

#[derive(Clone, Default)]
pub struct History {
    pub header: Header,
    events: Vec<(u64, Action)>,
    /// Those of the latest frame.
    pub controls: Controls,
    pub frames: u64,
}

impl History {
    pub fn new(header: Header) -> Self {
        Self { header, ..Self::default() }
    }

    /// A frame begins.
    #[inline]
    pub fn add(&mut self, number: u64, controls: &Controls) {
        self.frames = number + 1;
        if *controls != self.controls {
            let before = std::mem::replace(&mut self.controls, *controls);
            self.events.extend(script::changes(before, *controls).into_iter().map(|action| (number, action)));
        }
    }

    /// The mouse passes over a window without anybody playing.
    pub fn has_been_played(&self) -> bool {
        self.events.iter().any(|(_, action)| !matches!(action, Action::Paddle(..)))
    }

    pub fn recording(&self) -> Script {
        let events = self.events.iter().copied().chain([(self.frames, Action::End)]).collect();
        Script { header: Some(self.header.clone()), events }
    }
}

/// Brings a fresh machine to a moment of a recording, as fast as it can.
pub struct Replay {
    pub playback: Playback,
    /// The number of the frame with which it ends.
    pub last: u64,
    /// For a game from an earlier sitting: its fingerprint.
    pub expected: Option<String>,
}
