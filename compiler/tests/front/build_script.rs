//! What a build script says to cargo. The test binary plays the script, since a failure ends its process.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

const PROGRAMS: &str = "TBC_TEST_PROGRAMS";

#[test]
#[ignore = "the other tests run it as their build script"]
fn script() {
    env::var(PROGRAMS).iter().flat_map(|programs| programs.split(',')).for_each(tbc_compiler::build);
}

/// Whether it succeeded, and what it printed to each stream.
fn run(folder: &Path, programs: &str) -> (bool, String, String) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["build_script::script", "--exact", "--ignored", "--nocapture"]).current_dir(folder);
    let output = command.env("OUT_DIR", folder).env(PROGRAMS, programs).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_tells_cargo_of_files_and_warnings_and_leaves_unchanged_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (name, contents) in [("one.bas", "10 GOTO 20"), ("two.bas", "$incdata \"data\""), ("data", "1")] {
        fs::write(path(name), contents).unwrap();
    }
    let (succeeded, said, _) = run(folder.path(), "one.bas,two.bas");
    assert!(succeeded);
    for instruction in
        ["rerun-if-changed=one.bas\n", "rerun-if-changed=data\n", "warning=one.bas:1:9: there is no line 20"]
    {
        assert!(said.contains(&format!("cargo::{instruction}")), "{said}");
    }

    fs::write(path("two.rs"), "// stale").unwrap();
    for name in ["one.rs", "two.rs"] {
        fs::File::options().write(true).open(path(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    assert!(run(folder.path(), "one.bas,two.bas").0);
    let is_untouched = |name| fs::metadata(path(name)).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;
    assert_eq!(["one.rs", "two.rs"].map(is_untouched), [true, false]);
}

#[test]
fn errors_are_readable_and_are_no_panic() {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in [("bad.bas", "10 POKE 1"), ("game.bas", "10 END"), ("game.lst", "10 END")] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    for (programs, reason) in [
        ("bad.bas", "--> bad.bas:1:4"),
        ("none.bas", "no such file"),
        ("game.bas,game.lst", "which game.bas has already"),
    ] {
        let (succeeded, said, errors) = run(folder.path(), programs);
        assert!(!succeeded && said.contains("cargo::rerun-if-changed="));
        assert!(errors.contains(reason) && !errors.contains("panicked"), "{errors}");
    }
}
