//! The statements that load or show programs, as far as they mean anything without the interpreter.

use super::math::Value;
use super::{AsText, Atari, Channel, EDITOR, SourceLine, channel};
use crate::error::{Flow, Stop};

/// The channel that the original uses for its own files.
const PROGRAM_CHANNEL: i64 = 7;
const READING: i64 = 4;
const WRITING: i64 = 8;

impl Atari<'_> {
    /// RUN with a file name: only a program that is compiled into this binary can run.
    pub fn run_file(&mut self, name: impl AsText) -> Flow<Stop> {
        let written = self.bytes(name.text(self)?);
        let written = String::from_utf8_lossy(&written);
        let is_name = |character: char| character.is_ascii_alphanumeric() || "._-".contains(character);
        let on_disk = written.strip_prefix('D').and_then(|rest| rest.split_once(':')).map(|(_, name)| name);
        let file = on_disk.and_then(|name| name.split(|character| !is_name(character)).next()).unwrap_or_default();
        self.chained = self.listings.iter().copied().find(|listing| listing.file_name.eq_ignore_ascii_case(file));
        if self.chained.is_some() {
            return Ok(Stop::Run);
        }
        // A missing file is an error that the program may be waiting to trap.
        let channel = self.open_for_program(READING, name)?;
        self.close(channel)?;
        Ok(self.os.fail(format!("RUN \"{written}\" needs a program that was not compiled in; embed it with --embed")))
    }

    fn open_for_program(&mut self, mode: i64, name: impl AsText) -> Flow<Channel> {
        let channel = channel(PROGRAM_CHANNEL)?;
        self.close(channel)?;
        self.open(channel, mode, 0, name)?;
        Ok(channel)
    }

    /// LIST, of the lines from `first` to `last`.
    pub fn list(&mut self, first: impl Value, last: impl Value) -> Flow {
        self.new_line(EDITOR)?;
        self.list_on(EDITOR, first.word()?, last.word()?)
    }

    /// LIST to a file or device.
    pub fn list_to(&mut self, name: impl AsText, first: impl Value, last: impl Value) -> Flow {
        self.new_line(EDITOR)?;
        let channel = self.open_for_program(WRITING, name)?;
        self.list_on(channel, first.word()?, last.word()?)?;
        self.close(channel)
    }

    fn list_on(&mut self, channel: Channel, first: u16, last: u16) -> Flow {
        for (index, SourceLine(_, _, text)) in self.listing.lines.iter().enumerate() {
            if (first..=last).contains(&self.lines.number_in_force(index)) {
                for character in text.chars() {
                    self.put(channel, i64::from(crate::atascii::from_char(character).unwrap_or(b'?')))?;
                }
                self.new_line(channel)?;
            }
        }
        Ok(())
    }

    /// Stops at a statement that only the interpreter can carry out.
    pub fn unsupported(&mut self, statement: &str) -> Stop {
        self.os.fail(format!("{statement} needs the interpreter's editor, which a compiled program does not have"))
    }
}
