//! The files that a program finds on `D:`, and the choice of a disk's program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tbc_runtime::shared::FileName;
use tbc_runtime::shared::image::dos2::LINK_SIZE;

use super::Files;
use super::program::Loaded;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::limits;
use crate::options::Reading;
use crate::source::disk::{self, Disk, DiskFile};
use crate::syntax::saved;

/// What TurboBASIC XL runs when it starts.
pub const AUTORUN: &str = "AUTORUN.BAS";

#[derive(Default)]
pub struct Drive {
    pub files: BTreeMap<FileName, Vec<u8>>,
    size: usize,
}

impl Drive {
    /// Adds a file of the host, or those of a folder.
    pub fn embed(&mut self, path: &Path, files: &mut Files) -> Result<(), Diagnostic> {
        for path in if path.is_dir() { files.list(path)? } else { vec![path.to_owned()] } {
            let refusal = |reason: String| Diagnostic::error(format!("cannot embed {}: {reason}", path.display()));
            let contents = files.read(&path, limits::EMBEDDED_SIZE)?;
            let name =
                FileName::shortened(&path.file_name().unwrap_or_default().to_string_lossy()).ok_or_else(|| {
                    refusal("no program could spell its name".to_owned())
                        .help("a name on D: starts with a letter or a digit")
                })?;
            self.size += contents.len();
            if self.size > limits::EMBEDDED_SIZE {
                return Err(refusal(format!("the files come to more than {} MB", limits::EMBEDDED_SIZE >> 20)));
            }
            if self.files.get(&name).is_some_and(|other| *other != contents) {
                return Err(refusal(format!("another file is D:{name} too"))
                    .help("names on D: are cut to eight characters and three, and have no letter case"));
            }
            self.files.insert(name, contents);
        }
        Ok(())
    }

    /// Adds the files of the images that were embedded by name. One without a directory stays a mere file.
    pub fn unpack_images(&mut self, embedded: &[PathBuf], warnings: &mut Diagnostics) {
        for path in embedded.iter().filter(|path| !path.is_dir()) {
            let name = FileName::shortened(&path.file_name().unwrap_or_default().to_string_lossy());
            let image = name.and_then(|name| self.files.get(&name)).filter(|bytes| disk::is_image(bytes)).cloned();
            if let Some(Ok(disk)) = image.as_deref().map(disk::read) {
                self.insert(&path.display().to_string(), &disk.files, "", warnings);
            }
        }
    }

    /// Adds a disk's files beneath those that are there. `D:` has no folders, so it shows the program's own folder,
    /// and behind that the rest of the disk.
    pub fn insert(&mut self, path: &str, disk: &[DiskFile], folder: &str, warnings: &mut Diagnostics) {
        let mut nearest_first: Vec<_> = disk
            .iter()
            .map(|file| (file.name.split_at(file.name.rfind('>').map_or(0, |last| last + 1)), file))
            .collect();
        nearest_first.sort_by_key(|&((own, _), _)| (own != folder, own.len()));
        let mut damaged = Vec::new();
        for ((_, name), file) in nearest_first {
            match (&file.contents, FileName::exactly(name)) {
                (Err(damage), _) => damaged.push((&file.name, damage)),
                (Ok(contents), Some(short)) if !is_system_file(name, contents) => {
                    self.files.entry(short).or_insert_with(|| contents.clone());
                }
                _ => {}
            }
        }
        for (name, damage) in damaged.into_iter().take(limits::DIAGNOSTICS) {
            warnings.push(Diagnostic::warning(format!("{name} on {path} is corrupt, and is left out: {damage}")));
        }
    }

    pub fn into_files(self) -> Vec<(String, Vec<u8>)> {
        self.files.into_iter().map(|(name, contents)| (name.to_string(), contents)).collect()
    }
}

/// The disk as an ATR image, with the files that may not be passed on wiped.
pub fn image(Disk { mut sectors, files }: Disk) -> Vec<u8> {
    let is_wiped = |file: &&DiskFile| file.contents.as_ref().is_ok_and(|contents| is_system_file(&file.name, contents));
    for &number in files.iter().filter(is_wiped).flat_map(|file| &file.sectors) {
        sectors.get_mut(number).into_iter().flatten().rev().skip(LINK_SIZE).for_each(|byte| *byte = 0);
    }
    sectors.to_atr()
}

