//! Reads and checks one program.

use super::form::Form;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::options::Reading;
use crate::project::Unit;
use crate::source::Problem;
use crate::source::{self, Source};
use crate::syntax::detokenize::{self, Detokenized};
use crate::syntax::image::{Image, Tokenized};
use crate::syntax::listing::{self, Include};
use crate::syntax::saved;
use crate::syntax::{Program, lint};

pub struct Loaded {
    pub unit: Unit,
    pub original: Original,
    pub warnings: Diagnostics,
}

/// What a program was read from.
pub struct Original {
    pub source: Source,
    /// The file, if it is a saved program.
    saved: Option<Vec<u8>>,
}

impl Unit {
    /// A program that is not yet tied to others, or to Rust.
    pub fn new(file_name: &str, program: Program, image: Image) -> Self {
        let file_name = file_name.to_owned();
        Self { file_name, program, image, direct_lines: 0, entered: vec![], bindings: Default::default() }
    }
}

impl Original {
    /// Whether it is the text of one of these files.
    pub fn is_listing_in(&self, files: &[std::path::PathBuf]) -> bool {
        self.saved.is_none() && files.iter().any(|path| path.display().to_string() == self.source.name)
    }

    /// The program as a file that the interpreter can LOAD.
    pub fn tokenized(&self, program: &Program, warnings: &mut Diagnostics) -> Result<Vec<u8>, Diagnostics> {
        match &self.saved {
            Some(file) => Ok(file.clone()),
            None => {
                let locate = |problems| Diagnostics::locate(problems, &self.source);
                let (file, problems) = crate::rewrite::saved(program).map_err(|problem| locate(vec![problem]))?;
                warnings.append(locate(problems));
                Ok(file)
            }
        }
    }
}

/// As much of a listing as can be read, with its errors and warnings.
pub fn read_listing(
    path: &str,
    bytes: &[u8],
    reading: Reading,
    mut include: Option<&mut Include>,
    warnings: &mut Diagnostics,
) -> Result<(Source, Program, Vec<Problem>), Diagnostics> {
    let mut source = source::decode(path, bytes, reading.encoding, warnings)?;
    if let Some(include) = &mut include {
        source = include.gather(source, warnings)?;
    }
    let (program, mut problems) = listing::read(&source, reading, include);
    problems.extend(lint::check(&program, &source, &problems));
    let problems = listing::foreign::explain(&source, problems);
    Ok((source, program, problems))
}

impl Loaded {
    /// Diagnostics call it `path`, and the compiled program `file_name`.
    pub fn read(
        path: &str,
        file_name: &str,
        bytes: &[u8],
        reading: Reading,
        include: Option<&mut Include>,
    ) -> Result<Self, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let (original, program, tokenized, mut problems) = match Form::of(path, bytes)? {
            Form::Disk => return Err(Diagnostic::error(format!("{path} is a disk image, not a program")).into()),
            Form::Saved => {
                let read = saved::read(bytes).and_then(|saved| detokenize::read(path, &saved));
                let Detokenized { source, program, tokenized, mut problems } =
                    read.map_err(|damage| Diagnostic::error(format!("{path} {damage}")))?;
                problems.extend(lint::check(&program, &source, &problems));
                (Original { source, saved: Some(bytes.to_vec()) }, program, Some(tokenized), problems)
            }
            Form::Listing => {
                let (source, program, problems) = read_listing(path, bytes, reading, include, &mut diagnostics)?;
                (Original { source, saved: None }, program, None, problems)
            }
        };
        let image = (!problems.iter().any(Problem::is_error))
            .then(|| tokenized.unwrap_or_else(|| Tokenized::of(&program)).into_image(&program, &mut problems));
        diagnostics.append(Diagnostics::locate(problems, &original.source));
        if image.is_some() && program.statements().next().is_none() {
            diagnostics.push(Diagnostic::error(format!("{path} holds no statements")));
        }
        match image.filter(|_| diagnostics.first_error().is_none()) {
            Some(image) => Ok(Self { unit: Unit::new(file_name, program, image), original, warnings: diagnostics }),
            None => Err(diagnostics),
        }
    }
}
