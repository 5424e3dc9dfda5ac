//! What `D:` promises: nothing outside the save folder is touched, and no saved file is damaged.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{TestHost, first, text};
use crate::basic::Atari;
use crate::error::{ErrorCode, Flow};
use crate::{SaveFolder, Storage};

const EMBEDDED: &[(&str, &[u8])] = &[("LEVEL.DAT", b"built in"), ("highscores.dat", b"0")];
/// Tells a copy of the test binary to save in this folder.
const CHILD_FOLDER: &str = "TBC_TEST_SAVE_FOLDER";
const BLOCK: usize = 30_000;

fn host(folder: &Path) -> TestHost {
    TestHost { embedded: EMBEDDED, storage: Some(Box::new(SaveFolder::new(folder))), ..TestHost::default() }
}

/// One run of a program. Files that it leaves open are not closed, as when the window is.
fn run<T>(folder: &Path, program: impl FnOnce(&mut Atari) -> Flow<T>) -> Flow<T> {
    let mut host = host(folder);
    let mut atari = host.start();
    let outcome = program(&mut atari);
    atari.kernel.disk.abandon_all();
    outcome
}

fn write(atari: &mut Atari, mode: i64, name: &str, contents: &str) -> Flow {
    atari.open(first(), mode, 0, text(name))?;
    atari.print(first(), text(contents))
}

fn save(folder: &Path, name: &str, contents: &str) -> Flow {
    run(folder, |atari| write(atari, 8, name, contents).and_then(|()| atari.close(first())))
}

fn load(folder: &Path, name: &str) -> Flow<String> {
    run(folder, |atari| {
        atari.open(first(), 4, 0, text(name))?;
        Ok(std::iter::from_fn(|| atari.get(first()).ok()).map(|byte| char::from(byte as u8)).collect())
    })
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn error<T>(code: ErrorCode) -> Flow<T> {
    Err(code.into())
}

#[test]
fn the_folder_appears_with_the_first_saved_file() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("saves/game");
    assert_eq!(load(&folder, "D:SCORE"), error(ErrorCode::NO_FILE));
    run(&folder, |atari| {
        atari.dir("D:*.*")?;
        atari.unlock("D:*.*")?;
        atari.open(first(), 12, 0, "D:LEVEL.DAT")?;
        atari.get(first())?;
        atari.close_all()
    })
    .unwrap();
    assert!(names_in(root.path()).is_empty());
    save(&folder, "D1:SCORE", "12").unwrap();
    assert_eq!((names_in(&folder), fs::read(folder.join("SCORE")).unwrap()), (vec!["SCORE".into()], b"12".into()));
}

#[test]
fn without_a_store_files_last_for_the_run() {
    let mut host = TestHost::default();
    let mut atari = host.start();
    write(&mut atari, 8, "D:A", "\x07").and(atari.close(first())).unwrap();
    atari.open(first(), 4, 0, "D:A").unwrap();
    assert_eq!(atari.get(first()), Ok(7));
    assert_eq!(host.start().open(first(), 4, 0, "D:A"), error(ErrorCode::NO_FILE));
}

#[test]
fn no_name_or_wildcard_reaches_outside() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("disk");
    fs::create_dir_all(folder.join("SUB")).unwrap();
    let others = [root.path().join("OUT"), folder.join("SUB/IN"), folder.join("a long name.txt")];
    others.iter().for_each(|path| fs::write(path, "kept").unwrap());
    let absolute = others[0].display().to_string();
    for name in ["../OUT", "..\\OUT", "SUB/../../OUT", "SUB/IN", "SUB>IN", "A/../../OUT", "*/*", "*.*", &absolute] {
        assert_ne!(load(&folder, &format!("D:{name}")), Ok("kept".into()), "{name}");
        let _ = save(&folder, &format!("D:{name}"), "lost");
        save(&folder, "D:MINE", "lost").unwrap();
        let _ = run(&folder, |atari| atari.rename(text(&format!("D:MINE,{name}"))));
        let _ = run(&folder, |atari| atari.delete(text(&format!("D:{name}"))));
        assert!(SaveFolder::new(&folder).write(name, b"lost").is_err(), "{name}");
    }
    assert_eq!(names_in(root.path()), ["OUT", "disk"]);
    assert!(others.iter().all(|path| fs::read(path).unwrap() == b"kept"));
}

