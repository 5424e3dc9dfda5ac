//! The keys that a player has chosen, which last from one sitting to the next.

use std::io::{self, ErrorKind};

use super::keymap::Keymap;
use crate::Storage;
use crate::host::keys::KeyBinding;

const FILE: &str = "keys.txt";

/// Changes the keymap, and gives what is wrong with the file.
pub fn apply(shelf: &mut dyn Storage, keymap: &mut Keymap) -> Option<String> {
    match read(shelf) {
        Ok(text) if text.contains('\0') => Some(format!("{FILE} is UTF-16 or not text; save it as UTF-8")),
        Ok(text) => keymap.bind_all(&text).map(|problem| format!("{FILE}:{problem}")),
        Err(cause) => Some(format!("Cannot read {FILE}: {cause}")),
    }
}

/// What the player wrote by hand stays, and later lines win.
pub fn add(shelf: &mut dyn Storage, bindings: &[KeyBinding]) -> io::Result<()> {
    let (earlier, added) = (read(shelf)?, bindings.iter().map(KeyBinding::to_string).collect::<Vec<_>>());
    let kept = earlier.lines().filter(|line| !added.iter().any(|new| new == line));
    let text: String = kept.chain(added.iter().map(String::as_str)).flat_map(|line| [line, "\n"]).collect();
    shelf.write(FILE, text.as_bytes())
}

pub fn forget(shelf: &mut dyn Storage) -> io::Result<()> {
    shelf.remove(FILE).or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}

fn read(shelf: &mut dyn Storage) -> io::Result<String> {
    match shelf.read(FILE) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(String::new()),
        bytes => Ok(String::from_utf8_lossy(&bytes?).into_owned()),
    }
}
