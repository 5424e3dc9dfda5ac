//! Builds the runtime that tbc carries, once, into the cache.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

use cargo_metadata::{Artifact, Message};
use tbc_runtime::sources::{FILES, LOCK_FILE};

use crate::cache::{Cache, Entry};
use crate::checksums::{self, Condition};
use crate::error::{Error, Result};
use crate::files;
use crate::toolchain::{INSTALL_C_COMPILER, Toolchain, cannot_start};

/// The profile has a name of its own, so that the user's settings for `release` do not reach it.
const MANIFEST_END: &str = r#"
[workspace]

[profile.tbc]
inherits = "release"
opt-level = 3
codegen-units = 1
debug = false
debug-assertions = false
overflow-checks = false
incremental = false
lto = false
panic = "abort"

# A page is downloaded, so its size counts too.
[profile.tbc-page]
inherits = "tbc"
opt-level = "z"
lto = true

# These are large, and little time is spent in them.
[profile.tbc.package]
arboard.opt-level = "z"
evdevil.opt-level = "z"
maudio.opt-level = "z"
# With "s", twice as much of this ends up in a game.
maudio-sys.opt-level = 1
minifb.opt-level = "z"
miniz_oxide.opt-level = "s"
parking_lot.opt-level = "z"
parking_lot_core.opt-level = "z"
png.opt-level = "s"
windows.opt-level = 1
x11-dl.opt-level = "z"
x11rb.opt-level = "z"
x11rb-protocol.opt-level = "z"
"#;

/// The lines of [`Runtime::native_paths`].
const NATIVE_PATHS: &str = "native-paths";

/// The runtime's libraries, ready to link.
pub struct Runtime {
    pub folder: PathBuf,
    /// Where build scripts said that native libraries are, in the form of rustc's `-L`.
    pub native_paths: Vec<String>,
}

impl Runtime {
    pub fn folder(cache: &Cache, toolchain: &Toolchain) -> PathBuf {
        cache.entry(Entry::Runtime, (FILES, LOCK_FILE, MANIFEST_END, &toolchain.version, &toolchain.target))
    }

    pub fn obtain(cache: &Cache, toolchain: &Toolchain) -> Result<Self> {
        let folder = Self::folder(cache, toolchain);
        if let Some(runtime) = Self::open(&folder) {
            return Ok(runtime);
        }
        toolchain.check_target()?;
        let _lock = cache.lock()?;
        // Whoever held the lock may have built it.
        if let Some(runtime) = Self::open(&folder) {
            return Ok(runtime);
        }
        let workshop = cache.entry(Entry::Build, (&toolchain.version, &toolchain.target));
        // What damaged one folder may have damaged the other.
        if [&folder, &workshop].iter().any(|folder| checksums::check(folder) == Condition::Damaged) {
            crate::say("The cached runtime is damaged\n");
            remove(&workshop)?;
        }
        let is_reused = workshop.exists();
        let built = match build(&workshop, toolchain) {
            Err(_) if is_reused => remove(&workshop).and_then(|()| build(&workshop, toolchain))?,
            built => built?,
        };
        let runtime = Self::store(folder, built)?;
        cache.remove_old(Entry::Runtime);
        cache.remove_old(Entry::Build);
        Ok(runtime)
    }

    pub fn library(&self) -> PathBuf {
        self.folder.join("libtbc_runtime.rlib")
    }

    fn open(folder: &Path) -> Option<Self> {
        let paths = fs::read_to_string(folder.join(NATIVE_PATHS))
            .ok()
            .filter(|_| checksums::check(folder) == Condition::Whole)?;
        Some(Self { folder: folder.to_owned(), native_paths: paths.lines().map(str::to_owned).collect() })
    }

    /// Takes the libraries out of cargo's folder, where the next version of the runtime will replace them.
    fn store(folder: PathBuf, built: Built) -> Result<Self> {
        remove(&folder)?;
        let mut stored = vec![folder.join(NATIVE_PATHS)];
        files::update(&stored[0], built.native_paths.join("\n").as_bytes())?;
        for library in &built.libraries {
            let copy = folder.join(library.file_name().unwrap_or_default());
            fs::copy(library, &copy).map_err(Error::at("copy", library))?;
            stored.push(copy);
        }
        checksums::record(&folder, &stored)?;
        Ok(Self { folder, native_paths: built.native_paths })
    }
}

fn remove(folder: &Path) -> Result {
    if folder.exists() { fs::remove_dir_all(folder).map_err(Error::at("remove", folder)) } else { Ok(()) }
}

fn build(workshop: &Path, toolchain: &Toolchain) -> Result<Built> {
    checksums::forget(workshop);
    unpack(&workshop.join("source"))?;
    let built = run_cargo(workshop, toolchain)?;
    checksums::record(workshop, &built.libraries)?;
    Ok(built)
}

