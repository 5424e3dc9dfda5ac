//! The folder in which built things are kept between runs.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use crate::error::{Error, Result};

/// The kinds of folder in the cache. Each is named `KIND-KEY`.
#[derive(Clone, Copy)]
pub enum Entry {
    /// Cargo's work for one toolchain, which all versions of the runtime share.
    Build,
    /// The finished libraries of one version of the runtime.
    Runtime,
    /// An executable or a page that `tbc run` made.
    Program,
}

impl Entry {
    const ALL: [Self; 3] = [Self::Build, Self::Runtime, Self::Program];
    const KEY_DIGITS: usize = 16;

    fn prefix(self) -> &'static str {
        match self {
            Self::Build => "build-",
            Self::Runtime => "runtime-",
            Self::Program => "program-",
        }
    }

    fn lifetime(self) -> Duration {
        let days = match self {
            Self::Build | Self::Runtime => 30,
            Self::Program => 2,
        };
        Duration::from_secs(days * 24 * 60 * 60)
    }

    /// `TBC_CACHE` may name a folder that holds other things too, so only our exact pattern counts.
    fn owns(self, name: &str) -> bool {
        name.strip_prefix(self.prefix())
            .is_some_and(|key| key.len() == Self::KEY_DIGITS && key.bytes().all(|digit| digit.is_ascii_hexdigit()))
    }
}

pub struct Cache(PathBuf);

impl Cache {
    pub fn locate() -> Result<Self> {
        let chosen = env::var_os("TBC_CACHE").filter(|value| !value.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("tbc")));
        let folder = folder.ok_or_else(|| Error::new("there is no home folder for the cache").help(Self::HELP))?;
        std::path::absolute(&folder).map(Self).map_err(Error::at("find", &folder))
    }

    const HELP: &str = "set TBC_CACHE to a folder that tbc may write to";

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn create(&self) -> Result {
        fs::create_dir_all(&self.0).map_err(|cause| Error::at("create the cache at", &self.0)(cause).help(Self::HELP))
    }

    pub fn entry(&self, kind: Entry, key: impl Hash) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        self.0.join(format!("{}{:02$x}", kind.prefix(), hasher.finish(), Entry::KEY_DIGITS))
    }

    /// Keeps other runs of tbc out until the file is dropped. The system releases it if the process dies.
    pub fn lock(&self) -> Result<File> {
        let path = self.0.join("tbc.lock");
        let acquire = || {
            let file = File::options().create(true).truncate(false).write(true).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    crate::say("Waiting for another tbc to finish building the runtime\n");
                    file.lock()?;
                }
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
            Ok(file)
        };
        acquire().map_err(|cause| Error::at("lock", &path)(cause).help(Self::HELP))
    }

    pub fn clear(&self) -> Result {
        if !self.0.exists() {
            return Ok(());
        }
        let _lock = self.lock()?;
        for kind in Entry::ALL {
            for folder in self.entries(kind).map_err(Error::at("read", &self.0))? {
                fs::remove_dir_all(&folder).map_err(Error::at("remove", &folder))?;
            }
        }
        Ok(())
    }

    /// Makes room. What cannot be removed now is tried again next time.
    pub fn remove_old(&self, kind: Entry) {
        for folder in self.entries(kind).unwrap_or_default() {
            let age = fs::metadata(&folder).and_then(|about| about.modified()).ok().and_then(|at| at.elapsed().ok());
            if age.is_some_and(|age| age > kind.lifetime()) {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }

    fn entries(&self, kind: Entry) -> io::Result<Vec<PathBuf>> {
        let all = fs::read_dir(&self.0)?.collect::<io::Result<Vec<_>>>()?;
        Ok(all.iter().filter(|entry| kind.owns(&entry.file_name().to_string_lossy())).map(|ours| ours.path()).collect())
    }
}
