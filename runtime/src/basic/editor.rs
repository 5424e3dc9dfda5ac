//! The statements that load or show programs, as far as they mean anything without the interpreter.

use super::math::Value;
use super::{AsText, Atari, Channel, EDITOR, Listing, Native, SourceLine, channel};
use crate::address::{DSPFLG, LOMEM, STARP, VNTP};
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::disk::name::{Alphabet, FileName};

/// The channel that the original uses for its own files.
const PROGRAM_CHANNEL: i64 = 7;
pub(super) const READING: i64 = 4;
pub(super) const WRITING: i64 = 8;
/// A saved program starts with BASIC's pointers from LOMEM to STARP, less LOMEM.
const HEADER_SIZE: usize = 14;

impl Atari<'_> {
    /// RUN with a file name: only a program that is compiled into this binary can run.
    pub fn run_file(&mut self, name: impl AsText) -> Flow<Stop> {
        let written = self.bytes(name.text(self)?);
        let pattern = FileName::on_drive(&written, Alphabet::Wide);
        let named = |&listing: &&'static Listing| Some((FileName::shortened(listing.file_name)?, listing));
        let programs = self.listings.iter().filter(|listing| !listing.file_name.contains('+')).filter_map(named);
        let fitting = programs.filter(|(name, _)| pattern.is_some_and(|pattern| pattern.matches(name)));
        self.chained = fitting.min_by_key(|&(name, _)| name).map(|(_, listing)| listing);
        if self.chained.is_some() {
            return Ok(Stop::Run);
        }
        // A missing file is an error that the program may be waiting to trap.
        self.load(name)?;
        let written = String::from_utf8_lossy(&written);
        Ok(self.os.fail(format!("RUN \"{written}\" needs a program that was not compiled in; embed it with --embed")))
    }

    /// LOAD, after which the original waits for a command. So the program ends, if the file is a saved one.
    pub fn load(&mut self, name: impl AsText) -> Flow<Stop> {
        let channel = self.open_for_program(READING, name)?;
        let header = (0..HEADER_SIZE).map(|_| self.get(channel)).collect::<Flow<Vec<_>>>()?;
        self.close(channel)?;
        if header.starts_with(&[0, 0]) { Ok(Stop::End) } else { Err(ErrorCode::NOT_SAVED.into()) }
    }

    /// SAVE, of the program and its variables as they are in memory.
    pub fn save(&mut self, name: impl AsText, variables: &mut impl Native) -> Flow {
        let channel = self.open_for_program(WRITING, name)?;
        let [bottom, first, end] = [LOMEM, VNTP, STARP].map(|pointer| self.os.word_var(pointer));
        for pointer in (LOMEM..=STARP).step_by(2) {
            for byte in self.os.word_var(pointer).wrapping_sub(bottom).to_le_bytes() {
                self.put(channel, i64::from(byte))?;
            }
        }
        self.export(variables);
        self.bput(channel, i64::from(first), i64::from(end.wrapping_sub(first)))?;
        self.close(channel)
    }

    pub(super) fn open_for_program(&mut self, mode: i64, name: impl AsText) -> Flow<Channel> {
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
        // The editor is to show control characters, and not to obey them.
        self.os.set_var(DSPFLG, 0x7F);
        for (index, SourceLine(_, _, text)) in self.listing.lines.iter().enumerate() {
            if !text.is_empty() && (first..=last).contains(&self.lines.number_in_force(index)) {
                for character in text.chars() {
                    self.put(channel, i64::from(crate::atascii::from_char(character).unwrap_or(b'?')))?;
                }
                self.new_line(channel)?;
            }
        }
        self.os.set_var(DSPFLG, 0);
        Ok(())
    }

    /// Stops at a statement that only the interpreter can carry out.
    pub fn unsupported(&mut self, statement: &str) -> Stop {
        self.os.fail(format!("{statement} needs the interpreter's editor, which a compiled program does not have"))
    }
}
