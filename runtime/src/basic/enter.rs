//! ENTER. The compiler has made a program of each result, to which the variables are carried over.

use super::editor::READING;
use super::io::files;
use super::listing::{Listing, Source};
use super::numbers::NativeNumbers;
use super::programs::Programs;
use super::text::AsText;
use super::variables::Native;
use super::{dump, editor, heap, text, variables};
use crate::address::{DATAD, DATALN, RUNSTK, STARP};
use crate::error::{Flow, Stop};
use crate::os::Kernel;
use crate::os::disk::name::{Alphabet, FileName};

/// An entry's first byte from which on it is a label's.
const LABELS: u8 = 0xC0;

/// ENTER.
pub fn enter(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    programs: &mut Programs,
    name: impl AsText,
    variables: &mut impl Native,
) -> Flow<Stop> {
    let channel = editor::open_for_program(kernel, READING, name)?;
    let is_as_compiled = kernel.disk.has_embedded_file_open(channel.iocb());
    files::close(kernel, channel)?;
    let pattern = FileName::on_drive(&text::bytes(kernel, name.text(kernel)?), Alphabet::Wide);
    let fits = |name| pattern.zip(FileName::exactly(name)).is_some_and(|(pattern, name)| pattern.matches(&name));
    let Some(&(_, result)) = source.listing.entered.iter().find(|(name, _)| is_as_compiled && fits(name)) else {
        return Ok(editor::unsupported(kernel, "ENTER of lines that were not compiled in"));
    };
    let entries = dump::entries(kernel, source, numbers, variables);
    programs.carried.entries.retain(|(old, _)| entries.iter().all(|(name, _)| name != old));
    programs.carried.entries.extend(entries);
    let contents = kernel.word_var(STARP)..kernel.word_var(RUNSTK);
    programs.carried.contents = Some(contents.map(|address| kernel.machine.memory.load(address)).collect());
    programs.carried.next_data = (kernel.word_var(DATALN), kernel.var(DATAD));
    Ok(programs.choose(result))
}

/// Whether the program comes from an ENTER, and not from RUN. If so, it gets its variables back.
pub fn entered(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    programs: &mut Programs,
    variables: &mut impl Native,
) -> Flow<bool> {
    let Some(contents) = programs.carried.contents.take() else { return Ok(false) };
    heap::reserve(kernel, contents.len() as u16)?;
    let start = kernel.word_var(STARP);
    kernel.machine.memory.set_bytes(start, &contents);
    kernel.set_word_var(RUNSTK, start + contents.len() as u16);
    let addresses = (source.listing.values_address()..).step_by(Listing::ENTRY.into());
    for (name, address) in source.listing.names().zip(addresses) {
        let is_label = kernel.var(address) >= LABELS;
        let fits = |(old, entry): &&(String, [u8; _])| *old == name && entry[0] < LABELS && !is_label;
        let Some(&(_, mut entry)) = programs.carried.entries.iter().find(fits) else { continue };
        // The second byte is the entry's own number.
        entry[1] = kernel.var(address + 1);
        (address..).zip(entry).for_each(|(address, byte)| kernel.write(address, byte));
    }
    variables::import(kernel, numbers, variables);
    kernel.set_word_var(DATALN, programs.carried.next_data.0);
    kernel.set_var(DATAD, programs.carried.next_data.1);
    Ok(true)
}
