//! The three standard streams.

use std::fmt::{Arguments, Write as _};
use std::io::{self, Read, Write};

use crate::atascii;
use crate::host::session::{Status, TypedText};

const BUFFER_SIZE: usize = 16 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stream {
    Output,
    Error,
}

/// Output and errors share one buffer, so they keep their order when they go to the same place.
pub struct Terminal<'a> {
    input: TypedText<&'a mut dyn Read>,
    output: &'a mut dyn Write,
    error: &'a mut dyn Write,
    pending: String,
    pending_for: Stream,
    /// Why nothing more can be written.
    failure: Option<io::Error>,
}

impl<'a> Terminal<'a> {
    pub fn new(input: &'a mut dyn Read, output: &'a mut dyn Write, error: &'a mut dyn Write) -> Self {
        let input = TypedText::new(input);
        Self { input, output, error, pending: String::new(), pending_for: Stream::Output, failure: None }
    }

    /// The next byte of standard input, as ATASCII.
    pub fn typed(&mut self) -> Option<u8> {
        if self.input.may_block() {
            // Whoever is to answer must see the question.
            self.flush();
        }
        self.input.next()
    }

    pub fn put(&mut self, character: u8) {
        self.buffer(Stream::Output).push(atascii::to_char(character));
    }

    /// Writes all that a request such as `--help` asks for, and gives its exit status.
    pub fn print(&mut self, text: &str) -> Result<Status, String> {
        self.buffer(Stream::Output).push_str(text);
        Ok(Status::Success)
    }

    /// Adds a line for standard error.
    pub fn log(&mut self, line: Arguments) {
        let _ = writeln!(self.buffer(Stream::Error), "{line}");
    }

    /// Writes a line to standard error at once.
    pub fn say(&mut self, line: Arguments) {
        self.log(line);
        self.flush();
    }

    pub fn flush(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let stream = match self.pending_for {
            Stream::Output => &mut self.output,
            Stream::Error => &mut self.error,
        };
        let written = stream.write_all(self.pending.as_bytes()).and_then(|()| stream.flush());
        self.pending.clear();
        self.failure = self.failure.take().or(written.err());
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// A reader that has seen enough, such as `head`, is not a problem.
    pub fn take_problem(&mut self) -> Option<String> {
        let failure = self.failure.take().filter(|failure| failure.kind() != io::ErrorKind::BrokenPipe)?;
        Some(format!("cannot write the output: {failure}"))
    }

    fn buffer(&mut self, stream: Stream) -> &mut String {
        if stream != self.pending_for || self.pending.len() >= BUFFER_SIZE {
            self.flush();
            self.pending_for = stream;
        }
        &mut self.pending
    }
}
