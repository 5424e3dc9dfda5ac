//! The disk handler, `D:`, which behaves as DOS 2.0S does on top of the host's store.

mod drive;
mod file;
pub mod image;
pub mod name;
mod raw;
mod volume;

use std::collections::BTreeMap;

use super::Os;
use super::cio::{Iocb, access, command};
use crate::address::*;
use crate::atascii::EOL;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use file::{Mode, OpenFile};
use name::{Alphabet, FileName, after_device};
use volume::Volume;

pub const SECTOR_BYTES: usize = 125;
const FIRST_SECTOR: usize = 4;
/// As much as NOTE can number.
const MAX_FILE_BYTES: usize = (0xFFFF - FIRST_SECTOR) * SECTOR_BYTES;
/// The status that comes with a file's last byte.
const LAST_BYTE: u8 = 3;

const APPEND: u8 = access::WRITE | access::APPEND;
const UPDATE: u8 = access::READ | access::WRITE;

pub struct Disk {
    embedded: &'static [(&'static str, &'static [u8])],
    /// The store for a host that has none.
    in_memory: BTreeMap<String, Vec<u8>>,
    open: [Option<OpenFile>; Iocb::COUNT],
    /// The disk as sectors, until a file may have changed.
    sectors: Option<image::Sectors<'static>>,
}

impl Disk {
    pub fn new(embedded: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { embedded, in_memory: BTreeMap::new(), open: Default::default(), sectors: None }
    }

    pub fn abandon_files(&mut self) {
        self.open = Default::default();
    }
}

fn open_file(volume: &mut Volume, pattern: FileName, options: u8) -> Result<OpenFile, ErrorCode> {
    let first = volume.find(&pattern).map(|found| found[0]);
    let mode = match options {
        _ if options & access::DIRECTORY != 0 => {
            return Ok(OpenFile::directory(volume.listing(&pattern)));
        }
        access::WRITE => {
            let name = first.unwrap_or(pattern);
            volume.check_unlocked(&name)?;
            volume.check_room_for(&name)?;
            return Ok(OpenFile::empty(name));
        }
        access::READ => Mode::Read,
        APPEND => Mode::Append,
        UPDATE => Mode::Update,
        _ => return Err(ErrorCode::BAD_DISK_COMMAND),
    };
    let name = first?;
    if mode != Mode::Read {
        volume.check_unlocked(&name)?;
    }
    Ok(OpenFile::existing(name, mode, volume.read(&name)?))
}

