//! The Atari that programs compiled by tbc run on.
//!
//! `tbc_compiler::build("game.bas")` in build.rs compiles a program, and [`include_program!`] brings it in. Then
//!
//! - `play` gives it a window and a command line, as the `tbc` command does;
//! - [`TestRun`] runs it in a test, and keeps its text, picture, sound and memory;
//! - [`run`] runs it against a [`Host`] of your own.
//!
//! The default features are `player`, which is `play` without a window, and `window`, with sound and gamepads.

mod address;
mod atascii;
#[doc(hidden)]
pub mod basic;
mod cost;
mod error;
mod fault;
mod host;
#[cfg(all(feature = "player", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod inspect;
mod interface;
mod machine;
mod native_stack;
mod number;
mod os;
#[cfg(any(feature = "sources", all(feature = "player", target_family = "wasm")))]
#[doc(hidden)]
pub mod page_files;
mod pairs;
mod program;
mod settings;
mod unlikely;

#[cfg(all(feature = "player", not(target_family = "wasm")))]
pub use host::play_with;
pub use host::{KeyBinding, Outcome, ParseKeyBindingError, ParseSpeedError, SaveFolder, TestRun};
#[cfg(feature = "player")]
pub use host::{play, play_with_hook};
pub use interface::{
    Basic, BasicError, Controls, Ending, Failure, Frame, Host, Key, Next, Stick, Storage, Typed, Wanted,
};
pub use program::{Program, run};
pub use settings::{Artifacts, ParseArtifactsError, Settings, Speed, Video};

/// What the compiler shares with the runtime. It is not covered by any promise of stability.
#[doc(hidden)]
pub mod shared {
    pub mod address {
        pub use crate::address::*;
    }
    pub mod atascii {
        pub use crate::atascii::*;
    }
    pub mod cost {
        pub use crate::cost::*;
    }
    pub use crate::basic::probe::Before;
    pub use crate::basic::{Frame, Listing, QuietLines, math};
    pub use crate::error::ErrorCode;
    pub use crate::interface::Input;
    pub use crate::number::{Number, NumberText, meter};
    pub use crate::os::disk::image;
    pub use crate::os::disk::name::{Alphabet, FileName};
    pub use crate::os::font::STANDARD as FONT;
    pub use crate::os::screen::mode::screen_code;
}

/// The text of this package, which `tbc` carries and builds for the programs that it compiles.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub mod sources {
    include!(concat!(env!("OUT_DIR"), "/sources.rs"));
}
