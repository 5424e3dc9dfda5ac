//! From generated code to an executable.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use tbc_compiler::has_modules_of_parts;

use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::scratch::Scratch;
use crate::toolchain::{INSTALL_C_COMPILER, Toolchain, cannot_start};

/// What rustc makes of a program's own code. The runtime is always optimised.
#[derive(Clone, Copy, Hash)]
pub enum Build {
    Fast,
    /// Takes half the time, and is still hundreds of times faster than the Atari.
    Quick,
}

impl Build {
    fn flags(self, toolchain: &Toolchain, rust: &str) -> &'static [&'static str] {
        match self {
            // wasm-opt needs the functions' names, and strips them itself.
            _ if toolchain.is_for_pages() => &["-Copt-level=z", "-Clto=fat", "-Ccodegen-units=1", "-Cstrip=debuginfo"],
            // LTO between the modules would optimise each twice.
            Self::Fast if has_modules_of_parts(rust) => &["-Copt-level=3", "-Clto=off", "-Cstrip=symbols"],
            // In one unit, all that the program uses of the runtime's generic code can be inlined.
            Self::Fast => &["-Copt-level=3", "-Ccodegen-units=1", "-Cstrip=symbols"],
            Self::Quick => &["-Copt-level=0", "-Cdebug-assertions=off", "-Cstrip=symbols"],
        }
    }
}

/// Compiles and links generated code, and returns the executable's bytes.
pub fn link(toolchain: &Toolchain, rust: &str, runtime: &Runtime, build: Build) -> Result<Vec<u8>> {
    let scratch = Scratch::new()?;
    let (source, executable) = (scratch.path().join("program.rs"), scratch.path().join("program.exe"));
    // A double click then opens no console. The runtime joins the one that it is started from.
    let subsystem = if toolchain.target.contains("windows") { "#![windows_subsystem = \"windows\"]" } else { "" };
    fs::write(&source, [subsystem, rust].concat()).map_err(Error::at("write", &source))?;

    let mut rustc = toolchain.rustc();
    rustc.arg(&source).arg("-o").arg(&executable).args(["--edition=2024", "--target", &toolchain.target]);
    rustc.arg("-Cpanic=abort").args(toolchain.flag());
    rustc.args(build.flags(toolchain, rust));
    // Without the temporary folder's name in it, the executable is the same on every run.
    let mut remap = joined("--remap-path-prefix=", scratch.path());
    remap.push("=");
    rustc.arg(remap).arg("--extern").arg(joined("tbc_runtime=", &runtime.library()));
    rustc
        .arg(joined("-Ldependency=", &runtime.folder))
        .args(runtime.native_paths.iter().map(|path| format!("-L{path}")));
    rustc.args(toolchain.linker.iter().map(|linker| joined("-Clinker=", linker)));

    let (status, said) = scratch.run(&mut rustc).map_err(cannot_start("rustc"))?;
    if !status.success() {
        return Err(explain(toolchain, &said, status.code().is_none()));
    }
    fs::read(&executable).map_err(Error::at("read", &executable))
}

fn explain(toolchain: &Toolchain, said: &str, was_killed: bool) -> Error {
    const CRATE_NOT_LOADED: [&str; 5] = ["E0460", "E0463", "E0514", "E0786", "failed to parse rlib"];
    const LINES_SHOWN: usize = 40;
    // Warnings may come first.
    let said = &said[said.find("error").unwrap_or(0)..];
    let linker_help = if toolchain.is_cross { "name the target's linker with --linker" } else { INSTALL_C_COMPILER };
    let error = if was_killed {
        Error::new("rustc was killed, perhaps for lack of memory")
    } else if said.contains("No space left on device") {
        Error::new("the disk is full")
    } else if said.starts_with("error: linker `") || said.starts_with("error: could not exec the linker") {
        Error::new("there is no linker").help(linker_help)
    } else if said.starts_with("error: linking with") {
        Error::new("the linker failed").help(linker_help)
    } else if CRATE_NOT_LOADED.iter().any(|sign| said.contains(sign)) {
        Error::new("the cached runtime is damaged").help("run `tbc cache clear` and try again")
    } else {
        Error::new("rustc rejected the generated code; this is a bug in tbc, not in your program")
            .help("please report it with the program; `--emit rust` writes the code")
    };
    error.details(&said.lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n"))
}

fn joined(option: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(option);
    argument.push(path);
    argument
}
