//! Disk images, embedded files and chained programs.

use std::fs;

use tbc_compiler::Compiler;

use crate::{assert_refused, case, case_bytes, compiled, compiler, listing, report};

/// Writes an image in the manner of DOS 2 and MyDOS.
struct Disk {
    sectors: Vec<Vec<u8>>,
    next: usize,
    long_links: bool,
}

const DIRECTORY: usize = 361;

impl Disk {
    fn new(count: usize, size: usize) -> Self {
        let mut sectors = vec![vec![0; size]; count + 1];
        sectors[360][..3].copy_from_slice(&[2, 0xC3, 2]);
        Self { sectors, next: if count > 1040 { 1100 } else { 4 }, long_links: count > 1040 }
    }

    fn with(files: &[(&str, &[u8])]) -> Self {
        files.iter().fold(Self::new(720, 128), |disk, (name, contents)| disk.file(DIRECTORY, name, contents))
    }

    fn entry(&mut self, directory: usize, name: &str, flags: u8, start: usize) -> usize {
        let index = self.sectors[directory].chunks(16).position(|entry| entry[0] == 0).unwrap();
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        let entry =
            [&[flags, 1, 0, start as u8, (start >> 8) as u8], format!("{stem:8}{extension:3}").as_bytes()].concat();
        self.sectors[directory][16 * index..][..16].copy_from_slice(&entry);
        index
    }

    fn file(mut self, directory: usize, name: &str, contents: &[u8]) -> Self {
        let index = self.entry(directory, name, if self.long_links { 0x46 } else { 0x42 }, self.next);
        let room = self.sectors[0].len() - 3;
        let count = contents.len().div_ceil(room);
        for (number, data) in contents.chunks(room).enumerate() {
            let link =
                if number + 1 < count { self.next + 1 } else { 0 } | if self.long_links { 0 } else { index << 10 };
            let sector = &mut self.sectors[self.next];
            sector[..data.len()].copy_from_slice(data);
            sector[room..].copy_from_slice(&[(link >> 8) as u8, link as u8, data.len() as u8]);
            self.next += 1;
        }
        self
    }

    fn xfd(&self) -> Vec<u8> {
        self.sectors[1..].concat()
    }

    fn atr(&self) -> Vec<u8> {
        let (paragraphs, size) = ((self.xfd().len() / 16).to_le_bytes(), self.sectors[0].len().to_le_bytes());
        [&[0x96, 2, paragraphs[0], paragraphs[1], size[0], size[1], paragraphs[2]], &[0; 9][..], &self.xfd()].concat()
    }
}

fn saved(source: &str) -> Vec<u8> {
    compiled(&compiler(source)).tokenized().unwrap()
}

