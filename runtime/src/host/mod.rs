//! The world outside the machine. Threads, files, sleeping and wall clocks stay in here.

#[cfg(feature = "player")]
mod player;
#[cfg(feature = "player")]
mod region;
mod speed;
mod storage;
mod test_run;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "player")]
pub use player::{play, play_with};
pub use speed::ParseSpeedError;
pub use storage::SaveFolder;
pub use test_run::{Outcome, TestRun};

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
