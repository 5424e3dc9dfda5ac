//! The statements that open, close and manage files, and that move blocks of bytes.

use super::channel::{BUFFER_LENGTH, Channel, EDITOR, SPARE};
use super::{channel, sound};
use crate::address::{FR0, ICAX3, ICAX5, ICSTA, INITAD, RUNAD};
use crate::atascii::EOL;
use crate::basic::math::{Number, Value};
use crate::basic::text;
use crate::basic::text::{AsText, Text};
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::{Kernel, access, command};

/// The channel that BLOAD takes.
const LOADER: Channel = Channel::implied(1);
/// Begins a binary file, and may stand between its segments.
const BINARY_HEADER: u16 = 0xFFFF;
/// An RTS in the ROM, which RUNAD and INITAD point to until a file sets them.
const NO_ROUTINE: u16 = 0xE4C0;
const END_OF_FILE: Stop = Stop::Error(ErrorCode::END_OF_FILE);

/// OPEN.
pub fn open(kernel: &mut Kernel, channel: Channel, aux1: impl Value, aux2: impl Value, name: impl AsText) -> Flow {
    kernel.spend(cost::OPEN + channel.cycles());
    let name = text::bytes(kernel, name.text(kernel)?);
    channel::name_command(kernel, channel, command::OPEN, [aux1.word()? as u8, aux2.word()? as u8], &name)
}

/// XIO.
pub fn xio(
    kernel: &mut Kernel,
    command: impl Value,
    channel: Channel,
    aux1: impl Value,
    aux2: impl Value,
    name: impl AsText,
) -> Flow {
    kernel.spend(cost::XIO + channel.cycles());
    let (command, aux) = (command.word()? as u8, [aux1.word()? as u8, aux2.word()? as u8]);
    match name.text(kernel)? {
        Text::Fixed(name) => channel::name_command(kernel, channel, command, aux, name),
        // The buffer is the string itself, with a line's end after it for the time being.
        Text::Memory { address, len } => {
            let end = address.wrapping_add(len.min(BUFFER_LENGTH));
            let covered = kernel.read(end);
            kernel.poke(end, EOL);
            let outcome = channel::buffer_command(kernel, channel, command, aux, address);
            kernel.poke(end, covered);
            outcome
        }
    }
}

/// CLOSE of one channel.
pub fn close(kernel: &mut Kernel, channel: Channel) -> Flow {
    kernel.spend(cost::CLOSE + channel.cycles());
    channel::command(kernel, channel, command::CLOSE).map(drop)
}

/// Silences the voices and closes channels 1 to 7. A file that cannot be saved does not hold back the others.
pub fn close_all(kernel: &mut Kernel) -> Flow {
    sound::silence(kernel)?;
    let mut outcome = Ok(());
    for number in (1..=7).rev() {
        kernel.spend(cost::CLOSE_EACH);
        outcome = outcome.and(channel::try_command(kernel, Channel::implied(number), command::CLOSE).map(drop));
    }
    kernel.running().and(outcome)
}

/// STATUS, whose errors are its result.
pub fn status(kernel: &mut Kernel, channel: Channel) -> Flow<i64> {
    kernel.spend(cost::STATUS + channel.cycles());
    match channel::try_command(kernel, channel, command::STATUS) {
        Ok(_) | Err(Stop::Error(_)) => Ok(kernel.var(channel.iocb().field(ICSTA)).into()),
        Err(stop) => Err(stop),
    }
}

/// NOTE, which gives the sector.
pub fn note(kernel: &mut Kernel, channel: Channel) -> Flow<i64> {
    kernel.spend(cost::NOTE + channel.cycles());
    channel::command(kernel, channel, command::NOTE)?;
    Ok(kernel.word_var(channel.iocb().field(ICAX3)).into())
}

/// The byte within the sector that NOTE has just given.
pub fn noted_byte(kernel: &Kernel, channel: Channel) -> i64 {
    kernel.var(channel.iocb().field(ICAX5)).into()
}

/// POINT.
pub fn point(kernel: &mut Kernel, channel: Channel, sector: impl Value, byte: impl Value) -> Flow {
    kernel.spend(cost::POINT + channel.cycles());
    kernel.set_word_var(channel.iocb().field(ICAX3), sector.word()?);
    kernel.set_var(channel.iocb().field(ICAX5), byte.word()? as u8);
    channel::command(kernel, channel, command::POINT).map(drop)
}

/// BPUT.
pub fn bput(kernel: &mut Kernel, channel: Channel, address: impl Value, length: impl Value) -> Flow {
    kernel.spend(cost::BLOCK + channel.cycles());
    move_block(kernel, channel, command::PUT_BYTES, address.word()?, length.word()?)
}

/// BGET.
pub fn bget(kernel: &mut Kernel, channel: Channel, address: impl Value, length: impl Value) -> Flow {
    kernel.spend(cost::BLOCK + channel.cycles());
    move_block(kernel, channel, command::GET_BYTES, address.word()?, length.word()?)
}