fn long_program() -> String {
    (1..40).map(|line| format!("{line} ? \"A LONG PROGRAM\"")).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_density_and_file_system_gives_the_same_program() {
    let expected = compiled(&Compiler::new(case("forms/disk-double-density.atr")).program("d1:main.tur")).listing();
    assert!(expected.contains("RUN \"D:"));
    for name in ["single-density", "enhanced-density", "spartados", "without-header"] {
        let result = compiled(&Compiler::new(case(&format!("forms/disk-{name}.atr"))));
        assert_eq!((result.listing(), result.warnings().to_string()), (expected.clone(), String::new()), "{name}");
    }
    for (count, size) in [(720, 256), (1440, 256), (2000, 128)] {
        let disk = Disk::new(count, size).file(DIRECTORY, "ONLY", &saved(&long_program()));
        assert_eq!([listing(disk.atr()), listing(disk.xfd())], [long_program(), long_program()], "{count} {size}");
    }
}

#[test]
fn the_program_is_autorun_or_the_only_one_or_the_one_named() {
    let (one, two) = (saved("1 ? 1"), saved("2 ? 2"));
    assert_eq!(listing(Disk::with(&[("A.BAS", &one), ("AUTORUN.BAS", &two)]).atr()), "2 ? 2");
    assert_eq!(
        listing(Disk::with(&[("SCORES", b"100\x9B"), ("B.ASM", b"10 LDA #0\x9B"), ("A.LST", b"3 ? 3\x9B")]).atr()),
        "3 ? 3"
    );

    let both = compiler(Disk::with(&[("A.BAS", &one), ("NOTES", b"text"), ("B.TUR", &two)]).atr());
    let menu = compiled(&both).listing();
    assert!(menu.contains("D:A.BAS") && menu.contains("D:B.TUR") && !menu.contains("NOTES"), "{menu}");
    assert_refused(&both.clone().with_menu(false), "choose one with `--program NAME`: A.BAS, B.TUR");
    assert_refused(&both.clone().program("C"), "its programs are A.BAS, B.TUR");
    assert_eq!(compiled(&both.program("b")).listing(), "2 ? 2\n");
    assert_refused(&compiler(Disk::with(&[("NOTES", b"text")]).atr()), "holds no BASIC program");
    assert_refused(&compiler(one).program("A"), "is not a disk image");
}

#[test]
fn a_name_without_its_extension_prefers_the_program() {
    let disk = Disk::with(&[("NIMITZ.CTB", b"\xFF\xFFcompiled"), ("NIMITZ.BAS", &saved("1 ? 1"))]).atr();
    assert_eq!(compiled(&compiler(disk).program("NIMITZ")).listing(), "1 ? 1\n");
}

#[test]
fn programs_are_found_in_folders() {
    let mut disk = Disk::new(720, 128).file(400, "MAZE.BAS", &saved("1 ? 1"));
    disk.entry(DIRECTORY, "GAMES", 0x10, 400);
    assert_eq!(compiled(&compiler(disk.atr()).program("games/maze.bas")).listing(), "1 ? 1\n");
    disk.entry(400, "AGAIN", 0x10, 400);
    assert!(report(&compiler(disk.atr()).program("MAZE")).contains("a folder holds itself"));
}

#[test]
fn damage_is_named() {
    let disk = || Disk::with(&[("AUTORUN.BAS", &saved(&long_program())), ("B", &saved("1 END"))]);
    for (link, reason) in [
        ([0, 4], "loops back to sector 4"),
        ([3, 0xFF], "sector 1023, which the disk does not have"),
        ([4, 6], "belongs to another file"),
    ] {
        let mut disk = disk();
        disk.sectors[5][125..127].copy_from_slice(&link);
        assert_refused(&compiler(disk.atr()), reason);
        assert!(compiled(&compiler(disk.atr()).program("B")).warnings().to_string().contains(reason));
    }
    for length in [5, 16, 20_000, 46_200] {
        assert_refused(&compiler(&disk().atr()[..length]), "is cut short");
    }
    assert_refused(&compiler(&case_bytes("forms/disk-spartados.atr")[..1000]), "cut short");
    assert_refused(
        &compiler([&disk().atr()[..16], &[0; 720 * 128][..]].concat()),
        "has no DOS 2, MyDOS or SpartaDOS directory",
    );
}

#[test]
fn only_the_programs_that_run_can_reach_are_compiled() {
    let disk = |main: &str| {
        let files: [(&str, &[u8]); 4] = [
            ("AUTORUN.BAS", &saved(main)),
            ("TWO.BAS", &saved("1 RUN \"D:THREE.BAS\"")),
            ("THREE.BAS", &saved("1 GOTO 333:RUN \"D:AUTORUN.BAS\"")),
            ("BROKEN.BAS", b"1 PRINT (\x9B"),
        ];
        compiled(&compiler(Disk::with(&files).atr())).warnings().to_string()
    };
    let reached =
        |warnings: String| [warnings.contains("no line 333"), warnings.contains("D:BROKEN.BAS does not compile")];
    assert_eq!(reached(disk("1 END")), [false, false]);
    assert_eq!(reached(disk("1 RUN \"D1:TWO.BAS\"")), [true, false]);
    assert_eq!(reached(disk("1 DIM A$(9):RUN A$")), [true, true]);
}

#[test]
fn a_disks_files_are_embedded_but_not_dos_or_the_interpreter() {
    let files: [(&str, &[u8]); 5] = [
        ("DOS.SYS", b"dos"),
        ("AUTORUN.SYS", b"\xFF\xFFSTIC\xCBPTRI\xC7STRI\xC7DPEE\xCB"),
        ("MUSIC.OBJ", b"\xFF\xFFmusic"),
        ("LEVEL.DAT", b"level"),
        ("AUTORUN.BAS", &saved("1 END")),
    ];
    let rust = compiled(&compiler(Disk::with(&files).atr())).rust();
    assert_eq!(files.map(|(name, _)| rust.contains(name)), [false, false, true, true, true]);
}

#[test]
fn loose_files_are_embedded() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, contents: &str| fs::write(folder.path().join(name), contents).unwrap();
    write("next.bas", "1 END");
    write(".hidden", "");
    let main = compiler("1 RUN \"D:NEXT.BAS\"");
    assert!(report(&main).contains("--embed"));
    let result = compiled(&main.clone().embed(folder.path()));
    assert_eq!(result.warnings().to_string(), "");
    assert_eq!(result.files_read(), [folder.path(), &folder.path().join("next.bas")]);

    write("highscore1.dat", "1");
    write("highscore2.dat", "2");
    assert_refused(&main.clone().embed(folder.path()), "another file is D:HIGHSCOR.DAT too");
    assert_refused(&main.embed(folder.path().join("none")), "there is no such file");
}
