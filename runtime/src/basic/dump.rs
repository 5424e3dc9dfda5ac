//! DUMP, which lists the variables.

use super::editor::WRITING;
use super::math::Number;
use super::{AsText, Atari, Channel, EDITOR, Listing, Native};
use crate::error::Flow;

// An entry's first byte.
const NOT_A_NUMBER: u8 = 0x40;
const UNDEFINED_LABEL: u8 = 0xC0;
const PROCEDURE: u8 = 0xC1;
const LABEL: u8 = 0xC2;

type Entry = [u8; Listing::ENTRY as usize];

impl Atari<'_> {
    /// DUMP.
    pub fn dump(&mut self, variables: &mut impl Native) -> Flow {
        self.dump_on(EDITOR, variables)
    }

    /// DUMP to a file or device.
    pub fn dump_to(&mut self, name: impl AsText, variables: &mut impl Native) -> Flow {
        let channel = self.open_for_program(WRITING, name)?;
        self.dump_on(channel, variables)?;
        self.close(channel)
    }

    fn dump_on(&mut self, channel: Channel, variables: &mut impl Native) -> Flow {
        self.new_line(channel)?;
        for (name, entry) in self.entries(variables) {
            let word = |at: usize| u16::from_le_bytes([entry[at], entry[at + 1]]);
            let value = match entry {
                [..NOT_A_NUMBER, _, number @ ..] => format!("={}", Number::from_bytes(number)),
                [NOT_A_NUMBER..UNDEFINED_LABEL, ..] => format!("{},{}", word(4), word(6)),
                [PROCEDURE, ..] => format!("PROC {}", self.os.word_var(word(2))),
                [LABEL, ..] => format!("# {}", self.os.word_var(word(2))),
                [UNDEFINED_LABEL..=u8::MAX, ..] => "?".to_owned(),
            };
            format!("{name} {value}").bytes().try_for_each(|character| self.put(channel, i64::from(character)))?;
            self.new_line(channel)?;
        }
        Ok(())
    }

    /// Each name with its entry in the value table, brought up to date.
    pub(super) fn entries(&mut self, variables: &mut impl Native) -> Vec<(String, Entry)> {
        self.export(variables);
        let mut addresses = self.listing.values_address()..;
        let mut byte = |_| addresses.next().map_or(0, |address| self.os.machine.memory.load(address));
        self.listing.names().map(|name| (name, std::array::from_fn(&mut byte))).collect()
    }
}
