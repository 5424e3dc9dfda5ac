//! The files that a program sees: the host's store, with the embedded files showing through beneath it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use super::name::{Alphabet, FileName};
use super::{MAX_FILE_BYTES, SECTOR_BYTES};
use crate::Storage;
use crate::atascii::EOL;
use crate::error::ErrorCode;

/// Holds what plain files cannot, a line each: `locked NAME`, or `deleted NAME` for an embedded file.
/// No program can spell this name. Lines of other kinds are kept, for the sake of later releases.
const CATALOG: &str = ".catalog";
const LOCKED: &str = "locked";
const DELETED: &str = "deleted";
/// Keeps a runaway program from filling the host with files.
const MAX_FILES: usize = 1024;

pub type Outcome<T = ()> = Result<T, ErrorCode>;

pub fn error_code(error: io::Error) -> ErrorCode {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => ErrorCode::DISK_FULL,
        ErrorKind::NotFound => ErrorCode::NO_FILE,
        _ => ErrorCode::DEVICE_ERROR,
    }
}

/// What has one name. A stored file hides an embedded one.
#[derive(Default)]
struct Entry {
    /// The store's own spelling of the name, and the length.
    stored: Option<(String, u64)>,
    embedded: Option<&'static [u8]>,
}

impl Entry {
    fn length(&self) -> u64 {
        self.stored.as_ref().map_or(self.embedded.map_or(0, <[u8]>::len) as u64, |file| file.1)
    }
}

/// The disk as it is at the start of one command.
pub struct Volume<'a> {
    store: &'a mut dyn Storage,
    files: BTreeMap<FileName, Entry>,
    catalog: BTreeSet<String>,
}

