//! What a `build.rs` calls.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, process};

use crate::Compiler;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::load::Files;

/// Compiles a program from `build.rs`, for `tbc_runtime::include_program!` to include by the file's name without its
/// extension. Call it once for each program. It is [`Compiler::build`] without options.
pub fn build(path: impl AsRef<Path>) {
    Compiler::new(path).build();
}

/// The programs that this build script has written: each one's name, and where it came from.
static BUILT: Mutex<Vec<(String, PathBuf)>> = Mutex::new(Vec::new());

impl Compiler {
    /// Compiles the program from `build.rs`, for `tbc_runtime::include_program!` to include by its
    /// [name](Self::name).
    ///
    /// Cargo shows the warnings, and runs the script again when a file that was read changes. If there are errors,
    /// this prints them and ends the script with a failure.
    pub fn build(&self) {
        let mut files = Files::default();
        let outcome = self.compile_with(&mut files);
        for path in &files.paths {
            println!("cargo::rerun-if-changed={}", one_line(path.display()));
        }
        let written = outcome.and_then(|compiled| {
            for warning in compiled.warnings().iter() {
                let hint = warning.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
                println!("cargo::warning={}", one_line(format_args!("{warning}{hint}")));
            }
            self.claim(compiled.name())?;
            write(compiled.name(), &compiled.rust()).map_err(Diagnostics::from)
        });
        if let Err(diagnostics) = written {
            eprint!("\n{diagnostics}");
            process::exit(1);
        }
    }

    fn claim(&self, name: &str) -> Result<(), Diagnostic> {
        let hint = "give it another with `Compiler::new(path).name(\"other\").build()`";
        if name.is_empty() || name.contains(['/', '\\', ':']) {
            return Err(Diagnostic::error(format!("`{name}` cannot be the name of a program")).help(hint));
        }
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        // Some file systems ignore letter case.
        if let Some((_, other)) = built.iter().find(|(taken, _)| taken.eq_ignore_ascii_case(name)) {
            let (path, other) = (self.options.path.display(), other.display());
            return Err(
                Diagnostic::error(format!("{path} has the name `{name}`, which {other} has already")).help(hint)
            );
        }
        built.push((name.to_owned(), self.options.path.clone()));
        Ok(())
    }
}

/// Cargo would read a second line as another instruction.
fn one_line(text: impl ToString) -> String {
    text.to_string().replace(['\n', '\r'], " ")
}

/// Leaves a file that is already right alone, so that nothing is rebuilt for it.
fn write(name: &str, rust: &str) -> Result<(), Diagnostic> {
    let folder = env::var_os("OUT_DIR").ok_or_else(|| {
        Diagnostic::error("OUT_DIR is not set").help("`build` is for build.rs; elsewhere, call `Compiler::compile`")
    })?;
    let path = Path::new(&folder).join(format!("{name}.rs"));
    if fs::read(&path).is_ok_and(|old| old == rust.as_bytes()) {
        return Ok(());
    }
    fs::write(&path, rust).map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))
}
