//! The frontend for a person: keys, pads, sound and the wall clock, on any [`Device`].

pub mod audio_queue;
pub mod device;
pub mod help;
pub mod keyboard;
pub mod keymap;
pub mod own_keys;
mod pacer;
pub mod pads;
mod remap;
mod trail;
mod typing;

use std::num::NonZeroU32;
use std::time::Duration;

use self::device::{Device, Events, Mode, State};
use self::keyboard::{Keyboard, Pressed};
use self::keymap::Keymap;
use self::pacer::Pacer;
use self::pads::Pads;
use self::remap::Remap;
use self::trail::Trail;
use self::typing::LONGEST_PASTE;
use super::Picture;
use super::keys::{HotKey, KeyBinding, MouseAxis, Source};
use super::session::{Command, Frontend};
use crate::address::CH;
use crate::{Controls, Ending, Frame, Video, Wanted};

const FAST_FORWARD: u64 = 8;
/// A player who ends a game with Esc should not close the last picture unseen.
const END_GRACE: Duration = Duration::from_millis(600);
const NOTICE_TIME: Duration = Duration::from_secs(6);
/// Rewinding doubles its speed when the key has been held for this many frames.
const SLOW_REWIND: u64 = 100;
/// A replay looks up from its work this often.
const FRAMES_BETWEEN_LOOKS: u64 = 1024;
/// A game that is played beyond this frame must not be lost to a slip of the finger.
const LAST_FRAME_TO_RESUME: u64 = 1500;
const CAN_QUIT: bool = cfg!(not(target_family = "wasm"));
const NO_KEY: u8 = 0xFF;

pub struct Live<D> {
    device: D,
    /// Without the player's changes.
    program_keys: Keymap,
    keyboard: Keyboard,
    pads: Pads,
    paddles: [u8; 4],
    pacer: Pacer,
    state: State,
    ended_at: Duration,
    notice_ends: Duration,
    remap: Option<Remap>,
    frame: u64,
    trail: Trail,
    rewound_for: u64,
    /// The picture that a rewind should arrive at.
    expected: Option<Box<Picture>>,
    may_close: bool,
}

impl<D: Device> Live<D> {
    /// `given` are bindings for this sitting alone.
    pub fn new(mut device: D, program_keys: Keymap, given: &[KeyBinding], video: Video) -> Self {
        let mut keymap = program_keys.clone();
        let problem = own_keys::apply(device.shelf(), &mut keymap);
        given.iter().for_each(|binding| keymap.bind(binding));
        device.describe_keys(&keymap);
        let mut live = Self {
            program_keys,
            keyboard: Keyboard::new(keymap),
            pads: Pads::default(),
            paddles: Controls::default().paddles,
            pacer: Pacer::new(video, device.now()),
            state: State::default(),
            ended_at: Duration::ZERO,
            notice_ends: Duration::ZERO,
            remap: None,
            frame: 0,
            trail: Trail::default(),
            rewound_for: 0,
            expected: None,
            may_close: false,
            device,
        };
        problem.iter().for_each(|problem| live.notify(problem));
        live
    }

    /// Shows a picture for the length of a frame, and hears what happened meanwhile.
    fn tick(&mut self, picture: &Picture, obstacle: Option<&str>) -> Command {
        if self.remap.is_none() && self.state.notice.is_some() && self.device.now() > self.notice_ends {
            self.state.notice = None;
        }
        self.device.show(picture, &self.state);
        let end = self.pacer.advance(self.device.now());
        self.device.sleep_until(end);
        let Some(pressed) = self.listen() else { return Command::Quit };
        let was_playing = self.state.mode == Mode::Playing;
        let commands = pressed.into_iter().map(|key| self.obey(key, picture, obstacle));
        let command =
            commands.fold(Command::Continue, |first, next| if first == Command::Continue { next } else { first });
        if !was_playing {
            self.keyboard.forget_taps();
        }
        command
    }

