//! What `tbc profile` and `tbc debug` need of the compiler. It is not covered by any promise of stability.

use std::path::PathBuf;

use crate::Compiled;
use crate::ir::probes;
use crate::syntax::{NameId, NameKind, blocks};

/// What a program's probes call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Times the lines.
    Profiler,
    /// Stops at them, and shows the variables.
    Debugger,
}

/// A line, as people know it.
#[derive(Clone, Debug)]
pub struct Line {
    /// The file's name, without its folder.
    pub file: String,
    /// Its path, if the program is in several files.
    pub path: Option<PathBuf>,
    /// From 1.
    pub file_line: u32,
    /// The written number.
    pub number: Option<u16>,
    /// As it was written.
    pub text: String,
    /// The name of the PROC that it is in.
    pub procedure: Option<String>,
    /// Whether it does something, so that a debugger can stop there.
    pub is_active: bool,
}

/// The lines of each program in the binary. Probes go by these indices.
pub fn lines(compiled: &Compiled) -> Vec<Vec<Line>> {
    let of_unit = |unit: &crate::project::Unit| {
        let mut procedures = vec![None; unit.program.lines.len()];
        for (name, range) in blocks::procedures(&unit.program) {
            procedures[range].fill(Some(unit.program.name(name).to_string()));
        }
        let line = |(line, procedure): (&crate::syntax::Line, _)| {
            let (file, file_line) = unit.program.origin(line.file_line).unwrap_or((&unit.file_name, line.file_line));
            let stretch = unit.program.stretches.iter().rfind(|stretch| stretch.start < line.file_line as usize);
            Line {
                file: file.to_owned(),
                path: stretch.map(|stretch| PathBuf::from(&stretch.name)),
                file_line,
                number: line.number,
                text: line.text.clone(),
                procedure,
                is_active: probes::first_deed(line).is_some(),
            }
        };
        unit.program.lines.iter().zip(procedures).map(line).collect()
    };
    compiled.project.units.iter().map(of_unit).collect()
}

/// Whether it was read from text, and not from a saved program or a disk image.
pub fn is_listing(compiled: &Compiled) -> bool {
    compiled.original.is_listing_in(compiled.files_read())
}

/// The program with a probe before each statement, and the tool's `main`.
pub fn rust(compiled: &mut Compiled, tool: Tool) -> String {
    // In the general forms every call is on the run-time stack.
    (compiled.project.optimize, compiled.project.with_main) = (false, false);
    for unit in &mut compiled.project.units {
        unit.bindings.has_probes = true;
        let numbers = (0..).map(NameId).zip(&unit.program.names).filter(|(_, name)| name.kind == NameKind::Number);
        unit.bindings.exposed.extend(numbers.map(|(id, _)| id).filter(|_| tool == Tool::Debugger));
    }
    let entry = if tool == Tool::Debugger { "debug" } else { "profile" };
    format!("{}\nfn main() -> std::process::ExitCode {{ tbc_runtime::inspect::{entry}(&PROGRAM) }}\n", compiled.rust())
}
