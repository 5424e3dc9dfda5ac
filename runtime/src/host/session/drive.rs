//! `D:` for a game that can go back in time.
//!
//! The game sees its files as they were at the moment that it has gone back to. The store keeps the later versions until
//! the game saves under those names again, and it only ever gets whole files. A replay does not touch it.

use std::io;

use super::script::Files;
use crate::Storage;

const LARGEST_RECORDED_DISK: u64 = 16 << 20;

pub struct Drive {
    store: Box<dyn Storage>,
    /// The files that the recording leads to. `None` if a replay could not give the game what it has been given.
    view: Option<Files>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The game sees the store.
    Present,
    /// It sees the view, and changes both.
    Past,
    /// It sees the view, and changes only that.
    Replaying,
}

impl Drive {
    pub fn new(store: Box<dyn Storage>) -> Self {
        Self { store, view: None, state: State::Present }
    }

    pub fn stored_files(&mut self) -> io::Result<Files> {
        all_files(&mut *self.store)
    }

    /// Gives the files that a new game starts from: the store's, unless it must go on from those that the last one saw.
    pub fn start(&mut self, goes_on: bool) -> Option<Files> {
        if !goes_on || self.view.is_none() {
            (self.view, self.state) = (self.stored_files().ok(), State::Present);
        }
        self.view.clone()
    }

    pub fn can_replay(&self) -> bool {
        self.view.is_some()
    }

    pub fn start_replay(&mut self, files: Files) {
        (self.view, self.state) = (Some(files), State::Replaying);
    }

    /// Ends a replay, and brings back the files that were deleted after its moment.
    pub fn arrive(&mut self) -> io::Result<()> {
        self.state = State::Past;
        let stored = self.stored_files()?;
        for (name, bytes) in self.view.iter().flatten().filter(|(name, _)| !stored.contains_key(*name)) {
            self.store.write(name, bytes)?;
        }
        if Some(self.stored_files()?) == self.view {
            self.state = State::Present;
        }
        Ok(())
    }

    /// What another process changes in the store is not in the recording.
    fn look<T: PartialEq>(&mut self, look: impl Fn(&mut dyn Storage) -> io::Result<T>) -> io::Result<T> {
        let Some(view) = &mut self.view else { return look(&mut *self.store) };
        let recorded = look(view);
        if self.state != State::Present {
            return recorded;
        }
        let real = look(&mut *self.store);
        if real.as_ref().ok() != recorded.as_ref().ok() {
            self.view = None;
        }
        real
    }

    /// Nor is a failure of the store.
    fn change(&mut self, change: impl Fn(&mut dyn Storage) -> io::Result<()>) -> io::Result<()> {
        let stored = if self.state == State::Replaying { Ok(()) } else { change(&mut *self.store) };
        match (stored, &mut self.view) {
            (Ok(()), Some(view)) => change(view),
            (stored, view) => {
                *view = None;
                stored
            }
        }
    }
}

impl Storage for Drive {
    fn list(&mut self) -> io::Result<Vec<(String, u64)>> {
        self.look(|files| {
            let mut listing = files.list()?;
            listing.sort();
            Ok(listing)
        })
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.look(|files| files.read(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.change(|files| files.write(name, bytes))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.change(|files| files.remove(name))
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        if self.state == State::Present {
            return self.change(|files| files.rename(from, to));
        }
        // The store may have a later file of either name.
        let bytes = self.read(from)?;
        self.write(to, &bytes)?;
        self.remove(from)
    }
}

pub fn all_files(storage: &mut dyn Storage) -> io::Result<Files> {
    let mut listing = storage.list()?;
    // No name on D: has such characters, and a recording's lines could not hold them.
    listing.retain(|(name, _)| name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#'));
    if listing.iter().map(|(_, size)| size).sum::<u64>() > LARGEST_RECORDED_DISK {
        return Err(io::Error::other(format!("they are larger than {} MB", LARGEST_RECORDED_DISK >> 20)));
    }
    let mut files = Files::new();
    for (name, _) in listing {
        let bytes = storage.read(&name)?;
        files.insert(name, bytes);
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(list: &[(&str, &str)]) -> Files {
        list.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect()
    }

    #[test]
    fn going_back_into_the_middle_of_a_safe_save_loses_nothing() {
        let mut drive = Drive::new(Box::new(files(&[("SCORES", "old"), ("MAP", "map")])));
        let start = drive.start(false).unwrap();
        let finish = |drive: &mut Drive| drive.remove("SCORES").and_then(|()| drive.rename("TEMP", "SCORES")).unwrap();
        drive.write("TEMP", b"new").unwrap();
        finish(&mut drive);
        drive.remove("MAP").unwrap();
        drive.write("LATER", b"later").unwrap();

        drive.start_replay(start);
        drive.write("TEMP", b"new").unwrap();
        assert_eq!(drive.stored_files().unwrap(), files(&[("SCORES", "new"), ("LATER", "later")]));
        drive.arrive().unwrap();
        assert_eq!((drive.read("SCORES").unwrap(), drive.read("LATER").ok()), (b"old".to_vec(), None));
        finish(&mut drive);
        assert_eq!(drive.stored_files().unwrap(), files(&[("SCORES", "new"), ("LATER", "later"), ("MAP", "map")]));
    }

    #[test]
    fn a_change_from_outside_is_seen_and_ends_replays() {
        let mut drive = Drive::new(Box::new(files(&[("SCORES", "old")])));
        drive.start(false);
        assert!(drive.read("ABSENT").is_err() && drive.list().is_ok() && drive.can_replay());
        drive.store.write("SCORES", b"new").unwrap();
        assert_eq!((drive.read("SCORES").unwrap(), drive.can_replay()), (b"new".to_vec(), false));
    }
}
