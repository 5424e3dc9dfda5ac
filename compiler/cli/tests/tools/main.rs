//! The tools around the compiler, through the command and over their real protocols.

mod debugger;
mod failures;
mod language_server;
mod peer;
mod profiler;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Holds a test's files, and the saves of its games.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// The first run builds the runtime, into a cache that later runs share.
    fn tbc(&self, arguments: &str) -> Command {
        let mut tbc = Command::new(env!("CARGO_BIN_EXE_tbc"));
        tbc.args(arguments.split_whitespace()).current_dir(self.0.path()).env("XDG_DATA_HOME", self.path("data"));
        tbc.env("TBC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        tbc
    }

    /// The exit status, the output and the errors.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.tbc(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join("examples").join(name)
}