impl Os<'_> {
    fn volume(&mut self) -> Flow<Volume<'_>> {
        self.pay(cost::DISK_DIRECTORY)?;
        self.running()?;
        Ok(self.mount()?)
    }

    fn mount(&mut self) -> Result<Volume<'_>, ErrorCode> {
        let disk = &mut self.devices.disk;
        disk.sectors = None;
        Volume::mount(self.host.storage().unwrap_or(&mut disk.in_memory), disk.embedded)
    }

    /// Whether a channel reads an embedded file, with the bytes that the compiler saw.
    pub(crate) fn is_embedded_file_open(&self, iocb: Iocb) -> bool {
        let disk = &self.devices.disk;
        let is_open = |&(name, bytes): &(&str, &[u8])| {
            disk.open[iocb.number()].as_ref().is_some_and(|file| file.holds(FileName::shortened(name), bytes))
        };
        disk.embedded.iter().any(is_open)
    }

    fn file(&mut self, iocb: Iocb) -> Result<&mut OpenFile, ErrorCode> {
        self.devices.disk.open[iocb.number()].as_mut().ok_or(ErrorCode::NOT_OPEN)
    }

    /// The command's buffer from the file name on. DOS knows of two drives, and the second is switched off.
    fn file_specification(&mut self) -> Flow<Vec<u8>> {
        match self.var(ICDNOZ) {
            0 | 1 => {}
            2 => return Err(ErrorCode::TIMEOUT.into()),
            _ => return Err(ErrorCode::BAD_DRIVE.into()),
        }
        let buffer = self.word_var(ICBALZ);
        let text: Vec<u8> =
            (0..128).map(|offset| self.read(buffer.wrapping_add(offset))).take_while(|&byte| byte != EOL).collect();
        Ok(after_device(&text).ok_or(ErrorCode::BAD_NAME)?.to_vec())
    }

    pub(super) fn disk_open(&mut self, iocb: Iocb) -> Flow {
        self.devices.disk.open[iocb.number()] = None;
        let (text, options) = (self.file_specification()?, self.var(ICAX1Z));
        let mut volume = self.volume()?;
        let (pattern, _) = volume.parse(&text)?;
        let mut file = open_file(&mut volume, pattern, options)?;
        self.devices.disk.open.iter().flatten().for_each(|other| file.take_updates_of(other));
        self.devices.disk.open[iocb.number()] = Some(file);
        Ok(())
    }

    pub(super) fn disk_close(&mut self, iocb: Iocb) -> Flow {
        if let Some(file) = self.devices.disk.open[iocb.number()].take()
            && let Some(name) = file.name_if_changed()
        {
            // The program has finished the file, so it is saved before time passes and the host can stop the run.
            let mut volume = self.mount()?;
            let bytes = file.into_content(|| volume.read(&name).ok());
            volume.write(&name, &bytes)?;
            self.spend(cost::DISK_DIRECTORY);
        }
        Ok(())
    }

    pub(super) fn disk_get(&mut self, iocb: Iocb) -> Flow<u8> {
        let file = self.file(iocb)?;
        let byte = file.get()?;
        if file.is_at_end() {
            self.set_var(iocb.field(ICSTA), LAST_BYTE);
        }
        Ok(byte)
    }

    pub(super) fn disk_put(&mut self, iocb: Iocb, byte: u8) -> Flow {
        if let Some(update) = self.file(iocb)?.put(byte)? {
            self.devices.disk.open.iter_mut().flatten().for_each(|file| file.see(update));
        }
        Ok(())
    }

    /// Fails if the file is locked or missing. DOS looks for its name in the buffer, even if the channel is open.
    pub(super) fn disk_status(&mut self) -> Flow {
        let text = self.file_specification()?;
        let volume = self.volume()?;
        let found = volume.find(&volume.parse(&text)?.0)?;
        Ok(volume.check_unlocked(&found[0])?)
    }

    /// XIO. Formatting is among the commands that this disk does not have.
    pub(super) fn disk_command(&mut self, iocb: Iocb) -> Flow {
        let (sector_field, byte_field) = (iocb.field(ICAX3), iocb.field(ICAX5));
        match self.var(ICCOMZ) {
            command::NOTE => {
                let (sector, byte) = self.file(iocb)?.note();
                self.set_word_var(sector_field, sector);
                self.set_var(byte_field, byte);
                Ok(())
            }
            command::POINT => {
                let (sector, byte) = (self.word_var(sector_field), self.var(byte_field));
                Ok(self.file(iocb)?.point(sector, byte)?)
            }
            command::DELETE => self.change_files(|volume, pattern, _| volume.delete(pattern)),
            command::LOCK => self.change_files(|volume, pattern, _| volume.set_locked(pattern, true)),
            command::UNLOCK => self.change_files(|volume, pattern, _| volume.set_locked(pattern, false)),
            command::RENAME => self.change_files(|volume, pattern, rest| {
                let new_name = rest.get(1..).ok_or(ErrorCode::BAD_NAME)?;
                let (new_pattern, _) = FileName::parse(after_device(new_name).unwrap_or(new_name), Alphabet::Dos)?;
                volume.rename(pattern, &new_pattern)
            }),
            _ => Err(ErrorCode::BAD_DISK_COMMAND.into()),
        }
    }

    /// Runs `change` with the command's pattern and the text after it.
    fn change_files(&mut self, change: fn(&mut Volume, &FileName, &[u8]) -> Result<(), ErrorCode>) -> Flow {
        let text = self.file_specification()?;
        let mut volume = self.volume()?;
        let (pattern, rest) = volume.parse(&text)?;
        Ok(change(&mut volume, &pattern, rest)?)
    }
}