#[cfg(unix)]
#[test]
fn links_are_neither_followed_nor_replaced() {
    let root = tempfile::tempdir().unwrap();
    let (folder, outside) = (root.path().join("disk"), root.path().join("outside"));
    fs::create_dir(&folder).unwrap();
    fs::write(&outside, "kept").unwrap();
    std::os::unix::fs::symlink(&outside, folder.join("LINK")).unwrap();
    std::os::unix::fs::symlink(root.path().join("new"), folder.join("DANGLING")).unwrap();
    fs::hard_link(&outside, folder.join("HARD")).unwrap();

    assert_eq!(load(&folder, "D:LINK"), error(ErrorCode::NO_FILE));
    assert_eq!(save(&folder, "D:LINK", "lost"), error(ErrorCode::DEVICE_ERROR));
    assert_eq!(save(&folder, "D:DANGLING", "lost"), error(ErrorCode::DEVICE_ERROR));
    save(&folder, "D:HARD", "new").unwrap();
    assert_eq!(run(&folder, |atari| atari.rename("D:HARD,LINK")), error(ErrorCode::DEVICE_ERROR));
    run(&folder, |atari| atari.delete("D:*")).unwrap();
    assert_eq!(names_in(&folder), ["DANGLING", "LINK"]);
    assert_eq!(names_in(root.path()), ["disk", "outside"]);
    assert_eq!(fs::read(outside).unwrap(), b"kept");
}

#[test]
fn formatting_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "D:A", "kept").unwrap();
    for command in [253, 254] {
        assert_eq!(
            run(folder.path(), |atari| atari.xio(command, first(), 0, 0, "D:")),
            error(ErrorCode::BAD_DISK_COMMAND)
        );
    }
    assert_eq!(load(folder.path(), "D:A").unwrap(), "kept");
}

#[test]
fn host_files_are_found_and_replaced_in_any_case() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Score.dat"), "old").unwrap();
    fs::write(folder.path().join("my_map"), "map").unwrap();
    assert_eq!(load(folder.path(), "D:SCORE.DAT").unwrap(), "old");
    assert_eq!(load(folder.path(), "D:my_map").unwrap(), "map");
    save(folder.path(), "D:SCORE.DAT", "new").unwrap();
    assert_eq!(names_in(folder.path()), ["Score.dat", "my_map"]);
    assert_eq!(fs::read(folder.path().join("Score.dat")).unwrap(), b"new");
}

#[test]
fn locks_last_from_run_to_run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    save(folder, "D:A", "kept").unwrap();
    run(folder, |atari| atari.lock("D:*.*")).unwrap();
    let catalog = fs::read_to_string(folder.join(".catalog")).unwrap();
    assert_eq!(catalog, "locked A\nlocked HIGHSCOR.DAT\nlocked LEVEL.DAT\n");
    let changes = [
        save(folder, "D:A", "lost"),
        run(folder, |atari| write(atari, 9, "D:A", "more")),
        run(folder, |atari| atari.delete("D:LEVEL.DAT")),
        run(folder, |atari| atari.rename("D:A,B")),
    ];
    assert_eq!(changes, [error(ErrorCode::LOCKED); 4]);
    run(folder, |atari| atari.unlock("D:*.*").and(atari.delete("D:A"))).unwrap();
    assert!(names_in(folder).is_empty());
}

