//! Central input and output: the commands of a control block, for any device.

mod handlers;
mod iocb;
mod transfer;

pub(crate) use iocb::{Iocb, access, command};

use super::disk::Disk;
use super::screen::InnerRoutine;
use super::{HandlerRoutine, Os};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};
use handlers::{Device, NOT_OPEN_VECTOR};

/// ICHID of a closed channel.
const FREE: u8 = 0xFF;
/// The offset of the last entry in HATABS.
const LAST_HANDLER: u8 = 33;
const SUCCESS: u8 = 1;
/// Where the interpreter keeps the name `S:`. Channel 6 points here, so DRAWTO finds the screen even when closed.
pub(crate) const SCREEN_NAME: u16 = 0x2300;

/// What the handlers keep outside the Atari's memory.
pub struct Devices {
    pub(super) disk: Disk,
    printer_is_in_mid_line: bool,
}

impl Devices {
    /// Devices with these embedded files on `D:`.
    pub fn new(files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { disk: Disk::new(files), printer_is_in_mid_line: false }
    }
}

/// The status that machine code gets in Y, beside A.
fn registers(result: Flow<u8>, a: u8, success: u8) -> Flow<(u8, u8)> {
    match result {
        Ok(a) => Ok((a, success)),
        Err(Stop::Error(error)) => Ok((a, error.0)),
        Err(stop) => Err(stop),
    }
}

