//! The world outside the machine. Threads, files, sleeping and wall clocks stay in here.

mod controls;
mod interface;
mod storage;

pub use controls::{Controls, Key, Stick};
pub use interface::{Ending, Failure, Frame, Host, Next, Typed, Wanted};
pub use storage::{SaveFolder, Storage};
