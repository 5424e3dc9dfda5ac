//! The frontend for a person: a window, sound, keyboard, mouse and gamepads, in real time.

mod audio;
mod audio_queue;
mod gamepad;
mod keyboard;
mod overlay;
mod pacer;
mod screen;
mod typing;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use self::audio::Audio;
use self::gamepad::Gamepads;
use self::keyboard::{HotKey, Keyboard};
use self::overlay::Overlay;
use self::pacer::Pacer;
use self::screen::Screen;
use super::player::{Command, Frontend, WindowOptions, file_name, write_png};
use super::region::Picture;
use crate::{Controls, Ending, Frame, Program, Video, Wanted};

/// The keys, for `--help` and the overlay.
pub const KEYS: &str = include_str!("keys.txt");

const FAST_FORWARD: u64 = 8;
const NOTICE_TIME: Duration = Duration::from_secs(2);
/// A player who is still hammering the keys should not close the last picture unseen.
const END_GRACE: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Playing,
    Paused,
    Help,
}

pub struct Window {
    name: String,
    video: Video,
    screen: Screen,
    audio: Audio,
    keyboard: Keyboard,
    gamepads: Gamepads,
    pacer: Pacer,
    mode: Mode,
    is_muted: bool,
    /// A short message, and when it was given.
    notice: Option<(String, Instant)>,
    ending: Option<(Ending, Instant)>,
    /// Set by Ctrl-C or a request to terminate, which stop the run in order, so that its files are whole.
    interrupted: Arc<AtomicBool>,
}

impl Window {
    pub fn open(program: &Program, options: &WindowOptions, video: Video) -> Result<Self, String> {
        let screen = Screen::open(program.title, options, video)?;
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // A second signal ends the process at once. Where these fail, so does the first.
            let _ = signal_hook::flag::register_conditional_default(signal, interrupted.clone());
            let _ = signal_hook::flag::register(signal, interrupted.clone());
        }
        Ok(Self {
            name: file_name(program.name),
            video,
            screen,
            audio: Audio::start(options.volume.unwrap_or(100) as f32 / 100.0),
            keyboard: Keyboard::new(options.arrows_type),
            gamepads: Gamepads::start(),
            pacer: Pacer::new(video),
            mode: Mode::Playing,
            is_muted: false,
            notice: None,
            ending: None,
            interrupted,
        })
    }

    fn draw(&mut self, picture: &Picture) {
        self.notice.take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        let mut overlay = Overlay::on(picture);
        if let Some((Ending::Failed(failure), _)) = &self.ending {
            overlay.error(&failure.to_string());
        }
        if self.mode == Mode::Help {
            overlay.panel(KEYS);
        }
        match (&self.notice, self.mode) {
            (Some((notice, _)), _) => overlay.status(notice),
            (None, Mode::Help) => overlay.status("Any key goes on"),
            (None, Mode::Paused) => overlay.status("Paused; F8 goes on"),
            (None, Mode::Playing) if self.ending.is_some() => overlay.status("Ended. F5 restarts, other keys close"),
            (None, Mode::Playing) => {}
        }
        self.screen.show(overlay.picture());
    }

    fn listen(&mut self, picture: &Picture) -> Command {
        let hot_keys = self.keyboard.read(self.screen.events());
        let pad_was_pressed = self.gamepads.poll();
        if !self.screen.is_open() || self.interrupted.load(Ordering::Relaxed) {
            return Command::Quit;
        }
        let was_playing = self.mode == Mode::Playing;
        let mut command = Command::Continue;
        for hot_key in hot_keys.into_iter().chain(pad_was_pressed.then_some(HotKey::Other)) {
            match hot_key {
                HotKey::Quit => return Command::Quit,
                HotKey::Restart => (self.mode, command) = (Mode::Playing, Command::Restart),
                HotKey::Help => self.toggle(Mode::Help),
                HotKey::Pause => self.toggle(Mode::Paused),
                HotKey::Mute => {
                    self.is_muted = !self.is_muted;
                    self.notify(if self.is_muted { "Sound off" } else { "Sound on" });
                }
                HotKey::FullScreen => self.screen.toggle_full_screen(),
                HotKey::Screenshot => self.save_screenshot(picture),
                HotKey::Other if self.mode == Mode::Help => self.mode = Mode::Playing,
                HotKey::Other if self.ending.as_ref().is_some_and(|(_, since)| since.elapsed() > END_GRACE) => {
                    return Command::Quit;
                }
                HotKey::Other => {}
            }
        }
        if !was_playing {
            self.keyboard.forget_taps();
        }
        command
    }

    fn toggle(&mut self, mode: Mode) {
        self.mode = if self.mode == mode { Mode::Playing } else { mode };
    }

    fn notify(&mut self, notice: &str) {
        self.notice = Some((notice.to_owned(), Instant::now()));
    }

    fn save_screenshot(&mut self, picture: &Picture) {
        let mut names = (1u64..).map(|number| PathBuf::from(format!("{}-{number}.png", self.name)));
        let Some(path) = names.find(|path| path.symlink_metadata().is_err()) else { return };
        match write_png(&path, picture, self.video) {
            Ok(()) => self.notify(&format!("Saved {}", path.display())),
            Err(cause) => self.notify(&format!("Cannot write {}: {cause}", path.display())),
        }
    }
}

impl Frontend for Window {
    const IS_LIVE: bool = true;
    const WANTS: Wanted = Wanted::ALL;

    fn controls(&mut self) -> Controls {
        self.keyboard.next_frame().merged(self.gamepads.controls()).merged(self.screen.mouse())
    }

    fn present(&mut self, frame: &Frame) -> Command {
        let is_fast = self.keyboard.is_fast_forwarding();
        let Some(picture) = frame.picture.filter(|_| !is_fast || frame.number.is_multiple_of(FAST_FORWARD)) else {
            return Command::Continue;
        };
        if is_fast || self.is_muted {
            self.audio.rest();
        } else {
            self.audio.play(frame.samples);
        }
        loop {
            self.draw(picture);
            self.pacer.wait();
            let command = self.listen(picture);
            if command != Command::Continue || self.mode == Mode::Playing {
                return command;
            }
            self.audio.rest();
        }
    }

    fn frame_is_due(&mut self) -> Option<bool> {
        Some(self.keyboard.is_fast_forwarding() || self.pacer.is_due())
    }

    fn set_ending(&mut self, ending: Option<&Ending>) {
        self.ending = ending.map(|ending| (ending.clone(), Instant::now()));
    }
}
