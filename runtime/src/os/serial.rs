//! SIOV and DSKINV: commands on the serial bus, where only drive 1 answers.

use super::Os;
use crate::address::*;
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

impl Os<'_> {
    /// Gives the status.
    pub(super) fn dskinv(&mut self) -> Flow<u8> {
        let command = self.var(DCOMND);
        self.set_var(DDEVIC, FIRST_DRIVE);
        self.set_var(DTIMLO, if command == FORMAT { self.var(DSKTIM) } else { SECONDS_TO_ANSWER });
        self.set_var(DSTATS, if matches!(command, WRITE | WRITE_UNVERIFIED) { SEND } else { RECEIVE });
        self.set_word_var(DBYTLO, if command == STATUS { STATUS_SIZE } else { self.word_var(DSCTLN) });
        if command == STATUS {
            self.set_word_var(DBUFLO, DVSTAT);
        }
        self.siov()
    }

    /// Gives the status.
    pub(super) fn siov(&mut self) -> Flow<u8> {
        let status = match self.serial_command() {
            Ok(()) => SUCCESS,
            Err(Stop::Error(error)) => error.0,
            Err(stop) => return Err(stop),
        };
        self.set_var(DSTATS, status);
        self.set_var(SIO_STATUS, status);
        Ok(status)
    }

    fn serial_command(&mut self) -> Flow {
        if self.var(DDEVIC).wrapping_add(self.var(DUNIT)).wrapping_sub(1) != FIRST_DRIVE {
            return Err(ErrorCode::TIMEOUT.into());
        }
        let (start, sector) = (self.word_var(DBUFLO), self.word_var(DAUX1).into());
        let buffer = (0..self.word_var(DBYTLO)).map(|offset| start.wrapping_add(offset));
        let answer = match self.var(DCOMND) {
            READ => self.read_sector(sector)?,
            STATUS => self.drive_status()?.to_vec(),
            WRITE | WRITE_UNVERIFIED => {
                let bytes: Vec<_> = buffer.map(|address| self.read(address)).collect();
                return self.write_sector(sector, &bytes);
            }
            // As if the disk were write-protected.
            FORMAT | FORMAT_ENHANCED => return Err(ErrorCode::DEVICE_ERROR.into()),
            _ => return Err(ErrorCode::REFUSED.into()),
        };
        buffer.zip(answer).for_each(|(address, byte)| self.poke(address, byte));
        Ok(())
    }
}
