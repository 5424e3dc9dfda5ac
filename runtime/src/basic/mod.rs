//! All that generated code calls.

pub mod math;

use crate::{Ending, Host, Program, Settings};

/// Runs a compiled program on a freshly started machine, until the host stops it.
pub fn run(_program: &Program, _settings: &Settings, _host: &mut dyn Host) -> Ending {
    Ending::Stopped
}
