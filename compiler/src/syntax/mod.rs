//! The grammar, the tree, the tokenizer and the lister.

mod keyword;
pub use keyword::Keyword;
