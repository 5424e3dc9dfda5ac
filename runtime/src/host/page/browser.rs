//! The game on the screen: the browser as a [`Device`], and as a session's surroundings.

use std::io;
use std::num::NonZeroU32;
use std::time::Duration;

use super::script::{self, ask, ask_text, tell};
use super::storage::BrowserStorage;
use crate::host::keys::HostKey;
use crate::host::live::audio_queue::AudioQueue;
use crate::host::live::device::{Device, Events, Mode, State};
use crate::host::live::keymap::Keymap;
use crate::host::live::{Live, help, own_keys};
use crate::host::session::{Plan, Session, Status, Surroundings};
use crate::host::{LICENSES, Picture};
use crate::interface::Hook;
use crate::interface::Input;
use crate::{Ending, Program, Storage, Video, atascii};

/// Tells the script all that it shows around the picture.
pub fn describe(program: &Program) {
    let video = if program.video == Video::Ntsc { "ntsc" } else { "pal" };
    for (key, text) in [("name", program.name), ("title", program.title), ("video", video), ("licenses", LICENSES)] {
        tell("about", key, text);
    }
    tell("palette", "", program.video.palette().as_flattened());
    for input in program.reads {
        tell("reads", &format!("{input:?}"), []);
    }
    let (mut keymap, mut shelf) = (keymap(program), BrowserStorage::SHELF);
    own_keys::apply(&mut shelf, &mut keymap);
    describe_keys(&keymap);
    tell("described", "", []);
}

fn describe_keys(keymap: &Keymap) {
    let mut lines = String::new();
    for row in help::rows(keymap).iter().flatten() {
        let input = row.input.map(|input| format!("{input:?}")).unwrap_or_default();
        lines += &format!("{input}\t{}\t{}\n", row.keys, row.does);
    }
    tell("keys", "", lines);
}

pub fn play(program: &Program, hook: &mut Hook, resumes: bool) -> Status {
    let plan = Plan { settings: program.settings(), seed_is_fixed: false, frames: None, script: Default::default() };
    let browser = Browser { audio: AudioQueue::new(1.0), shown: None, shelf: BrowserStorage::SHELF };
    let live = Live::new(browser, keymap(program), &[], program.video);
    let mut peripherals = Peripherals { shelf: BrowserStorage::SHELF, printed: String::new(), printer_is_full: false };
    let session = Session::new(program, plan, live, &mut peripherals, Box::new(BrowserStorage::DISK));
    session.play(hook, resumes).unwrap_or(Status::Failure)
}

/// The browser keeps F5, F11, F12, Tab and Alt+arrows, and does the pasting.
fn keymap(program: &Program) -> Keymap {
    let mut keymap = Keymap::new("fire1 = Q\nrestart = Alt+R\nscreenshot = Alt+P", &HostKey::SHIFT);
    // One player's fire and the other's W would close the tab, and no page can prevent that.
    if !program.reads.contains(&Input::Stick1) {
        keymap.bind_all("fire0 = Space, Ctrl, Num0");
    }
    keymap.for_program(program)
}

struct Browser {
    audio: AudioQueue,
    shown: Option<State>,
    shelf: BrowserStorage,
}

fn ask_number<T: std::str::FromStr>(service: &str) -> Option<T> {
    ask_text(service, "")?.parse().ok()
}

impl Device for Browser {
    fn now(&self) -> Duration {
        script::now()
    }

    fn sleep_until(&mut self, time: Duration) {
        script::sleep_until(time);
    }

    fn random_seed(&mut self) -> NonZeroU32 {
        ask_number("seed").unwrap_or(NonZeroU32::MIN)
    }

    fn show(&mut self, picture: &Picture, state: &State) {
        tell("picture", "", picture);
        if self.shown.as_ref() == Some(state) {
            return;
        }
        tell("muted", if state.is_muted { "yes" } else { "no" }, []);
        tell("canResume", if state.can_resume { "yes" } else { "no" }, []);
        if self.shown.as_ref().map_or(&None, |shown| &shown.notice) != &state.notice {
            tell("notice", "", state.notice.as_deref().unwrap_or_default());
        }
        match (state.mode, &state.ending) {
            (Mode::Rewinding, _) => tell("state", "rewinding", []),
            (Mode::Remapping, _) => tell("state", "remapping", []),
            (Mode::Help, _) => tell("state", "help", []),
            (Mode::Paused, _) => tell("state", "paused", []),
            (Mode::Playing, None) => tell("state", "playing", []),
            (Mode::Playing, Some(Ending::Failed(failure))) => tell("state", "failed", failure.to_string()),
            (Mode::Playing, Some(_)) => tell("state", "ended", []),
        }
        self.shown = Some(state.clone());
    }

    fn play(&mut self, samples: &[i16]) {
        let Some(left) = ask_number("soundLeft") else { return self.rest() };
        tell("sound", "", self.audio.forward(samples, left).into_iter().flat_map(i16::to_le_bytes).collect::<Vec<_>>());
    }

    fn rest(&mut self) {
        self.audio.rest();
    }

    fn events(&mut self) -> Events {
        super::events::parse(&ask_text("events", "").unwrap_or_default())
    }

    fn toggle_full_screen(&mut self) {
        tell("fullScreen", "", []);
    }

    fn save_screenshot(&mut self, _picture: &Picture) {
        tell("screenshot", "", []);
    }

    fn toggle_clip(&mut self) {
        tell("clip", "", []);
    }

    fn ask_for_clipboard(&mut self) {
        tell("clipboard", "", []);
    }

    fn describe_keys(&mut self, keymap: &Keymap) {
        describe_keys(keymap);
    }

    fn shelf(&mut self) -> &mut dyn Storage {
        &mut self.shelf
    }
}

struct Peripherals {
    shelf: BrowserStorage,
    /// Since the last frame.
    printed: String,
    printer_is_full: bool,
}

impl Surroundings for Peripherals {
    fn printer(&mut self, character: u8) -> io::Result<()> {
        if std::mem::take(&mut self.printer_is_full) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.printed.push(atascii::to_char(character));
        Ok(())
    }

    fn shelf(&mut self) -> Option<&mut dyn Storage> {
        Some(&mut self.shelf)
    }

    fn flush(&mut self) {
        if !self.printed.is_empty() {
            self.printer_is_full = ask("print", "", std::mem::take(&mut self.printed).as_bytes()).is_none();
        }
    }
}
