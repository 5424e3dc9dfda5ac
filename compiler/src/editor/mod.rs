//! What `tbc lsp` needs of the compiler. It is not covered by any promise of stability.

mod completion;
mod document;
mod hover;
mod layout;
mod meanings;
mod navigation;
mod parts;
mod positions;

pub use completion::Completion;
pub use document::{Document, Kind, Note};
pub use layout::Item;
pub use parts::Texts;
pub use positions::{Edit, Extent, Position};
