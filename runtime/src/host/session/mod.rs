//! One sitting with a program, restarts included: the [`Host`] that joins a frontend, a script and the surroundings.

mod drive;
mod font;
mod frontend;
mod history;
mod place;
pub mod plan;
pub mod script;
mod surroundings;
mod travel;
mod typed_text;

use std::io;

use self::drive::Drive;
#[cfg(not(target_family = "wasm"))]
pub use self::drive::all_files;
pub use self::font::Font;
pub use self::frontend::{Command, Frontend, Headless};
use self::history::{History, Replay};
use self::place::Fingerprint;
pub use self::plan::Plan;
use self::script::{Action, Playback, Recorder};
pub use self::surroundings::Surroundings;
use self::travel::Journey;
pub use self::typed_text::TypedText;
use super::FRAMES_TO_SETTLE;
use crate::interface::Hook;
use crate::{Basic, BasicError, Controls, Ending, Frame, Host, Next, Program, Settings, Storage, Typed, Wanted};

/// Headless, text waits at most this long. Counting frames keeps the wall clock out of it.
const FRAMES_BETWEEN_FLUSHES: u64 = 256;

/// A compiled program's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Failure = 1,
    BadUsage = 2,
}

pub struct Session<'a, F, S> {
    program: &'a Program,
    settings: Settings,
    seed_is_fixed: bool,
    frontend: F,
    surroundings: &'a mut S,
    drive: Drive,
    has_script: bool,
    /// The profiler or the debugger would take a replay for more of the game.
    is_inspected: bool,
    playback: Playback,
    recorder: Option<Recorder>,
    hook: Option<&'a mut Hook<'a>>,
    /// The frame in progress, counted across restarts.
    frame: u64,
    /// The run stops when this many frames have passed.
    stop_after: u64,
    /// The frame in which the machine last started afresh.
    game_start: u64,
    history: History,
    /// While there is one, nothing reaches the world and `frame` stands still.
    replay: Option<Replay>,
    journey: Option<Journey>,
    /// Whether the game that is kept for resuming is an earlier moment of this one.
    owns_place: bool,
    /// The machine's memory, once the player has quit.
    left_with: Option<Fingerprint>,
    has_ended: bool,
    status: Status,
}

impl<'a, F: Frontend, S: Surroundings> Session<'a, F, S> {
    pub fn new(
        program: &'a Program,
        plan: Plan,
        mut frontend: F,
        surroundings: &'a mut S,
        store: Box<dyn Storage>,
    ) -> Self {
        let Plan { mut settings, seed_is_fixed, frames, script } = plan;
        if !seed_is_fixed {
            settings.seed = frontend.fresh_seed().unwrap_or(settings.seed);
        }
        let has_script = script != Default::default();
        let playback = Playback::new(script);
        Self {
            stop_after: frames.into_iter().chain(playback.end()).min().unwrap_or(u64::MAX),
            program,
            settings,
            seed_is_fixed,
            frontend,
            surroundings,
            drive: Drive::new(store),
            has_script,
            is_inspected: false,
            playback,
            recorder: None,
            hook: None,
            frame: 0,
            game_start: 0,
            history: History::default(),
            replay: None,
            journey: None,
            owns_place: false,
            left_with: None,
            has_ended: false,
            status: Status::Success,
        }
    }

    /// Has the run recorded. `files` are those on `D:`.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page makes no recordings"))]
    pub fn record_to(&mut self, file: std::fs::File, files: script::Files) {
        self.recorder = Some(Recorder::new(file, self.program.title, &script::Header::new(&self.settings, files)));
    }

    /// Runs to the end, from the game that was left if `resumes`. Only writing the recording can fail.
    pub fn play(mut self, hook: &'a mut Hook, resumes: bool) -> io::Result<Status> {
        self.hook = Some(hook);
        self.start_game();
        self.journey = resumes.then(|| self.find_place()).flatten();
        while self.frame < self.stop_after {
            if let Some(journey) = self.journey.take() {
                self.set_out(journey);
            }
            let seed = self.history.header.seed.unwrap_or(self.settings.seed);
            crate::run(self.program, &Settings { seed, ..self.settings.clone() }, &mut self);
            if self.journey.is_none() {
                break;
            }
        }
        // The statement in progress may have saved a file since the last frame.
        if let Some(memory) = self.left_with {
            self.keep_place(memory);
        }
        self.recorder.map_or(Ok(()), |recorder| recorder.finish(self.frame))?;
        Ok(self.status)
    }

    fn record(&mut self, action: Action) {
        if let Some(recorder) = &mut self.recorder {
            recorder.write(self.frame, action);
        }
    }

    fn restart(&mut self) -> Journey {
        let fresh = self.frontend.fresh_seed().filter(|_| !self.seed_is_fixed);
        Journey::Restart(fresh.unwrap_or(self.settings.seed))
    }

    /// Stops after the next frame, which can then still be the screenshot.
    fn stop_soon(&mut self) {
        self.stop_after = self.stop_after.min(self.frame + 1);
    }
}

