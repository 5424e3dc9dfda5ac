//! A compiled program, as generated code describes it, and running it.

use std::cell::Cell;

use crate::basic::probe::Watching;
use crate::basic::{Atari, Compiled, Input};
use crate::{Artifacts, Ending, Host, Settings, Speed, Video};

/// A compiled program, with the programs that it chains to and the files of its disk.
#[derive(Debug)]
pub struct Program {
    /// Names the save folder.
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub title: &'static str,
    #[doc(hidden)]
    pub video: Video,
    #[doc(hidden)]
    pub speed: Speed,
    #[doc(hidden)]
    pub artifacts: Option<Artifacts>,
    /// The author's [`KeyBinding`](crate::KeyBinding)s, as text.
    #[doc(hidden)]
    pub keys: &'static [&'static str],
    /// The controls that it can read.
    #[doc(hidden)]
    pub reads: &'static [Input],
    /// Embedded files, by their names on `D:`.
    #[doc(hidden)]
    pub files: &'static [(&'static str, &'static [u8])],
    /// The first is the one that starts.
    #[doc(hidden)]
    pub listings: &'static [Compiled],
}

impl Program {
    /// The title for a window.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// The default settings, with the video standard, speed and artifacts that the author chose.
    pub fn settings(&self) -> Settings {
        Settings { video: self.video, speed: self.speed, artifacts: self.artifacts, ..Settings::default() }
    }
}

/// Runs a compiled program on a freshly started machine, until the program ends or the host stops it.
pub fn run(program: &Program, settings: &Settings, host: &mut dyn Host) -> Ending {
    let Some(mut replacement) = REPLACEMENT.take() else { return run_watched(program, settings, host, None) };
    host.note_inspection();
    let ending = replacement(program, settings, host);
    REPLACEMENT.set(Some(replacement));
    ending
}

type Run = dyn FnMut(&Program, &Settings, &mut dyn Host) -> Ending;

thread_local!(static REPLACEMENT: Cell<Option<Box<Run>>> = const { Cell::new(None) });

/// Puts the profiler or the debugger between a program and whichever host plays it.
#[cfg(all(feature = "player", not(target_family = "wasm")))]
pub(crate) fn replace_run(run: impl FnMut(&Program, &Settings, &mut dyn Host) -> Ending + 'static) {
    REPLACEMENT.set(Some(Box::new(run)));
}

pub(crate) fn run_watched<'h>(
    program: &Program,
    settings: &Settings,
    host: &'h mut dyn Host,
    watcher: Watching<'h>,
) -> Ending {
    crate::native_stack::with_room(|| {
        let mut atari = Atari::new(crate::os::start(settings, program.files, host), program.listings, settings.trace);
        atari.watcher = watcher;
        let ending = atari.run_to_end(program.listings);
        atari.kernel.disk.abandon_all();
        if atari.watcher.as_mut().is_none_or(|watcher| watcher.ends(&atari.kernel.machine)) {
            atari.kernel.linger(&ending);
        }
        ending
    })
}