/// %PUT: a number's six bytes.
pub fn put_number(kernel: &mut Kernel, channel: Channel, value: impl Value) -> Flow {
    kernel.spend(cost::PUT_NUMBER + channel.cycles());
    kernel.machine.memory.set_bytes(FR0, &value.number().to_bytes());
    move_block(kernel, channel, command::PUT_BYTES, FR0, 6)
}

/// %GET.
pub fn get_number(kernel: &mut Kernel, channel: Channel) -> Flow<Number> {
    kernel.spend(cost::GET_NUMBER + channel.cycles());
    move_block(kernel, channel, command::GET_BYTES, FR0, 6)?;
    Number::from_bytes(std::array::from_fn(|offset| kernel.var(FR0 + offset as u16))).ok()
}

/// DIR.
pub fn dir(kernel: &mut Kernel, pattern: impl AsText) -> Flow {
    reopen(kernel, SPARE, access::READ | access::DIRECTORY, pattern)?;
    loop {
        match channel::get_byte(kernel, SPARE) {
            Err(END_OF_FILE) => return Ok(()),
            character => {
                let shown = channel::put_character(kernel, EDITOR, character?);
                channel::check_io(kernel, SPARE, shown)?;
            }
        }
    }
}

/// LOCK.
pub fn lock(kernel: &mut Kernel, pattern: impl AsText) -> Flow {
    manage(kernel, command::LOCK, pattern)
}

/// UNLOCK.
pub fn unlock(kernel: &mut Kernel, pattern: impl AsText) -> Flow {
    manage(kernel, command::UNLOCK, pattern)
}

/// RENAME, with both names in one text.
pub fn rename(kernel: &mut Kernel, names: impl AsText) -> Flow {
    manage(kernel, command::RENAME, names)
}

/// DELETE.
pub fn delete(kernel: &mut Kernel, pattern: impl AsText) -> Flow {
    manage(kernel, command::DELETE, pattern)
}

/// BLOAD: loads a binary file's segments, and calls each routine that one of them puts in INITAD.
pub fn bload(kernel: &mut Kernel, name: impl AsText) -> Flow {
    kernel.set_word_var(RUNAD, NO_ROUTINE);
    reopen(kernel, LOADER, access::READ, name)?;
    let loaded = load_segments(kernel);
    channel::close_quietly(kernel, LOADER)?;
    loaded
}

/// BRUN: BLOAD, and then the routine in RUNAD.
pub fn brun(kernel: &mut Kernel, name: impl AsText) -> Flow {
    bload(kernel, name)?;
    call_if_set(kernel, RUNAD)
}

fn load_segments(kernel: &mut Kernel) -> Flow {
    match get_word(kernel) {
        Ok(BINARY_HEADER) => {}
        Ok(_) | Err(END_OF_FILE) => return Err(ErrorCode::NOT_BINARY.into()),
        Err(stop) => return Err(stop),
    }
    loop {
        match load_segment(kernel) {
            // Padding after the last segment is common, and the original does not mind it.
            Err(END_OF_FILE) => return Ok(()),
            loaded => loaded?,
        }
    }
}

fn load_segment(kernel: &mut Kernel) -> Flow {
    kernel.set_word_var(INITAD, NO_ROUTINE);
    let first = get_word(kernel)?;
    if first == BINARY_HEADER {
        return Ok(());
    }
    let length = get_word(kernel)?.wrapping_sub(first).wrapping_add(1);
    move_block(kernel, LOADER, command::GET_BYTES, first, length)?;
    call_if_set(kernel, INITAD)
}

fn get_word(kernel: &mut Kernel) -> Flow<u16> {
    Ok(u16::from_le_bytes([channel::get_byte(kernel, LOADER)?, channel::get_byte(kernel, LOADER)?]))
}

fn call_if_set(kernel: &mut Kernel, vector: u16) -> Flow {
    match kernel.word_var(vector) {
        NO_ROUTINE => Ok(()),
        routine => kernel.call(routine, &[]),
    }
}

fn move_block(kernel: &mut Kernel, channel: Channel, command: u8, address: u16, length: u16) -> Flow {
    channel::set_buffer(kernel, channel, address, length);
    channel::command(kernel, channel, command).map(drop)
}

fn manage(kernel: &mut Kernel, command: u8, name: impl AsText) -> Flow {
    kernel.spend(cost::NAME_ONLY);
    let name = text::bytes(kernel, name.text(kernel)?);
    channel::name_command(kernel, SPARE, command, [0, 0], &name)
}

fn reopen(kernel: &mut Kernel, channel: Channel, access: u8, name: impl AsText) -> Flow {
    kernel.spend(cost::NAME_ONLY);
    let name = text::bytes(kernel, name.text(kernel)?);
    channel::command(kernel, channel, command::CLOSE)?;
    channel::name_command(kernel, channel, command::OPEN, [access, 0], &name)
}
