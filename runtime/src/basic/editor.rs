//! The statements that load or show programs, as far as they mean anything without the interpreter.

use super::io::channel::{Channel, EDITOR};
use super::io::{channel, files, input, print};
use super::listing::{Listing, Source, SourceLine};
use super::math::Value;
use super::numbers::NativeNumbers;
use super::programs::Programs;
use super::text::AsText;
use super::variables::Native;
use super::{text, variables};
use crate::address::{DSPFLG, LOMEM, STARP, VNTP};
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::Kernel;
use crate::os::disk::name::{Alphabet, FileName};

/// The channel that the original uses for its own files.
const PROGRAM_CHANNEL: i64 = 7;
pub(super) const READING: i64 = 4;
pub(super) const WRITING: i64 = 8;
/// A saved program starts with BASIC's pointers from LOMEM to STARP, less LOMEM.
const HEADER_SIZE: usize = 14;

/// RUN with a file name: only a program that is compiled into this binary can run.
pub fn run_file(kernel: &mut Kernel, programs: &mut Programs, name: impl AsText) -> Flow<Stop> {
    let written = text::bytes(kernel, name.text(kernel)?);
    let pattern = FileName::on_drive(&written, Alphabet::Wide);
    // What ENTER makes of a program comes after it, and so is never the first with its name.
    let named = |(index, listing): (usize, &&Listing)| Some((FileName::shortened(listing.file_name)?, index));
    let names = programs.listings.iter().enumerate().filter_map(named);
    if let Some((_, index)) = names.filter(|(name, _)| pattern.is_some_and(|pattern| pattern.matches(name))).min() {
        return Ok(programs.choose(index));
    }
    // A missing file is an error that the program may be waiting to trap.
    load(kernel, name)?;
    let written = String::from_utf8_lossy(&written);
    Ok(kernel.fail(format!("RUN \"{written}\" needs a program that was not compiled in; embed it with --embed")))
}

/// LOAD, after which the original waits for a command. So the program ends, if the file is a saved one.
pub fn load(kernel: &mut Kernel, name: impl AsText) -> Flow<Stop> {
    let channel = open_for_program(kernel, READING, name)?;
    let header = (0..HEADER_SIZE).map(|_| input::get(kernel, channel)).collect::<Flow<Vec<_>>>()?;
    files::close(kernel, channel)?;
    if header.starts_with(&[0, 0]) { Ok(Stop::End) } else { Err(ErrorCode::NOT_SAVED.into()) }
}

/// SAVE, of the program and its variables as they are in memory.
pub fn save(kernel: &mut Kernel, numbers: &NativeNumbers, name: impl AsText, variables: &mut impl Native) -> Flow {
    let channel = open_for_program(kernel, WRITING, name)?;
    let [bottom, first, end] = [LOMEM, VNTP, STARP].map(|pointer| kernel.word_var(pointer));
    for pointer in (LOMEM..=STARP).step_by(2) {
        for byte in kernel.word_var(pointer).wrapping_sub(bottom).to_le_bytes() {
            print::put(kernel, channel, i64::from(byte))?;
        }
    }
    variables::export(kernel, numbers, variables);
    files::bput(kernel, channel, i64::from(first), i64::from(end.wrapping_sub(first)))?;
    files::close(kernel, channel)
}

pub fn open_for_program(kernel: &mut Kernel, mode: i64, name: impl AsText) -> Flow<Channel> {
    let channel = channel::channel(PROGRAM_CHANNEL)?;
    files::close(kernel, channel)?;
    files::open(kernel, channel, mode, 0, name)?;
    Ok(channel)
}

/// LIST, of the lines from `first` to `last`.
pub fn list(kernel: &mut Kernel, source: &Source, first: impl Value, last: impl Value) -> Flow {
    print::new_line(kernel, EDITOR)?;
    list_on(kernel, source, EDITOR, first.word()?, last.word()?)
}

/// LIST to a file or device.
pub fn list_to(kernel: &mut Kernel, source: &Source, name: impl AsText, first: impl Value, last: impl Value) -> Flow {
    print::new_line(kernel, EDITOR)?;
    let channel = open_for_program(kernel, WRITING, name)?;
    list_on(kernel, source, channel, first.word()?, last.word()?)?;
    files::close(kernel, channel)
}

fn list_on(kernel: &mut Kernel, source: &Source, channel: Channel, first: u16, last: u16) -> Flow {
    // The editor is to show control characters, and not to obey them.
    kernel.set_var(DSPFLG, 0x7F);
    for (index, SourceLine(_, _, text)) in source.listing.lines.iter().enumerate() {
        if !text.is_empty() && (first..=last).contains(&source.number_in_force(index)) {
            for character in text.chars() {
                print::put(kernel, channel, i64::from(crate::atascii::from_char(character).unwrap_or(b'?')))?;
            }
            print::new_line(kernel, channel)?;
        }
    }
    kernel.set_var(DSPFLG, 0);
    Ok(())
}

/// Stops at a statement that only the interpreter can carry out.
pub fn unsupported(kernel: &mut Kernel, statement: &str) -> Stop {
    kernel.fail(format!("{statement} needs the interpreter's editor, which a compiled program does not have"))
}
