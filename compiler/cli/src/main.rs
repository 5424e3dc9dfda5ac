//! The `tbc` command.

mod arguments;
mod cache;
mod checksums;
mod commands;
mod debug;
mod disk;
mod entry;
mod error;
mod executable;
mod files;
mod link;
mod lsp;
mod page;
mod picture;
mod profile;
mod project;
mod runtime;
mod scratch;
mod toolchain;
mod wire;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    commands::execute(arguments::Arguments::parse()).unwrap_or_else(|error| {
        say(&error.render(colour_is_wanted()));
        ExitCode::FAILURE
    })
}

/// Writes to standard error. A closed one is no reason to stop.
fn say(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

fn stderr_is_terminal() -> bool {
    std::io::IsTerminal::is_terminal(&std::io::stderr()) && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn colour_is_wanted() -> bool {
    stderr_is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
