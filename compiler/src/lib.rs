//! Compiles TurboBASIC XL to Rust.

mod compiler;
mod diagnostics;
mod options;
mod project;
mod syntax;

pub use compiler::{Compiled, Compiler};
pub use diagnostics::Diagnostics;
pub use options::{Dialect, Encoding, UnknownChoice};
pub use tbc_runtime::{Speed, Video};
