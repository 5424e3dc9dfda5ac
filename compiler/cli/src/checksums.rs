//! Tells whether the files in one of the cache's folders are as they were made.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{self, Mode};

/// A line for each file: its checksum and its path in the folder. It is written last, so an interrupted build has none.
const LIST: &str = "checksums";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Unfinished,
    Damaged,
    Whole,
}

pub fn record(folder: &Path, paths: &[PathBuf]) -> Result {
    let mut list = String::new();
    for path in paths {
        let checksum = crc32fast::hash(&fs::read(path).map_err(Error::at("read", path))?);
        list += &format!("{checksum} {}\n", path.strip_prefix(folder).unwrap_or(path).display());
    }
    files::replace(&folder.join(LIST), list.as_bytes(), Mode::Plain)
}

/// For files that are about to change.
pub fn forget(folder: &Path) {
    let _ = fs::remove_file(folder.join(LIST));
}

pub fn check(folder: &Path) -> Condition {
    let Ok(list) = fs::read(folder.join(LIST)) else { return Condition::Unfinished };
    let holds = |line: &str| {
        let (checksum, name) = line.split_once(' ')?;
        Some(checksum.parse() == Ok(crc32fast::hash(&fs::read(folder.join(name)).ok()?)))
    };
    let is_whole = !list.is_empty() && String::from_utf8_lossy(&list).lines().all(|line| holds(line) == Some(true));
    if is_whole { Condition::Whole } else { Condition::Damaged }
}
