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
use crate::{Basic, BasicError, Program};

/// [`play`](crate::play) with a hook that is called as [`Host::between_frames`](crate::Host::between_frames) is.
pub fn play_with_hook(program: &Program, mut hook: impl FnMut(u64, &mut Basic) -> Result<(), BasicError>) -> ExitCode {
    let status = match ask_text("task", crate::page_files::SIGNATURE).as_deref() {
        Some(task @ ("play" | "resume")) => browser::play(program, &mut hook, task == "resume"),
        Some("run") => headless::run(program, &mut hook),
        _ => {
            browser::describe(program);
            poster::show(program);
            Status::Success
        }
    };
    ExitCode::from(status as u8)
}
