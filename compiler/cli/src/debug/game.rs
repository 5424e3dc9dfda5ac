//! The program that is being debugged, in a process of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;

use clap::Parser;
use serde_json::Value;
use tbc_compiler::inspection::{self, Line, Tool};

use super::snapshot::{LineId, Snapshot};
use crate::arguments::ProgramOptions;
use crate::error::{Error, Result};
use crate::executable;
use crate::link::Build;

pub enum News {
    /// What it printed.
    Text(String),
    Stopped(Snapshot),
    Gone,
}

pub struct Game {
    process: Child,
    programs: Vec<Vec<Line>>,
    /// The listings among the files that it was compiled from, each as it was named and as it really is.
    sources: Vec<(PathBuf, PathBuf)>,
}

/// The `options` of a launch, which are those of `tbc run`.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Options {
    #[command(flatten)]
    program: ProgramOptions,
}

fn words<'a>(arguments: &'a Value, name: &str) -> Result<Vec<&'a str>> {
    let words = if arguments[name].is_null() {
        Some(Vec::new())
    } else {
        arguments[name].as_array().and_then(|list| list.iter().map(Value::as_str).collect())
    };
    words.ok_or_else(|| Error::new(format!("`{name}` must be a list of strings")))
}

impl Game {
    /// Compiles and starts a program, which waits for its first order. Gives the warnings too.
    pub fn launch(arguments: &Value, tell: impl Fn(News) + Clone + Send + 'static) -> Result<(Self, String)> {
        if let Some(folder) = arguments["cwd"].as_str() {
            std::env::set_current_dir(folder).map_err(Error::at("go to", Path::new(folder)))?;
        }
        let file =
            arguments["program"].as_str().ok_or_else(|| Error::new("the launch configuration names no `program`"))?;
        let options = Options::try_parse_from(words(arguments, "options")?).map_err(|cause| {
            Error::new(format!(
                "in `options`: {}",
                cause.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")
            ))
        })?;
        let mut compiled = options.program.compiler(file.into(), None).compile()?;
        if !inspection::is_listing(&compiled) {
            return Err(Error::new(format!(
                "{file} is not text that an editor can show; `--emit listing` makes such text of it"
            )));
        }
        let game_options = words(arguments, "args")?;
        let executable =
            executable::cached(&inspection::rust(&mut compiled, Tool::Debugger), compiled.name(), Build::Fast)?;
        let mut command = Command::new(&executable);
        command.args(game_options).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().map_err(Error::at("start", &executable))?;

        let (stops, text) = process.stdout.take().zip(process.stderr.take()).expect("both are piped");
        let tell_text = tell.clone();
        let text = thread::spawn(move || pass_text(text, |text| tell_text(News::Text(text))));
        thread::spawn(move || {
            let stops = BufReader::new(stops).lines().map_while(std::io::Result::ok);
            stops.filter_map(|line| Snapshot::parse(&line)).for_each(|snapshot| tell(News::Stopped(snapshot)));
            _ = text.join();
            tell(News::Gone);
        });
        let sources = compiled
            .files_read()
            .iter()
            .filter_map(|path| Some((std::path::absolute(path).ok()?, path.canonicalize().ok()?)));
        let game = Self { process, programs: inspection::lines(&compiled), sources: sources.collect() };
        Ok((game, compiled.warnings().render(false)))
    }

    /// If it has ended, the news of that is on its way.
    pub fn order(&mut self, order: &str) {
        self.process.stdin.iter_mut().for_each(|input| _ = writeln!(input, "{order}"));
    }

    /// Waits for the exit status.
    pub fn status(&mut self) -> Option<i32> {
        // Waiting closes its input, which would make it leave with a success.
        let _input = self.process.stdin.take();
        self.process.wait().ok()?.code()
    }

    pub fn line(&self, (program, line): LineId) -> Option<&Line> {
        self.programs.get(program)?.get(line)
    }

    fn source_of(&self, line: &Line) -> Option<&(PathBuf, PathBuf)> {
        let real = line.path.as_ref().and_then(|path| path.canonicalize().ok());
        self.sources.iter().find(|source| match &real {
            Some(real) => source.1 == *real,
            None => source.0.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&line.file)),
        })
    }

    /// A program from a disk image has none.
    pub fn path_of(&self, line: &Line) -> Option<&Path> {
        self.source_of(line).map(|(named, _)| &**named)
    }

    /// The first line that does something, from a line of a file on. ENTER can put it into several programs.
    pub fn lines_from(&self, path: &Path, file_line: u64) -> Vec<LineId> {
        let Ok(real) = path.canonicalize() else { return Vec::new() };
        let all = self
            .programs
            .iter()
            .enumerate()
            .flat_map(|(program, lines)| (0..).map(move |line| (program, line)).zip(lines));
        let later = all.filter(|(_, line)| line.is_active && u64::from(line.file_line) >= file_line);
        let found: Vec<_> =
            later.filter(|(_, line)| self.source_of(line).is_some_and(|source| source.1 == real)).collect();
        let first = found.iter().map(|(_, line)| line.file_line).min();
        found.into_iter().filter(|(_, line)| Some(line.file_line) == first).map(|(id, _)| id).collect()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Passes text on as it comes, without waiting for a line's end, and never half a character.
fn pass_text(mut from: impl Read, tell: impl Fn(String)) {
    let (mut pending, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        pending.extend(&buffer[..count]);
        let cut =
            str::from_utf8(&pending).err().filter(|error| error.error_len().is_none()).map(|error| error.valid_up_to());
        let rest = pending.split_off(cut.unwrap_or(pending.len()));
        tell(String::from_utf8_lossy(&std::mem::replace(&mut pending, rest)).into_owned());
    }
}
