//! A text as it stands in an editor, however little of it can be read.

use std::path::{Path, PathBuf};

use super::parts::{self, Parts, Texts};
use super::positions::{Extent, Position};
use crate::compiler::with_deep_stack;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::load::{Files, Listings, read_listing, real};
use crate::options::Options;
use crate::source::{Problem, Source, Span};
use crate::syntax::image::Tokenized;
use crate::syntax::mentions::{self, Mention};
use crate::syntax::{Line, Program, Statement};

/// One version of a listing, within the program that it is a part of.
pub struct Document {
    pub(super) first_file: PathBuf,
    pub(super) source: Source,
    pub(super) program: Program,
    pub(super) mentions: Vec<Mention>,
    pub(super) parts: Parts,
    pub(super) diagnostics: Diagnostics,
}

/// An error or a warning.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Note {
    pub extent: Extent,
    pub is_error: bool,
    /// With any hint on a line of its own.
    pub message: String,
}

/// What a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Statement,
    Function,
    Number,
    Array,
    String,
    Procedure,
    Label,
    Subroutine,
}

impl Document {
    /// The path by which [`Texts`] and [`Extent`] know a file.
    pub fn real_path(path: &Path) -> PathBuf {
        real(path)
    }

    /// Reads a file, with the program that includes it and all that it includes.
    pub fn open(path: &Path, texts: &Texts) -> Self {
        Self::read(path, parts::first_file(path, texts), texts)
    }

    /// The same document after a change.
    pub fn reread(&self, texts: &Texts) -> Self {
        let again = Self::read(self.path(), self.first_file.clone(), texts);
        let has_left = again.first_file != self.path() && again.source.line_count() > 0 && !again.parts.has_own_lines();
        if has_left { Self::open(self.path(), texts) } else { again }
    }

    pub(super) fn read(path: &Path, first_file: PathBuf, texts: &Texts) -> Self {
        let mut diagnostics = Diagnostics::default();
        let (source, program, mentions) = with_deep_stack(|| {
            let (options, mut files) = (Options::new(&first_file), Files::default());
            files.unsaved.clone_from(texts);
            let (name, text) = (first_file.display().to_string(), parts::text_of(&first_file, texts));
            let include = &mut Listings::new(&options, &mut files);
            let read = read_listing(&name, text.as_bytes(), options.reading, Some(include), &mut diagnostics);
            let (source, program, mut problems) = read.map_err(|errors| diagnostics.append(errors)).unwrap_or_default();
            if !problems.iter().any(Problem::is_error) {
                Tokenized::of(&program).into_image(&program, &mut problems);
            }
            diagnostics.append(Diagnostics::locate(problems, &source));
            let mentions = mentions::find(&program, &source);
            (source, program, mentions)
        });
        Self { parts: Parts::new(path, &source, texts), first_file, source, program, mentions, diagnostics }
    }

    /// The file's real path.
    pub fn path(&self) -> &Path {
        &self.parts.all[0].path
    }

    /// Whether a change of that file may change what is said of this one.
    pub fn depends_on(&self, path: &Path) -> bool {
        self.source.line_count() == 0 || self.first_file == path || self.parts.all.iter().any(|part| part.path == path)
    }

    /// What `tbc check` would say of this file. The first error of the program's other files stands at its top.
    pub fn notes(&self) -> Vec<Note> {
        let note = |diagnostic: &Diagnostic| {
            let message = [diagnostic.message()].into_iter().chain(diagnostic.hint()).collect::<Vec<_>>().join("\n");
            Some(Note { extent: self.parts.extent_of(diagnostic)?, is_error: diagnostic.is_error(), message })
        };
        let elsewhere = self.diagnostics.iter().find(|it| it.is_error() && self.parts.extent_of(it).is_none());
        let elsewhere =
            elsewhere.map(|error| Note { extent: self.parts.top(), is_error: true, message: error.to_string() });
        elsewhere.into_iter().chain(self.diagnostics.iter().filter_map(note)).collect()
    }

    /// As the author spelled it.
    pub(super) fn written(&self, span: Span) -> &str {
        let (part, bytes) = self.parts.bytes(span);
        &part.text[bytes]
    }

    /// The mention that the cursor is in, or just after.
    pub(super) fn mention_at(&self, position: Position) -> Option<&Mention> {
        let offset = self.parts.offset(position)?;
        self.mentions.iter().rev().find(|mention| (mention.span.start..=mention.span.end).contains(&offset))
    }

    /// Each statement with the index of its line.
    pub(super) fn statements(&self) -> impl Iterator<Item = (usize, &Statement)> {
        self.program
            .lines
            .iter()
            .enumerate()
            .flat_map(|(index, line)| line.statements.iter().map(move |it| (index, it)))
    }

    /// Without its indentation.
    pub(super) fn span_of(&self, line: &Line) -> Span {
        Span::new(self.source.trimmed_line(line.file_line as usize - 1))
    }
}
