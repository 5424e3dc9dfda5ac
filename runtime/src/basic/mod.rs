//! All that generated code calls.

mod angles;
mod arrays;
mod atari;
mod bound;
mod clock;
mod conversions;
mod counting;
mod data;
mod drawing;
mod dump;
mod editor;
mod ending;
mod enter;
pub(crate) mod failure;
mod heap;
mod io;
mod leaving;
mod listing;
mod marks;
pub mod math;
mod memory;
mod numbers;
#[cfg_attr(any(not(feature = "player"), target_family = "wasm"), allow(dead_code, reason = "nothing watches"))]
pub(crate) mod probe;
mod programs;
mod random;
mod stack;
mod strings;
#[cfg(test)]
mod tests;
mod text;
mod traps;
mod variables;

pub use arrays::{Array, ArrayName};
pub use atari::{Atari, Compiled};
pub use bound::Variable;
pub use counting::{Counts, from_to, from_to_step};
pub use io::channel::{Channel, EDITOR, SCREEN, channel};
pub use io::print::Printable;
pub use leaving::{Called, Flow, end, error};
pub use listing::{Data, Listing, Literal, SourceLine, UsrFunction, adr};
pub use marks::{Lines, Mark, More, QuietLines, QuietMore};
pub use math::*;
pub use stack::Place::Line;
pub use stack::{Counter, Frame, Place, past};
pub use text::{AsText, StringName, Text, literal_at};
pub use traps::Resume;
pub use variables::{Exchange, Native};

pub use crate::error::{ErrorCode, Stop};
pub use crate::interface::{Basic, BasicError, Input};
pub use crate::native_stack::recurse;
