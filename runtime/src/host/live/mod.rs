//! The frontend for a person: keys, pads, sound and the wall clock, on any [`Device`].

pub mod audio_queue;
pub mod device;
pub mod help;
pub mod host_key;
pub mod keyboard;
pub mod keymap;
mod pacer;
pub mod pads;
pub mod role;
mod typing;

use std::num::NonZeroU32;
use std::time::Duration;

use self::device::{Device, Mode, State};
use self::keyboard::{Keyboard, Pressed};
use self::keymap::Keymap;
use self::pacer::Pacer;
use self::pads::Pads;
use self::role::{HotKey, Role};
use super::Picture;
use super::session::{Command, Frontend};
use crate::{Controls, Ending, Frame, Video, Wanted};

const FAST_FORWARD: u64 = 8;
/// A player who ends a game with Esc should not close the last picture unseen.
const END_GRACE: Duration = Duration::from_millis(600);

pub struct Live<D> {
    device: D,
    can_quit: bool,
    keyboard: Keyboard,
    pads: Pads,
    paddles: [u8; 4],
    pacer: Pacer,
    state: State,
    ended_at: Duration,
}

impl<D: Device> Live<D> {
    pub fn new(device: D, keymap: Keymap, video: Video) -> Self {
        Self {
            can_quit: !keymap.names_for(Role::Hot(HotKey::Quit)).is_empty(),
            keyboard: Keyboard::new(keymap),
            pads: Pads::default(),
            paddles: Controls::default().paddles,
            pacer: Pacer::new(video, device.now()),
            state: State::default(),
            ended_at: Duration::ZERO,
            device,
        }
    }

    fn listen(&mut self, picture: &Picture) -> Command {
        let events = self.device.events();
        if events.has_closed {
            return Command::Quit;
        }
        let mut pressed = self.keyboard.read(events.keys);
        for (pad, event) in events.pads {
            self.pads.apply(pad, event);
            pressed.extend(matches!(event, pads::Event::Button(_, true)).then_some(Pressed::Other));
        }
        if let Some((across, down)) = events.pointer {
            // Clockwise, which games take for right, lowers a paddle's value.
            let turned = |fraction: f32| 228 - (fraction.clamp(0.0, 1.0) * 227.0).round() as u8;
            (self.paddles[0], self.paddles[1]) = (turned(across), turned(down));
        }
        let was_playing = self.state.mode == Mode::Playing;
        let mut command = Command::Continue;
        for key in pressed {
            match key {
                Pressed::Hot(HotKey::Quit) => return Command::Quit,
                Pressed::Hot(HotKey::Restart) => (self.state.mode, command) = (Mode::Playing, Command::Restart),
                Pressed::Hot(HotKey::Help) => self.toggle(Mode::Help),
                Pressed::Hot(HotKey::Pause) => self.toggle(Mode::Paused),
                Pressed::Hot(HotKey::Mute) => self.state.is_muted = !self.state.is_muted,
                Pressed::Hot(HotKey::FullScreen) => self.device.toggle_full_screen(),
                Pressed::Hot(HotKey::Screenshot) => self.device.save_screenshot(picture),
                Pressed::Escape | Pressed::Other if self.state.mode == Mode::Help => self.state.mode = Mode::Playing,
                Pressed::Escape if self.can_quit && self.has_been_over_for(END_GRACE) => return Command::Quit,
                Pressed::Hot(HotKey::FastForward) | Pressed::Escape | Pressed::Other => {}
            }
        }
        if !was_playing {
            self.keyboard.forget_taps();
        }
        command
    }

    fn has_been_over_for(&self, time: Duration) -> bool {
        self.state.ending.is_some() && self.device.now() > self.ended_at + time
    }

    fn toggle(&mut self, mode: Mode) {
        self.state.mode = if self.state.mode == mode { Mode::Playing } else { mode };
    }
}

impl<D: Device> Frontend for Live<D> {
    const IS_LIVE: bool = true;
    const WANTS: Wanted = Wanted::ALL;

    fn fresh_seed(&mut self) -> Option<NonZeroU32> {
        Some(self.device.random_seed())
    }

    fn controls(&mut self) -> Controls {
        Controls { paddles: self.paddles, ..self.keyboard.next_frame().merged(self.pads.controls()) }
    }

    fn present(&mut self, frame: &Frame) -> Command {
        let is_fast = self.keyboard.is_fast_forwarding();
        let Some(picture) = frame.picture.filter(|_| !is_fast || frame.number.is_multiple_of(FAST_FORWARD)) else {
            return Command::Continue;
        };
        if is_fast || self.state.is_muted {
            self.device.rest();
        } else {
            self.device.play(frame.samples);
        }
        loop {
            self.device.show(picture, &self.state);
            let end = self.pacer.advance(self.device.now());
            self.device.sleep_until(end);
            let command = self.listen(picture);
            if command != Command::Continue || self.state.mode == Mode::Playing {
                return command;
            }
            self.device.rest();
        }
    }

    fn frame_is_due(&mut self) -> Option<bool> {
        Some(self.keyboard.is_fast_forwarding() || self.pacer.is_due(self.device.now()))
    }

    fn set_ending(&mut self, ending: Option<&Ending>) {
        (self.state.ending, self.ended_at) = (ending.cloned(), self.device.now());
    }
}
