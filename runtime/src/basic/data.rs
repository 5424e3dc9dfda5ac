//! DATA, READ and RESTORE.

use super::math::{Number, Value};
use super::{Atari, Text, error};
use crate::address::{DATAD, DATALN};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow};

/// Where a READ that finds nothing leaves DATALN.
const PAST_LAST_LINE: u16 = 0x8000;

/// A DATA statement: the index of its line, and its text.
#[derive(Debug)]
pub struct Data(pub usize, pub &'static [u8]);

/// Where READ goes on. The items already read from the line are counted at DATAD.
#[derive(Default)]
pub(super) struct DataCursor {
    /// The index of the line at which the search starts.
    line: usize,
    /// What was put at DATALN, to tell if the program has poked another line there.
    number: u16,
}

impl Atari<'_> {
    /// RESTORE with a line number, or with 0 for none.
    pub fn restore(&mut self, line: impl Value) -> Flow {
        match line.word()? {
            PAST_LAST_LINE.. => return error(ErrorCode::BAD_VALUE),
            number => self.restore_to(self.first_line_from(number), number),
        }
        Ok(())
    }

    /// RESTORE with a label, by the index of its line.
    pub fn restore_at(&mut self, line: usize) {
        self.restore_to(line, self.lines.number_in_force(line));
    }

    fn first_line_from(&self, number: u16) -> usize {
        if number == 0 { 0 } else { self.lines.at_or_after(number) }
    }

    pub(super) fn restore_to(&mut self, line: usize, number: u16) {
        self.data = DataCursor { line, number };
        self.os.machine.memory.set_word(DATALN, number);
        self.os.machine.memory.set_byte(DATAD, 0);
    }

    /// Finds the next item, and leaves the cursor before it. Only a statement's first target has to search for it.
    fn next_item(&mut self, searches: bool) -> Flow<&'static [u8]> {
        let number = self.os.machine.memory.word(DATALN);
        if number != self.data.number {
            self.data = DataCursor { line: self.first_line_from(number), number };
        }
        if searches {
            self.os.spend(cost::READ);
            self.charge_search(number);
        }
        let statements = self.listing.data;
        for &Data(line, text) in &statements[statements.partition_point(|data| data.0 < self.data.line)..] {
            if line != self.data.line {
                self.os.spend(cost::READ_PER_LINE * (line - self.data.line) as u32);
                self.restore_at(line);
            }
            let mut items = text.split(|&byte| byte == b',');
            let read = self.os.machine.memory.byte(DATAD);
            let passed: usize = items.by_ref().take(read.into()).map(|item| item.len() + 1).sum();
            if searches {
                self.os.spend(cost::pass_data(read, passed));
            }
            if let Some(item) = items.next() {
                return Ok(item);
            }
        }
        self.restore_to(usize::MAX, PAST_LAST_LINE);
        error(ErrorCode::OUT_OF_DATA)
    }

    fn step_past_item(&mut self) {
        let memory = &mut self.os.machine.memory;
        memory.set_byte(DATAD, memory.byte(DATAD).wrapping_add(1));
    }

    /// READ into a numeric variable.
    pub fn read_number(&mut self) -> Flow<Number> {
        self.next_item(true).and_then(|item| self.take_number(item))
    }

    /// READ into a numeric variable after the first.
    pub fn read_next_number(&mut self) -> Flow<Number> {
        self.next_item(false).and_then(|item| self.take_number(item))
    }

    fn take_number(&mut self, item: &[u8]) -> Flow<Number> {
        let (value, _) = Number::parse(item).filter(|&(_, used)| used == item.len()).ok_or(ErrorCode::BAD_INPUT)?;
        self.step_past_item();
        self.os.spend(cost::READ_NUMBER + cost::text_to_number(item.len()));
        Ok(value)
    }

    /// READ into a string.
    pub fn read_text(&mut self) -> Flow<Text> {
        self.next_item(true).map(|item| self.take_text(item))
    }

    /// READ into a string after the first variable.
    pub fn read_next_text(&mut self) -> Flow<Text> {
        self.next_item(false).map(|item| self.take_text(item))
    }

    fn take_text(&mut self, item: &'static [u8]) -> Text {
        self.step_past_item();
        self.os.spend(cost::READ_TEXT + cost::READ_PER_CHARACTER * item.len() as u32);
        Text::Fixed(item)
    }
}
