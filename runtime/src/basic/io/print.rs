//! PRINT, LPRINT and PUT.

use super::{Channel, EDITOR, SPARE};
use crate::address::{COX, ICAX1, PTABW, SCANT};
use crate::atascii::EOL;
use crate::basic::math::{Number, Value};
use crate::basic::{AsText, Atari};
use crate::cost::devices as cost;
use crate::error::{Flow, Stop};
use crate::os::{access, command};

/// What PRINT and TEXT can show: a number or a text.
pub trait Printable {
    /// Passes the characters to `show`.
    fn with_characters(self, atari: &mut Atari, show: impl FnOnce(&mut Atari, &[u8]) -> Flow) -> Flow;
}

impl Printable for Number {
    fn with_characters(self, atari: &mut Atari, show: impl FnOnce(&mut Atari, &[u8]) -> Flow) -> Flow {
        atari.os.spend(cost::NUMBER_TO_TEXT);
        show(atari, &self.text())
    }
}

impl Printable for i64 {
    fn with_characters(self, atari: &mut Atari, show: impl FnOnce(&mut Atari, &[u8]) -> Flow) -> Flow {
        self.number().with_characters(atari, show)
    }
}

impl<T: AsText> Printable for T {
    fn with_characters(self, atari: &mut Atari, show: impl FnOnce(&mut Atari, &[u8]) -> Flow) -> Flow {
        let characters = atari.bytes(self.text(atari)?);
        show(atari, &characters)
    }
}

impl Atari<'_> {
    /// One item of a PRINT.
    pub fn print(&mut self, channel: Channel, item: impl Printable) -> Flow {
        item.with_characters(self, |atari, characters| atari.print_characters(channel, characters))
    }

    /// The last item of a PRINT, and the line's end.
    pub fn print_line(&mut self, channel: Channel, item: impl Printable) -> Flow {
        self.print(channel, item)?;
        self.new_line(channel)
    }

    /// The end of a PRINT that does not end in `;` or `,`.
    pub fn new_line(&mut self, channel: Channel) -> Flow {
        self.put_character(channel, EOL)
    }

    /// Begins a PRINT that has a comma: tab stops count from here.
    pub fn reset_tabs(&mut self) {
        let width = self.os.var(PTABW).max(1);
        self.os.set_var(PTABW, width);
        self.os.set_var(SCANT, width);
        self.os.set_var(COX, 0);
    }

    /// PRINT's comma: pads to the next tab stop that is at least two away.
    pub fn tab(&mut self, channel: Channel) -> Flow {
        self.os.spend(cost::TAB);
        let (printed, width) = (self.os.var(COX), self.os.var(PTABW).max(1));
        let (mut stop, mut wrapped) = (self.os.var(SCANT), false);
        while stop <= printed.wrapping_add(1) && !wrapped {
            (stop, wrapped) = stop.overflowing_add(width);
        }
        self.os.set_var(SCANT, stop);
        self.os.set_var(COX, printed.max(stop));
        self.os.spend(cost::TAB_SPACE * u32::from(stop.saturating_sub(printed)));
        (printed..stop).try_for_each(|_| self.put_character(channel, b' '))
    }

    /// Opens the printer for one LPRINT.
    pub fn begin_lprint(&mut self) -> Flow<Channel> {
        self.name_command(SPARE, command::OPEN, [access::WRITE, 0], b"P:")?;
        Ok(SPARE)
    }

    /// Closes the printer, which ends an unfinished line.
    pub fn end_lprint(&mut self) -> Flow {
        self.command(SPARE, command::CLOSE).map(drop)
    }

    /// PUT, which sends the low byte.
    pub fn put(&mut self, channel: Channel, value: impl Value) -> Flow {
        self.os.spend(cost::PUT + channel.cycles());
        self.put_character(channel, value.word()? as u8)
    }

    /// Shows the message of STOP or of an error, as far as the editor still works.
    pub fn report(&mut self, message: &[u8]) -> Flow {
        // The original would now read commands from the screen and carry on.
        self.os.refuse_forced_read(self.os.var(ICAX1))?;
        for &character in message {
            match self.put_character(EDITOR, character) {
                Err(Stop::Error(_)) => {}
                shown => shown?,
            }
        }
        Ok(())
    }

    fn print_characters(&mut self, channel: Channel, characters: &[u8]) -> Flow {
        self.os.spend(cost::PRINT_ITEM);
        self.os.set_var(COX, self.os.var(COX).wrapping_add(characters.len() as u8));
        if characters.is_empty() {
            return Ok(());
        }
        let result = self.os.put_bytes(channel.iocb(), characters);
        self.check_io(channel, result)
    }

    pub(super) fn put_character(&mut self, channel: Channel, character: u8) -> Flow {
        self.os.spend(cost::PUT_CHARACTER);
        let result = self.os.put_directly(channel.iocb(), character);
        self.check_io(channel, result)
    }
}
