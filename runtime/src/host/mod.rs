//! The world outside the machine. Threads, files, sleeping and wall clocks stay in here.
//!
//! `session` runs a program with its script and recording, and `live` adds what a person needs: keys, pads and pace.
//! Neither knows a platform: `native` and `page` are the two thin front ends over them.

mod keys;
#[cfg(any(feature = "window", all(feature = "player", target_family = "wasm")))]
mod live;
#[cfg(all(feature = "player", not(target_family = "wasm")))]
mod native;
#[cfg(all(feature = "player", target_family = "wasm"))]
mod page;
#[cfg(feature = "player")]
mod session;
mod speed;
mod storage;
mod test_run;

pub use keys::{KeyBinding, ParseKeyBindingError};
#[cfg(all(feature = "player", not(target_family = "wasm")))]
pub use native::{play_with, play_with_hook};
#[cfg(all(feature = "player", target_family = "wasm"))]
pub use page::play_with_hook;
pub use speed::ParseSpeedError;
pub use storage::SaveFolder;
pub use test_run::{Outcome, TestRun};

/// Plays a program as its command line says: in a window, or `--headless`. `--help` lists the options. Compiled for
/// `wasm32`, it plays in the page that `tbc` makes of the module.
///
/// Call it from the main thread, which some systems require of a window. On X11 it changes the variable
/// `XMODIFIERS`, so no other thread may be reading the environment from C.
#[cfg(feature = "player")]
pub fn play(program: &crate::Program) -> std::process::ExitCode {
    play_with_hook(program, |_, _| Ok(()))
}

#[cfg(feature = "player")]
type Picture = [u8; crate::Frame::WIDTH * crate::Frame::HEIGHT];

#[cfg(feature = "player")]
const LICENSES: &str = include_str!("licenses.txt");

/// The frame in which a program ends and two more, by when its last changes have reached the picture.
const FRAMES_TO_SETTLE: u64 = 3;

/// The [`Program`](crate::Program) that `tbc_compiler` wrote for this name in `build.rs`, as a `&'static Program`.
///
/// The name is the listing's without its extension, unless the builder was given another.
///
/// ```text
/// fn main() -> std::process::ExitCode {
///     tbc_runtime::play(tbc_runtime::include_program!("game"))
/// }
/// ```
#[macro_export]
macro_rules! include_program {
    ($name:literal) => {{
        // The including crate's lints are not meant for generated code.
        #[allow(warnings, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        mod program {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        }
        &program::PROGRAM
    }};
}
