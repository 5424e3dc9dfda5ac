//! Reads and checks one program.

use crate::diagnostics::{Diagnostic, Diagnostics, Problem};
use crate::options::Reading;
use crate::project::Unit;
use crate::source::{self, Form, Source, saved};
use crate::syntax::detokenize::{self, Detokenized};
use crate::syntax::image::Layout;
use crate::syntax::listing::{self, Includes};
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

impl Original {
    /// The program as a file that the interpreter can LOAD.
    pub fn tokenized(&self, program: &Program) -> Result<Vec<u8>, Diagnostics> {
        match &self.saved {
            Some(file) => Ok(file.clone()),
            None => {
                Layout::of(program).saved(program).map_err(|problem| Diagnostics::locate(vec![problem], &self.source))
            }
        }
    }
}

impl Loaded {
    /// Diagnostics call it `path`, and the compiled program `file_name`.
    pub fn read(
        path: &str,
        file_name: &str,
        bytes: &[u8],
        reading: Reading,
        includes: Option<Includes>,
    ) -> Result<Self, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let (original, program, layout, mut problems) = match Form::of(path, bytes)? {
            Form::Disk => return Err(Diagnostic::error(format!("{path} is a disk image, not a program")).into()),
            Form::Saved => {
                let read = saved::read(bytes).and_then(|saved| detokenize::read(path, &saved));
                let Detokenized { source, program, layout, problems } =
                    read.map_err(|damage| Diagnostic::error(format!("{path} {damage}")))?;
                (Original { source, saved: Some(bytes.to_vec()) }, program, Some(layout), problems)
            }
            Form::Listing => {
                let source = source::decode(path, bytes, reading.encoding, &mut diagnostics)?;
                let (program, problems) = listing::read(&source, reading, includes);
                let problems = listing::foreign::explain(&source, problems);
                (Original { source, saved: None }, program, None, problems)
            }
        };
        // With statements missing, the further checks would only mislead.
        let image = (!problems.iter().any(Problem::is_error)).then(|| {
            problems.extend(lint::check(&program));
            layout.unwrap_or_else(|| Layout::of(&program)).into_image(&program, &mut problems)
        });
        diagnostics.append(Diagnostics::locate(problems, &original.source));
        if image.is_some() && program.statements().next().is_none() {
            diagnostics.push(Diagnostic::error(format!("{path} holds no statements")));
        }
        match image.filter(|_| diagnostics.first_error().is_none()) {
            Some(image) => Ok(Self {
                unit: Unit { file_name: file_name.to_owned(), program, image, direct_lines: 0, entered: vec![] },
                original,
                warnings: diagnostics,
            }),
            None => Err(diagnostics),
        }
    }
}
