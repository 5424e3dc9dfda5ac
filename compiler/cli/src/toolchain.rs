//! Finding and running rustc and cargo.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::runtime::Runtime;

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

pub struct Toolchain {
    /// All that `rustc -vV` prints.
    pub version: String,
    pub target: String,
    pub is_cross: bool,
    linker: Option<PathBuf>,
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

    pub fn cargo(&self) -> Command {
        tool("cargo", &self.folder)
    }

    /// Checks that rustc knows the target and has its standard library.
    pub fn check_target(&self) -> Result {
        let target = &self.target;
        let mut rustc = tool("rustc", &self.folder);
        let answer = rustc.args(["--print", "target-libdir", "--target", target]).output();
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

    /// Compiles and links generated code, and returns the executable's bytes.
    pub fn build(&self, rust: &str, runtime: &Runtime) -> Result<Vec<u8>> {
        let scratch = tempfile::Builder::new().prefix("tbc-").tempdir();
        let scratch = scratch.map_err(|cause| Error::new(format!("cannot create a temporary folder: {cause}")))?;
        let (source, executable) = (scratch.path().join("program.rs"), scratch.path().join("program.exe"));
        fs::write(&source, rust).map_err(Error::at("write", &source))?;

        let mut rustc = tool("rustc", &self.folder);
        rustc.arg(&source).arg("-o").arg(&executable).args(["--edition=2024", "--target", &self.target]);
        rustc.args(["--cap-lints=allow", "-Copt-level=3", "-Cpanic=abort", "-Cstrip=symbols"]);
        // Without the temporary folder's name in it, the executable is the same on every run.
        let mut remap = joined("--remap-path-prefix=", scratch.path());
        remap.push("=");
        rustc.arg(remap).arg("--extern").arg(joined("tbc_runtime=", &runtime.library()));
        rustc
            .arg(joined("-Ldependency=", &runtime.folder))
            .args(runtime.native_paths.iter().map(|path| format!("-L{path}")));
        rustc.args(self.linker.iter().map(|linker| joined("-Clinker=", linker)));

        let answer = rustc.output().map_err(cannot_start("rustc"))?;
        if !answer.status.success() {
            return Err(self.explain(&String::from_utf8_lossy(&answer.stderr), answer.status.code().is_none()));
        }
        fs::read(&executable).map_err(Error::at("read", &executable))
    }

    fn explain(&self, said: &str, was_killed: bool) -> Error {
        const CRATE_NOT_LOADED: [&str; 5] = ["E0460", "E0463", "E0514", "E0786", "failed to parse rlib"];
        const LINES_SHOWN: usize = 40;
        let linker_help = if self.is_cross { "name the target's linker with --linker" } else { INSTALL_C_COMPILER };
        let error = if was_killed {
            Error::new("rustc was killed, perhaps for lack of memory")
        } else if said.contains("No space left on device") {
            Error::new("the disk is full")
        } else if said.starts_with("error: linker `") || said.starts_with("error: could not exec the linker") {
            Error::new("there is no linker").help(linker_help)
        } else if said.starts_with("error: linking with") {
            Error::new("the linker failed").help(linker_help)
        } else if CRATE_NOT_LOADED.iter().any(|sign| said.contains(sign)) {
            Error::new("the cached runtime is damaged").help("run `tbc cache clear` and try again")
        } else {
            Error::new("rustc rejected the generated code; this is a bug in tbc, not in your program")
                .help("please report it with the program; `--emit rust` writes the code")
        };
        error.details(&said.lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n"))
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

fn joined(option: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(option);
    argument.push(path);
    argument
}

fn major_and_minor(version: &str) -> Vec<u32> {
    version.split('.').take(2).filter_map(|part| part.parse().ok()).collect()
}
