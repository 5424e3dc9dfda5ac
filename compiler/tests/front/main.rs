//! The front end, through the library's interface.

mod build_script;
mod diagnostics;
mod dialect;
mod disks;
mod encodings;
mod limits;
mod packed;
mod saved;
mod several_files;

use std::path::{Path, PathBuf};

use tbc_compiler::{Compiled, Compiler};

fn compiler(contents: impl Into<Vec<u8>>) -> Compiler {
    Compiler::new("test.bas").contents(contents)
}

#[track_caller]
fn compiled(compiler: &Compiler) -> Compiled {
    compiler.compile().unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
}

/// The program as it was understood.
#[track_caller]
fn listing(contents: impl Into<Vec<u8>>) -> String {
    without_escapes_comment(&compiled(&compiler(contents)))
}

fn without_escapes_comment(compiled: &Compiled) -> String {
    let listing = compiled.listing();
    listing.lines().filter(|line| !line.starts_with("' In strings")).collect::<Vec<_>>().join("\n")
}

/// The warnings, or the errors and warnings, as `tbc` prints them.
fn report(compiler: &Compiler) -> String {
    compiler.compile().map_or_else(|errors| errors.to_string(), |compiled| compiled.warnings().to_string())
}

#[track_caller]
fn assert_refused(compiler: &Compiler, reason: &str) {
    let errors = compiler.compile().expect_err("it should be refused").to_string();
    assert!(errors.contains(reason), "`{reason}` is not in:\n{errors}");
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases").join(name)
}

fn case_bytes(name: &str) -> Vec<u8> {
    std::fs::read(case(name)).unwrap()
}
