//! ENTER. The compiler has made a program of each result, to which the variables are carried over.

use super::editor::READING;
use super::{AsText, Atari, Listing, Native};
use crate::address::{DATAD, DATALN, RUNSTK, STARP};
use crate::error::{Flow, Stop};
use crate::os::disk::name::{Alphabet, FileName};

/// An entry's first byte from which on it is a label's.
const LABELS: u8 = 0xC0;

#[derive(Default)]
pub(super) struct Carried {
    /// By name, and oldest first. A variable that one overlay drops may come back with another.
    entries: Vec<(String, [u8; Listing::ENTRY as usize])>,
    /// The strings and arrays, while the program changes.
    contents: Option<Vec<u8>>,
    next_data: (u16, u8),
}

impl Carried {
    pub fn is_on_its_way(&self) -> bool {
        self.contents.is_some()
    }
}

impl Atari<'_> {
    /// ENTER.
    pub fn enter(&mut self, name: impl AsText, variables: &mut impl Native) -> Flow<Stop> {
        let channel = self.open_for_program(READING, name)?;
        let is_as_compiled = self.os.is_embedded_file_open(channel.iocb());
        self.close(channel)?;
        let pattern = FileName::on_drive(&self.bytes(name.text(self)?), Alphabet::Wide);
        let fits = |name| pattern.zip(FileName::exactly(name)).is_some_and(|(pattern, name)| pattern.matches(&name));
        let Some(&(_, result)) = self.listing.entered.iter().find(|(name, _)| is_as_compiled && fits(name)) else {
            return Ok(self.unsupported("ENTER of lines that were not compiled in"));
        };
        let entries = self.entries(variables);
        self.carried.entries.retain(|(old, _)| entries.iter().all(|(name, _)| name != old));
        self.carried.entries.extend(entries);
        let contents = self.os.word_var(STARP)..self.os.word_var(RUNSTK);
        self.carried.contents = Some(contents.map(|address| self.os.machine.memory.load(address)).collect());
        self.carried.next_data = (self.os.word_var(DATALN), self.os.var(DATAD));
        self.chained = Some(self.listings[result]);
        Ok(Stop::Run)
    }

    /// Whether the program comes from an ENTER, and not from RUN. If so, it gets its variables back.
    pub fn entered(&mut self, variables: &mut impl Native) -> Flow<bool> {
        let Some(contents) = self.carried.contents.take() else { return Ok(false) };
        self.reserve(contents.len() as u16)?;
        let start = self.os.word_var(STARP);
        self.os.machine.memory.set_bytes(start, &contents);
        self.os.set_word_var(RUNSTK, start + contents.len() as u16);
        let addresses = (self.listing.values_address()..).step_by(Listing::ENTRY.into());
        for (name, address) in self.listing.names().zip(addresses) {
            let is_label = self.os.var(address) >= LABELS;
            let fits = |(old, entry): &&(String, [u8; _])| *old == name && entry[0] < LABELS && !is_label;
            let Some(&(_, mut entry)) = self.carried.entries.iter().find(fits) else { continue };
            // The second byte is the entry's own number.
            entry[1] = self.os.var(address + 1);
            (address..).zip(entry).for_each(|(address, byte)| self.os.write(address, byte));
        }
        self.import(variables);
        self.os.set_word_var(DATALN, self.carried.next_data.0);
        self.os.set_var(DATAD, self.carried.next_data.1);
        Ok(true)
    }
}
