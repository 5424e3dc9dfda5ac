//! The disk handler, `D:`: from a control block to the disk and back.

use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::disk::name::{Alphabet, FileName, after_device};
use crate::os::disk::{Outcome, Volume};
use crate::os::iocb::{Iocb, command};

/// The status that comes with a file's last byte.
const LAST_BYTE: u8 = 3;

handler!(Dos);

impl Dos<'_, '_> {
    pub fn open(&mut self, iocb: Iocb) -> Flow {
        self.kernel.disk.abandon(iocb);
        let (name, options) = (self.look_up()?, self.kernel.var(ICAX1Z));
        Ok(self.kernel.disk.open(iocb, &name, options, self.kernel.host.storage())?)
    }

    /// The program has finished the file, so it is saved before time passes and the host can stop the run.
    pub fn close(&mut self, iocb: Iocb) -> Flow {
        if self.kernel.disk.close(iocb, self.kernel.host.storage())? {
            self.kernel.spend(cost::DISK_DIRECTORY);
        }
        Ok(())
    }

    pub fn get(&mut self, iocb: Iocb) -> Flow<u8> {
        let file = self.kernel.disk.file(iocb)?;
        let byte = file.get()?;
        if file.is_at_end() {
            self.kernel.set_var(iocb.field(ICSTA), LAST_BYTE);
        }
        Ok(byte)
    }

    pub fn put(&mut self, iocb: Iocb, byte: u8) -> Flow {
        Ok(self.kernel.disk.put(iocb, byte)?)
    }

    /// Fails if the file is locked or missing. DOS looks for its name in the buffer, even if the channel is open.
    pub fn status(&mut self) -> Flow {
        self.with_files(|volume, pattern, _| volume.check_unlocked(&volume.find(pattern)?[0]))
    }

    /// XIO. Formatting is among the commands that this disk does not have.
    pub fn command(&mut self, iocb: Iocb) -> Flow {
        let (sector_field, byte_field) = (iocb.field(ICAX3), iocb.field(ICAX5));
        match self.kernel.var(ICCOMZ) {
            command::NOTE => {
                let (sector, byte) = self.kernel.disk.file(iocb)?.note();
                self.kernel.set_word_var(sector_field, sector);
                self.kernel.set_var(byte_field, byte);
                Ok(())
            }
            command::POINT => {
                let (sector, byte) = (self.kernel.word_var(sector_field), self.kernel.var(byte_field));
                Ok(self.kernel.disk.file(iocb)?.point(sector, byte)?)
            }
            command::DELETE => self.with_files(|volume, pattern, _| volume.delete(pattern)),
            command::LOCK => self.with_files(|volume, pattern, _| volume.set_locked(pattern, true)),
            command::UNLOCK => self.with_files(|volume, pattern, _| volume.set_locked(pattern, false)),
            command::RENAME => self.with_files(|volume, pattern, rest| {
                let new_name = rest.get(1..).ok_or(ErrorCode::BAD_NAME)?;
                let (new_pattern, _) = FileName::parse(after_device(new_name).unwrap_or(new_name), Alphabet::Dos)?;
                volume.rename(pattern, &new_pattern)
            }),
            _ => Err(ErrorCode::BAD_DISK_COMMAND.into()),
        }
    }

    /// Runs `work` with the command's pattern and the text after it.
    fn with_files(&mut self, work: fn(&mut Volume, &FileName, &[u8]) -> Outcome) -> Flow {
        let text = self.look_up()?;
        let mut volume = self.kernel.disk.mount(self.kernel.host.storage())?;
        let (pattern, rest) = volume.parse(&text)?;
        Ok(work(&mut volume, &pattern, rest)?)
    }

    /// Spends a directory's time, and gives the command's buffer from the file name on.
    fn look_up(&mut self) -> Flow<Vec<u8>> {
        // DOS knows of two drives, and the second is switched off.
        match self.kernel.var(ICDNOZ) {
            0 | 1 => {}
            2 => return Err(ErrorCode::TIMEOUT.into()),
            _ => return Err(ErrorCode::BAD_DRIVE.into()),
        }
        let buffer = self.kernel.word_var(ICBALZ);
        let bytes = (0..128).map(|offset| self.kernel.read(buffer.wrapping_add(offset)));
        let text: Vec<u8> = bytes.take_while(|&byte| byte != EOL).collect();
        let name = after_device(&text).ok_or(ErrorCode::BAD_NAME)?.to_vec();
        self.kernel.keep_up(cost::DISK_DIRECTORY)?;
        self.kernel.running().map(|()| name)
    }
}
