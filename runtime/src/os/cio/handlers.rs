//! The devices, and which routine serves each of their six entry points.

use super::dos::Dos;
use super::{Cio, SUCCESS};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::display::{Display, Stroke};
use crate::os::entry::{self, DISK_HANDLER, HandlerRoutine};
use crate::os::iocb::{Iocb, access};
use crate::os::{editor, keyboard};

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

impl Cio<'_, '_> {
    pub fn vector(&mut self, table: u16, routine: HandlerRoutine) -> u16 {
        self.kernel.read_word(table.wrapping_add(2 * routine as u16))
    }

    /// Runs one of a device's routines. `a` is the byte to put, and the result is the byte got.
    pub fn serve(&mut self, device: Device, routine: HandlerRoutine, iocb: Iocb, a: u8) -> Flow<u8> {
        use {Device::*, HandlerRoutine::*};
        match (device, routine) {
            (Custom(table), _) => {
                let vector = self.vector(table, routine);
                return self.call_vector(vector, iocb, a);
            }
            (Editor, Get) => {
                let access = self.kernel.var(iocb.field(ICAX1));
                return editor::Editor::of(self.kernel).editor_get(access);
            }
            (Screen, Get) => return Display::of(self.kernel).screen_get(),
            (Keyboard, Get) if self.kernel.var(ICAX1Z) & access::FORCED_READ != 0 => return Ok(EOL),
            (Keyboard, Get) => return keyboard::Keyboard::of(self.kernel).keyboard_get(),
            (Disk, Get) => return Dos::of(self.kernel).get(iocb),

            (Editor, Put) => editor::Editor::of(self.kernel).editor_put(a)?,
            (Screen, Put) => Display::of(self.kernel).screen_put(a)?,
            (Printer, Put) => self.printer_put(a)?,
            (Disk, Put) => Dos::of(self.kernel).put(iocb, a)?,

            (Editor | Screen, Open) if device == Editor || self.kernel.var(ICAX2Z) & 0x0F == 0 => {
                // GRAPHICS 0 has no options, and forgets them.
                self.kernel.set_var(iocb.field(ICAX1), self.kernel.var(ICAX1Z) & 0x0F);
                Display::of(self.kernel).open_editor()?;
            }
            (Screen, Open) => {
                let (options, mode) = (self.kernel.var(ICAX1Z), self.kernel.var(ICAX2Z));
                Display::of(self.kernel).open_screen(options, mode)?;
            }
            (Disk, Open) => Dos::of(self.kernel).open(iocb)?,

            (Editor | Screen, Close) => Display::of(self.kernel).close_screen()?,
            (Printer, Close) if self.kernel.printer.is_in_mid_line() => self.printer_put(EOL)?,
            (Disk, Close) => Dos::of(self.kernel).close(iocb)?,

            (Screen, Special) => match self.kernel.var(ICCOMZ) {
                command if command == Stroke::Draw as u8 => Display::of(self.kernel).draw_line(Stroke::Draw)?,
                command if command == Stroke::Fill as u8 => Display::of(self.kernel).draw_line(Stroke::Fill)?,
                _ => return Err(ErrorCode::BAD_COMMAND.into()),
            },
            (Disk, Special) => Dos::of(self.kernel).command(iocb)?,
            (Disk, Status) => Dos::of(self.kernel).status()?,

            (_, Open | Close | Status) => {}
            (_, Get | Put | Special) => return Err(ErrorCode::NOT_IMPLEMENTED.into()),
        }
        Ok(a)
    }

    /// Puts a byte as BASIC does for PUT, PLOT and the ends of lines: through the block's own vector, past CIO.
    #[inline]
    pub fn put_directly(&mut self, iocb: Iocb, byte: u8) -> Flow {
        match self.kernel.word_var(iocb.field(ICPTL)) {
            SCREEN_PUT_VECTOR => Display::of(self.kernel).screen_put(byte),
            EDITOR_PUT_VECTOR => editor::Editor::of(self.kernel).editor_put(byte),
            NOT_OPEN_VECTOR => Err(ErrorCode::NOT_OPEN.into()),
            vector => self.put_by_vector(vector, iocb, byte),
        }
    }

    /// The same for a caller that has more to put. Tells how much of that went along.
    pub fn put_directly_and_go_on(&mut self, iocb: Iocb, byte: u8, more: editor::Following) -> Flow<usize> {
        if self.kernel.word_var(iocb.field(ICPTL)) == EDITOR_PUT_VECTOR {
            return editor::Editor::of(self.kernel).editor_put_and_go_on(byte, more);
        }
        self.put_directly(iocb, byte).map(|()| 0)
    }

    /// The same for PLOT, with the display handler inlined.
    #[inline]
    pub fn plot(&mut self, colour: u8) -> Flow {
        if self.puts_to_screen(Iocb::SCREEN) {
            return Display::of(self.kernel).screen_put_and_go_on(colour, &[]).map(drop);
        }
        self.put_directly(Iocb::SCREEN, colour)
    }

    /// Whether [`Self::put_directly`] goes to the display handler.
    pub fn puts_to_screen(&self, iocb: Iocb) -> bool {
        self.kernel.word_var(iocb.field(ICPTL)) == SCREEN_PUT_VECTOR
    }

    fn put_by_vector(&mut self, vector: u16, iocb: Iocb, byte: u8) -> Flow {
        if vector == self.vector(DISK_HANDLER, HandlerRoutine::Put) {
            self.kernel.keep_up(cost::DISK_BYTE)?;
            return Dos::of(self.kernel).put(iocb, byte);
        }
        if vector == self.vector(PRINTV, HandlerRoutine::Put) {
            return self.printer_put(byte);
        }
        self.kernel.set_word_var(ICAX1Z, self.kernel.word_var(iocb.field(ICAX1)));
        self.call_vector(vector, iocb, byte).map(drop)
    }

    fn call_vector(&mut self, vector: u16, iocb: Iocb, a: u8) -> Flow<u8> {
        match self.kernel.call_handler(vector.wrapping_add(1), a, iocb.offset(), ErrorCode::NOT_IMPLEMENTED.0)? {
            (_, error @ 0x80..) => Err(ErrorCode(error).into()),
            (a, status) => {
                if status != SUCCESS {
                    self.kernel.set_var(iocb.field(ICSTA), status);
                }
                Ok(a)
            }
        }
    }

    fn printer_put(&mut self, character: u8) -> Flow {
        self.kernel.keep_up(cost::PRINTER_BYTE)?;
        self.kernel.running()?;
        Ok(self.kernel.printer.put(character, self.kernel.host)?)
    }
}
