//! The disk in drive 1, which behaves as under DOS 2.0S on top of the host's store.

mod file;
pub mod image;
pub mod name;
mod raw;
mod volume;

use std::collections::BTreeMap;

use self::file::{Mode, OpenFile};
use self::image::Sectors;
use self::name::FileName;
pub use self::volume::{Outcome, Volume};
use super::iocb::{Iocb, access};
use crate::Storage;
use crate::error::ErrorCode;

pub const SECTOR_BYTES: usize = 125;
const FIRST_SECTOR: usize = 4;
/// As much as NOTE can number.
const MAX_FILE_BYTES: usize = (0xFFFF - FIRST_SECTOR) * SECTOR_BYTES;

const APPEND: u8 = access::WRITE | access::APPEND;
const UPDATE: u8 = access::READ | access::WRITE;

/// The files that are compiled in, by their names.
pub type Embedded = &'static [(&'static str, &'static [u8])];
/// The host's store, if it has one.
type Store<'a> = Option<&'a mut dyn Storage>;

pub struct Disk {
    embedded: Embedded,
    /// The store for a host that has none.
    in_memory: BTreeMap<String, Vec<u8>>,
    open: [Option<OpenFile>; Iocb::COUNT],
    /// The disk as sectors, until a file may have changed.
    sectors: Option<Sectors<'static>>,
}

impl Disk {
    pub fn new(embedded: Embedded) -> Self {
        Self { embedded, in_memory: BTreeMap::new(), open: Default::default(), sectors: None }
    }

    pub fn mount<'a>(&'a mut self, store: Store<'a>) -> Outcome<Volume<'a>> {
        self.sectors = None;
        Volume::mount(store.unwrap_or(&mut self.in_memory), self.embedded)
    }

    pub fn file(&mut self, iocb: Iocb) -> Outcome<&mut OpenFile> {
        self.open[iocb.number()].as_mut().ok_or(ErrorCode::NOT_OPEN)
    }

    pub fn open(&mut self, iocb: Iocb, name: &[u8], options: u8, store: Store) -> Outcome {
        let mut volume = self.mount(store.map(|store| store as _))?;
        let (pattern, _) = volume.parse(name)?;
        let mut file = open_file(&mut volume, pattern, options)?;
        self.open.iter().flatten().for_each(|other| file.take_updates_of(other));
        self.open[iocb.number()] = Some(file);
        Ok(())
    }

    pub fn put(&mut self, iocb: Iocb, byte: u8) -> Outcome {
        if let Some(update) = self.file(iocb)?.put(byte)? {
            self.open.iter_mut().flatten().for_each(|file| file.see(update));
        }
        Ok(())
    }

    /// Tells whether there was anything to save.
    pub fn close(&mut self, iocb: Iocb, store: Store) -> Outcome<bool> {
        let Some(file) = self.open[iocb.number()].take() else { return Ok(false) };
        let Some(name) = file.name_if_changed() else { return Ok(false) };
        let mut volume = self.mount(store.map(|store| store as _))?;
        let bytes = file.into_content(|| volume.read(&name).ok());
        volume.write(&name, &bytes).map(|()| true)
    }

    /// Drops a channel's file unsaved, so that its earlier version stays whole.
    pub fn abandon(&mut self, iocb: Iocb) {
        self.open[iocb.number()] = None;
    }

    /// The same for all, when a run ends.
    pub fn abandon_all(&mut self) {
        self.open = Default::default();
    }

    /// Whether a channel reads an embedded file, with the bytes that the compiler saw.
    pub fn has_embedded_file_open(&self, iocb: Iocb) -> bool {
        let Some(file) = &self.open[iocb.number()] else { return false };
        self.embedded.iter().any(|(name, bytes)| file.holds(FileName::shortened(name), bytes))
    }

    pub fn sectors(&mut self, store: Store) -> Outcome<&Sectors<'static>> {
        let (embedded, known) = (self.embedded, self.sectors.take());
        let sectors =
            known.map_or_else(|| raw::sectors(&mut self.mount(store.map(|store| store as _))?, embedded), Ok)?;
        Ok(self.sectors.insert(sectors))
    }

    pub fn write_sector(&mut self, number: usize, bytes: &[u8], store: Store) -> Outcome {
        let (embedded, known) = (self.embedded, self.sectors.take());
        let mut volume = self.mount(store.map(|store| store as _))?;
        let mut sectors = known.map_or_else(|| raw::sectors(&mut volume, embedded), Ok)?;
        raw::write(&mut sectors, number, bytes, &mut volume, embedded)?;
        self.sectors = Some(sectors);
        Ok(())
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
