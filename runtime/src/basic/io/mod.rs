//! The statements for input, output, graphics and sound. Each spends its whole cost, as if its operands were constants.

mod files;
mod graphics;
mod input;
mod print;
mod sound;
#[cfg(test)]
mod tests;

pub use print::Printable;

use super::Atari;
use super::math::Value;
use crate::address::{ICBAL, ICBLL, ICCOM};
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::Iocb;

/// The channel that a statement works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// As the program gave it: 16 is channel 0 too.
    number: u8,
    /// Whether the statement has a `#`, which takes time to read.
    is_written: bool,
}

/// The channel of a statement without `#`.
pub const EDITOR: Channel = Channel::implied(0);
/// `#6`, which GRAPHICS opens.
pub const SCREEN: Channel = Channel { number: 6, is_written: true };
/// The channel that BASIC borrows for LPRINT, DIR and the like.
const SPARE: Channel = Channel::implied(7);

/// The channel after a `#`.
#[inline]
pub fn channel(number: impl Value) -> Flow<Channel> {
    match number.word()? as u8 {
        number if number & 8 == 0 => Ok(Channel { number, is_written: true }),
        _ => Err(ErrorCode::BAD_CHANNEL.into()),
    }
}

impl Channel {
    const fn implied(number: u8) -> Self {
        Self { number, is_written: false }
    }

    pub(super) fn iocb(self) -> Iocb {
        Iocb::numbered(self.number)
    }

    fn cycles(self) -> u32 {
        if self.is_written { cost::CHANNEL } else { 0 }
    }
}

impl Atari<'_> {
    /// Has CIO carry out a command, and leaves any error to the caller.
    #[inline]
    fn try_command(&mut self, channel: Channel, command: u8) -> Flow<u8> {
        self.os.set_var(channel.iocb().field(ICCOM), command);
        self.os.run_command(channel.iocb(), 0)
    }

    #[inline]
    fn command(&mut self, channel: Channel, command: u8) -> Flow<u8> {
        let result = self.try_command(channel, command);
        self.check_io(channel, result)
    }

    fn set_buffer(&mut self, channel: Channel, address: u16, length: u16) {
        self.os.set_word_var(channel.iocb().field(ICBAL), address);
        self.os.set_word_var(channel.iocb().field(ICBLL), length);
    }

    /// An error closes channel 7, which BASIC takes to be its own.
    #[inline]
    fn check_io<T>(&mut self, channel: Channel, result: Flow<T>) -> Flow<T> {
        if channel.number == SPARE.number && matches!(result, Err(Stop::Error(_))) {
            self.close_quietly(channel)?;
        }
        result
    }
}
