//! Compiles TurboBASIC XL and Atari BASIC programs to Rust.
//!
//! To put a program into a crate, compile it in `build.rs`:
//!
//! ```no_run
//! tbc_compiler::build("game.bas");
//! ```
//!
//! Then `tbc_runtime::include_program!("game")` is the program, and `tbc_runtime::play` plays it. The file may be a
//! listing, a saved program or a disk image. [`Compiler`] takes options:
//!
//! ```no_run
//! use tbc_compiler::{Compiler, Video};
//!
//! Compiler::new("disks/games.atr").program("MAZE.BAS").name("maze").video(Video::Ntsc).build();
//! ```
//!
//! Outside a build script, [`Compiler::compile`] returns the result or the [`Diagnostics`].

mod build_script;
mod compiler;
mod diagnostics;
#[doc(hidden)]
pub mod editor;
mod emit;
#[doc(hidden)]
pub mod inspection;
mod ir;
mod limits;
mod load;
mod options;
mod pack;
mod project;
mod rewrite;
mod source;
mod syntax;

pub use build_script::build;
pub use compiler::{Compiled, Compiler};
pub use diagnostics::{Diagnostic, Diagnostics};
#[doc(hidden)]
pub use emit::has_modules_of_parts;
#[doc(hidden)]
pub use load::disk_files;
pub use options::{Dialect, Encoding, UnknownChoice};
#[doc(hidden)]
pub use pack::Packed;
pub use tbc_runtime::{Artifacts, KeyBinding, Speed, Video};