impl<F: Frontend, S: Surroundings> Host for Session<'_, F, S> {
    fn begin_frame(&mut self, number: u64, controls: &mut Controls) -> Wanted {
        if let Some(replay) = self.replay.as_mut().filter(|_| F::IS_LIVE) {
            *controls = replay.playback.controls(number);
            self.history.add(number, controls);
            let picture = number == replay.last || self.frontend.wants_in_replay(number, replay.last);
            return Wanted { picture, sound: false };
        }
        *controls = self.playback.controls(self.frame);
        if F::IS_LIVE {
            let live = self.frontend.controls();
            if !self.playback.is_replaying(self.frame) {
                *controls = controls.merged(live);
            }
            self.history.add(number, controls);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.controls(self.frame, controls);
        }
        let wanted = self.surroundings.wants(self.frame + 1 >= self.stop_after);
        Wanted { picture: wanted.picture | F::WANTS.picture, sound: wanted.sound | F::WANTS.sound }
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        if F::IS_LIVE && self.replay.is_some() {
            match self.replayed(frame) {
                None => {}
                Some(Command::Continue) => return Next::Continue,
                Some(command) => {
                    self.journey = (command == Command::Restart).then(|| self.restart());
                    return Next::Stop;
                }
            }
        }
        self.frame += 1;
        let command = self.frontend.present(frame, self.obstacle());
        let is_last = self.frame >= self.stop_after || command == Command::Quit;
        self.surroundings.capture(frame, is_last);
        if is_last {
            self.left_with = (command == Command::Quit).then(|| Fingerprint::of(frame.memory));
            return Next::Stop;
        }
        if F::IS_LIVE || self.frame.is_multiple_of(FRAMES_BETWEEN_FLUSHES) {
            self.surroundings.flush();
            self.recorder.iter_mut().for_each(Recorder::flush);
            // A person can still play.
            if !F::IS_LIVE && self.surroundings.has_failed() {
                self.stop_soon();
            }
        }
        self.journey = match command {
            Command::Restart if !self.playback.is_replaying(self.frame) => Some(self.restart()),
            Command::GoBack(last) => Some(Journey::GoBack(last)),
            Command::Resume => self.find_place(),
            _ => self.playback.take_restart(self.frame).map(Journey::Restart),
        };
        if command == Command::KeepPlace {
            self.keep_place(Fingerprint::of(frame.memory));
        }
        if self.journey.is_some() { Next::Stop } else { Next::Continue }
    }

    fn between_frames(&mut self, number: u64, basic: &mut Basic) -> Result<(), BasicError> {
        self.hook.as_mut().map_or(Ok(()), |hook| hook(number, basic))
    }

    fn frame_is_due(&mut self) -> Option<bool> {
        // No replay could repeat what the wall clock did.
        if self.recorder.is_some() || self.playback.is_recording() { None } else { self.frontend.frame_is_due() }
    }

    fn text(&mut self, character: u8) {
        if !F::IS_LIVE {
            self.surroundings.text(character);
        }
    }

    fn printer(&mut self, character: u8) -> io::Result<()> {
        if self.replay.is_some() { Ok(()) } else { self.surroundings.printer(character) }
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        Some(&mut self.drive)
    }

    fn typed(&mut self) -> Typed {
        self.frontend.note_waiting();
        let reads_input = !F::IS_LIVE && !self.playback.is_recording();
        let character = self.playback.take_typed().or_else(|| reads_input.then(|| self.surroundings.typed()).flatten());
        if let Some(character) = character {
            self.record(Action::Type(character));
            return Typed::Character(character);
        }
        let can_wait = F::IS_LIVE || self.stop_after != u64::MAX || self.playback.has_keys_from(self.frame);
        if self.playback.gives_up(self.frame) || !can_wait {
            self.record(Action::GiveUp);
            return Typed::Never;
        }
        Typed::Nothing
    }

    fn trace(&mut self, line: &str) {
        if self.replay.is_none() {
            self.surroundings.log(format_args!("[{}] {line}", self.frame));
        }
    }

    fn repeat(&mut self, frame: &Frame) -> Next {
        self.surroundings.flush();
        if self.frontend.present(frame, self.obstacle()) == Command::Quit { Next::Stop } else { Next::Continue }
    }

    fn note_inspection(&mut self) {
        self.is_inspected = true;
        self.frontend.offer_to_resume(false);
    }

    fn ended(&mut self, ending: &Ending) -> Next {
        match ending {
            Ending::Stopped => return Next::Stop,
            Ending::Finished => {}
            Ending::Failed(failure) => {
                self.status = Status::Failure;
                if self.replay.is_none() {
                    self.surroundings.log(format_args!("{failure:#}"));
                }
            }
        }
        self.surroundings.flush();
        self.has_ended = true;
        self.frontend.set_ending(Some(ending));
        if F::IS_LIVE || self.playback.outlasts_the_program() {
            Next::Continue
        } else if self.surroundings.wants(true) != Wanted::NOTHING || self.recorder.is_some() {
            self.stop_after = self.frame + FRAMES_TO_SETTLE;
            Next::Continue
        } else {
            Next::Stop
        }
    }
}