impl Os<'_> {
    /// Leaves the channels as `GRAPHICS 0:RUN` does: the editor open on 0, and 6 closed again.
    pub fn open_devices(&mut self) {
        self.machine.memory.set_bytes(SCREEN_NAME, &[b'S', b':', EOL]);
        self.set_word_var(Iocb::SCREEN.field(ICBAL), SCREEN_NAME);
        for iocb in [Iocb::EDITOR, Iocb::SCREEN] {
            self.set_var(iocb.field(ICAX1), access::READ | access::WRITE);
            self.set_var(iocb.field(ICDNO), 1);
            self.set_var(iocb.field(ICSTA), SUCCESS);
        }
        if let Some(handler) = self.find_handler(b'E') {
            self.attach(Iocb::EDITOR, handler);
        }
        self.set_var(ICCOM, command::GET_RECORD);
        let opened = self.open_first_screen();
        debug_assert_eq!(opened, Ok(()), "the first screen has all memory to itself");
    }

    /// CIOINV: frees every channel, without closing it.
    pub(super) fn free_channels(&mut self) {
        for iocb in (0..8).map(Iocb::numbered) {
            self.set_var(iocb.field(ICHID), FREE);
            self.set_word_var(iocb.field(ICPTL), NOT_OPEN_VECTOR);
        }
    }

    /// PHENTV: adds a handler to HATABS, and gives its entry's offset. If the letter is there already, that is the error.
    pub(super) fn add_handler(&mut self, letter: u8, table: u16) -> Result<u8, Option<u8>> {
        let with_letter =
            |wanted| (0..=LAST_HANDLER).step_by(3).find(|&entry| self.var(HATABS + u16::from(entry)) == wanted);
        if let Some(entry) = with_letter(letter) {
            return Err(Some(entry));
        }
        let entry = with_letter(0).ok_or(None)?;
        self.set_var(HATABS + u16::from(entry), letter);
        self.set_word_var(HATABS + 1 + u16::from(entry), table);
        Ok(entry)
    }

    /// Ends a run. Files that are still open are not saved, so their earlier versions stay whole.
    pub fn close_devices(&mut self) {
        self.devices.disk.abandon_files();
    }

    /// CIO's entry point: takes X and A, gives A and Y.
    pub fn ciov(&mut self, x: u8, a: u8) -> Flow<(u8, u8)> {
        let Some(iocb) = Iocb::at_offset(x) else { return Ok((a, ErrorCode::BAD_IOCB.0)) };
        let result = self.run_command(iocb, a);
        registers(result, a, self.var(iocb.field(ICSTA)))
    }

    /// A device handler's own routine, entered from machine code without CIO: takes X and A, gives A and Y.
    pub fn handler_routine(&mut self, device: u8, routine: HandlerRoutine, x: u8, a: u8) -> Flow<(u8, u8)> {
        let result = match Device::built_in(device) {
            Some(device) => self.serve(device, routine, Iocb::numbered(x >> 4), a),
            None => Err(ErrorCode::NO_DEVICE.into()),
        };
        registers(result, a, SUCCESS)
    }

    /// An inner routine of the display handler, entered from machine code: takes A, gives A and Y.
    pub(super) fn inner_routine(&mut self, routine: InnerRoutine, a: u8) -> Flow<(u8, u8)> {
        registers(self.serve_inner_routine(routine, a), a, SUCCESS)
    }

    /// Carries out the command in a block. `a` is the byte to put if the length is 0; the result is the last one moved.
    pub(crate) fn run_command(&mut self, iocb: Iocb, a: u8) -> Flow<u8> {
        self.begin_command(iocb);
        let result = match self.var(ICCOMZ) {
            ..command::OPEN => Err(ErrorCode::BAD_COMMAND.into()),
            command::OPEN => self.open_channel(iocb),
            4..=command::GET_BYTES => self.get_into_buffer(iocb),
            8..=command::PUT_BYTES => self.put_from_buffer(iocb, a),
            command::CLOSE => self.close_channel(iocb),
            command::STATUS => self.serve_by_name(iocb, HandlerRoutine::Status),
            _ => self.serve_by_name(iocb, HandlerRoutine::Special),
        };
        self.end_command(iocb, result)
    }

    /// Copies the block to page zero, where handlers look for it.
    #[inline]
    fn begin_command(&mut self, iocb: Iocb) {
        self.spend(cost::CIO_COMMAND);
        self.set_var(iocb.field(ICSTA), SUCCESS);
        let block = usize::from(iocb.field(ICHID));
        self.machine.memory.ram.copy_within(block..block + 12, ICHIDZ.into());
        self.set_var(ICIDNO, iocb.offset());
    }

    #[inline]
    fn end_command<T>(&mut self, iocb: Iocb, result: Flow<T>) -> Flow<T> {
        if let Err(Stop::Error(error)) = result {
            self.set_var(iocb.field(ICSTA), error.0);
        }
        self.set_var(ICSTAZ, self.var(iocb.field(ICSTA)));
        result
    }

    /// The offset in HATABS of the newest handler with this letter.
    fn find_handler(&self, letter: u8) -> Option<u8> {
        (0..=LAST_HANDLER).rev().step_by(3).find(|&entry| letter != 0 && self.var(HATABS + u16::from(entry)) == letter)
    }

    #[inline]
    fn handler_table(&self, handler: u8) -> u16 {
        self.word_var(HATABS + 1 + u16::from(handler))
    }

    #[inline]
    fn device_of(&self, iocb: Iocb) -> Flow<Device> {
        match self.var(iocb.field(ICHID)) {
            handler @ ..=LAST_HANDLER => Device::with_table(self.handler_table(handler)),
            _ => Err(ErrorCode::NOT_OPEN.into()),
        }
    }

    /// The handler that the block's buffer names. Also notes the unit's number.
    fn named_handler(&mut self, iocb: Iocb) -> Flow<(u8, Device)> {
        let [letter, digit] = self.read_word(self.word_var(ICBALZ)).to_le_bytes();
        let unit = if (b'1'..=b'9').contains(&digit) { digit - b'0' } else { 1 };
        self.set_var(ICDNOZ, unit);
        self.set_var(iocb.field(ICDNO), unit);
        let handler = self.find_handler(letter).ok_or(ErrorCode::NO_DEVICE)?;
        Ok((handler, Device::with_table(self.handler_table(handler))?))
    }

    fn attach(&mut self, iocb: Iocb, handler: u8) {
        let put_vector = self.vector(self.handler_table(handler), HandlerRoutine::Put);
        self.set_var(iocb.field(ICHID), handler);
        self.set_word_var(iocb.field(ICPTL), put_vector);
    }

    /// A channel whose handler refuses it is taken all the same, until it is closed.
    fn open_channel(&mut self, iocb: Iocb) -> Flow<u8> {
        if self.var(iocb.field(ICHID)) != FREE {
            return Err(ErrorCode::ALREADY_OPEN.into());
        }
        self.spend(cost::CIO_OPEN);
        let (handler, device) = self.named_handler(iocb)?;
        self.attach(iocb, handler);
        self.serve(device, HandlerRoutine::Open, iocb, 0)
    }

    fn close_channel(&mut self, iocb: Iocb) -> Flow<u8> {
        let closed = match self.device_of(iocb) {
            Ok(device) => {
                self.spend(cost::CIO_HANDLER);
                self.serve(device, HandlerRoutine::Close, iocb, 0)
            }
            Err(_) => Ok(0),
        };
        self.set_var(iocb.field(ICHID), FREE);
        self.set_word_var(iocb.field(ICPTL), NOT_OPEN_VECTOR);
        closed
    }

    /// Status and special commands need no open channel if the buffer names the device.
    #[inline]
    fn serve_by_name(&mut self, iocb: Iocb, routine: HandlerRoutine) -> Flow<u8> {
        self.spend(cost::CIO_HANDLER);
        let is_closed = self.var(iocb.field(ICHID)) == FREE;
        let device = if is_closed { self.named_handler(iocb)?.1 } else { self.device_of(iocb)? };
        self.serve(device, routine, iocb, 0)
    }
}
