//! One sitting with a program, restarts included: the [`Host`] that joins frontend, script and capture.

use std::io;
use std::num::NonZeroU32;

use super::capture::Capture;
use super::frontend::{Command, Frontend};
use super::options::Options;
use super::printer::Printer;
use super::script::{Action, Playback, Recorder};
use super::setup::{Setup, random_seed};
use super::terminal::Terminal;
use crate::host::FRAMES_TO_SETTLE;
use crate::{Controls, Ending, Frame, Host, Next, Program, Settings, Storage, Typed, Wanted};

/// Headless, text waits at most this long. Counting frames keeps the wall clock out of it.
const FRAMES_BETWEEN_FLUSHES: u64 = 256;

pub struct Session<'a, 't, F> {
    program: &'a Program,
    settings: Settings,
    seed_is_fixed: bool,
    frontend: F,
    terminal: &'a mut Terminal<'t>,
    storage: Box<dyn Storage>,
    printer: Printer,
    capture: Capture,
    playback: Playback,
    recorder: Option<Recorder>,
    /// The frame in progress, counted across restarts.
    frame: u64,
    /// The run stops when this many frames have passed.
    stop_after: u64,
    /// The seed with which to start again once the machine has stopped.
    restart: Option<NonZeroU32>,
    has_failed: bool,
}

impl<'a, 't, F: Frontend> Session<'a, 't, F> {
    pub fn new(
        program: &'a Program,
        options: &Options,
        setup: Setup,
        frontend: F,
        terminal: &'a mut Terminal<'t>,
    ) -> Result<Self, String> {
        let recording = options.record.as_deref().zip(setup.header_to_record);
        let playback = Playback::new(setup.script);
        Ok(Self {
            recorder: recording.map(|(path, header)| Recorder::create(path, program.title, &header)).transpose()?,
            capture: Capture::create(options, setup.settings.video)?,
            printer: Printer::new(program.name, options.printer.clone()),
            stop_after: options.frames.into_iter().chain(playback.end()).min().unwrap_or(u64::MAX),
            program,
            settings: setup.settings,
            seed_is_fixed: setup.seed_is_fixed,
            storage: setup.storage,
            frontend,
            terminal,
            playback,
            frame: 0,
            restart: None,
            has_failed: false,
        })
    }

    /// Runs to the end, and gives the exit status.
    pub fn play(mut self) -> Result<u8, String> {
        while self.frame < self.stop_after {
            crate::run(self.program, &self.settings.clone(), &mut self);
            let Some(seed) = self.restart.take() else { break };
            self.record(Action::Restart(seed));
            self.settings.seed = seed;
            self.has_failed = false;
            self.frontend.set_ending(None);
        }
        let recorded = self.recorder.map_or(Ok(()), |recorder| recorder.finish(self.frame));
        self.capture.finish().and(recorded)?;
        Ok(if self.has_failed { super::FAILURE } else { super::SUCCESS })
    }

    fn record(&mut self, action: Action) {
        if let Some(recorder) = &mut self.recorder {
            recorder.write(self.frame, action);
        }
    }

    /// Stops after the next frame, which can then still be the screenshot.
    fn stop_soon(&mut self) {
        self.stop_after = self.stop_after.min(self.frame + 1);
    }
}

impl<F: Frontend> Host for Session<'_, '_, F> {
    fn begin_frame(&mut self, _number: u64, controls: &mut Controls) -> Wanted {
        *controls = self.playback.controls(self.frame);
        if F::IS_LIVE {
            let live = self.frontend.controls();
            if !self.playback.is_replaying(self.frame) {
                *controls = controls.merged(live);
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.controls(self.frame, controls);
        }
        let wanted = self.capture.wants(self.frame + 1 >= self.stop_after);
        Wanted { picture: wanted.picture | F::WANTS.picture, sound: wanted.sound | F::WANTS.sound }
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        self.frame += 1;
        let command = self.frontend.present(frame);
        let is_last = self.frame >= self.stop_after || command == Command::Quit;
        self.capture.frame(frame, is_last);
        if is_last {
            return Next::Stop;
        }
        if F::IS_LIVE || self.frame.is_multiple_of(FRAMES_BETWEEN_FLUSHES) {
            self.terminal.flush();
            self.recorder.iter_mut().for_each(Recorder::flush);
            // Nobody reads the output any more, or the disk is full. A person at a window can still play.
            if !F::IS_LIVE && (self.terminal.has_failed() || self.capture.has_failed()) {
                self.stop_soon();
            }
        }
        self.restart = self.playback.take_restart(self.frame);
        if command == Command::Restart && !self.playback.is_replaying(self.frame) {
            self.restart = Some(if self.seed_is_fixed { self.settings.seed } else { random_seed() });
        }
        if self.restart.is_some() { Next::Stop } else { Next::Continue }
    }

    fn frame_is_due(&mut self) -> Option<bool> {
        // No replay could repeat what the wall clock did.
        if self.recorder.is_some() || self.playback.is_recording() { None } else { self.frontend.frame_is_due() }
    }

    fn text(&mut self, character: u8) {
        if !F::IS_LIVE {
            self.terminal.put(character);
        }
    }

    fn printer(&mut self, character: u8) -> io::Result<()> {
        self.printer.put(character, self.terminal)
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        Some(&mut *self.storage)
    }

    fn typed(&mut self) -> Typed {
        let reads_input = !F::IS_LIVE && !self.playback.is_recording();
        let character = self.playback.take_typed().or_else(|| reads_input.then(|| self.terminal.typed()).flatten());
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
        self.terminal.log(format_args!("[{}] {line}", self.frame));
    }

    fn ended(&mut self, ending: &Ending) -> Next {
        match ending {
            Ending::Stopped => return Next::Stop,
            Ending::Finished => self.terminal.flush(),
            Ending::Failed(failure) => {
                self.has_failed = true;
                self.terminal.say(format_args!("{failure}"));
            }
        }
        self.frontend.set_ending(Some(ending));
        if F::IS_LIVE || self.playback.outlasts_the_program() {
            Next::Continue
        } else if self.capture.is_active() || self.recorder.is_some() {
            self.stop_after = self.frame + FRAMES_TO_SETTLE;
            Next::Continue
        } else {
            Next::Stop
        }
    }
}
