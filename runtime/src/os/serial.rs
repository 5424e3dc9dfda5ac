//! SIOV and DSKINV: commands on the serial bus, where only drive 1 answers.

use super::disk::image::Sectors;
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};

const FIRST_DRIVE: u8 = b'1';
const SUCCESS: u8 = 1;

const READ: u8 = b'R';
const WRITE: u8 = b'W';
const WRITE_UNVERIFIED: u8 = b'P';
const STATUS: u8 = b'S';
const FORMAT: u8 = b'!';
const FORMAT_ENHANCED: u8 = b'"';

// What DSTATS asks for.
const RECEIVE: u8 = 0x40;
const SEND: u8 = 0x80;

const SECONDS_TO_ANSWER: u8 = 7;
const STATUS_SIZE: u16 = 4;

handler!(Serial);

impl Serial<'_, '_> {
    /// Gives the status.
    pub fn dskinv(&mut self) -> Flow<u8> {
        let command = self.kernel.var(DCOMND);
        self.kernel.set_var(DDEVIC, FIRST_DRIVE);
        self.kernel.set_var(DTIMLO, if command == FORMAT { self.kernel.var(DSKTIM) } else { SECONDS_TO_ANSWER });
        self.kernel.set_var(DSTATS, if matches!(command, WRITE | WRITE_UNVERIFIED) { SEND } else { RECEIVE });
        self.kernel.set_word_var(DBYTLO, if command == STATUS { STATUS_SIZE } else { self.kernel.word_var(DSCTLN) });
        if command == STATUS {
            self.kernel.set_word_var(DBUFLO, DVSTAT);
        }
        self.siov()
    }

    /// Gives the status.
    pub fn siov(&mut self) -> Flow<u8> {
        let status = match self.serial_command() {
            Ok(()) => SUCCESS,
            Err(Stop::Error(error)) => error.0,
            Err(stop) => return Err(stop),
        };
        self.kernel.set_var(DSTATS, status);
        self.kernel.set_var(SIO_STATUS, status);
        Ok(status)
    }

    fn serial_command(&mut self) -> Flow {
        if self.kernel.var(DDEVIC).wrapping_add(self.kernel.var(DUNIT)).wrapping_sub(1) != FIRST_DRIVE {
            return Err(ErrorCode::TIMEOUT.into());
        }
        let (start, sector) = (self.kernel.word_var(DBUFLO), self.kernel.word_var(DAUX1).into());
        let buffer = (0..self.kernel.word_var(DBYTLO)).map(|offset| start.wrapping_add(offset));
        self.kernel.keep_up(cost::DISK_DIRECTORY)?;
        self.kernel.running()?;
        let answer = match self.kernel.var(DCOMND) {
            READ => self
                .kernel
                .disk
                .sectors(self.kernel.host.storage())?
                .get(sector)
                .ok_or(ErrorCode::DEVICE_ERROR)?
                .to_vec(),
            STATUS => drive_status(self.kernel.disk.sectors(self.kernel.host.storage())?).to_vec(),
            WRITE | WRITE_UNVERIFIED => {
                let bytes: Vec<_> = buffer.map(|address| self.kernel.read(address)).collect();
                return Ok(self.kernel.disk.write_sector(sector, &bytes, self.kernel.host.storage())?);
            }
            // As if the disk were write-protected.
            FORMAT | FORMAT_ENHANCED => return Err(ErrorCode::DEVICE_ERROR.into()),
            _ => return Err(ErrorCode::REFUSED.into()),
        };
        buffer.zip(answer).for_each(|(address, byte)| self.kernel.poke(address, byte));
        Ok(())
    }
}

fn drive_status(disk: &Sectors) -> [u8; STATUS_SIZE as usize] {
    const MOTOR_ON: u8 = 0x10;
    const DOUBLE_DENSITY: u8 = 0x20;
    const ENHANCED_DENSITY: u8 = 0x80;
    let density = match disk.size {
        128 if disk.get(1040).is_some() && disk.get(1041).is_none() => ENHANCED_DENSITY,
        128 => 0,
        _ => DOUBLE_DENSITY,
    };
    [MOTOR_ON | density, 0xFF, 1, 0]
}
