//! What the parsers find, before it is tied to a file's lines.

use super::{Source, Span};
use crate::diagnostics::{Diagnostic, Diagnostics, Place, Severity};
use crate::limits::{self, MAX_LINE_NUMBER};
use std::collections::HashSet;

/// How much of a very long line is kept on each side of the place.
const CONTEXT: usize = 500;

pub type Parsed<T> = Result<T, Problem>;

#[derive(Clone, Debug)]
pub struct Problem {
    pub span: Span,
    diagnostic: Diagnostic,
    once: bool,
}

impl Problem {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { span, diagnostic: Diagnostic::error(message), once: false }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { span, diagnostic: Diagnostic::warning(message), once: false }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    /// Gives a hint, unless there is a more particular one already.
    pub fn or_help(self, help: impl FnOnce() -> String) -> Self {
        if self.diagnostic.help.is_some() { self } else { self.help(help()) }
    }

    /// Shows this message only at the first place where it applies.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.diagnostic.is_error()
    }

    pub fn message(&self) -> &str {
        self.diagnostic.message()
    }

    fn locate(self, source: &Source) -> Diagnostic {
        let index = source.line_index(self.span.start as usize);
        let line = source.line(index);
        let start = (self.span.start as usize).clamp(line.start, line.end);
        let end = (self.span.end as usize).clamp(start, line.end);
        let shown = line.start.max(start.saturating_sub(CONTEXT))..line.end.min(start + CONTEXT);
        let before = source.show(shown.start..start).len();
        let digits =
            source.plain[source.trimmed_line(index)].split(|character: char| !character.is_ascii_digit()).next();
        let (file, file_line) = source.origin(index);
        let place = Place {
            file: file.to_owned(),
            line: file_line,
            column: start - line.start + 1,
            basic_line: digits.and_then(|digits| digits.parse().ok()).filter(|&number| number <= MAX_LINE_NUMBER),
            marked: before..before + source.show(start..end.min(shown.end)).len(),
            is_cut: shown.start > line.start,
            text: source.show(shown),
        };
        Diagnostic { place: Some(Box::new(place)), ..self.diagnostic }
    }
}

impl Diagnostics {
    pub(crate) fn locate(mut problems: Vec<Problem>, source: &Source) -> Self {
        problems.sort_by_key(|problem| problem.span.start);
        let mut said = HashSet::new();
        let (mut errors, mut warnings) = (0, 0);
        let mut diagnostics = Self::default();
        for problem in problems {
            if problem.once && !said.insert(problem.message().to_owned()) {
                continue;
            }
            let count = if problem.is_error() { &mut errors } else { &mut warnings };
            *count += 1;
            if *count <= limits::DIAGNOSTICS {
                diagnostics.push(problem.locate(source));
            }
        }
        for (count, severity, what) in [(warnings, Severity::Warning, "warnings"), (errors, Severity::Error, "errors")]
        {
            if count > limits::DIAGNOSTICS {
                let message =
                    format!("{} has {count} {what}; the first {} are shown", source.name, limits::DIAGNOSTICS);
                diagnostics.push(Diagnostic { severity, ..Diagnostic::error(message) });
            }
        }
        diagnostics
    }
}
