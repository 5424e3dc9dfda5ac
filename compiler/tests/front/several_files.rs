//! Programs in several files, and disks that are made of them.

use std::fs;

use tbc_compiler::{Compiler, Diagnostics, disk_files};
use tempfile::TempDir;

use crate::{assert_refused, case, compiled, report};

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

#[test]
fn each_file_has_its_own_encoding_and_folder() {
    let folder = folder(&[
        ("main.bas", b"$define n = 7\r\n$ Include \"lib/Part.bas\" ' why\r\n? \"\\41\""),
        ("lib/Part.bas", b"$incdata \"bytes\"\x9b? @n;\"\\41\"\x9b"),
        ("lib/bytes", b"1,2"),
        ("last.bas", b"end"),
    ]);
    let path = |name| folder.path().join(name);
    let compiled = compiled(&Compiler::new(path("main.bas")).include(path("last.bas")));
    assert!(compiled.listing().ends_with("DATA 1,2\n? 7;\"\\5C41\"\n? \"A\"\nEND\n"), "{}", compiled.listing());
    assert_eq!(compiled.files_read(), ["main.bas", "lib/Part.bas", "last.bas", "lib/bytes"].map(path));
    assert!(compiled.rust().contains("(2, \"Part.bas\", 1)"));
}

#[test]
fn diagnostics_name_the_right_file() {
    let folder = folder(&[("main.bas", b"10 END\n$include \"part.bas\"\n30 PLOT"), ("part.bas", b"\n\n10 POKE 1")]);
    let said = report(&Compiler::new(folder.path().join("main.bas")));
    for part in ["part.bas:3:4", "main.bas:3:4", "that is line 1 of "] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn cycles_and_what_is_no_listing_are_refused() {
    let twice = |name: &str| format!("$include \"{name}\"\n").repeat(2) + &"REM\n".repeat(100_000);
    let folder = folder(&[
        ("a.bas", b"$include \"b.bas\""),
        ("b.bas", b"END\n$include \"./a.bas\""),
        ("lost.bas", b"$include \"nowhere.bas\""),
        ("bare.bas", b"$include part"),
        ("1", twice("2").as_bytes()),
        ("2", twice("3").as_bytes()),
        ("3", twice("4").as_bytes()),
        ("4", "REM\n".repeat(100_000).as_bytes()),
    ]);
    let compiler = |name| Compiler::new(folder.path().join(name));
    assert_refused(&compiler("a.bas"), "b.bas:2:10");
    assert_refused(&compiler("a.bas"), "it would include itself");
    assert_refused(&compiler("lost.bas"), "cannot include nowhere.bas: there is no such file");
    assert_refused(&compiler("bare.bas"), "write `$include \"file\"`");
    assert_refused(&compiler("1"), "larger than the limit of 4 MB");
    assert_refused(&compiler("4").include(case("forms/disk-single-density.atr")), "cannot be one file of several");
    assert_refused(&crate::compiler("$include \"a.bas\""), "not in a folder");
}

#[test]
fn a_disk_holds_the_program_and_its_files() {
    let folder =
        folder(&[("game.bas", b"RUN \"D:NEXT.BAS\""), ("files/next.bas", b"? 2"), ("files/map.dat", &[7; 300])]);
    let path = |name| folder.path().join(name);
    let game = compiled(&Compiler::new(path("game.bas")).embed(path("files")));
    fs::write(path("game.atr"), game.disk(None, &mut Diagnostics::default()).unwrap()).unwrap();
    let files: Vec<_> =
        disk_files(&path("game.atr")).unwrap().into_iter().map(|it| (it.name, it.contents.unwrap())).collect();
    let next = compiled(&crate::compiler("? 2")).tokenized().unwrap();
    let expected = [("AUTORUN.BAS", game.tokenized().unwrap()), ("MAP.DAT", vec![7; 300]), ("NEXT.BAS", next)];
    assert_eq!(files, expected.map(|(name, contents)| (name.to_owned(), contents)));
}

#[test]
fn a_base_keeps_its_files_and_must_have_room() {
    let folder =
        folder(&[("one.bas", b"? 1"), ("two.bas", b"? 2"), ("big.dat", &[0; 90_000]), ("autorun.bas", b"? 3")]);
    let path = |name| folder.path().join(name);
    let disk = |compiler: Compiler, base: Option<&std::path::Path>| {
        let mut warnings = Diagnostics::default();
        let image = compiled(&compiler).disk(base, &mut warnings).map_err(|errors| errors.to_string())?;
        Ok::<_, String>((image, warnings.to_string()))
    };
    let one = || Compiler::new(path("one.bas"));
    let base = case("forms/disk-double-density.atr");
    let (image, warnings) = disk(one().embed(path("big.dat")), Some(&base)).unwrap();
    assert!(warnings.contains("has no DOS.SYS"), "{warnings}");
    fs::write(path("made.atr"), image).unwrap();
    let contents = |path| disk_files(path).unwrap().into_iter().map(|it| (it.name, it.contents)).collect::<Vec<_>>();
    let made = path("made.atr");
    assert!(contents(&base).iter().all(|file| contents(&made).contains(file)));
    assert_eq!(contents(&made).len(), contents(&base).len() + 2);

    for (compiler, base, reason) in [
        (Compiler::new(path("two.bas")), Some(made.clone()), "already has a file named AUTORUN.BAS"),
        (one().embed(path("autorun.bas")), None, "one of its files has that name too"),
        (one().embed(path("big.dat")), None, "need 721 sectors, and a single-density disk has 707 free"),
        (one(), Some(case("forms/disk-spartados.atr")), "is not a DOS 2 disk"),
        (one(), Some(path("two.bas")), "is not an ATR or XFD disk image"),
    ] {
        let errors = disk(compiler, base.as_deref()).unwrap_err();
        assert!(errors.contains(reason), "{errors}");
    }
}
