//! `D:` in the browser's storage.

use std::io::{self, ErrorKind};

use super::script::{ask, ask_text, tell};
use crate::Storage;

pub struct BrowserStorage;

impl Storage for BrowserStorage {
    fn list(&mut self) -> io::Result<Vec<(String, u64)>> {
        let file = |line: &str| {
            let (size, name) = line.split_once(' ')?;
            Some((name.to_owned(), size.parse().ok()?))
        };
        Ok(ask_text("list", "").unwrap_or_default().lines().filter_map(file).collect())
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        ask("read", name, &[]).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        ask("write", name, bytes).map(drop).ok_or_else(|| ErrorKind::StorageFull.into())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        tell("remove", name, []);
        Ok(())
    }
}
