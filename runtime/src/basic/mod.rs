//! All that generated code calls.

mod arrays;
mod atari;
mod bookkeeping;
mod clock;
mod conversions;
mod data;
mod dump;
mod editor;
mod enter;
mod io;
mod listing;
pub mod math;
mod memory;
mod random;
mod run;
mod stack;
mod strings;
mod text;
mod traps;
mod variables;

pub use arrays::{Array, ArrayName};
pub use atari::Atari;
pub use bookkeeping::{Trace, Traced, Untraced};
pub use data::Data;
pub use io::{Channel, EDITOR, Printable, SCREEN, channel};
pub use listing::{Listing, SourceLine};
pub use math::*;
pub use run::run;
pub use stack::Place::Line;
pub use stack::{Counter, Frame, Place, past};
pub use text::{AsText, StringName, Text, literal_at};
pub use traps::{Resume, end, error};
pub use variables::{Exchange, Native};

pub use crate::error::{ErrorCode, Flow, Stop};
pub use crate::native_stack::recurse;
pub use crate::program::Input;
