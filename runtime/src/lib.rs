//! The Atari that programs compiled by tbc run on.

#[doc(hidden)]
pub mod address;
#[doc(hidden)]
pub mod atascii;
#[doc(hidden)]
pub mod basic;
#[doc(hidden)]
pub mod cost;
mod error;
mod host;
mod machine;
mod number;
mod os;
mod program;
mod settings;

pub use basic::run;
pub use host::{Controls, Ending, Failure, Frame, Host, Key, Next, SaveFolder, Stick, Storage, Typed, Wanted};
pub use host::{Outcome, ParseSpeedError, TestRun};
#[cfg(feature = "player")]
pub use host::{play, play_with};
pub use program::Program;
pub use settings::{Settings, Speed, Video};

/// What the compiler shares with the runtime. It is not covered by any promise of stability.
#[doc(hidden)]
pub mod shared {
    pub use crate::address;
    pub use crate::atascii;
    pub use crate::cost;
    pub use crate::error::ErrorCode;
    pub use crate::number::{Number, NumberText, meter};
    pub use crate::os::disk::name::{Alphabet, FileName};
}

/// The text of this package, which `tbc` carries and builds for the programs that it compiles.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub mod sources {
    include!(concat!(env!("OUT_DIR"), "/sources.rs"));
}
