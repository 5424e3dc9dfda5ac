//! The game that a player has left: a recording, with a comment that tells whether it still leads to the same place.

use std::io::{self, ErrorKind};

use super::script::{Action, Files, Header, Script};
use crate::Storage;

const FILE: &str = "last-game.txt";
const FINGERPRINT: &str = "# place ";

pub struct Place {
    pub header: Header,
    pub script: Script,
    /// The number of its last frame.
    pub last: u64,
    pub fingerprint: String,
}

/// FNV-1a, which unlike the standard library's hash stays the same from one release to the next.
#[derive(Clone, Copy)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(memory: &[u8]) -> Self {
        Self(0xCBF2_9CE4_8422_2325).and(memory)
    }

    /// A game must not be resumed over files that were saved since, for it would replace them with older ones.
    pub fn with_files(self, files: &Files) -> String {
        format!("{:016X}", files.iter().fold(self, |hash, (name, bytes)| hash.and(name.as_bytes()).and(bytes)).0)
    }

    fn and(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)))
    }
}

pub fn exists(shelf: &mut dyn Storage) -> bool {
    has(shelf, FILE)
}

fn has(shelf: &mut dyn Storage, name: &str) -> bool {
    shelf.list().is_ok_and(|files| files.iter().any(|(found, _)| found == name))
}

pub fn save(shelf: &mut dyn Storage, recording: &Script, fingerprint: &str) -> io::Result<()> {
    shelf.write(FILE, format!("{recording}{FINGERPRINT}{fingerprint}\n").as_bytes())
}

pub fn forget(shelf: &mut dyn Storage) -> io::Result<()> {
    if exists(shelf) { shelf.remove(FILE) } else { Ok(()) }
}

/// A file that is not a whole recording is `InvalidData`.
pub fn load(shelf: &mut dyn Storage) -> io::Result<Place> {
    let text = String::from_utf8_lossy(&shelf.read(FILE)?).into_owned();
    let damaged = |fault: String| io::Error::new(ErrorKind::InvalidData, fault);
    let mut script = Script::parse(&text).map_err(|(line, fault)| damaged(format!("line {line}: {fault}")))?;
    let fingerprint = text.rsplit_once(FINGERPRINT).map(|(_, rest)| rest.trim().to_owned());
    match (script.header.take(), script.events.pop(), fingerprint) {
        (Some(header), Some((frames @ 1.., Action::End)), Some(fingerprint)) => {
            Ok(Place { header, script, last: frames - 1, fingerprint })
        }
        _ => Err(damaged("it is cut short".to_owned())),
    }
}

/// Moves it to where the next game will not replace it, and gives its new name.
pub fn set_aside(shelf: &mut dyn Storage) -> String {
    let mut names = (1u64..).map(|number| format!("old-game-{number}.txt"));
    let free = names.find(|name| !has(shelf, name));
    free.filter(|name| shelf.rename(FILE, name).is_ok()).unwrap_or_else(|| FILE.to_owned())
}
