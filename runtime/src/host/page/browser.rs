//! The game on the screen: the browser as a [`Device`], and as a session's surroundings.

use std::io;
use std::num::NonZeroU32;
use std::time::Duration;

use super::script::{self, ask, ask_text, tell};
use super::storage::BrowserStorage;
use crate::host::live::audio_queue::AudioQueue;
use crate::host::live::device::{Device, Events, Mode, State};
use crate::host::live::host_key::HostKey;
use crate::host::live::keymap::{Chord, Keymap};
use crate::host::live::role::{HotKey, Port, Role};
use crate::host::live::{Live, help};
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
    for row in help::rows(&keymap(program)).iter().flatten() {
        let input = row.input.map(|input| format!("{input:?}")).unwrap_or_default();
        tell("keys", &input, format!("{}\t{}", row.keys, row.does));
    }
    tell("described", "", []);
}

pub fn play(program: &Program, hook: &mut Hook) -> Status {
    let plan = Plan { settings: program.settings(), seed_is_fixed: false, frames: None, script: Default::default() };
    let live = Live::new(Browser { audio: AudioQueue::new(1.0), shown: None }, keymap(program), program.video);
    let mut peripherals = Peripherals { disk: BrowserStorage, printed: String::new(), printer_is_full: false };
    Session::new(program, plan, live, &mut peripherals).play(hook).unwrap_or(Status::Failure)
}

/// The browser keeps F5, F11, F12, Tab and Alt+arrows.
fn keymap(program: &Program) -> Keymap {
    let mut own = vec![
        (Chord::Plain(HostKey::Sign('q')), Role::Fire(Port::Second)),
        (Chord::Alt(HostKey::Sign('r')), Role::Hot(HotKey::Restart)),
        (Chord::Alt(HostKey::Sign('p')), Role::Hot(HotKey::Screenshot)),
    ];
    // One player's fire and the other's W would close the tab, and no page can prevent that.
    if !program.reads.contains(&Input::Stick1) {
        own.extend(HostKey::CONTROL.map(|key| (Chord::Plain(key), Role::Fire(Port::First))));
    }
    Keymap::new(own, &HostKey::SHIFT)
}

struct Browser {
    audio: AudioQueue,
    shown: Option<State>,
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
        match (state.mode, &state.ending) {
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
}

struct Peripherals {
    disk: BrowserStorage,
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

    fn storage(&mut self) -> &mut dyn Storage {
        &mut self.disk
    }

    fn flush(&mut self) {
        if !self.printed.is_empty() {
            self.printer_is_full = ask("print", "", std::mem::take(&mut self.printed).as_bytes()).is_none();
        }
    }
}
