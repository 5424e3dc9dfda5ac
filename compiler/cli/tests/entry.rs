//! From the manual's example to its contest entry and its disk.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const SNAKE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/snake/snake.bas");

fn tbc(folder: &Path, source: &str, arguments: &str) -> (bool, String) {
    let mut tbc = Command::new(env!("CARGO_BIN_EXE_tbc"));
    let Output { status, stderr, .. } =
        tbc.arg(source).args(arguments.split(' ')).current_dir(folder).output().unwrap();
    (status.success(), String::from_utf8(stderr).unwrap())
}

#[test]
fn the_example_is_ten_lines_as_the_manual_shows() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let arguments = "--emit packed --width 80 --lines 10 -o SNAKE.LST --names names.txt --picture listing.png";
    let (succeeded, report) = tbc(folder.path(), SNAKE, arguments);
    assert!(succeeded && report.contains("10 lines of up to 80"), "{report}");
    let listing: String = read("SNAKE.LST").iter().map(|&code| if code == 0x9B { '\n' } else { code.into() }).collect();
    let manual = include_str!("../../../docs/ten-liners.md");
    assert!(manual.contains(&listing) && manual.contains(&report), "{listing}{report}");
    assert!(String::from_utf8(read("names.txt")).unwrap().contains("R()   RING()\n"));
    assert!(read("listing.png").starts_with(b"\x89PNG"));

    assert!(tbc(folder.path(), SNAKE, "--emit atr").0);
    assert_eq!(read("snake.atr").len(), 16 + 720 * 128);
}

#[test]
fn a_failure_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("one.bas"), "? 1").unwrap();
    fs::write(folder.path().join("two.bas"), "? 22").unwrap();
    for (arguments, reason) in [
        ("two.bas --emit packed --width 5 --lines 1 -o out", "needs 2 lines, not 1: 3 characters are over"),
        ("two.bas --emit packed -o out --names two.bas", "would overwrite an input"),
        ("--emit packed -o out --picture out", "is named for two outputs"),
        ("--emit atr --base two.bas -o out", "is not an ATR or XFD"),
        ("--width 80 -o out", "only with `--emit packed`"),
        ("--emit rust --base two.bas -o out", "only with `--emit atr`"),
    ] {
        let (succeeded, said) = tbc(folder.path(), "one.bas", arguments);
        assert!(!succeeded && said.contains(reason), "{said}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
