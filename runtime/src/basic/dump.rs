//! DUMP, which lists the variables.

use super::editor::WRITING;
use super::io::channel::{Channel, EDITOR};
use super::io::{files, print};
use super::listing::{Listing, Source};
use super::math::Number;
use super::numbers::NativeNumbers;
use super::text::AsText;
use super::variables::Native;
use super::{editor, variables};
use crate::error::Flow;
use crate::os::Kernel;

// An entry's first byte.
const NOT_A_NUMBER: u8 = 0x40;
const UNDEFINED_LABEL: u8 = 0xC0;
const PROCEDURE: u8 = 0xC1;
const LABEL: u8 = 0xC2;

type Entry = [u8; Listing::ENTRY as usize];

/// DUMP.
pub fn dump(kernel: &mut Kernel, source: &Source, numbers: &NativeNumbers, variables: &mut impl Native) -> Flow {
    dump_on(kernel, source, numbers, EDITOR, variables)
}

/// DUMP to a file or device.
pub fn dump_to(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    name: impl AsText,
    variables: &mut impl Native,
) -> Flow {
    let channel = editor::open_for_program(kernel, WRITING, name)?;
    dump_on(kernel, source, numbers, channel, variables)?;
    files::close(kernel, channel)
}

fn dump_on(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    channel: Channel,
    variables: &mut impl Native,
) -> Flow {
    print::new_line(kernel, channel)?;
    for (name, entry) in entries(kernel, source, numbers, variables) {
        let word = |at: usize| u16::from_le_bytes([entry[at], entry[at + 1]]);
        let value = match entry {
            [..NOT_A_NUMBER, _, number @ ..] => format!("={}", Number::from_bytes(number)),
            [NOT_A_NUMBER..UNDEFINED_LABEL, ..] => format!("{},{}", word(4), word(6)),
            [PROCEDURE, ..] => format!("PROC {}", kernel.word_var(word(2))),
            [LABEL, ..] => format!("# {}", kernel.word_var(word(2))),
            [UNDEFINED_LABEL..=u8::MAX, ..] => "?".to_owned(),
        };
        format!("{name} {value}")
            .bytes()
            .try_for_each(|character| print::put(kernel, channel, i64::from(character)))?;
        print::new_line(kernel, channel)?;
    }
    Ok(())
}

/// Each name with its entry in the value table, brought up to date.
pub fn entries(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    variables: &mut impl Native,
) -> Vec<(String, Entry)> {
    variables::export(kernel, numbers, variables);
    let mut addresses = source.listing.values_address()..;
    let mut byte = |_| addresses.next().map_or(0, |address| kernel.machine.memory.load(address));
    source.listing.names().map(|name| (name, std::array::from_fn(&mut byte))).collect()
}
