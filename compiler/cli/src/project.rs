//! `--emit crate`: a Cargo project that holds the program and the runtime.

use std::fs;
use std::path::Path;

use tbc_compiler::Compiled;
use tbc_runtime::sources::{FILES, LOCK_FILE};

use crate::error::{Error, Result};
use crate::files::{self, Mode};

const LINTS: &str = include_str!("lints.toml");

pub fn write(folder: &Path, compiled: &Compiled) -> Result {
    // The point of a crate is to be edited, so an earlier one is never replaced.
    if folder.exists() && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        let message = format!("{} exists and is not an empty folder", folder.display());
        return Err(Error::new(message).help("name a new folder with -o"));
    }
    for (name, bytes) in FILES {
        files::update(&folder.join("runtime").join(name), bytes)?;
    }
    for (name, text) in ["src/main.rs", "src/tables.rs"].into_iter().zip(compiled.rust_files()) {
        files::update(&folder.join(name), text.as_bytes())?;
    }
    files::update(&folder.join("rustfmt.toml"), b"max_width = 120\nuse_small_heuristics = \"Max\"\n")?;
    files::update(&folder.join(".gitignore"), b"/target\n")?;
    files::update(&folder.join("Cargo.lock"), LOCK_FILE)?;
    files::replace(&folder.join("Cargo.toml"), manifest(&package_name(compiled.name())).as_bytes(), Mode::Plain)
}

fn manifest(name: &str) -> String {
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

[dependencies]
tbc-runtime = {{ path = "runtime" }}

[workspace]

{LINTS}
# Unoptimized, the machine cannot keep up with real time.
[profile.dev.package.tbc-runtime]
opt-level = 2

[profile.release]
panic = "abort"
strip = true
"#
    )
}

/// The nearest name that cargo accepts for a package and its executable.
pub fn package_name(name: &str) -> String {
    const RESERVED: [&str; 6] = ["build", "deps", "examples", "incremental", "tbc-runtime", "tbc_runtime"];
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) && !RESERVED.contains(&name.as_str()) {
        name
    } else {
        format!("game-{name}").trim_end_matches('-').to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::package_name;

    #[test]
    fn any_name_becomes_one_that_cargo_accepts() {
        let names = ["cheese", "Where's my cheese?", "2048", "build", "", "../é"].map(package_name);
        assert_eq!(names, ["cheese", "where-s-my-cheese", "game-2048", "game-build", "game", "game"]);
    }
}
