//! Files in the browser's storage.

use std::io::{self, ErrorKind};

use super::script::{ask, ask_text, tell};
use crate::Storage;

/// Names a folder.
pub struct BrowserStorage(&'static str);

impl BrowserStorage {
    pub const DISK: Self = Self("disk/");
    /// For the player's keys and the game that was left.
    pub const SHELF: Self = Self("player/");

    fn item(&self, name: &str) -> String {
        [self.0, name].concat()
    }
}

impl Storage for BrowserStorage {
    fn list(&mut self) -> io::Result<Vec<(String, u64)>> {
        let file = |line: &str| {
            let (size, name) = line.split_once(' ')?;
            Some((name.to_owned(), size.parse().ok()?))
        };
        Ok(ask_text("list", self.0).unwrap_or_default().lines().filter_map(file).collect())
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        ask("read", &self.item(name), &[]).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        ask("write", &self.item(name), bytes).map(drop).ok_or_else(|| ErrorKind::StorageFull.into())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        tell("remove", &self.item(name), []);
        Ok(())
    }
}
