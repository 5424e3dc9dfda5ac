//! With the feature `sources`, lists the files of this package for `tbc` to carry.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_SOURCES").is_none() {
        return Ok(());
    }
    let package = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let out = PathBuf::from(variable("OUT_DIR"));

    // A packaged crate has a lock file of its own; a checkout has the workspace's.
    let lock = package.ancestors().take(2).map(|folder| folder.join("Cargo.lock")).find(|lock| lock.is_file());
    let lock = lock.ok_or_else(|| io::Error::other("there is no Cargo.lock to pin the runtime's dependencies"))?;
    fs::write(out.join("manifest.toml"), standalone_manifest(&fs::read_to_string(package.join("Cargo.toml"))?))?;

    let mut files = vec![("Cargo.toml".to_owned(), out.join("manifest.toml"))];
    files.extend(["LICENSE-APACHE", "LICENSE-MIT"].map(|name| (name.to_owned(), package.join(name))));
    collect("src", &package.join("src"), &mut files)?;
    files.sort();

    let mut code = format!("/// Pins the dependencies.\npub static LOCK_FILE: &[u8] = include_bytes!({lock:?});\n");
    code += "/// The files of the package, by their paths in it.\npub static FILES: &[(&str, &[u8])] = &[\n";
    for (name, path) in files {
        writeln!(code, "    ({name:?}, include_bytes!({path:?})),").map_err(io::Error::other)?;
    }
    println!("cargo::rerun-if-changed=Cargo.toml\ncargo::rerun-if-changed=src");
    fs::write(out.join("sources.rs"), code + "];\n")
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("cargo sets {name}: {error}"))
}

/// Keeps the features and dependencies, and leaves out all that needs the workspace, the tests or this script.
fn standalone_manifest(original: &str) -> String {
    let mut manifest = String::from("[package]\nedition = \"2024\"\n");
    for key in ["name", "version", "rust-version", "license", "description"] {
        let value = variable(&format!("CARGO_PKG_{}", key.to_uppercase().replace('-', "_")));
        manifest += &format!("{key} = {value:?}\n");
    }
    manifest.push('\n');
    let mut keep = false;
    for line in original.lines() {
        if line.starts_with('[') {
            keep = ["[features", "[dependencies", "[target."].iter().any(|table| line.starts_with(table))
                && !line.contains("dev-dependencies");
        }
        if keep {
            manifest.extend([line, "\n"]);
        }
    }
    manifest
}

fn collect(prefix: &str, folder: &Path, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        let name = format!("{prefix}/{name}");
        if entry.path().is_dir() {
            collect(&name, &entry.path(), files)?;
        } else {
            files.push((name, entry.path()));
        }
    }
    Ok(())
}
