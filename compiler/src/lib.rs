//! Compiles TurboBASIC XL to Rust.

mod syntax;
