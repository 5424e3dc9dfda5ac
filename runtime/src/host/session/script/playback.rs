//! Plays a script as the frames pass.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use super::action::Switch::Break;
use super::{Action, Script};
use crate::{Controls, Key, Stick};

/// How long a `key` is held.
const TAP_FRAMES: u64 = 3;

#[derive(Default)]
pub struct Playback {
    is_recording: bool,
    events: VecDeque<(u64, Action)>,
    restarts: VecDeque<(u64, NonZeroU32)>,
    end: Option<u64>,
    /// The first frame after the last event.
    length: u64,
    /// From this frame on nothing happens that could end a wait for the keyboard.
    keys_end: u64,
    held: Controls,
    /// A key, and the frame in which it is let go.
    tap: Option<(Key, u64)>,
    typed: VecDeque<u8>,
    gives_up_in: Option<u64>,
}

impl Playback {
    pub fn new(script: Script) -> Self {
        let mut playback = Self { is_recording: script.header.is_some(), ..Self::default() };
        for &(frame, action) in &script.events {
            playback.length = frame + 1;
            match action {
                Action::Restart(seed) => playback.restarts.push_back((frame, seed)),
                Action::End => playback.end = playback.end.or(Some(frame)),
                _ => playback.events.push_back((frame, action)),
            }
            if let Action::Tap(_) | Action::Hold(_) | Action::Type(_) | Action::Restart(_) | Action::Switch(Break, _) =
                action
            {
                playback.keys_end = frame + TAP_FRAMES;
            }
        }
        playback
    }

    /// The controls for a frame. Frames come in order.
    #[inline]
    pub fn controls(&mut self, frame: u64) -> Controls {
        while let Some(&(_, action)) = self.events.front().filter(|&&(due, _)| due <= frame) {
            self.events.pop_front();
            self.apply(frame, action);
        }
        match self.tap {
            Some((key, until)) if frame < until => {
                Controls { key: Some(key), shift: self.held.shift || key.0 & Key::SHIFT != 0, ..self.held }
            }
            _ => self.held,
        }
    }

    fn apply(&mut self, frame: u64, action: Action) {
        match action {
            Action::Stick(port, stick) => self.held.sticks[port] = Stick { fire: self.held.sticks[port].fire, ..stick },
            Action::Switch(switch, is_on) => *switch.of(&mut self.held) = is_on,
            Action::Paddle(paddle, position) => self.held.paddles[paddle] = position,
            Action::Tap(key) => self.tap = Some((key, frame + TAP_FRAMES)),
            Action::Hold(key) => self.held.key = key,
            Action::Type(character) => self.typed.push_back(character),
            Action::GiveUp => self.gives_up_in = Some(frame),
            Action::Restart(_) | Action::End => {}
        }
    }

    /// The seed, if the machine starts afresh with this frame.
    #[inline]
    pub fn take_restart(&mut self, frame: u64) -> Option<NonZeroU32> {
        self.restarts.front().filter(|&&(due, _)| due <= frame)?;
        self.restarts.pop_front().map(|(_, seed)| seed)
    }

    pub fn take_typed(&mut self) -> Option<u8> {
        self.typed.pop_front()
    }

    pub fn gives_up(&self, frame: u64) -> bool {
        self.gives_up_in == Some(frame)
    }

    pub fn has_keys_from(&self, frame: u64) -> bool {
        frame < self.keys_end
    }

    /// After how many frames the run stops.
    pub fn end(&self) -> Option<u64> {
        self.end
    }

    /// Whether frames must go on after the program's end, as they did in the window that was recorded.
    pub fn outlasts_the_program(&self) -> bool {
        self.end.is_some() || !self.restarts.is_empty()
    }

    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// Whether a recording is in charge, so that nothing else may touch the controls.
    pub fn is_replaying(&self, frame: u64) -> bool {
        self.is_recording && frame < self.length
    }
}
