//! Central input and output: the commands of a control block, for any device.

mod dos;
mod handlers;
mod transfer;

use std::hint::black_box;

use self::handlers::{Device, NOT_OPEN_VECTOR};
use super::display::{Display, InnerRoutine, Stroke};
use super::entry::HandlerRoutine;
use super::iocb::{Iocb, access, command};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};

/// ICHID of a closed channel.
const FREE: u8 = 0xFF;
/// The offset of the last entry in HATABS.
const LAST_HANDLER: u8 = 33;
const SUCCESS: u8 = 1;
/// Where the interpreter keeps the name `S:`. Channel 6 points here, so DRAWTO finds the screen even when closed.
pub const SCREEN_NAME: u16 = 0x2300;

/// The status that machine code gets in Y, beside A.
fn registers(result: Flow<u8>, a: u8, success: u8) -> Flow<(u8, u8)> {
    match result {
        Ok(a) => Ok((a, success)),
        Err(Stop::Error(error)) => Ok((a, error.0)),
        Err(stop) => Err(stop),
    }
}

handler!(Cio);

impl Cio<'_, '_> {
    /// Leaves the channels as `GRAPHICS 0:RUN` does: the editor open on 0, and 6 closed again.
    pub fn open_devices(&mut self) {
        self.kernel.machine.memory.set_bytes(SCREEN_NAME, &[b'S', b':', EOL]);
        self.kernel.set_word_var(Iocb::SCREEN.field(ICBAL), SCREEN_NAME);
        for iocb in [Iocb::EDITOR, Iocb::SCREEN] {
            self.kernel.set_var(iocb.field(ICAX1), access::READ | access::WRITE);
            self.kernel.set_var(iocb.field(ICDNO), 1);
            self.kernel.set_var(iocb.field(ICSTA), SUCCESS);
        }
        if let Some(handler) = self.find_handler(b'E') {
            self.attach(Iocb::EDITOR, handler);
        }
        self.kernel.set_var(ICCOM, command::GET_RECORD);
        let opened = Display::of(self.kernel).open_first_screen();
        debug_assert_eq!(opened, Ok(()), "the first screen has all memory to itself");
    }

    /// CIOINV: frees every channel, without closing it.
    pub fn free_channels(&mut self) {
        for iocb in (0..8).map(Iocb::numbered) {
            self.kernel.set_var(iocb.field(ICHID), FREE);
            self.kernel.set_word_var(iocb.field(ICPTL), NOT_OPEN_VECTOR);
        }
    }

    /// PHENTV: adds a handler to HATABS, and gives its entry's offset. If the letter is there already, that is the error.
    pub fn add_handler(&mut self, letter: u8, table: u16) -> Result<u8, Option<u8>> {
        let with_letter =
            |wanted| (0..=LAST_HANDLER).step_by(3).find(|&entry| self.kernel.var(HATABS + u16::from(entry)) == wanted);
        if let Some(entry) = with_letter(letter) {
            return Err(Some(entry));
        }
        let entry = with_letter(0).ok_or(None)?;
        self.kernel.set_var(HATABS + u16::from(entry), letter);
        self.kernel.set_word_var(HATABS + 1 + u16::from(entry), table);
        Ok(entry)
    }

