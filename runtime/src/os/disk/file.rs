//! An open file. It is read whole when opened and saved whole when closed.

use super::name::FileName;
use super::{FIRST_SECTOR, MAX_FILE_BYTES, SECTOR_BYTES};
use crate::error::ErrorCode;

/// What may be done to an open file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Read,
    /// It starts empty, and bytes are added at the end.
    Create,
    /// Bytes are added at the end.
    Append,
    /// Bytes are read or replaced, and the length stays.
    Update,
}

/// A replaced byte, which other channels with the file open must see.
#[derive(Clone, Copy)]
pub struct Update {
    name: Option<FileName>,
    position: usize,
    byte: u8,
}

pub struct OpenFile {
    /// A directory has none.
    name: Option<FileName>,
    mode: Mode,
    bytes: Vec<u8>,
    opened_length: usize,
    position: usize,
    /// DOS goes on to the next sector only when it needs a byte of it, or is sent there by POINT.
    is_behind_a_sector: bool,
    is_changed: bool,
}

impl OpenFile {
    pub fn directory(bytes: Vec<u8>) -> Self {
        let opened_length = bytes.len();
        Self {
            name: None,
            mode: Mode::Read,
            bytes,
            opened_length,
            position: 0,
            is_behind_a_sector: false,
            is_changed: false,
        }
    }

    pub fn existing(name: FileName, mode: Mode, bytes: Vec<u8>) -> Self {
        let position = if mode == Mode::Append { bytes.len() } else { 0 };
        Self { name: Some(name), mode, position, ..Self::directory(bytes) }
    }

    pub fn empty(name: FileName) -> Self {
        Self { is_changed: true, ..Self::existing(name, Mode::Create, Vec::new()) }
    }

    pub fn holds(&self, name: Option<FileName>, bytes: &[u8]) -> bool {
        self.name == name && self.bytes == bytes
    }

    pub fn name_if_changed(&self) -> Option<FileName> {
        self.name.filter(|_| self.is_changed)
    }

    /// What to save, keeping what other channels have added to the stored file since this one opened it.
    pub fn into_content(mut self, stored: impl FnOnce() -> Option<Vec<u8>>) -> Vec<u8> {
        match (self.mode, (self.mode != Mode::Create).then(stored).flatten()) {
            (Mode::Append, Some(stored)) => return [&stored, &self.bytes[self.opened_length..]].concat(),
            (Mode::Update, Some(stored)) => self.bytes.extend(stored.get(self.opened_length..).unwrap_or_default()),
            _ => {}
        }
        self.bytes
    }

    pub fn see(&mut self, update: Update) {
        if self.name == update.name && self.mode != Mode::Create && update.position < self.opened_length {
            self.bytes[update.position] = update.byte;
        }
    }

    /// For a file that has just been opened.
    pub fn take_updates_of(&mut self, other: &Self) {
        if other.mode == Mode::Update && other.is_changed {
            (0..).zip(&other.bytes).for_each(|(position, &byte)| self.see(Update { name: other.name, position, byte }));
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.bytes.len() && self.mode != Mode::Append
    }

    pub fn get(&mut self) -> Result<u8, ErrorCode> {
        // DOS gives whatever its buffer holds.
        if self.mode == Mode::Append {
            return Ok(0);
        }
        let byte = *self.bytes.get(self.position).ok_or(ErrorCode::END_OF_FILE)?;
        self.step();
        Ok(byte)
    }

    pub fn put(&mut self, byte: u8) -> Result<Option<Update>, ErrorCode> {
        match self.mode {
            Mode::Read => return Err(ErrorCode::READ_ONLY),
            Mode::Update => *self.bytes.get_mut(self.position).ok_or(ErrorCode::END_OF_FILE)? = byte,
            Mode::Create | Mode::Append if self.bytes.len() >= MAX_FILE_BYTES => {
                // As with a full disk, the earlier version is worth more than a part of the new one.
                self.is_changed = false;
                return Err(ErrorCode::DISK_FULL);
            }
            Mode::Create | Mode::Append => self.bytes.push(byte),
        }
        let update = Update { name: self.name, position: self.position, byte };
        self.step();
        self.is_changed = true;
        Ok((self.mode == Mode::Update).then_some(update))
    }

    fn step(&mut self) {
        self.position += 1;
        self.is_behind_a_sector = self.position.is_multiple_of(SECTOR_BYTES);
    }

    /// The sector and byte of the position. Every file starts at the same sector, so these hold from run to run.
    pub fn note(&self) -> (u16, u8) {
        let index = self.position / SECTOR_BYTES - usize::from(self.is_behind_a_sector);
        ((FIRST_SECTOR + index) as u16, (self.position - index * SECTOR_BYTES) as u8)
    }

    pub fn point(&mut self, sector: u16, byte: u8) -> Result<(), ErrorCode> {
        if matches!(self.mode, Mode::Create | Mode::Append) {
            return Err(ErrorCode::POINT_OUTSIDE);
        }
        let start = usize::from(sector).checked_sub(FIRST_SECTOR).map(|index| index * SECTOR_BYTES);
        let start = start.filter(|&start| start <= self.bytes.len()).ok_or(ErrorCode::WRONG_FILE)?;
        if usize::from(byte) > SECTOR_BYTES.min(self.bytes.len() - start) {
            return Err(ErrorCode::BAD_POINT);
        }
        self.position = start + usize::from(byte);
        self.is_behind_a_sector = usize::from(byte) == SECTOR_BYTES;
        Ok(())
    }
}
