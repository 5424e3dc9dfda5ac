//! A folder of the host as the store behind `D:`.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crate::Storage;

/// Begins the name of a file that is still being written.
const DRAFT_PREFIX: &str = ".tbc-draft-";
/// A draft of this age was left by a crash; a younger one may belong to another running copy of the program.
const DRAFT_LIFETIME: Duration = Duration::from_secs(3600);

/// Keeps files as plain bytes in one folder, which is created when the first file is written.
///
/// Only regular files directly in the folder are seen or changed: no name reaches outside it, and symbolic links are
/// neither followed nor replaced. A file is replaced in one step, after its new content is safely on the disk.
#[derive(Clone, Debug)]
pub struct SaveFolder {
    path: PathBuf,
}

impl SaveFolder {
    /// The folder at `path`, which need not exist.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Windows takes `CON` or `AUX.DAT` for a device in any folder, so there such a file gets a sign before its name.
    #[doc(hidden)]
    pub fn host_name(name: &str) -> String {
        if cfg!(windows) && is_windows_device(name) { format!("%{name}") } else { name.to_owned() }
    }

    /// The path of a name, and the regular file that is there, if any.
    fn locate(&self, name: &str) -> io::Result<(PathBuf, Option<Metadata>)> {
        if !is_plain_name(name) {
            return Err(io::Error::new(ErrorKind::InvalidInput, format!("{name:?} is not a plain file name")));
        }
        let path = self.path.join(Self::host_name(name));
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_file() => Ok((path, Some(found))),
            Ok(_) => Err(io::Error::new(ErrorKind::PermissionDenied, format!("{name} is not a regular file"))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok((path, None)),
            Err(error) => Err(error),
        }
    }

    fn new_draft(&self) -> io::Result<(PathBuf, File)> {
        static SERIAL: AtomicU32 = AtomicU32::new(0);
        loop {
            let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
            let path = self.path.join(format!("{DRAFT_PREFIX}{}-{serial}", std::process::id()));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return Ok((path, created?)),
            }
        }
    }

    fn remove_abandoned_drafts(&self) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let is_draft = entry.file_name().to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX));
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if is_draft && age().is_some_and(|age| age > DRAFT_LIFETIME) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Makes a change of names outlast a power cut, on systems where a folder can be synced.
    fn sync(&self) {
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
    }
}

impl Storage for SaveFolder {
    fn list(&mut self) -> io::Result<Vec<(String, u64)>> {
        let entries = match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            // An entry's metadata is that of a link itself, not of its target.
            if let (Ok(name), Ok(found)) = (entry.file_name().into_string(), entry.metadata())
                && found.is_file()
                && is_plain_name(&name)
            {
                files.push((spelled_for_atari(&name).to_owned(), found.len()));
            }
        }
        Ok(files)
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let (path, Some(found)) = self.locate(name)? else { return Err(ErrorKind::NotFound.into()) };
        let mut file = File::open(&path)?;
        // The name may have become a link since it was looked at, or another run may have saved a new version.
        let opened = file.metadata()?;
        if !is_same_file(&found, &opened) && !self.locate(name)?.1.is_some_and(|now| is_same_file(&now, &opened)) {
            return Err(io::Error::other(format!("{name} was replaced while it was being opened")));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let (path, earlier) = self.locate(name)?;
        fs::create_dir_all(&self.path)?;
        self.remove_abandoned_drafts();
        let (draft, file) = self.new_draft()?;
        let replaced = fill(file, bytes, earlier).and_then(|()| fs::rename(&draft, path));
        match replaced {
            Ok(()) => self.sync(),
            Err(_) => drop(fs::remove_file(draft)),
        }
        replaced
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.locate(name)?.0)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let (to, None) = self.locate(to)? else { return Err(ErrorKind::AlreadyExists.into()) };
        fs::rename(self.locate(from)?.0, to)?;
        self.sync();
        Ok(())
    }
}

fn fill(mut file: File, bytes: &[u8], earlier: Option<Metadata>) -> io::Result<()> {
    if let Some(earlier) = earlier {
        // Not every file system has permissions.
        let _ = file.set_permissions(earlier.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()
}

fn is_plain_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-@%".contains(&byte))
        && name.bytes().any(|byte| byte != b'.')
        && !name.starts_with(DRAFT_PREFIX)
}

fn spelled_for_atari(name: &str) -> &str {
    name.strip_prefix('%').filter(|bare| cfg!(windows) && is_windows_device(bare)).unwrap_or(name)
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    matches!(stem.as_bytes(), b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'])
        || matches!(stem.as_bytes(), [b'L', b'P', b'T', b'0'..=b'9'])
}

#[cfg(unix)]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

#[cfg(not(unix))]
fn is_same_file(_: &Metadata, other: &Metadata) -> bool {
    other.is_file()
}
