//! Channels, and the commands that BASIC gives CIO.

use crate::address::{ICAX1, ICBAL, ICBLL, ICCOM, LBUFF};
use crate::atascii::EOL;
use crate::basic::math::Value;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::{Cio, Following, Iocb, Kernel, SCREEN_NAME, command};

/// The channel that a statement works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// As the program gave it: 16 is channel 0 too.
    pub(super) number: u8,
    /// Whether the statement has a `#`, which takes time to read.
    is_written: bool,
}

/// The channel of a statement without `#`.
pub const EDITOR: Channel = Channel::implied(0);
/// `#6`, which GRAPHICS opens.
pub const SCREEN: Channel = Channel { number: 6, is_written: true };
/// The channel that BASIC borrows for LPRINT, DIR and the like.
pub const SPARE: Channel = Channel::implied(7);

/// The channel after a `#`.
#[inline]
pub fn channel(number: impl Value) -> Flow<Channel> {
    match number.word()? as u8 {
        number if number & 8 == 0 => Ok(Channel { number, is_written: true }),
        _ => Err(ErrorCode::BAD_CHANNEL.into()),
    }
}

impl Channel {
    pub const fn implied(number: u8) -> Self {
        Self { number, is_written: false }
    }

    pub fn iocb(self) -> Iocb {
        Iocb::numbered(self.number)
    }

    pub fn cycles(self) -> u32 {
        if self.is_written { cost::CHANNEL } else { 0 }
    }
}

/// Has CIO carry out a command, and leaves any error to the caller.
#[inline]
pub fn try_command(kernel: &mut Kernel, channel: Channel, command: u8) -> Flow<u8> {
    kernel.set_var(channel.iocb().field(ICCOM), command);
    Cio::of(kernel).run_command(channel.iocb(), 0)
}

#[inline]
pub fn command(kernel: &mut Kernel, channel: Channel, command: u8) -> Flow<u8> {
    let result = try_command(kernel, channel, command);
    check_io(kernel, channel, result)
}

pub fn set_buffer(kernel: &mut Kernel, channel: Channel, address: u16, length: u16) {
    kernel.set_word_var(channel.iocb().field(ICBAL), address);
    kernel.set_word_var(channel.iocb().field(ICBLL), length);
}

/// An error closes channel 7, which BASIC takes to be its own.
#[inline]
pub fn check_io<T>(kernel: &mut Kernel, channel: Channel, result: Flow<T>) -> Flow<T> {
    if channel.number == SPARE.number && matches!(result, Err(Stop::Error(_))) {
        close_quietly(kernel, channel)?;
    }
    result
}

#[cold]
pub fn close_quietly(kernel: &mut Kernel, channel: Channel) -> Flow {
    let _ = try_command(kernel, channel, command::CLOSE);
    kernel.running()
}

/// A command whose buffer is a name.
pub fn name_command(kernel: &mut Kernel, channel: Channel, command: u8, aux: [u8; 2], name: &[u8]) -> Flow {
    let name = &name[..name.len().min(LONGEST_NAME)];
    kernel.machine.memory.set_bytes(NAME_BUFFER, name);
    kernel.set_var(NAME_BUFFER + name.len() as u16, EOL);
    buffer_command(kernel, channel, command, aux, NAME_BUFFER).inspect_err(|_| crate::fault::note_text(name))
}

pub fn buffer_command(kernel: &mut Kernel, channel: Channel, command: u8, aux: [u8; 2], buffer: u16) -> Flow {
    kernel.machine.memory.set_bytes(channel.iocb().field(ICAX1), &aux);
    set_buffer(kernel, channel, buffer, BUFFER_LENGTH);
    self::command(kernel, channel, command).map(drop)
}

pub fn put_character(kernel: &mut Kernel, channel: Channel, character: u8) -> Flow {
    kernel.spend(cost::PUT_CHARACTER);
    let result = Cio::of(kernel).put_directly(channel.iocb(), character);
    check_io(kernel, channel, result)
}

/// The same for each of some characters.
pub fn put_characters(kernel: &mut Kernel, channel: Channel, mut characters: &[u8]) -> Flow {
    while let Some(&character) = characters.split_off_first() {
        kernel.spend(cost::PUT_CHARACTER);
        let more = Following { characters, cycles_each: cost::PUT_CHARACTER };
        let result = Cio::of(kernel).put_directly_and_go_on(channel.iocb(), character, more);
        characters = &characters[check_io(kernel, channel, result)?..];
    }
    Ok(())
}

pub fn get_byte(kernel: &mut Kernel, channel: Channel) -> Flow<u8> {
    set_buffer(kernel, channel, LBUFF, 0);
    command(kernel, channel, command::GET_BYTES)
}

/// Where CIO is shown a file's name: in the interpreter's memory, which a compiled program leaves unused.
const NAME_BUFFER: u16 = SCREEN_NAME + 0x10;
const LONGEST_NAME: usize = 127;
/// What OPEN and XIO tell CIO, however long their text is.
pub const BUFFER_LENGTH: u16 = 255;
