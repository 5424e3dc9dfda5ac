//! An open file. It is read whole when opened and saved whole when closed.

use super::name::FileName;
use super::{FIRST_SECTOR, MAX_FILE_BYTES, SECTOR_BYTES};
use crate::error::ErrorCode;

/// What may be done to an open file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Read,
    /// Bytes are added at the end.
    Extend,
    /// Bytes are read or replaced, and the length stays.
    Update,
}

pub struct OpenFile {
    name: FileName,
    mode: Mode,
    bytes: Vec<u8>,
    position: usize,
    is_changed: bool,
}

impl OpenFile {
    pub fn existing(name: FileName, mode: Mode, bytes: Vec<u8>) -> Self {
        let position = if mode == Mode::Extend { bytes.len() } else { 0 };
        Self { name, mode, bytes, position, is_changed: false }
    }

    pub fn empty(name: FileName) -> Self {
        Self { is_changed: true, ..Self::existing(name, Mode::Extend, Vec::new()) }
    }

    pub fn name(&self) -> FileName {
        self.name
    }

    /// What has to be saved, if anything.
    pub fn changed_content(&self) -> Option<&[u8]> {
        self.is_changed.then_some(&self.bytes)
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.bytes.len()
    }

    pub fn get(&mut self) -> Result<u8, ErrorCode> {
        let byte = *self.bytes.get(self.position).ok_or(ErrorCode::END_OF_FILE)?;
        self.position += 1;
        Ok(byte)
    }

    pub fn put(&mut self, byte: u8) -> Result<(), ErrorCode> {
        match self.mode {
            Mode::Read => return Err(ErrorCode::READ_ONLY),
            Mode::Update => *self.bytes.get_mut(self.position).ok_or(ErrorCode::END_OF_FILE)? = byte,
            Mode::Extend if self.bytes.len() >= MAX_FILE_BYTES => {
                // As with a full disk, the earlier version is worth more than a part of the new one.
                self.is_changed = false;
                return Err(ErrorCode::DISK_FULL);
            }
            Mode::Extend => self.bytes.push(byte),
        }
        self.position += 1;
        self.is_changed = true;
        Ok(())
    }

    /// The sector and byte of the position. Every file starts at the same sector, so these hold from run to run.
    pub fn note(&self) -> (u16, u8) {
        ((FIRST_SECTOR + self.position / SECTOR_BYTES) as u16, (self.position % SECTOR_BYTES) as u8)
    }

    pub fn point(&mut self, sector: u16, byte: u8) -> Result<(), ErrorCode> {
        if self.mode == Mode::Extend {
            return Err(ErrorCode::POINT_OUTSIDE);
        }
        let start = usize::from(sector).checked_sub(FIRST_SECTOR).map(|index| index * SECTOR_BYTES);
        let start = start.filter(|&start| start <= self.bytes.len()).ok_or(ErrorCode::WRONG_FILE)?;
        if usize::from(byte) > SECTOR_BYTES.min(self.bytes.len() - start) {
            return Err(ErrorCode::BAD_POINT);
        }
        self.position = start + usize::from(byte);
        Ok(())
    }
}