/// DOS and the interpreter, which a compiled program neither needs nor may pass on.
fn is_system_file(name: &str, contents: &[u8]) -> bool {
    matches!(name, "DOS.SYS" | "DUP.SYS") || is_interpreter(contents)
}

pub fn is_interpreter(contents: &[u8]) -> bool {
    // Part of its table of functions, in which the last letter of each is inverse.
    const MARK: &[u8] = b"PTRI\xC7STRI\xC7DPEE\xCB";
    contents.starts_with(b"\xFF\xFF") && contents.windows(MARK.len()).any(|part| part == MARK)
}

/// Whether a file is a saved program, or a numbered listing that compiles.
fn is_program(contents: &[u8], reading: Reading) -> bool {
    if saved::has_header(contents) {
        return true;
    }
    contents.trim_ascii_start().first().is_some_and(u8::is_ascii_digit)
        && Loaded::read("", "", contents, reading, None).is_ok()
}

pub enum Choice<'d> {
    /// Its name and its bytes.
    One(&'d str, &'d [u8]),
    /// The names of the programs, and what to say if there is to be no menu.
    Several(Vec<&'d str>, Diagnostic),
}

pub fn choose<'d>(
    path: &str,
    disk: &'d [DiskFile],
    wanted: Option<&str>,
    reading: Reading,
) -> Result<Choice<'d>, Diagnostic> {
    let programs = || -> Vec<_> {
        disk.iter().filter(|file| file.contents.as_ref().is_ok_and(|contents| is_program(contents, reading))).collect()
    };
    let names = |files: &[&DiskFile]| files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
    let file = match (find(disk, wanted.unwrap_or(AUTORUN), wanted.is_some(), reading), wanted) {
        (Some(file), _) => file,
        (None, Some(wanted)) => {
            let error = Diagnostic::error(format!("{path} has no file {wanted}"));
            return Err(match programs().as_slice() {
                [] => error,
                programs => error.help(format!("its programs are {}", names(programs))),
            });
        }
        (None, None) => match (programs().as_slice(), disk.iter().find(|file| file.contents.is_err())) {
            // A file that cannot be read may be the program.
            ([], Some(damaged)) => damaged,
            ([], None) if disk.is_empty() => return Err(Diagnostic::error(format!("{path} holds no files"))),
            ([], None) => {
                return Err(Diagnostic::error(format!("{path} holds no BASIC program")).help(format!(
                    "`--program NAME` reads any of its files as a listing: {}",
                    names(&disk.iter().collect::<Vec<_>>())
                )));
            }
            ([only], None) => only,
            (programs, damaged) => {
                let error = Diagnostic::error(format!("{path} holds several programs, and no {AUTORUN}")).help(
                    format!("choose one with `--program NAME`: {}", names(&[programs, damaged.as_slice()].concat())),
                );
                return Ok(Choice::Several(programs.iter().map(|file| file.name.as_str()).collect(), error));
            }
        },
    };
    match &file.contents {
        Ok(contents) => Ok(Choice::One(&file.name, contents)),
        Err(damage) => Err(Diagnostic::error(format!("{} on {path} is corrupt: {damage}", file.name))),
    }
}

/// A name that a user gives may have a drive before it, any of the usual marks between folders, or no extension.
fn find<'d>(disk: &'d [DiskFile], wanted: &str, loosely: bool, reading: Reading) -> Option<&'d DiskFile> {
    let wanted = wanted.to_ascii_uppercase();
    let on_drive = wanted.strip_prefix('D').map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    let wanted = on_drive.and_then(|rest| rest.strip_prefix(':')).unwrap_or(&wanted).replace(['/', '\\', ':'], ">");
    disk.iter().find(|file| file.name == wanted).or_else(|| {
        let fits = |name: &str| name == wanted || name.split('.').next() == Some(&wanted);
        let is_near =
            |file: &&DiskFile| loosely && (fits(&file.name) || file.name.rsplit('>').next().is_some_and(fits));
        let mut near: Vec<_> = disk.iter().filter(is_near).collect();
        if near.len() > 1 {
            near.retain(|file| file.contents.as_ref().is_ok_and(|contents| is_program(contents, reading)));
        }
        // Of a saved program and its listing, the first is what the original would RUN.
        if near.len() > 1 {
            near.retain(|file| file.contents.as_ref().is_ok_and(|contents| saved::has_header(contents)));
        }
        near.pop().filter(|_| near.is_empty())
    })
}
