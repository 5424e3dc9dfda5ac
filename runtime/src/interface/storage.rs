//! Where the files of `D:` are kept.

use std::collections::BTreeMap;
use std::io;

/// A flat store of named files, which a program sees as `D:`.
///
/// The runtime deals with wildcards, letter case, locks and embedded files. It passes only names that
/// [`Storage::list`] gave, upper-case names of the form `NAME.EXT`, `.catalog`, where it records locks, and `.sectors`,
/// where it keeps the sectors that a program has written.
/// A `BTreeMap<String, Vec<u8>>` is a store in memory.
pub trait Storage {
    /// The name and length of every file.
    fn list(&mut self) -> io::Result<Vec<(String, u64)>>;

    /// The whole of a file.
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>>;

    /// Creates or replaces a file. If this fails or is interrupted, the earlier version must remain whole.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// Gives a file a name that no other file has.
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.read(from)?;
        self.write(to, &bytes)?;
        self.remove(from)
    }
}

impl Storage for BTreeMap<String, Vec<u8>> {
    fn list(&mut self) -> io::Result<Vec<(String, u64)>> {
        Ok(self.iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect())
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.get(name).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        BTreeMap::remove(self, name).map(drop).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
