//! The [`Device`] of a desktop: a window, a sound card and the system's gamepads.

mod audio;
mod gamepad;
mod keys;
mod overlay;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use self::audio::Audio;
use self::overlay::Overlay;
use self::screen::Screen;
use super::animation::Animation;
use super::file_name::file_name;
use super::places;
use super::screenshot::write_png;
use super::window_options::WindowOptions;
use crate::host::Picture;
use crate::host::keys::HotKey;
use crate::host::live::device::{Device, Events, Mode, State};
use crate::host::live::keymap::Keymap;
use crate::host::live::{Live, own_keys};
use crate::{Ending, Program, Storage, Video};

const NOTICE_TIME: Duration = Duration::from_secs(2);

pub struct Window {
    name: String,
    video: Video,
    opened: Instant,
    screen: Screen,
    audio: Audio,
    gamepads: gamepad::Devices,
    shelf: Box<dyn Storage>,
    keymap: Keymap,
    scale: usize,
    clip: Option<(PathBuf, Animation)>,
    pasted: Option<String>,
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
    let mut keymap = keys::keymap().for_program(program);
    keymap.arrows_type = options.arrows_type;
    let window = Window {
        name: file_name(program.name),
        video,
        opened: Instant::now(),
        screen,
        audio: Audio::start(options.volume.unwrap_or(100) as f32 / 100.0),
        gamepads: gamepad::Devices::start(),
        shelf: places::shelf(program.name),
        keymap: keymap.clone(),
        scale: options.scale.unwrap_or(1) as usize,
        clip: None,
        pasted: None,
        was_muted: false,
        notice: None,
        interrupted,
    };
    Ok(Live::new(window, keymap, &options.keys, video))
}

/// The keys as the author and the player have set them.
pub fn keys_text_for(program: &Program) -> String {
    let mut keymap = keys::keymap().for_program(program);
    let problem = own_keys::apply(&mut *places::shelf(program.name), &mut keymap);
    keys::keys_text(&keymap, "\n") + &problem.map(|problem| format!("\n{problem}")).unwrap_or_default()
}

impl Window {
    fn notify(&mut self, notice: &str) {
        self.notice = Some((notice.to_owned(), Instant::now()));
    }

    /// The first of `NAME-1`, `NAME-2` and so on that the current folder does not have.
    fn free_path(&self, extension: &str) -> PathBuf {
        let mut paths = (1u64..).map(|number| PathBuf::from(format!("{}-{number}.{extension}", self.name)));
        paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }

    fn report(&mut self, path: &Path, written: io::Result<()>) {
        match written {
            Ok(()) => self.notify(&format!("Saved {}", path.display())),
            Err(cause) => self.notify(&format!("Cannot write {}: {cause}", path.display())),
        }
    }

    fn film(&mut self, picture: &Picture) {
        let Some((path, mut animation)) = self.clip.take() else { return };
        match animation.add(picture) {
            Ok(()) => self.clip = Some((path, animation)),
            failed => self.report(&path, failed),
        }
    }

    fn status(&self, state: &State) -> Option<String> {
        let with_hint = |words: &str, hot_key, does| format!("{words} {}", self.keymap.hint(hot_key, does));
        let notice = self.notice.as_ref().map(|(notice, _)| notice).or(state.notice.as_ref());
        match state.mode {
            Mode::Help => None,
            Mode::Rewinding => Some("Rewinding".to_owned()),
            _ if notice.is_some() => notice.cloned(),
            Mode::Paused => Some(with_hint("Paused.", HotKey::Pause, "goes on")),
            _ if state.ending.is_some() => Some(with_hint("Ended. Esc closes.", HotKey::Restart, "restarts")),
            _ => self.clip.as_ref().map(|_| with_hint("Recording.", HotKey::Clip, "ends the clip")),
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if self.clip.is_some() {
            self.toggle_clip();
        }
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
        if matches!(state.mode, Mode::Playing | Mode::Rewinding) {
            self.film(picture);
        }
        let mut overlay = Overlay::on(picture);
        if let Some(Ending::Failed(failure)) = &state.ending {
            overlay.error(&format!("{failure:#}"));
        }
        if state.mode == Mode::Help {
            overlay.panel(&keys::keys_text(&self.keymap, ""));
        }
        self.status(state).iter().for_each(|status| overlay.status(status));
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
        events.pasted = self.pasted.take();
        events.has_closed |= self.interrupted.load(Ordering::Relaxed);
        events
    }

    fn toggle_full_screen(&mut self) {
        self.screen.toggle_full_screen();
    }

    fn save_screenshot(&mut self, picture: &Picture) {
        let path = self.free_path("png");
        self.report(&path, write_png(&path, picture, self.video));
    }

    fn toggle_clip(&mut self) {
        if let Some((path, animation)) = self.clip.take() {
            return self.report(&path, animation.finish());
        }
        let path = self.free_path("gif");
        match Animation::create(&path, self.video, self.scale) {
            Ok(animation) => self.clip = Some((path, animation)),
            Err(cause) => self.report(&path, Err(cause)),
        }
    }

    fn ask_for_clipboard(&mut self) {
        self.pasted = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()).ok();
        if self.pasted.is_none() {
            self.notify("There is no text to paste");
        }
    }

    fn describe_keys(&mut self, keymap: &Keymap) {
        self.keymap = keymap.clone();
    }

    fn shelf(&mut self) -> &mut dyn Storage {
        &mut *self.shelf
    }
}
