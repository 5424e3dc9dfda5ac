//! `tbc profile`: plays a program that has probes, and shows what they measured.

mod figures;
mod page;
mod text;

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use tbc_compiler::Compiled;
use tbc_compiler::inspection::{self, Tool};

use self::figures::Figures;
use crate::error::{Error, Result};
use crate::executable;
use crate::files::{self, Mode};
use crate::link::Build;
use crate::scratch::Scratch;

pub fn run(mut compiled: Compiled, output: Option<&Path>, game_options: &[OsString]) -> Result<ExitCode> {
    let output = output.filter(|path| *path != Path::new("-"));
    output.map(|path| files::check_output(path, compiled.files_read())).transpose()?;
    let executable =
        executable::cached(&inspection::rust(&mut compiled, Tool::Profiler), compiled.name(), Build::Fast)?;
    let scratch = Scratch::new()?;
    let rows = scratch.path().join("profile");
    // Standard output is for the profile alone.
    let mut game = Command::new(&executable);
    game.args(game_options).env("TBC_PROFILE", &rows).stdout(std::io::stderr());
    let status = game.status().map_err(Error::at("start", &executable))?;
    let status_code = ExitCode::from(status.code().and_then(|code| code.try_into().ok()).unwrap_or(1));
    let rows =
        std::fs::read_to_string(&rows).map_err(|_| Error::new(format!("the program left no profile ({status})")))?;
    // The program has said why it never ran.
    let Some(figures) = Figures::read(compiled.title(), inspection::lines(&compiled), &rows) else {
        return Ok(status_code);
    };
    let is_page = |path: &Path| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"))
    };
    match output {
        Some(path) if is_page(path) => files::replace(path, page::render(&figures).as_bytes(), Mode::Plain)?,
        Some(path) => files::replace(path, text::render(&figures).as_bytes(), Mode::Plain)?,
        None => files::print(text::render(&figures).as_bytes())?,
    }
    Ok(status_code)
}
