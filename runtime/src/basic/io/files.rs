//! The statements that open, close and manage files, and that move blocks of bytes.

use super::{Channel, EDITOR, SPARE};
use crate::address::{FR0, ICAX1, ICAX3, ICAX5, ICSTA, INITAD, RUNAD};
use crate::atascii::EOL;
use crate::basic::math::{Number, Value};
use crate::basic::{AsText, Atari, Text};
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::{SCREEN_NAME, access, command};

/// Where CIO is shown a file's name: in the interpreter's memory, which a compiled program leaves unused.
const NAME_BUFFER: u16 = SCREEN_NAME + 0x10;
const LONGEST_NAME: usize = 127;
/// What OPEN and XIO tell CIO, however long their text is.
const BUFFER_LENGTH: u16 = 255;
/// The channel that BLOAD takes.
const LOADER: Channel = Channel::implied(1);
/// Begins a binary file, and may stand between its segments.
const BINARY_HEADER: u16 = 0xFFFF;
/// An RTS in the ROM, which RUNAD and INITAD point to until a file sets them.
const NO_ROUTINE: u16 = 0xE4C0;
const END_OF_FILE: Stop = Stop::Error(ErrorCode::END_OF_FILE);

impl Atari<'_> {
    /// OPEN.
    pub fn open(&mut self, channel: Channel, aux1: impl Value, aux2: impl Value, name: impl AsText) -> Flow {
        self.os.spend(cost::OPEN + channel.cycles());
        let name = self.bytes(name.text(self)?);
        self.name_command(channel, command::OPEN, [aux1.word()? as u8, aux2.word()? as u8], &name)
    }

    /// XIO.
    pub fn xio(
        &mut self,
        command: impl Value,
        channel: Channel,
        aux1: impl Value,
        aux2: impl Value,
        name: impl AsText,
    ) -> Flow {
        self.os.spend(cost::XIO + channel.cycles());
        let (command, aux) = (command.word()? as u8, [aux1.word()? as u8, aux2.word()? as u8]);
        match name.text(self)? {
            Text::Fixed(name) => self.name_command(channel, command, aux, name),
            // The buffer is the string itself, with a line's end after it for the time being.
            Text::Memory { address, len } => {
                let end = address.wrapping_add(len.min(BUFFER_LENGTH));
                let covered = self.os.read(end);
                self.os.poke(end, EOL);
                let outcome = self.buffer_command(channel, command, aux, address);
                self.os.poke(end, covered);
                outcome
            }
        }
    }

    /// CLOSE of one channel.
    pub fn close(&mut self, channel: Channel) -> Flow {
        self.os.spend(cost::CLOSE + channel.cycles());
        self.command(channel, command::CLOSE).map(drop)
    }

    /// Silences the voices and closes channels 1 to 7. A file that cannot be saved does not hold back the others.
    pub fn close_all(&mut self) -> Flow {
        self.silence()?;
        let mut outcome = Ok(());
        for number in (1..=7).rev() {
            self.os.spend(cost::CLOSE_EACH);
            outcome = outcome.and(self.try_command(Channel::implied(number), command::CLOSE).map(drop));
        }
        self.os.running().and(outcome)
    }

    /// STATUS, whose errors are its result.
    pub fn status(&mut self, channel: Channel) -> Flow<i64> {
        self.os.spend(cost::STATUS + channel.cycles());
        match self.try_command(channel, command::STATUS) {
            Ok(_) | Err(Stop::Error(_)) => Ok(self.os.var(channel.iocb().field(ICSTA)).into()),
            Err(stop) => Err(stop),
        }
    }

    /// NOTE, which gives the sector.
    pub fn note(&mut self, channel: Channel) -> Flow<i64> {
        self.os.spend(cost::NOTE + channel.cycles());
        self.command(channel, command::NOTE)?;
        Ok(self.os.word_var(channel.iocb().field(ICAX3)).into())
    }

    /// The byte within the sector that NOTE has just given.
    pub fn noted_byte(&self, channel: Channel) -> i64 {
        self.os.var(channel.iocb().field(ICAX5)).into()
    }

    /// POINT.
    pub fn point(&mut self, channel: Channel, sector: impl Value, byte: impl Value) -> Flow {
        self.os.spend(cost::POINT + channel.cycles());
        self.os.set_word_var(channel.iocb().field(ICAX3), sector.word()?);
        self.os.set_var(channel.iocb().field(ICAX5), byte.word()? as u8);
        self.command(channel, command::POINT).map(drop)
    }

    /// BPUT.
    pub fn bput(&mut self, channel: Channel, address: impl Value, length: impl Value) -> Flow {
        self.os.spend(cost::BLOCK + channel.cycles());
        self.move_block(channel, command::PUT_BYTES, address.word()?, length.word()?)
    }

    /// BGET.
    pub fn bget(&mut self, channel: Channel, address: impl Value, length: impl Value) -> Flow {
        self.os.spend(cost::BLOCK + channel.cycles());
        self.move_block(channel, command::GET_BYTES, address.word()?, length.word()?)
    }

    /// %PUT: a number's six bytes.
    pub fn put_number(&mut self, channel: Channel, value: impl Value) -> Flow {
        self.os.spend(cost::PUT_NUMBER + channel.cycles());
        self.os.machine.memory.set_bytes(FR0, &value.number().to_bytes());
        self.move_block(channel, command::PUT_BYTES, FR0, 6)
    }

    /// %GET.
    pub fn get_number(&mut self, channel: Channel) -> Flow<Number> {
        self.os.spend(cost::GET_NUMBER + channel.cycles());
        self.move_block(channel, command::GET_BYTES, FR0, 6)?;
        Number::from_bytes(std::array::from_fn(|offset| self.os.var(FR0 + offset as u16))).ok()
    }

    /// DIR.
    pub fn dir(&mut self, pattern: impl AsText) -> Flow {
        self.reopen(SPARE, access::READ | access::DIRECTORY, pattern)?;
        loop {
            match self.get_byte(SPARE) {
                Err(END_OF_FILE) => return Ok(()),
                character => {
                    let shown = self.put_character(EDITOR, character?);
                    self.check_io(SPARE, shown)?;
                }
            }
        }
    }

    /// LOCK.
    pub fn lock(&mut self, pattern: impl AsText) -> Flow {
        self.manage(command::LOCK, pattern)
    }

    /// UNLOCK.
    pub fn unlock(&mut self, pattern: impl AsText) -> Flow {
        self.manage(command::UNLOCK, pattern)
    }

    /// RENAME, with both names in one text.
    pub fn rename(&mut self, names: impl AsText) -> Flow {
        self.manage(command::RENAME, names)
    }

    /// DELETE.
    pub fn delete(&mut self, pattern: impl AsText) -> Flow {
        self.manage(command::DELETE, pattern)
    }

    /// BLOAD: loads a binary file's segments, and calls each routine that one of them puts in INITAD.
    pub fn bload(&mut self, name: impl AsText) -> Flow {
        self.os.set_word_var(RUNAD, NO_ROUTINE);
        self.reopen(LOADER, access::READ, name)?;
        let loaded = self.load_segments();
        self.close_quietly(LOADER)?;
        loaded
    }

    /// BRUN: BLOAD, and then the routine in RUNAD.
    pub fn brun(&mut self, name: impl AsText) -> Flow {
        self.bload(name)?;
        self.call_if_set(RUNAD)
    }

    fn load_segments(&mut self) -> Flow {
        match self.get_word() {
            Ok(BINARY_HEADER) => {}
            Ok(_) | Err(END_OF_FILE) => return Err(ErrorCode::NOT_BINARY.into()),
            Err(stop) => return Err(stop),
        }
        loop {
            match self.load_segment() {
                // Padding after the last segment is common, and the original does not mind it.
                Err(END_OF_FILE) => return Ok(()),
                loaded => loaded?,
            }
        }
    }

    fn load_segment(&mut self) -> Flow {
        self.os.set_word_var(INITAD, NO_ROUTINE);
        let first = self.get_word()?;
        if first == BINARY_HEADER {
            return Ok(());
        }
        let length = self.get_word()?.wrapping_sub(first).wrapping_add(1);
        self.move_block(LOADER, command::GET_BYTES, first, length)?;
        self.call_if_set(INITAD)
    }

    fn get_word(&mut self) -> Flow<u16> {
        Ok(u16::from_le_bytes([self.get_byte(LOADER)?, self.get_byte(LOADER)?]))
    }

    fn call_if_set(&mut self, vector: u16) -> Flow {
        match self.os.word_var(vector) {
            NO_ROUTINE => Ok(()),
            routine => self.os.call(routine, &[]),
        }
    }

    fn move_block(&mut self, channel: Channel, command: u8, address: u16, length: u16) -> Flow {
        self.set_buffer(channel, address, length);
        self.command(channel, command).map(drop)
    }

    fn manage(&mut self, command: u8, name: impl AsText) -> Flow {
        self.os.spend(cost::NAME_ONLY);
        let name = self.bytes(name.text(self)?);
        self.name_command(SPARE, command, [0, 0], &name)
    }

    fn reopen(&mut self, channel: Channel, access: u8, name: impl AsText) -> Flow {
        self.os.spend(cost::NAME_ONLY);
        let name = self.bytes(name.text(self)?);
        self.command(channel, command::CLOSE)?;
        self.name_command(channel, command::OPEN, [access, 0], &name)
    }

    #[cold]
    pub(super) fn close_quietly(&mut self, channel: Channel) -> Flow {
        let _ = self.try_command(channel, command::CLOSE);
        self.os.running()
    }

    /// A command whose buffer is a name.
    pub(super) fn name_command(&mut self, channel: Channel, command: u8, aux: [u8; 2], name: &[u8]) -> Flow {
        let name = &name[..name.len().min(LONGEST_NAME)];
        self.os.machine.memory.set_bytes(NAME_BUFFER, name);
        self.os.set_var(NAME_BUFFER + name.len() as u16, EOL);
        self.buffer_command(channel, command, aux, NAME_BUFFER)
    }

    fn buffer_command(&mut self, channel: Channel, command: u8, aux: [u8; 2], buffer: u16) -> Flow {
        self.os.machine.memory.set_bytes(channel.iocb().field(ICAX1), &aux);
        self.set_buffer(channel, buffer, BUFFER_LENGTH);
        self.command(channel, command).map(drop)
    }
}
