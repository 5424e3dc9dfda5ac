//! DATA, READ and RESTORE.

use super::listing::{Data, Source};
use super::math::{Number, Value};
use super::text::Text;
use super::traps;
use crate::address::{DATAD, DATALN};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow, error};
use crate::os::Kernel;

/// Where a READ that finds nothing leaves DATALN.
const PAST_LAST_LINE: u16 = 0x8000;

/// Where READ goes on. The items already read from the line are counted at DATAD.
#[derive(Default)]
pub(super) struct DataCursor {
    /// The index of the line at which the search starts.
    line: usize,
    /// What was put at DATALN, to tell if the program has poked another line there.
    number: u16,
    /// How many of that line's items the last READ passed, and their bytes with a comma for each.
    passed: (u8, usize),
    /// The index of the first DATA statement from that line on, once READ has looked for it.
    statement: Option<usize>,
}

impl DataCursor {
    fn at(line: usize, number: u16) -> Self {
        Self { line, number, passed: (0, 0), statement: None }
    }

    /// Passes so many items of the line's text, and gives the next if there is one.
    fn item_after(&mut self, count: u8, text: &'static [u8]) -> Option<&'static [u8]> {
        let (known, bytes) = if self.passed.0 <= count { self.passed } else { (0, 0) };
        let mut items = text.get(bytes..)?.split(|&byte| byte == b',');
        let more: usize = items.by_ref().take((count - known).into()).map(|item| item.len() + 1).sum();
        self.passed = (count, bytes + more);
        items.next()
    }
}

/// RESTORE with a line number, or with 0 for none.
pub fn restore(kernel: &mut Kernel, source: &Source, data: &mut DataCursor, line: impl Value) -> Flow {
    match line.word()? {
        PAST_LAST_LINE.. => return error(ErrorCode::BAD_VALUE),
        number => restore_to(kernel, data, first_line_from(source, number), number),
    }
    Ok(())
}

/// RESTORE with a label, by the index of its line.
pub fn restore_at(kernel: &mut Kernel, source: &Source, data: &mut DataCursor, line: usize) {
    restore_to(kernel, data, line, source.number_in_force(line));
}

fn first_line_from(source: &Source, number: u16) -> usize {
    if number == 0 { 0 } else { source.at_or_after(number) }
}

pub fn restore_to(kernel: &mut Kernel, data: &mut DataCursor, line: usize, number: u16) {
    *data = DataCursor::at(line, number);
    kernel.machine.memory.set_word(DATALN, number);
    kernel.machine.memory.set_byte(DATAD, 0);
}

/// Finds the next item, and leaves the cursor before it. Only a statement's first target has to search for it.
fn next_item(kernel: &mut Kernel, source: &Source, data: &mut DataCursor, searches: bool) -> Flow<&'static [u8]> {
    let number = kernel.machine.memory.word(DATALN);
    if number != data.number {
        *data = DataCursor::at(first_line_from(source, number), number);
    }
    if searches {
        kernel.spend(cost::READ);
        traps::spend_on_search(kernel, source, number);
    }
    let statements = source.listing.data;
    let first = *data.statement.get_or_insert_with(|| statements.partition_point(|it| it.0 < data.line));
    for (index, &Data(line, text)) in statements.iter().enumerate().skip(first) {
        if line != data.line {
            kernel.spend(cost::READ_PER_LINE * (line - data.line) as u32);
            restore_at(kernel, source, data, line);
            data.statement = Some(index);
        }
        let read = kernel.machine.memory.byte(DATAD);
        let item = data.item_after(read, text);
        if searches {
            kernel.spend(cost::pass_data(read, data.passed.1));
        }
        if let Some(item) = item {
            return Ok(item);
        }
    }
    restore_to(kernel, data, usize::MAX, PAST_LAST_LINE);
    error(ErrorCode::OUT_OF_DATA)
}

fn step_past_item(kernel: &mut Kernel) {
    let memory = &mut kernel.machine.memory;
    memory.set_byte(DATAD, memory.byte(DATAD).wrapping_add(1));
}

/// READ into a numeric variable.
pub fn read_number(kernel: &mut Kernel, source: &Source, data: &mut DataCursor) -> Flow<Number> {
    next_item(kernel, source, data, true).and_then(|item| take_number(kernel, item))
}

/// READ into a numeric variable after the first.
pub fn read_next_number(kernel: &mut Kernel, source: &Source, data: &mut DataCursor) -> Flow<Number> {
    next_item(kernel, source, data, false).and_then(|item| take_number(kernel, item))
}

fn take_number(kernel: &mut Kernel, item: &[u8]) -> Flow<Number> {
    let whole_item = Number::parse(item).filter(|&(_, used)| used == item.len());
    let (value, _) = whole_item.ok_or(ErrorCode::BAD_INPUT).inspect_err(|_| crate::fault::note_text(item))?;
    step_past_item(kernel);
    kernel.spend(cost::READ_NUMBER + cost::text_to_number(item.len()));
    Ok(value)
}

/// READ into a string.
pub fn read_text(kernel: &mut Kernel, source: &Source, data: &mut DataCursor) -> Flow<Text> {
    next_item(kernel, source, data, true).map(|item| take_text(kernel, item))
}

/// READ into a string after the first variable.
pub fn read_next_text(kernel: &mut Kernel, source: &Source, data: &mut DataCursor) -> Flow<Text> {
    next_item(kernel, source, data, false).map(|item| take_text(kernel, item))
}

fn take_text(kernel: &mut Kernel, item: &'static [u8]) -> Text {
    step_past_item(kernel);
    kernel.spend(cost::READ_TEXT + cost::READ_PER_CHARACTER * item.len() as u32);
    Text::Fixed(item)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_is_the_same_whichever_were_read_before_it() {
        const LINE: &[u8] = b"12,,SHIP,";
        let expected: [(Option<&[u8]>, usize); 6] =
            [(Some(b"12"), 0), (Some(b""), 3), (Some(b"SHIP"), 4), (Some(b""), 9), (None, 10), (None, 10)];
        for (earlier, later) in (0..6).flat_map(|earlier| (0..6).map(move |later| (earlier, later))) {
            let mut cursor = DataCursor::default();
            cursor.item_after(earlier, LINE);
            assert_eq!((cursor.item_after(later, LINE), cursor.passed.1), expected[usize::from(later)]);
        }
    }
}
