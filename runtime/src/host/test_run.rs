//! A ready-made host for tests.

use std::collections::{BTreeMap, VecDeque};

use crate::interface::Hook;
use crate::{
    Basic, BasicError, Controls, Ending, Frame, Host, Next, Program, Settings, Storage, Typed, Wanted, atascii,
};

/// Runs a program without a window, files or a wall clock, and keeps all that it puts out.
///
/// ```
/// # macro_rules! include_program { ($name:literal) => { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/twice.rs")) } }
/// use tbc_runtime::{Ending, TestRun};
///
/// // 10 INPUT N:PRINT "TWICE THAT IS ";N+N
/// let outcome = TestRun::new(include_program!("twice")).typed("21\n").run(100);
/// assert_eq!(outcome.ending, Ending::Finished);
/// assert_eq!(outcome.text, "?TWICE THAT IS 42\n");
/// ```
#[must_use = "nothing runs until `run` is called"]
pub struct TestRun<'a> {
    program: &'a Program,
    settings: Settings,
    typed: VecDeque<u8>,
    files: BTreeMap<String, Vec<u8>>,
    controls: Box<Player<'a>>,
    hook: Box<Hook<'a>>,
}

type Player<'a> = dyn FnMut(u64, &mut Controls) + 'a;

/// What a [`TestRun`] left behind.
#[derive(Clone)]
#[non_exhaustive]
pub struct Outcome {
    /// [`Ending::Stopped`] if the frames ran out first.
    pub ending: Ending,
    /// How many frames passed.
    pub frames: u64,
    /// All that went to `E:`, with line feeds and Unicode look-alikes.
    pub text: String,
    /// All that went to `P:`, in the same form.
    pub printed: String,
    /// The last frame's colour bytes, as in [`Frame::picture`].
    pub picture: Vec<u8>,
    /// All the sound, as in [`Frame::samples`].
    pub samples: Vec<i16>,
    /// The RAM after the last frame, as in [`Frame::memory`].
    pub memory: Vec<u8>,
    /// The files on `D:`, apart from embedded ones that were not changed.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl<'a> TestRun<'a> {
    /// Starts from the program's own settings, with seed 1 and nothing pressed.
    pub fn new(program: &'a Program) -> Self {
        let (typed, files) = Default::default();
        Self {
            program,
            settings: program.settings(),
            typed,
            files,
            controls: Box::new(|_, _| {}),
            hook: Box::new(|_, _| Ok(())),
        }
    }

    /// Replaces the settings.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Adds text that is typed whenever the program waits for the keyboard. A line feed is RETURN.
    ///
    /// # Panics
    /// If a character has no ATASCII code.
    pub fn typed(mut self, text: &str) -> Self {
        self.typed.extend(text.chars().map(|character| match character {
            '\n' => atascii::EOL,
            _ => atascii::from_char(character).unwrap_or_else(|| panic!("{character:?} is not in ATASCII")),
        }));
        self
    }

    /// Puts a file on `D:`.
    pub fn file(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.insert(name.to_owned(), bytes.into());
        self
    }

    /// Has `update` work the controls at the start of each frame, given its number. They keep their state.
    pub fn controls(self, update: impl FnMut(u64, &mut Controls) + 'a) -> Self {
        Self { controls: Box::new(update), ..self }
    }

    /// Has `hook` read or change variables and memory after each frame, given its number. An error ends the run.
    pub fn between_frames(self, hook: impl FnMut(u64, &mut Basic) -> Result<(), BasicError> + 'a) -> Self {
        Self { hook: Box::new(hook), ..self }
    }

    /// Runs until that many frames have passed (at least one), or until just after the program ends.
    pub fn run(self, frames: u64) -> Outcome {
        let outcome = Outcome {
            ending: Ending::Stopped,
            frames: 0,
            text: String::new(),
            printed: String::new(),
            picture: Vec::new(),
            samples: Vec::new(),
            memory: Vec::new(),
            files: self.files,
        };
        let mut host =
            Collector { typed: self.typed, controls: self.controls, hook: self.hook, stop_after: frames, outcome };
        let ending = crate::run(self.program, &self.settings, &mut host);
        Outcome { ending, ..host.outcome }
    }
}

impl Outcome {
    /// The colour byte at a place in the last picture.
    ///
    /// # Panics
    /// If the place is outside [`Frame::WIDTH`] by [`Frame::HEIGHT`].
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        self.picture[y * Frame::WIDTH..][..Frame::WIDTH][x]
    }
}

/// Leaves out the picture, sound and memory, which would bury a failed assertion.
impl std::fmt::Debug for Outcome {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = out.debug_struct("Outcome");
        fields.field("ending", &self.ending).field("frames", &self.frames).field("text", &self.text);
        fields.finish_non_exhaustive()
    }
}

struct Collector<'a> {
    typed: VecDeque<u8>,
    controls: Box<Player<'a>>,
    hook: Box<Hook<'a>>,
    stop_after: u64,
    outcome: Outcome,
}

impl Host for Collector<'_> {
    fn begin_frame(&mut self, number: u64, controls: &mut Controls) -> Wanted {
        (self.controls)(number, controls);
        Wanted { picture: number + 1 >= self.stop_after, sound: true }
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        self.outcome.frames += 1;
        self.outcome.samples.extend(frame.samples);
        if self.outcome.frames < self.stop_after {
            return Next::Continue;
        }
        self.outcome.picture.extend(frame.picture.into_iter().flatten());
        self.outcome.memory.extend(frame.memory);
        Next::Stop
    }

    fn between_frames(&mut self, number: u64, basic: &mut Basic) -> Result<(), BasicError> {
        (self.hook)(number, basic)
    }

    fn text(&mut self, character: u8) {
        self.outcome.text.push(atascii::to_char(character));
    }

    fn printer(&mut self, character: u8) -> std::io::Result<()> {
        self.outcome.printed.push(atascii::to_char(character));
        Ok(())
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        Some(&mut self.outcome.files)
    }

    fn typed(&mut self) -> Typed {
        self.typed.pop_front().map_or(Typed::Nothing, Typed::Character)
    }

    fn ended(&mut self, _ending: &Ending) -> Next {
        self.stop_after = self.outcome.frames + super::FRAMES_TO_SETTLE;
        Next::Continue
    }
}
