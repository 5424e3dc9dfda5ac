//! Errors and warnings, as data. They become text only in `render`.

mod render;

use std::fmt;
use std::ops::Range;

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Warning,
    Error,
}

/// One error or warning. It displays as a single line, with its place.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) place: Option<Box<Place>>,
    pub(crate) help: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub file: String,
    /// The line of the file and the character in it, from 1.
    pub line: usize,
    pub column: usize,
    pub basic_line: Option<u16>,
    /// The line, and the bytes of it that are marked.
    pub text: String,
    pub marked: Range<usize>,
    /// Whether `text` lacks the start of the line.
    pub is_cut: bool,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), place: None, help: None }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Whether this stops the build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// What is wrong, without the place or the hint.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(formatter, "{}:{}:{}: ", place.file, place.line, place.column)?;
        }
        formatter.write_str(&self.message)?;
        match self.place.as_ref().and_then(|place| place.basic_line) {
            Some(number) => write!(formatter, " (BASIC line {number})"),
            None => Ok(()),
        }
    }
}

/// The errors and warnings of one compilation, in the order of the source. It displays as `tbc` prints it.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each error and warning.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    /// The text for a terminal, with source lines and hints, in colour or plain.
    pub fn render(&self, color: bool) -> String {
        self.iter().map(|diagnostic| render::render(diagnostic, color)).collect()
    }

    pub(crate) fn first_error(&self) -> Option<&Diagnostic> {
        self.iter().find(|diagnostic| diagnostic.is_error())
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostics {}
