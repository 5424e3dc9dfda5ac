//! A host that keeps all that the real one answered, so that the same run can be made again from its start.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;

use crate::{Controls, Ending, Frame, Host, Next, Storage, Typed, Wanted};

/// A picture is whole once two frames have drawn it.
const FRAMES_DRAWN_BEFORE_A_STOP: usize = 3;

pub type Picture = [u8; Frame::WIDTH * Frame::HEIGHT];

/// What the debugger and the tape tell each other while the machine holds both.
#[derive(Default)]
pub struct Reel {
    /// The probes that this pass has met.
    pub step: Cell<u64>,
    /// Up to this step the pass neither shows nor waits.
    pub hurries_to: Cell<u64>,
    pub picture: Cell<Option<Box<Picture>>>,
    /// The person has closed the window, or asked for a fresh start.
    pub is_over: Cell<bool>,
}

/// What happened once, in order. A pass reads up to the end, and then adds to it.
struct Track<T> {
    entries: Vec<T>,
    next: usize,
}

impl<T: Copy> Track<T> {
    const EMPTY: Self = Self { entries: Vec::new(), next: 0 };

    fn replay_or(&mut self, live: impl FnOnce() -> T) -> T {
        if self.next == self.entries.len() {
            self.entries.push(live());
        }
        self.next += 1;
        self.entries[self.next - 1]
    }
}

pub struct Tape<'a> {
    host: &'a mut dyn Host,
    reel: &'a Reel,
    /// Each frame's controls, and the step in which it began.
    frames: Track<(Controls, u64)>,
    typed: Track<Typed>,
    text: Track<()>,
    printed: Track<bool>,
    /// How many frames the real host has had.
    delivered: usize,
    /// No pass touches the real files, since the next would find them changed.
    first_files: BTreeMap<String, Vec<u8>>,
    files: BTreeMap<String, Vec<u8>>,
}

impl<'a> Tape<'a> {
    pub fn new(host: &'a mut dyn Host, reel: &'a Reel) -> Self {
        let mut files = BTreeMap::new();
        if let Some(storage) = host.storage() {
            let names = storage.list().unwrap_or_default().into_iter().map(|(name, _)| name);
            files.extend(names.filter_map(|name| storage.read(&name).ok().map(|bytes| (name, bytes))));
        }
        let (frames, typed, text, printed) = (Track::EMPTY, Track::EMPTY, Track::EMPTY, Track::EMPTY);
        Self { host, reel, frames, typed, text, printed, delivered: 0, first_files: files.clone(), files }
    }

    pub fn rewind(&mut self) {
        (self.frames.next, self.typed.next, self.text.next, self.printed.next) = (0, 0, 0, 0);
        self.files = self.first_files.clone();
        self.reel.step.set(0);
        self.reel.picture.set(None);
    }

    fn is_hurrying(&self) -> bool {
        self.reel.step.get() < self.reel.hurries_to.get()
    }

    fn heed(&self, next: Next) -> Next {
        self.reel.is_over.set(self.reel.is_over.get() || next == Next::Stop);
        next
    }
}

impl Host for Tape<'_> {
    fn begin_frame(&mut self, number: u64, controls: &mut Controls) -> Wanted {
        let mut live = None;
        (*controls, _) = self.frames.replay_or(|| {
            live = Some(self.host.begin_frame(number, controls));
            (*controls, self.reel.step.get())
        });
        let later = self.frames.entries.get(self.frames.next + FRAMES_DRAWN_BEFORE_A_STOP);
        match (live, later) {
            (Some(wanted), _) => wanted,
            (None, Some(&(_, step))) if step < self.reel.hurries_to.get() => Wanted::NOTHING,
            (None, _) => Wanted::ALL,
        }
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        if let Some(picture) = frame.picture {
            self.reel.picture.set(Some(Box::new(*picture)));
        }
        let next = if self.frames.next > self.delivered {
            self.delivered = self.frames.next;
            self.host.frame(frame)
        } else if self.is_hurrying() {
            Next::Continue
        } else {
            self.host.repeat(frame)
        };
        self.heed(next)
    }

    fn repeat(&mut self, frame: &Frame) -> Next {
        let next = self.host.repeat(frame);
        self.heed(next)
    }

    fn text(&mut self, character: u8) {
        self.text.replay_or(|| self.host.text(character));
    }

    fn printer(&mut self, character: u8) -> io::Result<()> {
        let is_printed = self.printed.replay_or(|| self.host.printer(character).is_ok());
        if is_printed { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        Some(&mut self.files)
    }

    fn typed(&mut self) -> Typed {
        self.typed.replay_or(|| self.host.typed())
    }

    fn trace(&mut self, line: &str) {
        if !self.is_hurrying() {
            self.host.trace(line);
        }
    }

    fn ended(&mut self, ending: &Ending) -> Next {
        self.host.ended(ending)
    }
}