    /// CIO's entry point: takes X and A, gives A and Y.
    pub fn ciov(&mut self, x: u8, a: u8) -> Flow<(u8, u8)> {
        let Some(iocb) = Iocb::at_offset(x) else { return Ok((a, ErrorCode::BAD_IOCB.0)) };
        let result = self.run_command(iocb, a);
        registers(result, a, self.kernel.var(iocb.field(ICSTA)))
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
    pub fn inner_routine(&mut self, routine: InnerRoutine, a: u8) -> Flow<(u8, u8)> {
        registers(Display::of(self.kernel).serve_inner_routine(routine, a), a, SUCCESS)
    }

    /// Carries out the command in a block. `a` is the byte to put if the length is 0; the result is the last one moved.
    pub fn run_command(&mut self, iocb: Iocb, a: u8) -> Flow<u8> {
        self.begin_command(iocb);
        let result = match self.kernel.var(ICCOMZ) {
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

    /// The same for a command that draws, which programs give so often that it goes straight to the display handler.
    #[inline]
    pub fn run_stroke(&mut self, iocb: Iocb, stroke: Stroke) -> Flow {
        self.kernel.set_var(iocb.field(ICCOM), stroke as u8);
        if self.device_of(iocb) != Ok(Device::Screen) {
            return self.run_command(iocb, 0).map(drop);
        }
        self.begin_command(iocb);
        self.kernel.spend(cost::CIO_HANDLER);
        let result = Display::of(self.kernel).draw_line(stroke);
        self.end_command(iocb, result)
    }

    /// Copies the block to page zero, where handlers look for it.
    #[inline]
    fn begin_command(&mut self, iocb: Iocb) {
        self.kernel.spend(cost::CIO_COMMAND);
        self.kernel.set_var(iocb.field(ICSTA), SUCCESS);
        // Loading several fields at once would wait for the stores that just set them, so rustc must not join them.
        let (block, copy) = (usize::from(black_box(iocb.field(ICHID))), usize::from(ICHIDZ));
        for (offset, size) in [(0, 2), (2, 1), (3, 1), (4, 2), (6, 2), (8, 2), (10, 2)] {
            self.kernel.machine.memory.ram.copy_within(block + offset..block + offset + size, copy + offset);
        }
        self.kernel.set_var(ICIDNO, iocb.offset());
    }

    #[inline]
    fn end_command<T>(&mut self, iocb: Iocb, result: Flow<T>) -> Flow<T> {
        if let Err(Stop::Error(error)) = result {
            self.kernel.set_var(iocb.field(ICSTA), error.0);
        }
        self.kernel.set_var(ICSTAZ, self.kernel.var(iocb.field(ICSTA)));
        result
    }

    /// The offset in HATABS of the newest handler with this letter.
    fn find_handler(&self, letter: u8) -> Option<u8> {
        (0..=LAST_HANDLER)
            .rev()
            .step_by(3)
            .find(|&entry| letter != 0 && self.kernel.var(HATABS + u16::from(entry)) == letter)
    }

    #[inline]
    fn handler_table(&self, handler: u8) -> u16 {
        self.kernel.word_var(HATABS + 1 + u16::from(handler))
    }

    #[inline]
    fn device_of(&self, iocb: Iocb) -> Flow<Device> {
        match self.kernel.var(iocb.field(ICHID)) {
            handler @ ..=LAST_HANDLER => Device::with_table(self.handler_table(handler)),
            _ => Err(ErrorCode::NOT_OPEN.into()),
        }
    }

    /// The handler that the block's buffer names. Also notes the unit's number.
    fn named_handler(&mut self, iocb: Iocb) -> Flow<(u8, Device)> {
        let [letter, digit] = self.kernel.read_word(self.kernel.word_var(ICBALZ)).to_le_bytes();
        let unit = if (b'1'..=b'9').contains(&digit) { digit - b'0' } else { 1 };
        self.kernel.set_var(ICDNOZ, unit);
        self.kernel.set_var(iocb.field(ICDNO), unit);
        let handler = self.find_handler(letter).ok_or(ErrorCode::NO_DEVICE)?;
        Ok((handler, Device::with_table(self.handler_table(handler))?))
    }

    fn attach(&mut self, iocb: Iocb, handler: u8) {
        let put_vector = self.vector(self.handler_table(handler), HandlerRoutine::Put);
        self.kernel.set_var(iocb.field(ICHID), handler);
        self.kernel.set_word_var(iocb.field(ICPTL), put_vector);
    }

    /// A channel whose handler refuses it is taken all the same, until it is closed.
    fn open_channel(&mut self, iocb: Iocb) -> Flow<u8> {
        if self.kernel.var(iocb.field(ICHID)) != FREE {
            return Err(ErrorCode::ALREADY_OPEN.into());
        }
        self.kernel.spend(cost::CIO_OPEN);
        let (handler, device) = self.named_handler(iocb)?;
        self.attach(iocb, handler);
        self.serve(device, HandlerRoutine::Open, iocb, 0)
    }

    fn close_channel(&mut self, iocb: Iocb) -> Flow<u8> {
        let closed = match self.device_of(iocb) {
            Ok(device) => {
                self.kernel.spend(cost::CIO_HANDLER);
                self.serve(device, HandlerRoutine::Close, iocb, 0)
            }
            Err(_) => Ok(0),
        };
        self.kernel.set_var(iocb.field(ICHID), FREE);
        self.kernel.set_word_var(iocb.field(ICPTL), NOT_OPEN_VECTOR);
        closed
    }

    /// Status and special commands need no open channel if the buffer names the device.
    #[inline]
    fn serve_by_name(&mut self, iocb: Iocb, routine: HandlerRoutine) -> Flow<u8> {
        self.kernel.spend(cost::CIO_HANDLER);
        let is_closed = self.kernel.var(iocb.field(ICHID)) == FREE;
        let device = if is_closed { self.named_handler(iocb)?.1 } else { self.device_of(iocb)? };
        self.serve(device, routine, iocb, 0)
    }
}
