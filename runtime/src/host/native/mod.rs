//! A program as a process: `player` is its command line, and `window` what that opens for a person.

mod animation;
#[cfg(windows)]
mod console;
mod file_name;
mod places;
mod player;
mod region;
mod screenshot;
#[cfg(feature = "window")]
mod window;
mod window_options;

pub use player::{play_with, play_with_hook};
