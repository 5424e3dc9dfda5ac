//! Moving records and blocks of bytes between a device and a buffer.

use super::Cio;
use super::handlers::Device;
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::disk::SECTOR_BYTES;
use crate::os::display::Display;
use crate::os::editor::{Editor, Following};
use crate::os::entry::HandlerRoutine;
use crate::os::iocb::{Iocb, command};

/// The bit of a command that makes it move a number of bytes rather than a line.
const BINARY: u8 = 0x02;

/// One command's progress.
struct Transfer {
    iocb: Iocb,
    device: Device,
    is_record: bool,
    done: u16,
}

impl Transfer {
    fn cycles_for_byte(&self) -> u32 {
        match self.device {
            // After the first sector DOS moves whole ones, without CIO.
            Device::Disk if !self.is_record && usize::from(self.done) > SECTOR_BYTES => cost::DISK_BURST_BYTE,
            Device::Disk => cost::CIO_BYTE + cost::DISK_BYTE,
            _ => cost::CIO_BYTE,
        }
    }

    fn get(&self, cio: &mut Cio) -> Flow<u8> {
        cio.kernel.keep_up(self.cycles_for_byte())?;
        cio.serve(self.device, HandlerRoutine::Get, self.iocb, 0)
    }

    #[inline]
    fn begin_put(&mut self, cio: &mut Cio) -> Flow {
        cio.kernel.keep_up(self.cycles_for_byte())?;
        self.done = self.done.wrapping_add(1);
        Ok(())
    }

    fn put(&mut self, cio: &mut Cio, byte: u8) -> Flow<u8> {
        self.begin_put(cio)?;
        cio.serve(self.device, HandlerRoutine::Put, self.iocb, byte)
    }

    /// Programs print much, so the screen's two handlers take as many bytes at once as they can.
    fn put_all(&mut self, cio: &mut Cio, mut bytes: &[u8]) -> Flow {
        while let Some(&byte) = bytes.split_off_first() {
            self.begin_put(cio)?;
            let more = match self.device {
                Device::Screen => Display::of(cio.kernel).screen_put_and_go_on(byte, bytes)?,
                Device::Editor => {
                    let more = Following { characters: bytes, cycles_each: cost::CIO_BYTE };
                    Editor::of(cio.kernel).editor_put_and_go_on(byte, more)?
                }
                device => cio.serve(device, HandlerRoutine::Put, self.iocb, byte).map(|_| 0)?,
            };
            (self.done, bytes) = (self.done.wrapping_add(more as u16), &bytes[more..]);
        }
        Ok(())
    }

    fn fill(&mut self, cio: &mut Cio, buffer: u16, length: u16) -> Flow<u8> {
        let mut byte = 0;
        while self.done < length {
            byte = self.get(cio)?;
            cio.kernel.poke(buffer.wrapping_add(self.done), byte);
            self.done += 1;
            if self.is_record && byte == EOL {
                return Ok(byte);
            }
        }
        if !self.is_record {
            return Ok(byte);
        }
        // The rest of a record that is too long is dropped.
        cio.kernel.poke(buffer.wrapping_add(length - 1), EOL);
        while self.get(cio)? != EOL {}
        Err(ErrorCode::TRUNCATED.into())
    }

    fn drain(&mut self, cio: &mut Cio, buffer: u16, length: u16) -> Flow<u8> {
        let mut byte = 0;
        while self.done < length {
            byte = cio.kernel.read(buffer.wrapping_add(self.done));
            self.put(cio, byte)?;
            if self.is_record && byte == EOL {
                return Ok(byte);
            }
        }
        if self.is_record { cio.serve(self.device, HandlerRoutine::Put, self.iocb, EOL) } else { Ok(byte) }
    }
}

impl Cio<'_, '_> {
    fn begin_transfer(&mut self, iocb: Iocb, refusal: ErrorCode) -> Flow<Transfer> {
        self.kernel.spend(cost::CIO_TRANSFER);
        let device = self.device_of(iocb)?;
        // The OS compares the two bytes, and not just the bit for reading or writing.
        if self.kernel.var(ICAX1Z) & self.kernel.var(ICCOMZ) == 0 {
            return Err(refusal.into());
        }
        Ok(Transfer { iocb, device, is_record: self.kernel.var(ICCOMZ) & BINARY == 0, done: 0 })
    }

    /// Afterwards the block's length is the number of bytes stored.
    pub fn get_into_buffer(&mut self, iocb: Iocb) -> Flow<u8> {
        let mut transfer = self.begin_transfer(iocb, ErrorCode::WRITE_ONLY)?;
        let result = match self.kernel.word_var(ICBLLZ) {
            0 => transfer.get(self),
            length => transfer.fill(self, self.kernel.word_var(ICBALZ), length),
        };
        self.kernel.set_word_var(iocb.field(ICBLL), transfer.done);
        result
    }

    pub fn put_from_buffer(&mut self, iocb: Iocb, a: u8) -> Flow<u8> {
        let mut transfer = self.begin_transfer(iocb, ErrorCode::READ_ONLY)?;
        let length = self.kernel.word_var(ICBLLZ);
        if length == 0 {
            transfer.put(self, a)?;
            return if transfer.is_record && a != EOL { transfer.put(self, EOL) } else { Ok(a) };
        }
        let result = transfer.drain(self, self.kernel.word_var(ICBALZ), length);
        self.kernel.set_word_var(iocb.field(ICBLL), transfer.done);
        result
    }

    /// The command to put bytes, for bytes that need not be in the Atari's memory.
    pub fn put_bytes(&mut self, iocb: Iocb, bytes: &[u8]) -> Flow {
        self.kernel.set_var(iocb.field(ICCOM), command::PUT_BYTES);
        self.kernel.set_word_var(iocb.field(ICBAL), LBUFF);
        self.begin_command(iocb);
        let result = self.begin_transfer(iocb, ErrorCode::READ_ONLY).and_then(|mut transfer| {
            let result = transfer.put_all(self, bytes);
            self.kernel.set_word_var(iocb.field(ICBLL), transfer.done);
            result
        });
        self.end_command(iocb, result)
    }
}
