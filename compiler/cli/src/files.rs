//! Writing results without harming what is there.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub enum Mode {
    Plain = 0o666,
    Executable = 0o777,
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is not an error.
pub fn print(bytes: &[u8]) -> Result {
    let mut stdout = io::stdout();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Refuses an output that is one of the inputs, and finds the common mistakes before a long build.
pub fn check_output(output: &Path, inputs: &[PathBuf]) -> Result {
    let shown = output.display();
    let refuse = |message| Err(Error::new(message).help("name another output with -o"));
    match fs::canonicalize(output) {
        Ok(real) if real.is_dir() => refuse(format!("{shown} is a folder")),
        Ok(real) if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) => {
            refuse(format!("writing {shown} would overwrite an input"))
        }
        Err(_) if !folder_of(output).is_dir() => {
            refuse(format!("cannot write {shown}: there is no folder {}", folder_of(output).display()))
        }
        _ => Ok(()),
    }
}

/// Puts `bytes` at `path` in one step, so that a failure leaves an earlier file whole.
pub fn replace(path: &Path, bytes: &[u8], mode: Mode) -> Result {
    let write = || {
        // A device or a pipe, such as /dev/null, has to stay what it is.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut file = temporary(mode).tempfile_in(folder_of(&real))?;
        file.write_all(bytes)?;
        file.into_temp_path().persist(&real).map_err(|failure| failure.error)
    };
    write().map_err(Error::at("write", path))
}

/// Makes a file or folder that will be renamed into place, so it gets the usual permissions.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn temporary(mode: Mode) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".tbc-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode as u32));
    builder
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a file and the folders above it. An unchanged file keeps its date, which is what cargo looks at.
pub fn update(path: &Path, bytes: &[u8]) -> Result {
    if fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    fs::create_dir_all(folder_of(path)).and_then(|()| fs::write(path, bytes)).map_err(Error::at("write", path))
}
