//! A session's ways to another moment: restarting, going back, and leaving a game and resuming it.
//!
//! Each stops the machine and starts a fresh one. Runs are deterministic, so a replay of the controls does the rest.

use std::io::ErrorKind;
use std::num::NonZeroU32;

use super::history::{History, Replay};
use super::place::{self, Fingerprint, Place};
use super::script::{Action, Header, Playback};
use super::{Command, Frontend, Session, Status, Surroundings};
use crate::{Frame, Speed};

/// What to do once the machine has stopped.
pub enum Journey {
    Restart(NonZeroU32),
    GoBack(u64),
    Resume(Box<Place>),
}

impl<F: Frontend, S: Surroundings> Session<'_, F, S> {
    /// Why the player cannot go back.
    pub(super) fn obstacle(&self) -> Option<&'static str> {
        self.lasting_obstacle().or_else(|| {
            let disk = "No rewinding in this game: D: is too large, has failed, or was changed from outside";
            (!self.drive.can_replay()).then_some(disk)
        })
    }

    fn lasting_obstacle(&self) -> Option<&'static str> {
        if !F::IS_LIVE || self.has_script {
            Some("No rewinding or resuming with --input")
        } else if self.is_inspected {
            Some("No rewinding or resuming under the profiler or the debugger")
        } else if self.settings.speed == Speed::Max {
            Some("No rewinding or resuming at speed max, which follows the clock")
        } else {
            None
        }
    }

    pub(super) fn start_game(&mut self) {
        self.game_start = self.frame;
        self.owns_place = false;
        self.frontend.forget_the_past();
        // A recording's restart goes on with the files that it has led to.
        let files = self.lasting_obstacle().is_none().then(|| self.drive.start(self.recorder.is_some())).flatten();
        self.history = History::new(Header::new(&self.settings, files.unwrap_or_default()));
        let can_resume = self.lasting_obstacle().is_none() && self.recorder.is_none();
        self.frontend.offer_to_resume(can_resume && self.surroundings.shelf().is_some_and(place::exists));
    }

    pub(super) fn set_out(&mut self, journey: Journey) {
        (self.status, self.has_ended) = (Status::Success, false);
        self.frontend.set_ending(None);
        let (header, script, last, expected) = match journey {
            Journey::Restart(seed) => {
                self.record(Action::Restart(seed));
                self.settings.seed = seed;
                return self.start_game();
            }
            Journey::GoBack(last) => (self.history.header.clone(), self.history.recording(), last, None),
            Journey::Resume(place) => {
                self.frontend.forget_the_past();
                (place.header, place.script, place.last, Some(place.fingerprint))
            }
        };
        self.drive.start_replay(header.files.clone());
        self.history = History::new(header);
        self.replay = Some(Replay { playback: Playback::new(script), last, expected });
    }

    /// Takes a replay's frame. Gives a command unless the replay is over and the frame is to be shown.
    pub(super) fn replayed(&mut self, frame: &Frame) -> Option<Command> {
        let Some(replay) = self.replay.take_if(|replay| frame.number >= replay.last) else {
            return Some(self.frontend.pass(frame));
        };
        if let Some(expected) = &replay.expected {
            let files = self.drive.stored_files().unwrap_or_default();
            if Fingerprint::of(frame.memory).with_files(&files) != *expected {
                self.give_up_place("no longer leads to the same place, as the program or its files have changed");
                return Some(Command::Restart);
            }
            // `--frames` counts what is played in this sitting.
            self.stop_after = self.stop_after.saturating_add(frame.number);
            (self.game_start, self.owns_place) = (self.frame, true);
            self.frontend.offer_to_resume(false);
        }
        self.frame = self.game_start + frame.number;
        if let Some(recorder) = &mut self.recorder {
            recorder.cut(self.frame + 1, self.history.controls);
        }
        self.frontend.arrive(replay.expected.is_some());
        if let Err(cause) = self.drive.arrive() {
            self.report(&format!("Cannot bring back the files on D: ({cause})"));
        }
        None
    }

    /// The game that was left, if it can be tried. Otherwise the player is told why not.
    pub(super) fn find_place(&mut self) -> Option<Journey> {
        let obstacle = self.lasting_obstacle().or(self.recorder.as_ref().map(|_| "No resuming with --record"));
        let now = Header::new(&self.settings, Default::default());
        let fits =
            |then: &Header| (then.video, then.speed.or(now.speed), &then.font) == (now.video, now.speed, &now.font);
        let loaded = self.surroundings.shelf().map_or(Err(ErrorKind::NotFound.into()), place::load);
        match (obstacle, loaded) {
            (Some(obstacle), _) => self.report(obstacle),
            (_, Ok(place)) if fits(&place.header) => return Some(Journey::Resume(Box::new(place))),
            (_, Ok(_)) => self.give_up_place("was played with another video standard, speed or font"),
            (_, Err(cause)) if cause.kind() == ErrorKind::NotFound => self.report("There is no game to resume"),
            (_, Err(cause)) => self.give_up_place(&format!("cannot be read ({cause})")),
        }
        None
    }

    fn give_up_place(&mut self, reason: &str) {
        let name = self.surroundings.shelf().map(place::set_aside).unwrap_or_default();
        self.frontend.offer_to_resume(false);
        self.report(&format!("Your last game {reason}. It is kept as {name}."));
    }

    /// A game that nobody has played does not replace the one that was left before.
    pub(super) fn keep_place(&mut self, memory: Fingerprint) {
        let can_replay = self.obstacle().is_none();
        let Some(shelf) = self.surroundings.shelf().filter(|_| can_replay) else { return };
        let kept = if self.has_ended {
            if self.owns_place { place::forget(shelf) } else { Ok(()) }
        } else if self.owns_place || self.history.has_been_played() || !place::exists(shelf) {
            self.owns_place = true;
            let files = self.drive.stored_files();
            files.and_then(|files| place::save(shelf, &self.history.recording(), &memory.with_files(&files)))
        } else {
            Ok(())
        };
        if let Err(cause) = kept {
            self.report(&format!("Cannot keep this game for resuming: {cause}"));
        }
    }

    fn report(&mut self, notice: &str) {
        self.frontend.notify(notice);
        self.surroundings.log(format_args!("{}: {notice}", self.program.name));
    }
}
