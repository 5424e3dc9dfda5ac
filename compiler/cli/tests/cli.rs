//! The `tbc` command. `.ci/install` tries installing it, and the cache under stress.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

const LISTING: &str = "10 PRINT \"HELLO\"\n";

/// A folder that holds `game.bas`.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Answer {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("game.bas", LISTING);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn tbc(&self, arguments: &str) -> Answer {
        self.tbc_with(&[], arguments)
    }

    fn tbc_with(&self, variables: &[(&str, &str)], arguments: &str) -> Answer {
        let mut tbc = Command::new(env!("CARGO_BIN_EXE_tbc"));
        tbc.args(arguments.split_whitespace()).current_dir(self.0.path()).env("TBC_CACHE", self.path("cache"));
        let output = tbc.envs(variables.iter().copied()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Answer { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Answer {
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn fails_with(self, words: &str) {
        assert!(self.status == 1 && self.stderr.contains(words), "{self:?}");
    }
}

#[test]
fn help_version_and_completions() {
    let folder = Folder::new();
    assert!(folder.tbc("--help").succeeds().contains("tbc game.bas -o game"));
    assert_eq!(folder.tbc("--version").succeeds(), concat!("tbc ", env!("CARGO_PKG_VERSION"), "\n"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(folder.tbc(&format!("completions {shell}")).succeeds().contains("emit"));
    }
}

#[test]
fn a_bad_option_is_a_usage_error() {
    for arguments in
        ["", "game.bas --speed 0", "game.bas --speed NaN", "game.bas --emit c", "check", "run game.bas --headless"]
    {
        assert_eq!(Folder::new().tbc(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn check_names_the_place_of_an_error_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("bad.bas", "10 PRINT 1\n20 FOR I=\n");
    assert_eq!(folder.tbc("check game.bas").succeeds(), "");
    folder.tbc("check bad.bas").fails_with("bad.bas:2:");
    folder.tbc("check absent.bas").fails_with("absent.bas");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn source_forms_go_to_standard_output_or_a_file() {
    let folder = Folder::new();
    folder.tbc("game.bas --emit rust -o game.rs").succeeds();
    assert_eq!(folder.tbc("game.bas --emit rust").succeeds(), folder.read("game.rs"));
    folder.tbc("game.bas --emit tokenized -o game.tur").succeeds();
    assert_eq!(folder.tbc("game.tur --emit listing -o -").succeeds(), LISTING);
}

#[test]
fn the_authors_choices_are_baked_in() {
    let rust = Folder::new().tbc("game.bas --emit rust --title Gouda --name saves --ntsc --speed 0.4").succeeds();
    for choice in ["\"Gouda\"", "\"saves\"", "Ntsc", "0.4"] {
        assert!(rust.contains(choice), "{choice} is not in {rust}");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("bare", LISTING);
    folder.write("DATA.TXT", "data");
    for arguments in [
        "game.bas -o ./game.bas",
        "game.bas --emit listing -o game.bas",
        "bare",
        "game.bas --embed DATA.TXT -o DATA.TXT",
    ] {
        folder.tbc(arguments).fails_with("would overwrite an input");
    }
    assert_eq!(["game.bas", "bare", "DATA.TXT"].map(|name| folder.read(name)), [LISTING, LISTING, "data"]);
}

#[test]
fn a_failure_leaves_the_earlier_output_whole() {
    let folder = Folder::new();
    folder.write("bad.bas", "10 FOR\n");
    folder.write("game", "earlier");
    folder.tbc("bad.bas -o game").fails_with("bad.bas:1:");
    folder.tbc_with(&[("RUSTC", "no-such-rustc")], "game.bas -o game").fails_with("https://rustup.rs");
    folder.tbc("game.bas --target no-such-target -o game").fails_with("rustc knows no target");
    assert_eq!(folder.read("game"), "earlier");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_build() {
    let folder = Folder::new();
    folder.tbc("game.bas -o absent/game").fails_with("there is no folder absent");
    folder.tbc("game.bas -o .").fails_with("is a folder");
}

#[test]
fn a_crate_carries_the_runtime_and_is_never_replaced() {
    let folder = Folder::new();
    folder.tbc("game.bas --emit crate").succeeds();
    assert!(folder.read("game/src/main.rs").contains("fn main"));
    assert!(folder.read("game/runtime/src/lib.rs").contains("pub use"));
    assert!(!folder.read("game/runtime/Cargo.toml").contains("workspace"));
    folder.write("game/src/main.rs", "edited");
    folder.tbc("game.bas --emit crate").fails_with("not an empty folder");
    assert_eq!(folder.read("game/src/main.rs"), "edited");
}

#[test]
fn clearing_the_cache_spares_what_tbc_did_not_put_there() {
    let folder = Folder::new();
    assert_eq!(PathBuf::from(folder.tbc("cache").succeeds().trim_end()), folder.path("cache"));
    folder.write("cache/runtime-0123456789abcdef/library", "ours");
    folder.write("cache/build-notes/today", "theirs");
    folder.tbc("cache clear").succeeds();
    assert!(!folder.path("cache/runtime-0123456789abcdef").exists());
    assert_eq!(folder.read("cache/build-notes/today"), "theirs");
}

fn disk_image() -> String {
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/forms/disk-single-density.atr").into()
}

#[test]
fn a_disk_is_listed_and_unpacked() {
    let folder = Folder::new();
    fs::copy(disk_image(), folder.path("disk.atr")).unwrap();
    let listed = folder.tbc("disk list disk.atr").succeeds();
    folder.tbc("disk extract disk.atr -o files").succeeds();
    let files: Vec<_> = fs::read_dir(folder.path("files")).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert!(!files.is_empty() && files.iter().all(|name| listed.contains(name.to_str().unwrap())), "{listed}");
    folder.tbc("disk list game.bas").fails_with("is not an ATR or XFD disk image");
}

/// The first run builds the runtime, into a cache that later runs share.
const SHARED_CACHE: [(&str, &str); 1] = [("TBC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))];

#[test]
fn a_game_is_compiled_and_plays() {
    let folder = Folder::new();
    folder.write("game.bas", "10 INPUT N:GRAPHICS 7:COLOR 1:CIRCLE 80,40,N:LOCATE 80+N,40,C:? N*2;\" \";C\n");
    folder.write("typed", "21\r\n");
    folder.tbc_with(&SHARED_CACHE, "game.bas --title __verbatim_0_ -o game").succeeds();
    let typed = fs::File::open(folder.path("typed")).unwrap();
    let played = Command::new(folder.path("game")).arg("--headless").stdin(typed).output().unwrap();
    assert_eq!((played.status.code(), &*String::from_utf8_lossy(&played.stdout)), (Some(0), "?42 1\n"));
}

#[test]
fn a_long_program_jumps_between_its_modules() {
    let folder = Folder::new();
    // Steps of 151 come to every one of the 400 lines before they are back at the first.
    let lines =
        (0..400).map(|line| format!("{line} N=N+1:S=S+N*{line}:ON N<400 GOTO {}:GOTO 400\n", (line + 151) % 400));
    folder.write("game.bas", &(lines.collect::<String>() + "400 ? S\n"));
    assert!(folder.tbc("game.bas --emit rust").succeeds().contains("mod parts_2"));
    folder.tbc_with(&SHARED_CACHE, "game.bas -o game").succeeds();
    let played = Command::new(folder.path("game")).arg("--headless").output().unwrap();
    let sum: u32 = (0..400).map(|step| (step + 1) * (step * 151 % 400)).sum();
    assert_eq!(String::from_utf8_lossy(&played.stdout), format!("{sum}\n"));
}
