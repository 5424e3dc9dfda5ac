//! Makes one listing of several files: those that `$include` names, and those that follow on from the first.

use std::fs;
use std::path::{Path, PathBuf};

use super::Files;
use super::form::Form;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::limits;
use crate::options::Options;
use crate::source::{self, Problem, Source};
use crate::syntax::listing::{Includer, included_listing};

pub struct Listings<'a> {
    options: &'a Options,
    files: &'a mut Files,
    /// In the order of reading.
    paths: Vec<PathBuf>,
    /// Those that are being read, each included by the one before: its real path, and its name in diagnostics.
    open: Vec<(PathBuf, String)>,
    size: usize,
}

impl<'a> Listings<'a> {
    pub fn new(options: &'a Options, files: &'a mut Files) -> Self {
        Self { options, files, paths: Vec::new(), open: Vec::new(), size: 0 }
    }

    fn find(&self, beside: usize, name: &str) -> PathBuf {
        let beside = self.paths[beside].parent().unwrap_or(Path::new("")).join(name);
        // tbxl-parser looks in the current folder, so some sources name their files from there.
        if !beside.exists() && Path::new(name).exists() { PathBuf::from(name) } else { beside }
    }

    fn decode(&mut self, path: &Path, bytes: &[u8], warnings: &mut Diagnostics) -> Result<Source, Diagnostic> {
        let name = path.display().to_string();
        if Form::of(&name, bytes)? != Form::Listing {
            return Err(not_a_listing(&name));
        }
        // An empty file counts too, or it could be included without end.
        self.size += bytes.len() + 1;
        if self.size > limits::LISTING_SIZE {
            let limit = limits::LISTING_SIZE >> 20;
            return Err(Diagnostic::error(format!("with {name}, the listing is larger than the limit of {limit} MB")));
        }
        source::decode(&name, bytes, self.options.reading.encoding, warnings)
    }

    /// Adds a file's lines to `whole`, with those of each file that it includes in the place of that line.
    fn add(
        &mut self,
        path: &Path,
        file: &Source,
        whole: &mut Source,
        warnings: &mut Diagnostics,
    ) -> Result<(), Diagnostics> {
        let (index, mut start) = (self.paths.len(), 0);
        self.paths.push(path.to_owned());
        self.open.push((real(path), file.name.clone()));
        for line in 0..file.line_count() {
            let Some((name, span)) = included_listing(file, line) else { continue };
            whole.append(file, index, start..line);
            start = line + 1;
            let refusal = |reason: &str, help: &str| {
                let problem = Problem::error(span, format!("cannot include {name}: {reason}"));
                Diagnostics::locate(vec![problem.help(help)], file)
            };
            let path = self.find(index, &name);
            let real = real(&path);
            if let Some(first) = self.open.iter().position(|(open, _)| *open == real) {
                let circle: Vec<_> = self.open[first..].iter().chain([&self.open[first]]).map(|it| &*it.1).collect();
                return Err(refusal("it would include itself", &format!("the cycle is {}", circle.join(" -> "))));
            }
            let bytes = self.files.include(&path, 0, limits::LISTING_SIZE + 1).map_err(|reason| {
                refusal(&reason, "it is looked for beside the listing, and then in the current folder")
            })?;
            let included = self.decode(&path, &bytes, warnings).map_err(|error| {
                refusal(error.message(), error.hint().unwrap_or("`$include` takes text, and `$incbin` takes data"))
            })?;
            self.add(&path, &included, whole, warnings)?;
        }
        whole.append(file, index, start..file.line_count());
        self.open.pop();
        Ok(())
    }
}

impl Includer for Listings<'_> {
    fn gather(&mut self, main: Source, warnings: &mut Diagnostics) -> Result<Source, Diagnostics> {
        let mut whole = Source::new(&main.name, main.is_atascii);
        self.size = main.bytes.len();
        self.add(&self.options.path, &main, &mut whole, warnings)?;
        for path in &self.options.further {
            let bytes = self.files.read(path, limits::LISTING_SIZE)?;
            let file = self.decode(path, &bytes, warnings)?;
            self.add(path, &file, &mut whole, warnings)?;
        }
        Ok(if self.paths.len() == 1 { main } else { whole })
    }

    fn bytes(&mut self, beside: usize, name: &str, offset: u64, length: usize) -> Result<Vec<u8>, String> {
        self.files.include(&self.find(beside, name), offset, length)
    }
}

pub fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

pub fn not_a_listing(name: &str) -> Diagnostic {
    Diagnostic::error(format!("{name} is not a listing, so it cannot be one file of several"))
        .help("`--emit listing` makes a listing of a saved program, and `--embed` puts a file on D:")
}
