//! The grammar, the tree, the tokenizer and the lister.
//!
//! `listing` reads text and `detokenize` reads a saved program. Both build the tree through `expression` and
//! `operands`, which hold the rules of precedence and type. `tokenize` and `image` lead back to the original's bytes.

pub mod blocks;
pub mod detokenize;
mod expression;
pub mod image;
mod keyword;
pub mod lint;
pub mod lister;
pub mod listing;
pub mod mentions;
mod mistakes;
mod names;
mod operands;
mod operators;
pub mod saved;
pub mod token;
pub mod tokenize;
mod tree;
mod walk;

pub use keyword::Keyword;
pub use operators::{Binary, Comparison, Function, Level, Unary};
pub use tree::*;

pub use crate::source::Span;
