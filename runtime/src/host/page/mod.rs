//! A program as a web page. The page's script, in `web/`, starts the module anew for each of three tasks.

mod browser;
mod events;
mod headless;
mod poster;
mod script;
mod storage;

use std::process::ExitCode;

use self::script::ask_text;
use super::session::Status;
use crate::Program;

/// Plays a program in the page that `tbc` makes of this module.
pub fn play(program: &Program) -> ExitCode {
    let status = match ask_text("task", crate::page_files::SIGNATURE).as_deref() {
        Some("play") => browser::play(program),
        Some("run") => headless::run(program),
        _ => {
            browser::describe(program);
            poster::show(program);
            Status::Success
        }
    };
    ExitCode::from(status as u8)
}