impl<'a> Volume<'a> {
    pub fn mount(store: &'a mut dyn Storage, embedded: &[(&str, &'static [u8])]) -> Outcome<Self> {
        let mut listed = store.list().map_err(error_code)?;
        let mut catalog = BTreeSet::new();
        if listed.iter().any(|(name, _)| name == CATALOG) {
            let text = store.read(CATALOG).map_err(error_code)?;
            catalog.extend(String::from_utf8_lossy(&text).lines().map(str::to_owned));
        }
        let mut volume = Self { store, files: BTreeMap::new(), catalog };
        for &(name, bytes) in embedded {
            if let Some(name) = FileName::shortened(name).filter(|name| !volume.is(DELETED, name)) {
                volume.files.entry(name).or_default().embedded.get_or_insert(bytes);
            }
        }
        // Of names that differ only in case, the one in capitals comes first.
        listed.sort_unstable();
        for file in listed {
            if let Some(name) = FileName::exactly(&file.0) {
                volume.files.entry(name).or_default().stored.get_or_insert(file);
            }
        }
        Ok(volume)
    }

    fn is(&self, state: &str, name: &FileName) -> bool {
        self.catalog.contains(&format!("{state} {name}"))
    }

    fn record(&mut self, state: &str, names: &[FileName], holds: bool) -> Outcome {
        let mut changed = false;
        for line in names.iter().map(|name| format!("{state} {name}")) {
            changed |= if holds { self.catalog.insert(line) } else { self.catalog.remove(&line) };
        }
        if !changed {
            return Ok(());
        }
        let text: String = self.catalog.iter().flat_map(|line| [line, "\n"]).collect();
        if text.is_empty() { self.store.remove(CATALOG) } else { self.store.write(CATALOG, text.as_bytes()) }
            .map_err(error_code)
    }

    /// Reads a pattern as DOS 2.0S does, unless a wider reading fits a file that came from elsewhere.
    pub fn parse<'t>(&self, text: &'t [u8]) -> Outcome<(FileName, &'t [u8])> {
        match FileName::parse(text, Alphabet::Wide) {
            Ok(wide) if self.find(&wide.0).is_ok() => Ok(wide),
            _ => FileName::parse(text, Alphabet::Dos),
        }
    }

    /// The files that fit a pattern, in alphabetical order; at least one.
    pub fn find(&self, pattern: &FileName) -> Outcome<Vec<FileName>> {
        let found: Vec<_> = self.files.keys().filter(|name| pattern.matches(name)).copied().collect();
        if found.is_empty() { Err(ErrorCode::NO_FILE) } else { Ok(found) }
    }

    /// Each file's name and length, and whether it is stored, and not only embedded.
    pub fn files(&self) -> Vec<(FileName, u64, bool)> {
        self.files.iter().map(|(name, entry)| (*name, entry.length(), entry.stored.is_some())).collect()
    }

    /// The store itself, for a file of the runtime's own.
    pub fn store(&mut self) -> &mut dyn Storage {
        self.store
    }

    pub fn check_unlocked(&self, name: &FileName) -> Outcome {
        if self.files.contains_key(name) && self.is(LOCKED, name) { Err(ErrorCode::LOCKED) } else { Ok(()) }
    }

    pub fn read(&mut self, name: &FileName) -> Outcome<Vec<u8>> {
        match self.files.get(name) {
            Some(Entry { stored: Some((_, length)), .. }) if *length > MAX_FILE_BYTES as u64 => {
                Err(ErrorCode::DEVICE_ERROR)
            }
            Some(Entry { stored: Some((spelling, _)), .. }) => self.store.read(spelling).map_err(error_code),
            Some(Entry { embedded: Some(bytes), .. }) => Ok(bytes.to_vec()),
            _ => Err(ErrorCode::NO_FILE),
        }
    }

    pub fn check_room_for(&self, name: &FileName) -> Outcome {
        if self.files.len() >= MAX_FILES && !self.files.contains_key(name) {
            Err(ErrorCode::DIRECTORY_FULL)
        } else {
            Ok(())
        }
    }

    pub fn write(&mut self, name: &FileName, bytes: &[u8]) -> Outcome {
        let spelling = match self.files.get(name) {
            Some(Entry { stored: Some((spelling, _)), .. }) => spelling.clone(),
            Some(_) => name.to_string(),
            None => {
                // A locked file may have been deleted from outside.
                self.record(LOCKED, &[*name], false)?;
                name.to_string()
            }
        };
        self.store.write(&spelling, bytes).map_err(error_code)
    }

    pub fn set_locked(&mut self, pattern: &FileName, locked: bool) -> Outcome {
        self.record(LOCKED, &self.find(pattern)?, locked)
    }

    pub fn delete(&mut self, pattern: &FileName) -> Outcome {
        for name in self.find(pattern)? {
            self.check_unlocked(&name)?;
            self.remove(&name)?;
        }
        Ok(())
    }

    /// Locked or not.
    pub fn remove(&mut self, name: &FileName) -> Outcome {
        self.withdraw(name)?.map_or(Ok(()), |spelling| self.store.remove(&spelling).map_err(error_code))
    }

    pub fn set_lock_of(&mut self, name: &FileName, locked: bool) -> Outcome {
        self.record(LOCKED, &[*name], locked)
    }

    /// Hides a name's embedded file for good, and gives the spelling of its stored one, which is still there.
    fn withdraw(&mut self, name: &FileName) -> Outcome<Option<String>> {
        let entry = self.files.remove(name).unwrap_or_default();
        if entry.embedded.is_some() {
            self.record(DELETED, &[*name], true)?;
        }
        Ok(entry.stored.map(|(spelling, _)| spelling))
    }

    /// DOS would let two files have one name. A folder cannot, and neither file may be lost, so that is refused.
    pub fn rename(&mut self, pattern: &FileName, new_pattern: &FileName) -> Outcome {
        for name in self.find(pattern)? {
            self.check_unlocked(&name)?;
            let new_name = new_pattern.applied_to(&name).ok_or(ErrorCode::BAD_NAME)?;
            if new_name == name {
                continue;
            }
            if self.files.contains_key(&new_name) {
                return Err(ErrorCode::BAD_NAME);
            }
            self.record(LOCKED, &[new_name], false)?;
            if let Some(&Entry { stored: None, embedded: Some(bytes) }) = self.files.get(&name) {
                self.write(&new_name, bytes)?;
            }
            if let Some(spelling) = self.withdraw(&name)? {
                self.store.rename(&spelling, &new_name.to_string()).map_err(error_code)?;
            }
            self.files.insert(new_name, Entry::default());
        }
        Ok(())
    }

    /// The text of a directory. The disk always claims the room of an empty one.
    pub fn listing(&self, pattern: &FileName) -> Vec<u8> {
        let mut text = Vec::new();
        for (name, entry) in self.files.iter().filter(|(name, _)| pattern.matches(name)) {
            let length = entry.length();
            text.extend(if self.is(LOCKED, name) { b"* " } else { b"  " });
            text.extend(name.columns().iter().map(|&character| if character == b'?' { b' ' } else { character }));
            text.extend(format!(" {:03}", length.div_ceil(SECTOR_BYTES as u64).clamp(1, 999)).bytes());
            text.push(EOL);
        }
        text.extend(b"707 FREE SECTORS");
        text.push(EOL);
        text
    }
}
