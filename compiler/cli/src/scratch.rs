//! A temporary folder for a tool's work, which goes even if tbc is interrupted.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::error::{Error, Result};

/// What a shell reports for Ctrl-C.
const INTERRUPTED: i32 = 130;
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);

static IS_IN_USE: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Scratch(Option<tempfile::TempDir>);

impl Scratch {
    pub fn new() -> Result<Self> {
        IS_IN_USE.store(true, Ordering::SeqCst);
        // This fails from the second time on, when the handler is there already.
        let _ = ctrlc::set_handler(|| {
            WAS_INTERRUPTED.store(true, Ordering::SeqCst);
            if !IS_IN_USE.load(Ordering::SeqCst) {
                process::exit(INTERRUPTED);
            }
        });
        let folder = tempfile::Builder::new().prefix("tbc-").tempdir();
        folder.map(Some).map(Self).map_err(|cause| Error::new(format!("cannot create a temporary folder: {cause}")))
    }

    pub fn path(&self) -> &Path {
        self.0.as_ref().expect("it is there until it is dropped").path()
    }

    /// Runs a tool with its own temporary files in here, and gives what it wrote to standard error.
    pub fn run(&self, tool: &mut Command) -> io::Result<(ExitStatus, String)> {
        let log = self.path().join("errors");
        let mut child = tool
            .envs(["TMPDIR", "TMP"].map(|name| (name, self.path())))
            .stdout(Stdio::null())
            .stderr(File::create(&log)?)
            .spawn()?;
        loop {
            if WAS_INTERRUPTED.load(Ordering::SeqCst) {
                child.kill()?;
            }
            if let Some(status) = child.try_wait()? {
                return Ok((status, String::from_utf8_lossy(&fs::read(&log)?).into_owned()));
            }
            std::thread::sleep(BETWEEN_LOOKS);
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.0 = None;
        IS_IN_USE.store(false, Ordering::SeqCst);
        if WAS_INTERRUPTED.load(Ordering::SeqCst) {
            process::exit(INTERRUPTED);
        }
    }
}