    /// `None` if the window has closed.
    fn listen(&mut self) -> Option<Vec<Pressed>> {
        let Events { mut keys, pads, pointer, pasted, may_close, has_closed } = self.device.events();
        if has_closed {
            return None;
        }
        self.may_close |= may_close;
        if let Some(mut remap) = self.remap.take() {
            keys.into_iter().for_each(|event| remap.hear(event));
            let buttons = pads.into_iter().filter_map(|(pad, event)| self.pads.read_button(pad, event));
            buttons.for_each(|button| remap.answer(Source::Pad(button)));
            self.go_on_with(remap);
            return Some(Vec::new());
        }
        for (pad, event) in pads {
            keys.extend(self.pads.read(pad, event, self.keyboard.keymap()));
        }
        if let Some((across, down)) = pointer {
            for (paddle, position) in (0..).zip(&mut self.paddles) {
                let Some(axis) = self.keyboard.keymap().axis_of(paddle) else { continue };
                let fraction = if axis == MouseAxis::Across { across } else { down };
                // Clockwise, which games take for right, lowers a paddle's value.
                *position = 228 - (fraction.clamp(0.0, 1.0) * 227.0).round() as u8;
            }
        }
        let pressed = self.keyboard.read(keys);
        match pasted {
            Some(text) if text.chars().nth(LONGEST_PASTE).is_some() => {
                self.notify(&format!("At most {LONGEST_PASTE} characters can be pasted"));
            }
            Some(text) => self.keyboard.typing().paste(&text),
            None => {}
        }
        Some(pressed)
    }

    fn obey(&mut self, key: Pressed, picture: &Picture, obstacle: Option<&str>) -> Command {
        self.state.can_resume &= key != Pressed::Other || self.frame <= LAST_FRAME_TO_RESUME;
        match key {
            Pressed::Hot(HotKey::Quit) if CAN_QUIT => return Command::Quit,
            _ if matches!(self.state.mode, Mode::Rewinding | Mode::Remapping) => {}
            Pressed::Hot(HotKey::Restart) => return Command::Restart,
            Pressed::Hot(HotKey::Resume) if self.state.can_resume => return Command::Resume,
            Pressed::Hot(HotKey::Resume) => self.notify(obstacle.unwrap_or("No game is on offer to resume")),
            Pressed::Hot(HotKey::Rewind) => match obstacle {
                Some(obstacle) => self.notify(obstacle),
                None => (self.state.mode, self.rewound_for) = (Mode::Rewinding, 0),
            },
            Pressed::Hot(HotKey::Help) => self.toggle(Mode::Help),
            Pressed::Hot(HotKey::Pause) => self.toggle(Mode::Paused),
            Pressed::Hot(HotKey::Mute) => self.state.is_muted = !self.state.is_muted,
            Pressed::Hot(HotKey::FullScreen) => self.device.toggle_full_screen(),
            Pressed::Hot(HotKey::Screenshot) => self.device.save_screenshot(picture),
            Pressed::Hot(HotKey::Clip) => self.device.toggle_clip(),
            Pressed::Hot(HotKey::Paste) => self.device.ask_for_clipboard(),
            Pressed::Hot(HotKey::Remap) => {
                self.go_on_with(Remap::new(self.keyboard.keymap(), self.keyboard.keys_down()))
            }
            Pressed::Escape | Pressed::Other if self.state.mode == Mode::Help => self.state.mode = Mode::Playing,
            Pressed::Escape if CAN_QUIT && self.has_been_over_for(END_GRACE) => return Command::Quit,
            Pressed::Hot(HotKey::FastForward | HotKey::Quit) | Pressed::Escape | Pressed::Other => {}
        }
        Command::Continue
    }

    /// Asks the next question, or puts the answers to use.
    fn go_on_with(&mut self, remap: Remap) {
        if let Some(question) = remap.question() {
            (self.state.mode, self.state.notice, self.remap) = (Mode::Remapping, Some(question), Some(remap));
            return;
        }
        let mut keymap = if remap.chosen.is_some() { self.keyboard.keymap() } else { &self.program_keys }.clone();
        remap.chosen.iter().flatten().for_each(|binding| keymap.bind(binding));
        let (kept, done) = match remap.chosen.as_deref() {
            None => (own_keys::forget(self.device.shelf()), "The keys are reset"),
            Some([]) => (Ok(()), "The keys are as they were"),
            Some(chosen) => (own_keys::add(self.device.shelf(), chosen), "Your keys are saved"),
        };
        self.notify(&kept.map_or_else(|cause| format!("The keys could not be saved: {cause}"), |()| done.to_owned()));
        self.device.describe_keys(&keymap);
        (self.keyboard, self.state.mode) = (Keyboard::new(keymap), Mode::Playing);
    }