fn unpack(source: &Path) -> Result {
    remove_strays(source, source).map_err(Error::at("tidy", source))?;
    for (name, bytes) in FILES {
        let end = if *name == "Cargo.toml" { MANIFEST_END } else { "" };
        files::update(&source.join(name), &[bytes, end.as_bytes()].concat())?;
    }
    files::update(&source.join("Cargo.lock"), LOCK_FILE)
}

/// Removes the files that only another version of the runtime has.
fn remove_strays(source: &Path, folder: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry?.path();
        if path.is_dir() {
            remove_strays(source, &path)?;
        } else if !FILES.iter().any(|(name, _)| source.join(name) == path) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Built {
    libraries: Vec<PathBuf>,
    native_paths: Vec<String>,
}

fn run_cargo(workshop: &Path, toolchain: &Toolchain) -> Result<Built> {
    let log_path = workshop.join("cargo.log");
    // A new file renews the folder's date, which keeps it from being removed as old.
    let _ = fs::remove_file(&log_path);
    let log = File::create(&log_path).map_err(Error::at("write", &log_path))?;
    let target_folder = workshop.join("target");

    let mut cargo = toolchain.cargo();
    let profile = if toolchain.is_for_pages() { "--profile=tbc-page" } else { "--profile=tbc" };
    cargo.args(["build", profile, "--color=never", "--message-format=json-render-diagnostics"]);
    cargo.args(["--target", &toolchain.target]).arg("--target-dir").arg(&target_folder);
    cargo.arg("--manifest-path").arg(workshop.join("source").join("Cargo.toml"));
    // Flags meant for the user's own projects, such as target-cpu=native, would end up in every game.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", toolchain.flag().unwrap_or_default()).env_remove("RUSTC_WORKSPACE_WRAPPER");
    let mut cargo = cargo.stdout(Stdio::piped()).stderr(log).spawn().map_err(cannot_start("cargo"))?;

    let mut progress = Progress::start();
    let mut built = Built::default();
    let messages = BufReader::new(cargo.stdout.take().expect("the output is piped"));
    for message in Message::parse_stream(messages).map_while(std::io::Result::ok) {
        match message {
            Message::BuildScriptExecuted(script) => {
                built.native_paths.extend(script.linked_paths.into_iter().map(String::from))
            }
            Message::CompilerArtifact(Artifact { target, filenames, .. }) if !target.is_custom_build() => {
                // The libraries that only build scripts use lie outside the target's folder.
                let is_linked = |file: &PathBuf| file.iter().any(|part| part == toolchain.target.as_str());
                let files = filenames.into_iter().filter(|file| file.extension() != Some("rmeta")).map(PathBuf::from);
                built.libraries.extend(files.filter(|file| target.is_proc_macro() || is_linked(file)));
                progress.step();
            }
            _ => {}
        }
    }
    let succeeded = cargo.wait().map_err(cannot_start("cargo"))?.success();
    progress.finish(succeeded);
    if succeeded { Ok(built) } else { Err(explain(&log_path, toolchain)) }
}

fn explain(log_path: &Path, toolchain: &Toolchain) -> Error {
    const LINES_SHOWN: usize = 15;
    let log = String::from_utf8_lossy(&fs::read(log_path).unwrap_or_default()).into_owned();
    let mentions = |signs: &[&str]| signs.iter().any(|sign| log.contains(sign));
    if mentions(&["error: linker `", "failed to find tool"]) {
        let target = &toolchain.target;
        let for_target =
            format!("install a C compiler for {target}, and name it in the variable CC_{}", target.replace('-', "_"));
        let help = if toolchain.is_cross { &for_target } else { INSTALL_C_COMPILER };
        return Error::new("the runtime cannot be built without a C compiler and linker").help(help);
    }
    let help = if mentions(&["failed to download", "failed to get `", "failed to query", "offline"]) {
        "the first build downloads the runtime's dependencies, so it needs the network".to_owned()
    } else {
        format!("all of cargo's output is in {}", log_path.display())
    };
    let from_first_error = log.lines().skip_while(|line| !line.starts_with("error")).take(LINES_SHOWN);
    Error::new("cargo could not build the runtime").details(&from_first_error.collect::<Vec<_>>().join("\n")).help(help)
}

/// One line on standard error, which a terminal sees grow.
struct Progress {
    started: Instant,
    is_live: bool,
}

impl Progress {
    fn start() -> Self {
        let is_live = crate::stderr_is_terminal();
        crate::say("Building the runtime, once; this takes a minute or two");
        crate::say(if is_live { " " } else { "\n" });
        Self { started: Instant::now(), is_live }
    }

    fn step(&mut self) {
        if self.is_live {
            crate::say(".");
        }
    }

    fn finish(self, succeeded: bool) {
        if self.is_live {
            crate::say("\n");
        }
        if succeeded {
            crate::say(&format!("Built the runtime in {} s\n", self.started.elapsed().as_secs()));
        }
    }
}
