//! The devices, and which routine serves each of their six entry points.

use super::{Iocb, SUCCESS, access};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::rom::{DISK_HANDLER, entry};
use crate::os::screen::Stroke;
use crate::os::{HandlerRoutine, Os};

// Values of ICPTL. A vector is one less than the address of its routine.
pub const NOT_OPEN_VECTOR: u16 = entry::CHANNEL_NOT_OPEN - 1;
const EDITOR_PUT_VECTOR: u16 = 0xF2AF;
const SCREEN_PUT_VECTOR: u16 = 0xF1A3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Editor,
    Screen,
    Keyboard,
    Printer,
    Disk,
    /// The program's own machine code, with its table of entry points at this address.
    Custom(u16),
}

impl Device {
    pub fn built_in(letter: u8) -> Option<Self> {
        Some(match letter {
            b'E' => Self::Editor,
            b'S' => Self::Screen,
            b'K' => Self::Keyboard,
            b'P' => Self::Printer,
            b'D' => Self::Disk,
            _ => return None,
        })
    }

    #[inline]
    pub fn with_table(table: u16) -> Flow<Self> {
        Ok(match table {
            EDITRV => Self::Editor,
            SCRENV => Self::Screen,
            KEYBDV => Self::Keyboard,
            PRINTV => Self::Printer,
            DISK_HANDLER => Self::Disk,
            CASETV => return Err(ErrorCode::NO_DEVICE.into()),
            _ => Self::Custom(table),
        })
    }
}

impl Os<'_> {
    pub(super) fn vector(&mut self, table: u16, routine: HandlerRoutine) -> u16 {
        self.read_word(table.wrapping_add(2 * routine as u16))
    }

    /// Runs one of a device's routines. `a` is the byte to put, and the result is the byte got.
    pub(super) fn serve(&mut self, device: Device, routine: HandlerRoutine, iocb: Iocb, a: u8) -> Flow<u8> {
        use {Device::*, HandlerRoutine::*};
        match (device, routine) {
            (Custom(table), _) => {
                let vector = self.vector(table, routine);
                return self.call_vector(vector, iocb, a);
            }
            (Editor, Get) => return self.editor_get(self.var(iocb.field(ICAX1))),
            (Screen, Get) => return self.screen_get(),
            (Keyboard, Get) if self.var(ICAX1Z) & access::FORCED_READ != 0 => return Ok(EOL),
            (Keyboard, Get) => return self.keyboard_get(),
            (Disk, Get) => return self.disk_get(iocb),

            (Editor, Put) => self.editor_put(a)?,
            (Screen, Put) => self.screen_put(a)?,
            (Printer, Put) => self.printer_put(a)?,
            (Disk, Put) => self.disk_put(iocb, a)?,

            (Editor | Screen, Open) if device == Editor || self.var(ICAX2Z) & 0x0F == 0 => {
                // GRAPHICS 0 has no options, and forgets them.
                self.set_var(iocb.field(ICAX1), self.var(ICAX1Z) & 0x0F);
                self.open_editor()?;
            }
            (Screen, Open) => self.open_screen(self.var(ICAX1Z), self.var(ICAX2Z))?,
            (Disk, Open) => self.disk_open(iocb)?,

            (Editor | Screen, Close) => self.close_screen()?,
            (Printer, Close) if self.devices.printer_is_in_mid_line => self.printer_put(EOL)?,
            (Disk, Close) => self.disk_close(iocb)?,

            (Screen, Special) => match self.var(ICCOMZ) {
                command if command == Stroke::Draw as u8 => self.draw_line(Stroke::Draw)?,
                command if command == Stroke::Fill as u8 => self.draw_line(Stroke::Fill)?,
                _ => return Err(ErrorCode::BAD_COMMAND.into()),
            },
            (Disk, Special) => self.disk_command(iocb)?,
            (Disk, Status) => self.disk_status()?,

            (_, Open | Close | Status) => {}
            (_, Get | Put | Special) => return Err(ErrorCode::NOT_IMPLEMENTED.into()),
        }
        Ok(a)
    }

    /// Puts a byte as BASIC does for PUT, PLOT and the ends of lines: through the block's own vector, past CIO.
    #[inline]
    pub(crate) fn put_directly(&mut self, iocb: Iocb, byte: u8) -> Flow {
        match self.word_var(iocb.field(ICPTL)) {
            SCREEN_PUT_VECTOR => self.screen_put(byte),
            EDITOR_PUT_VECTOR => self.editor_put(byte),
            NOT_OPEN_VECTOR => Err(ErrorCode::NOT_OPEN.into()),
            vector => self.put_by_vector(vector, iocb, byte),
        }
    }

    /// Whether [`Self::put_directly`] goes to the display handler.
    pub(in crate::os) fn puts_to_screen(&self, iocb: Iocb) -> bool {
        self.word_var(iocb.field(ICPTL)) == SCREEN_PUT_VECTOR
    }

    fn put_by_vector(&mut self, vector: u16, iocb: Iocb, byte: u8) -> Flow {
        if vector == self.vector(DISK_HANDLER, HandlerRoutine::Put) {
            self.pay(cost::DISK_BYTE)?;
            return self.disk_put(iocb, byte);
        }
        if vector == self.vector(PRINTV, HandlerRoutine::Put) {
            return self.printer_put(byte);
        }
        self.set_word_var(ICAX1Z, self.word_var(iocb.field(ICAX1)));
        self.call_vector(vector, iocb, byte).map(drop)
    }

    fn call_vector(&mut self, vector: u16, iocb: Iocb, a: u8) -> Flow<u8> {
        match self.call_handler(vector.wrapping_add(1), a, iocb.offset(), ErrorCode::NOT_IMPLEMENTED.0)? {
            (_, error @ 0x80..) => Err(ErrorCode(error).into()),
            (a, status) => {
                if status != SUCCESS {
                    self.set_var(iocb.field(ICSTA), status);
                }
                Ok(a)
            }
        }
    }

    fn printer_put(&mut self, character: u8) -> Flow {
        self.pay(cost::PRINTER_BYTE)?;
        self.running()?;
        self.host.printer(character).map_err(|_| ErrorCode::TIMEOUT)?;
        self.devices.printer_is_in_mid_line = character != EOL;
        Ok(())
    }
}
