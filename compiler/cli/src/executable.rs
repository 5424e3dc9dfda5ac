//! Executables that `tbc` itself starts.

use std::path::PathBuf;

use crate::cache::{Cache, Entry};
use crate::checksums::{self, Condition};
use crate::error::{Error, Result};
use crate::files::{self, Mode};
use crate::link::{Build, link};
use crate::project;
use crate::runtime::Runtime;
use crate::toolchain::Toolchain;

/// The executable stays in the cache, so an unchanged program starts at once the next time.
pub fn cached(rust: &str, name: &str, build: Build) -> Result<PathBuf> {
    let cache = Cache::locate()?;
    let toolchain = Toolchain::find(&cache, None, None)?;
    let folder = cache.entry(Entry::Program, (rust, build, Runtime::folder(&cache, &toolchain)));
    let executable = folder.join(project::package_name(name)).with_extension(std::env::consts::EXE_EXTENSION);
    if checksums::check(&folder) != Condition::Whole {
        let bytes = link(&toolchain, rust, &Runtime::obtain(&cache, &toolchain)?, build)?;
        cache.remove_old(Entry::Program);
        std::fs::create_dir_all(&folder).map_err(Error::at("create", &folder))?;
        files::replace(&executable, &bytes, Mode::Executable)?;
        checksums::record(&folder, std::slice::from_ref(&executable))?;
    }
    Ok(executable)
}
