//! A compiled program, as generated code describes it.

use crate::{Artifacts, Settings, Speed, Video};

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
    /// The controls that it can read.
    #[doc(hidden)]
    pub reads: &'static [Input],
    /// Embedded files, by their names on `D:`.
    #[doc(hidden)]
    pub files: &'static [(&'static str, &'static [u8])],
    /// The first is the one that starts.
    #[doc(hidden)]
    pub listings: &'static [&'static crate::basic::Listing],
}

/// A kind of control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// With its trigger.
    Stick0,
    /// With its trigger.
    Stick1,
    /// With their buttons.
    Paddles,
    /// Start, Select and Option.
    Console,
    /// With Help.
    Keyboard,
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
