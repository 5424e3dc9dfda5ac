//! Finding and running rustc and cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use crate::cache::Cache;
use crate::error::{Error, Result};

const INSTALL_RUST: &str = concat!(
    "tbc builds executables with Rust ",
    env!("CARGO_PKG_RUST_VERSION"),
    " or later: install it from https://rustup.rs, and see that `rustc` and `cargo` are on the PATH"
);

pub const INSTALL_C_COMPILER: &str = if cfg!(windows) {
    "install the Visual Studio Build Tools with \"Desktop development with C++\""
} else if cfg!(target_os = "macos") {
    "install Apple's C compiler and linker with `xcode-select --install`"
} else {
    "install a C compiler, which brings the linker: `apt install build-essential`, `dnf install gcc` or the like"
};

pub const PAGE_TARGET: &str = "wasm32-unknown-unknown";

pub struct Toolchain {
    /// All that `rustc -vV` prints.
    pub version: String,
    pub target: String,
    pub is_cross: bool,
    pub linker: Option<PathBuf>,
    /// Where the tools run. rustup picks a toolchain by folder, and rustc has to match the cached libraries.
    folder: PathBuf,
}

impl Toolchain {
    pub fn find(cache: &Cache, target: Option<String>, linker: Option<PathBuf>) -> Result<Self> {
        cache.create()?;
        let folder = cache.folder().to_owned();
        let answer = tool("rustc", &folder).arg("-vV").output().map_err(cannot_start("rustc"))?;
        let version = String::from_utf8_lossy(&answer.stdout).into_owned();
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name));
        let (Some(host), Some(release)) = (field("host: "), field("release: ")) else {
            let said = String::from_utf8_lossy(&answer.stderr);
            return Err(Error::new("rustc does not work").details(&said).help(INSTALL_RUST));
        };
        if major_and_minor(release) < major_and_minor(env!("CARGO_PKG_RUST_VERSION")) {
            return Err(Error::new(format!("Rust {release} is too old")).help(INSTALL_RUST));
        }
        let target = target.unwrap_or_else(|| host.to_owned());
        Ok(Self { is_cross: target != host, target, version, linker: linker.map(anchored), folder })
    }

    pub fn is_for_pages(&self) -> bool {
        self.target == PAGE_TARGET
    }

    /// For the runtime and the program alike. A game for Windows must not need the Visual C++ runtime's DLL.
    pub fn flag(&self) -> Option<&'static str> {
        self.target.ends_with("windows-msvc").then_some("-Ctarget-feature=+crt-static")
    }

    pub fn rustc(&self) -> Command {
        tool("rustc", &self.folder)
    }

    pub fn cargo(&self) -> Command {
        tool("cargo", &self.folder)
    }

    /// Checks that rustc knows the target and has its standard library.
    pub fn check_target(&self) -> Result {
        let target = &self.target;
        let answer = self.rustc().args(["--print", "target-libdir", "--target", target]).output();
        let answer = answer.map_err(cannot_start("rustc"))?;
        if !answer.status.success() {
            Err(Error::new(format!("rustc knows no target {target}")).help("`rustc --print target-list` lists them"))
        } else if !Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
            Err(Error::new(format!("Rust's standard library for {target} is not installed"))
                .help(format!("run `rustup target add {target}`")))
        } else {
            Ok(())
        }
    }
}

/// rustc or cargo, or what the variable `RUSTC` or `CARGO` names in its place.
fn tool(name: &str, folder: &Path) -> Command {
    let chosen = env::var_os(name.to_uppercase()).filter(|path| !path.is_empty());
    let mut command = Command::new(chosen.map_or_else(|| name.into(), |path| anchored(path.into())));
    command.current_dir(folder).stdin(Stdio::null());
    command
}

/// The tools run in another folder, where a relative path would not hold. A bare name is left to the PATH.
fn anchored(program: PathBuf) -> PathBuf {
    if program.components().count() > 1 { std::path::absolute(&program).unwrap_or(program) } else { program }
}

pub fn cannot_start(name: &str) -> impl FnOnce(io::Error) -> Error {
    move |cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::new(format!("{name} was not found")).help(INSTALL_RUST),
        _ => Error::new(format!("cannot run {name}: {cause}")).help(INSTALL_RUST),
    }
}

fn major_and_minor(version: &str) -> Vec<u32> {
    version.split('.').take(2).filter_map(|part| part.parse().ok()).collect()
}
