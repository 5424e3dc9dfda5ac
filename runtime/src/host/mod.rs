//! The world outside the machine. Threads, files, sleeping and wall clocks stay in here.

mod controls;
mod interface;

pub use controls::{Controls, Key, Stick};
pub use interface::{Ending, Failure, Frame, Host, Next, Typed, Wanted};
