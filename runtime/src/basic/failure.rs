//! Puts together what the user is told of an error: its place, the values at fault and the calls that led there.

use super::heap::DIMENSIONED;
use super::listing::{Listing, Source};
use super::stack::Stack;
use crate::address::STARP;
use crate::atascii;
use crate::error::ErrorCode;
use crate::fault::{self, Fault};
use crate::interface::{Failure, Site};
use crate::os::Kernel;

/// In an entry of the value table.
const OFFSET: u16 = 2;
const CAPACITY: u16 = 6;

pub fn failure(kernel: &Kernel, source: &Source, stack: &Stack, code: Option<ErrorCode>, message: String) -> Failure {
    let (fault, unwound) = fault::take();
    let index = source.index_of(source.line(kernel.clock.position));
    let callers = unwound.into_iter().chain(stack.dispatched_callers());
    let site = source.site(index);
    Failure {
        error: code.map(|code| code.0),
        message,
        file: site.file,
        file_line: site.file_line,
        basic_line: source.number_in_force(index),
        is_numbered: source.listing.lines.get(index).is_some_and(|line| line.1.is_some()),
        text: site.text,
        values: code.zip(fault).and_then(|(code, fault)| describe(kernel, source, code, fault)),
        callers: callers.map(|line| source.site(source.index_of(line))).collect::<Vec<Site>>(),
    }
}

/// The values at fault in the error that has just happened, if it noted any.
#[cfg(all(feature = "player", not(target_family = "wasm")))]
pub fn values(kernel: &Kernel, source: &Source, code: ErrorCode) -> Option<String> {
    let fault = fault::take().0?;
    fault::note(fault);
    describe(kernel, source, code, fault)
}

fn describe(kernel: &Kernel, source: &Source, code: ErrorCode, fault: Fault) -> Option<String> {
    let listing = source.listing;
    let addresses = (0..).map(|index: u16| listing.values_address().wrapping_add(index.wrapping_mul(Listing::ENTRY)));
    let entries = || listing.names().zip(addresses.clone());
    let named = |entry: u16| Some(entries().find(|it| it.1 == entry)?.0.trim_end_matches('(').to_owned());
    let starting_at = |start: u16, suffix: char| {
        entries().find(|(name, entry)| {
            name.ends_with(suffix)
                && kernel.var(*entry) & DIMENSIONED != 0
                && kernel.word_var(STARP).wrapping_add(kernel.word_var(entry.wrapping_add(OFFSET))) == start
        })
    };
    Some(match fault {
        Fault::Range { value, limit } => format!("{value} is not from 0 to {limit}"),
        Fault::Element { sizes: [0, _] | [_, 0], .. } => "the array has had no DIM".to_owned(),
        Fault::Element { start, subscripts: [row, column], sizes: [rows, columns] } => {
            let (name, _) = starting_at(start, '(')?;
            if columns == 1 && column == 0 {
                format!("{name}{row}) is outside DIM {name}{})", rows - 1)
            } else {
                format!("{name}{row},{column}) is outside DIM {name}{},{})", rows - 1, columns - 1)
            }
        }
        Fault::Substring { size: 0, .. } => "the string is empty, or has had no DIM".to_owned(),
        Fault::Substring { start, first, last, size } => {
            let (name, entry) = starting_at(start, '$')?;
            let has = if kernel.word_var(entry.wrapping_add(CAPACITY)) == size { "has room for" } else { "holds" };
            format!("{name}({first},{last}), where {name} {has} {size} character{}", if size == 1 { "" } else { "s" })
        }
        Fault::Cursor { .. } if code != ErrorCode::CURSOR_RANGE => return None,
        Fault::Cursor { column, row } => format!("the point is {column},{row}"),
        Fault::NoDim(entry) => format!("{} has had no DIM", named(entry)?),
        Fault::SecondDim(entry) => format!("{} has had its DIM already", named(entry)?),
        Fault::Line(number) if code == ErrorCode::NO_LINE && listing.lines.iter().all(|it| it.1 != Some(number)) => {
            format!("the jump is to line {number}")
        }
        Fault::Line(_) => return None,
        Fault::Text(text) => {
            let shown: String = text.bytes().iter().map(|&code| atascii::to_char(code)).collect();
            format!("the text is \"{}{}\"", shown.trim_end_matches('\n'), if text.is_cut { "..." } else { "" })
        }
    })
}
