//! Reads and checks one program.

use super::form::Form;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::options::Reading;
use crate::project::Unit;
use crate::source::Problem;
use crate::source::{self, Source};
use crate::syntax::detokenize::{self, Detokenized};
use crate::syntax::image::Tokenized;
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

impl Original {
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

impl Loaded {
    /// Diagnostics call it `path`, and the compiled program `file_name`.
    pub fn read(
        path: &str,
        file_name: &str,
        bytes: &[u8],
        reading: Reading,
        mut include: Option<&mut Include>,
    ) -> Result<Self, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let (original, program, tokenized, mut problems) = match Form::of(path, bytes)? {
            Form::Disk => return Err(Diagnostic::error(format!("{path} is a disk image, not a program")).into()),
            Form::Saved => {
                let read = saved::read(bytes).and_then(|saved| detokenize::read(path, &saved));
                let Detokenized { source, program, tokenized, problems } =
                    read.map_err(|damage| Diagnostic::error(format!("{path} {damage}")))?;
                (Original { source, saved: Some(bytes.to_vec()) }, program, Some(tokenized), problems)
            }
            Form::Listing => {
                let mut source = source::decode(path, bytes, reading.encoding, &mut diagnostics)?;
                if let Some(include) = &mut include {
                    source = include.gather(source, &mut diagnostics)?;
                }
                let (program, problems) = listing::read(&source, reading, include);
                let problems = listing::foreign::explain(&source, problems);
                (Original { source, saved: None }, program, None, problems)
            }
        };
        // With statements missing, the further checks would only mislead.
        let image = (!problems.iter().any(Problem::is_error)).then(|| {
            problems.extend(lint::check(&program));
            tokenized.unwrap_or_else(|| Tokenized::of(&program)).into_image(&program, &mut problems)
        });
        diagnostics.append(Diagnostics::locate(problems, &original.source));
        if image.is_some() && program.statements().next().is_none() {
            diagnostics.push(Diagnostic::error(format!("{path} holds no statements")));
        }
        match image.filter(|_| diagnostics.first_error().is_none()) {
            Some(image) => Ok(Self {
                unit: Unit {
                    file_name: file_name.to_owned(),
                    program,
                    image,
                    direct_lines: 0,
                    entered: vec![],
                    bindings: Default::default(),
                },
                original,
                warnings: diagnostics,
            }),
            None => Err(diagnostics),
        }
    }
}
