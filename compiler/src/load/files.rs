//! Reads the host's files, and remembers which.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::diagnostics::Diagnostic;

#[derive(Default)]
pub struct Files {
    /// By their real paths, the texts that an editor holds in place of the files.
    pub unsaved: std::collections::HashMap<PathBuf, String>,
    /// Every file and folder that was asked for, whether or not it could be read.
    pub paths: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl Files {
    fn remember(&mut self, path: &Path) {
        if self.seen.insert(path.to_owned()) {
            self.paths.push(path.to_owned());
        }
    }

    /// At most `length` bytes from `offset` on.
    fn read_part(&mut self, path: &Path, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        self.remember(path);
        let mut file = File::open(path)?;
        // A pipe cannot seek, even to its start.
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        let mut bytes = Vec::new();
        file.take(length as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A part of a file that a listing names, or why there is none.
    pub fn include(&mut self, path: &Path, offset: u64, length: usize) -> Result<Vec<u8>, String> {
        if let Some(text) = fs::canonicalize(path).ok().and_then(|real| self.unsaved.get(&real)) {
            return Ok(text.bytes().skip(offset as usize).take(length).collect());
        }
        self.read_part(path, offset, length).map_err(|cause| Self::reason(&cause))
    }

    pub fn read(&mut self, path: &Path, limit: usize) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.read_part(path, 0, limit + 1).map_err(|error| unreadable(path, &error))?;
        if bytes.len() > limit {
            return Err(Diagnostic::error(format!(
                "{} is larger than the limit of {} MB",
                path.display(),
                limit >> 20
            )));
        }
        Ok(bytes)
    }

    /// The files of a folder in the order of their names, without hidden ones and folders.
    pub fn list(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
        self.remember(folder);
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.map_err(|error| unreadable(folder, &error))?;
        let shown = entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths: Vec<_> = shown.map(fs::DirEntry::path).filter(|path| path.is_file()).collect();
        paths.sort();
        Ok(paths)
    }

    /// Why a file cannot be read, without the system's error number.
    fn reason(error: &io::Error) -> String {
        match error.kind() {
            io::ErrorKind::NotFound => "there is no such file".to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
            io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
            _ => error.to_string(),
        }
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {}", path.display(), Files::reason(error)))
}
