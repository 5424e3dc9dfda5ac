//! What the front end hands to the back end: everything that goes into one binary.

use std::collections::{BTreeMap, BTreeSet};

use tbc_runtime::{Artifacts, Speed, Video};

use crate::syntax::image::Image;
use crate::syntax::{NameId, Program};

pub struct Project {
    /// Names the save folder.
    pub name: String,
    pub title: String,
    pub video: Video,
    pub speed: Speed,
    pub artifacts: Option<Artifacts>,
    pub keys: Vec<tbc_runtime::KeyBinding>,
    /// The first is the one that starts; `RUN "D:NAME"` reaches the others.
    pub units: Vec<Unit>,
    /// The files that show through beneath `D:`, by their names there.
    pub files: Vec<(String, Vec<u8>)>,
    /// Whether to end with a `main` that plays the program.
    pub with_main: bool,
    /// Off, the output keeps to the general forms, against which the optimisations are tested.
    pub optimize: bool,
}

/// One BASIC program.
pub struct Unit {
    /// The source file's name without its folder, or the program's name on its disk.
    pub file_name: String,
    pub program: Program,
    pub image: Image,
    /// For a program that ENTER has changed: how many of the first lines are not its own, but the entered file's commands.
    pub direct_lines: usize,
    /// For each file that it may ENTER, by its name on `D:`: the index of the program that results.
    pub entered: Vec<(String, usize)>,
    pub bindings: Bindings,
}

/// Where the user's Rust comes into one program. Each function is a valid Rust path.
#[derive(Default)]
pub struct Bindings {
    pub exposed: BTreeSet<NameId>,
    /// By their labels.
    pub procedures: BTreeMap<NameId, String>,
    pub addresses: BTreeMap<u16, String>,
    /// For the profiler or the debugger.
    pub has_probes: bool,
}
