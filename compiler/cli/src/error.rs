//! Why a command failed.

use std::io;
use std::path::Path;

use tbc_compiler::Diagnostics;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// The BASIC program is at fault.
    Program(Diagnostics),
    /// Anything else. `details` is what another tool printed.
    Other { message: String, help: Option<String>, details: String },
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Other { message: message.into(), help: None, details: String::new() }
    }

    /// For `map_err`: `action` completes "cannot ... PATH".
    pub fn at(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        if let Self::Other { help, .. } = &mut self {
            *help = Some(text.into());
        }
        self
    }

    pub fn details(mut self, text: &str) -> Self {
        if let Self::Other { details, .. } = &mut self {
            *details = text.trim_end().lines().map(|line| format!("  | {line}\n")).collect();
        }
        self
    }

    pub fn render(&self, colour: bool) -> String {
        match self {
            Self::Program(diagnostics) => diagnostics.render(colour),
            Self::Other { message, help, details } => {
                let label = if colour { "\x1b[1;91merror\x1b[0m" } else { "error" };
                let help = help.as_ref().map(|help| format!("  = help: {help}\n")).unwrap_or_default();
                format!("{label}: {message}\n{details}{help}")
            }
        }
    }
}

impl From<Diagnostics> for Error {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Program(diagnostics)
    }
}
