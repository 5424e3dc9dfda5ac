//! The grammar, the tree, the tokenizer and the lister.

mod keyword;
mod tree;

pub use keyword::Keyword;
pub use tree::*;
