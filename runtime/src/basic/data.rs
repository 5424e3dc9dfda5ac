//! DATA, READ and RESTORE.

use super::math::{Number, Value};
use super::{Atari, Text, error};
use crate::address::{DATAD, DATALN};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow};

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
            0x8000.. => return error(ErrorCode::BAD_VALUE),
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

    /// Finds the next item, and leaves the cursor before it.
    fn next_item(&mut self) -> Flow<&'static [u8]> {
        let number = self.os.machine.memory.word(DATALN);
        if number != self.data.number {
            self.data = DataCursor { line: self.first_line_from(number), number };
        }
        self.charge_search(number);
        let statements = self.listing.data;
        for &Data(line, text) in &statements[statements.partition_point(|data| data.0 < self.data.line)..] {
            if line != self.data.line {
                self.os.spend(cost::READ_PER_LINE * (line - self.data.line) as u32);
                self.restore_at(line);
            }
            let mut items = text.split(|&byte| byte == b',');
            let read = self.os.machine.memory.byte(DATAD);
            let passed: usize = items.by_ref().take(read.into()).map(|item| item.len() + 1).sum();
            self.os.spend(cost::pass_data(read, passed));
            if let Some(item) = items.next() {
                return Ok(item);
            }
        }
        error(ErrorCode::OUT_OF_DATA)
    }

    fn step_past_item(&mut self) {
        let memory = &mut self.os.machine.memory;
        memory.set_byte(DATAD, memory.byte(DATAD).wrapping_add(1));
    }

    /// READ into a numeric variable.
    pub fn read_number(&mut self) -> Flow<Number> {
        let item = self.next_item()?;
        let (value, _) = Number::parse(item).filter(|&(_, used)| used == item.len()).ok_or(ErrorCode::BAD_INPUT)?;
        self.step_past_item();
        self.os.spend(cost::READ_NUMBER + cost::text_to_number(item.len()));
        Ok(value)
    }

    /// READ into a string.
    pub fn read_text(&mut self) -> Flow<Text> {
        let item = self.next_item()?;
        self.step_past_item();
        self.os.spend(cost::READ_TEXT + cost::READ_PER_CHARACTER * item.len() as u32);
        Ok(Text::Fixed(item))
    }
}