    /// Runs the trail backwards until the machine has to follow.
    fn rewind(&mut self) -> Command {
        loop {
            self.rewound_for += 1;
            if self.rewound_for % 2 == 1 || self.rewound_for > SLOW_REWIND {
                self.trail.step_back();
            }
            let Some((number, picture)) = self.trail.newest() else {
                self.state.mode = Mode::Playing;
                return Command::Continue;
            };
            self.device.rest();
            if self.tick(&picture, None) == Command::Quit {
                return Command::Quit;
            }
            if !self.keyboard.holds(HotKey::Rewind) {
                self.state.mode = Mode::Playing;
            } else if number == 0 || !self.trail.is_used_up() {
                continue;
            }
            if self.trail.is_used_up() {
                self.trail = Trail::default();
            }
            *self.keyboard.typing() = Default::default();
            self.expected = Some(picture);
            return Command::GoBack(number);
        }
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

    fn present(&mut self, frame: &Frame, obstacle: Option<&str>) -> Command {
        let Some(picture) = frame.picture else { return Command::Continue };
        self.frame = frame.number;
        if self.expected.take().is_some_and(|expected| *expected != *picture) {
            self.notify("The game has not come back to the same place");
        }
        if obstacle.is_none() {
            self.trail.add(frame.number, picture);
        }
        if frame.memory[usize::from(CH)] == NO_KEY {
            self.keyboard.typing().feed();
        }
        let is_fast = self.keyboard.holds(HotKey::FastForward);
        if is_fast && !frame.number.is_multiple_of(FAST_FORWARD) && self.state.mode == Mode::Playing {
            return Command::Continue;
        }
        if is_fast || self.state.is_muted || self.state.mode != Mode::Playing {
            self.device.rest();
        } else {
            self.device.play(frame.samples);
        }
        loop {
            let command = if self.state.mode == Mode::Rewinding { self.rewind() } else { self.tick(picture, obstacle) };
            match command {
                Command::Continue if std::mem::take(&mut self.may_close) => return Command::KeepPlace,
                Command::Continue if self.state.mode != Mode::Playing => self.device.rest(),
                Command::Restart | Command::Resume => {
                    self.state.mode = Mode::Playing;
                    return command;
                }
                _ => return command,
            }
        }
    }

    fn wants_in_replay(&self, number: u64, last: u64) -> bool {
        self.trail.lacks(number, last)
    }

    fn pass(&mut self, frame: &Frame) -> Command {
        frame.picture.iter().for_each(|picture| self.trail.add(frame.number, picture));
        if (frame.number + 1).is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            self.device.sleep_until(Duration::ZERO);
            if self.listen().is_none_or(|pressed| pressed.contains(&Pressed::Hot(HotKey::Quit)) && CAN_QUIT) {
                return Command::Quit;
            }
        }
        Command::Continue
    }

    fn arrive(&mut self, is_resumed: bool) {
        self.pacer.start_afresh(self.device.now());
        if is_resumed {
            // The player needs a moment to find the keys.
            (self.state.mode, self.state.notice) = (Mode::Paused, None);
        }
    }

    fn forget_the_past(&mut self) {
        self.trail = Trail::default();
    }

    fn offer_to_resume(&mut self, can_resume: bool) {
        self.state.can_resume = can_resume;
        let hint = self.keyboard.keymap().hint(HotKey::Resume, "resumes your last game");
        if can_resume && !hint.is_empty() && self.state.notice.is_none() {
            self.notify(&hint);
        }
    }

    fn notify(&mut self, notice: &str) {
        (self.state.notice, self.notice_ends) = (Some(notice.to_owned()), self.device.now() + NOTICE_TIME);
    }

    fn note_waiting(&mut self) {
        self.keyboard.note_waiting();
    }

    fn frame_is_due(&mut self) -> Option<bool> {
        Some(self.keyboard.holds(HotKey::FastForward) || self.pacer.is_due(self.device.now()))
    }

    fn set_ending(&mut self, ending: Option<&Ending>) {
        (self.state.ending, self.ended_at) = (ending.cloned(), self.device.now());
    }
}