#[test]
fn embedded_files_show_through_until_replaced_renamed_or_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(load(folder, "D:LEVEL.DAT").unwrap(), "built in");
    run(folder, |atari| write(atari, 9, "D:LEVEL.DAT", ", and more").and(atari.close(first()))).unwrap();
    assert_eq!(load(folder, "D:LEVEL.DAT").unwrap(), "built in, and more");
    run(folder, |atari| atari.delete("D:LEVEL.DAT").and(atari.rename("D:HIGHSCORES.DAT,*.OLD"))).unwrap();
    assert_eq!(load(folder, "D:*.DAT"), error(ErrorCode::NO_FILE));
    assert_eq!(load(folder, "D:HIGHSCOR.OLD").unwrap(), "0");
    save(folder, "D:LEVEL.DAT", &"A".repeat(126)).unwrap();

    let mut host = host(folder);
    host.start().lock("D:L*.*").unwrap();
    host.start().dir("D:*.*").unwrap();
    assert_eq!(host.text, b"  HIGHSCOROLD 001\x9B* LEVEL   DAT 002\x9B707 FREE SECTORS\x9B");
}

#[test]
fn renaming_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "D:A", "a").unwrap();
    assert_eq!(run(folder.path(), |atari| atari.rename("D:A,LEVEL.DAT")), error(ErrorCode::BAD_NAME));
    assert_eq!(load(folder.path(), "D:A").unwrap() + &load(folder.path(), "D:LEVEL.DAT").unwrap(), "abuilt in");
}

#[test]
fn a_run_that_ends_in_mid_write_leaves_the_earlier_version() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "D:A", "earlier").unwrap();
    for mode in [8, 9, 12] {
        run(folder.path(), |atari| write(atari, mode, "D:A", "half")).unwrap();
        assert_eq!(load(folder.path(), "D:A").unwrap(), "earlier");
    }
}

#[test]
fn a_file_that_is_not_binary_is_not_loaded() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), |atari| atari.bload("D:LEVEL.DAT")), error(ErrorCode::NOT_BINARY));
}

/// Saves version after version, each one byte repeated, until that fails. Only the two tests below run this.
#[test]
#[ignore = "the child process of other tests"]
fn child_saves_until_it_fails() {
    let Some(folder) = std::env::var_os(CHILD_FOLDER) else { return };
    let mut host = host(folder.as_ref());
    let mut atari = host.start();
    for version in (1..=255).cycle().take(5000) {
        atari.kernel.machine.memory.ram[0x4000..][..BLOCK].fill(version);
        let outcome = atari
            .open(first(), 8, 0, "D:SAVE")
            .and(atari.bput(first(), 0x4000, BLOCK as i64))
            .and(atari.close(first()));
        println!("outcome {outcome:?}");
        if outcome.is_err() {
            return;
        }
    }
}

fn as_child<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command
        .args(["child_saves_until_it_fails", "--ignored", "--nocapture"])
        .env(CHILD_FOLDER, folder)
        .stdout(Stdio::piped())
}

#[test]
fn a_killed_process_leaves_a_whole_version() {
    let folder = tempfile::tempdir().unwrap();
    for delay in 0..12 {
        let mut child = as_child(&mut Command::new(std::env::current_exe().unwrap()), folder.path()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("outcome Ok")));
        std::thread::sleep(std::time::Duration::from_micros(1700 * delay));
        child.kill().unwrap();
        child.wait().unwrap();
        let saved = fs::read(folder.path().join("SAVE")).unwrap();
        assert!(saved.len() == BLOCK && saved.iter().all(|&byte| byte == saved[0]));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_error_162_and_leaves_the_earlier_version() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "D:SAVE", "earlier").unwrap();
    // A limit on the size of files makes the write fail part of the way through.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$0" "$@""#]).arg(std::env::current_exe().unwrap());
    let output = String::from_utf8(as_child(&mut shell, folder.path()).output().unwrap().stdout).unwrap();
    assert!(output.contains("outcome Err(Error(ErrorCode(162)))"), "{output}");
    assert_eq!(names_in(folder.path()), ["SAVE"]);
    assert_eq!(load(folder.path(), "D:SAVE").unwrap(), "earlier");
}
