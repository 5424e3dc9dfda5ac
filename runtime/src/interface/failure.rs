//! Why a program could not go on, and where.

use std::fmt;

/// So many calls are shown. Those that repeat count once.
const MOST_CALLERS: usize = 12;

/// An untrapped error, or something that a compiled program cannot do.
///
/// It displays as one line. With `{:#}` the source line, the values at fault and the calls that led there follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The Atari's error number, if it is one of the Atari's errors.
    pub error: Option<u8>,
    /// The cause in plain words.
    pub message: String,
    /// The name of the program's source file.
    pub file: &'static str,
    /// The line of that file, from 1.
    pub file_line: u32,
    /// The BASIC line number, as `ERL` gives it.
    pub basic_line: u16,
    /// Whether that number is the line's own.
    pub(crate) is_numbered: bool,
    pub(crate) text: &'static str,
    pub(crate) values: Option<String>,
    /// Innermost first.
    pub(crate) callers: Vec<Site>,
}

/// A line of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub file: &'static str,
    pub file_line: u32,
    pub text: &'static str,
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}: {}", self.file, self.file_line, self.text)
    }
}

impl Failure {
    fn details(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n  | {}", self.text)?;
        if let Some(values) = &self.values {
            write!(out, "\n  = {values}")?;
        }
        let mut runs = self.callers.chunk_by(|one, next| one == next);
        for run in runs.by_ref().take(MOST_CALLERS) {
            let times = if run.len() == 1 { String::new() } else { format!(" {} times", run.len()) };
            write!(out, "\n  called{times} from {}", run[0])?;
        }
        match runs.map(<[Site]>::len).sum() {
            0 => Ok(()),
            more => write!(out, "\n  and so on, {more} deep"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}: ", self.file, self.file_line)?;
        if let Some(error) = self.error {
            write!(out, "error {error}: ")?;
        }
        out.write_str(&self.message)?;
        if self.is_numbered {
            write!(out, " (BASIC line {})", self.basic_line)?;
        }
        if out.alternate() { self.details(out) } else { Ok(()) }
    }
}

impl std::error::Error for Failure {}
