//! The [`Device`] of a desktop: a window, a sound card and the system's gamepads.

mod audio;
mod gamepad;
mod keys;
mod overlay;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use self::audio::Audio;
pub use self::keys::keys_text;
use self::overlay::Overlay;
use self::screen::Screen;
use super::file_name::file_name;
use super::screenshot::write_png;
use super::window_options::WindowOptions;
use crate::host::Picture;
use crate::host::live::Live;
use crate::host::live::device::{Device, Events, Mode, State};
use crate::{Ending, Program, Video};

const NOTICE_TIME: Duration = Duration::from_secs(2);

pub struct Window {
    name: String,
    video: Video,
    opened: Instant,
    screen: Screen,
    audio: Audio,
    gamepads: gamepad::Devices,
    was_muted: bool,
    /// A short message, and when it was given.
    notice: Option<(String, Instant)>,
    /// Set by Ctrl-C or a request to terminate, which stop the run in order, so that its files are whole.
    interrupted: Arc<AtomicBool>,
}

pub fn open(program: &Program, options: &WindowOptions, video: Video) -> Result<Live<Window>, String> {
    let screen = Screen::open(program.title, options, video)?;
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // A second signal ends the process at once. Where these fail, so does the first.
        let _ = signal_hook::flag::register_conditional_default(signal, interrupted.clone());
        let _ = signal_hook::flag::register(signal, interrupted.clone());
    }
    let window = Window {
        name: file_name(program.name),
        video,
        opened: Instant::now(),
        screen,
        audio: Audio::start(options.volume.unwrap_or(100) as f32 / 100.0),
        gamepads: gamepad::Devices::start(),
        was_muted: false,
        notice: None,
        interrupted,
    };
    let mut keymap = keys::keymap();
    keymap.arrows_type = options.arrows_type;
    Ok(Live::new(window, keymap, video))
}

impl Window {
    fn notify(&mut self, notice: &str) {
        self.notice = Some((notice.to_owned(), Instant::now()));
    }
}

impl Device for Window {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn sleep_until(&mut self, time: Duration) {
        std::thread::sleep(time.saturating_sub(self.now()));
    }

    fn random_seed(&mut self) -> NonZeroU32 {
        NonZeroU32::new(RandomState::new().hash_one(()) as u32).unwrap_or(NonZeroU32::MIN)
    }

    fn show(&mut self, picture: &Picture, state: &State) {
        if std::mem::replace(&mut self.was_muted, state.is_muted) != state.is_muted {
            self.notify(if state.is_muted { "Sound off" } else { "Sound on" });
        }
        self.notice.take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        let mut overlay = Overlay::on(picture);
        if let Some(Ending::Failed(failure)) = &state.ending {
            overlay.error(&format!("{failure:#}"));
        }
        if state.mode == Mode::Help {
            overlay.panel(&keys_text());
        }
        match (&self.notice, state.mode) {
            (Some((notice, _)), _) => overlay.status(notice),
            (None, Mode::Help) => overlay.status("Any key goes on"),
            (None, Mode::Paused) => overlay.status("Paused; F8 goes on"),
            (None, Mode::Playing) if state.ending.is_some() => overlay.status("Ended. F5 restarts, Esc closes"),
            (None, Mode::Playing) => {}
        }
        self.screen.show(overlay.picture());
    }

    fn play(&mut self, samples: &[i16]) {
        self.audio.play(samples);
    }

    fn rest(&mut self) {
        self.audio.rest();
    }

    fn events(&mut self) -> Events {
        let mut events = self.screen.events();
        events.pads = self.gamepads.events();
        events.has_closed |= self.interrupted.load(Ordering::Relaxed);
        events
    }

    fn toggle_full_screen(&mut self) {
        self.screen.toggle_full_screen();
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
