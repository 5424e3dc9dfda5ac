//! The forms that a program comes in: listings in any encoding, and disk images.

mod characters;
mod decode;
pub mod disk;
mod doubt;
mod line_ends;
mod problem;
mod span;
mod text;

pub use characters::is_invisible;
pub use decode::decode;
pub use doubt::Doubt;
pub use problem::{Parsed, Problem};
pub use span::Span;
pub use text::{Source, Stretch};
