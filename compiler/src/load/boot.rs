//! Puts a program and its files on a DOS 2 disk: a fresh one, or a copy of the user's boot disk.

use std::path::Path;

use tbc_runtime::shared::FileName;
use tbc_runtime::shared::image::dos2::{self, LINK_SIZE};
use tbc_runtime::shared::image::{EMBEDDED_IMAGE, Sectors};

use super::Files;
use super::drive::{self, AUTORUN};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::project::Project;
use crate::source::disk::{self, Disk};
use crate::syntax::saved;
use crate::{limits, rewrite};

const DIRECTORY_SIZE: usize = 64;

/// `program` is the project's first, as SAVE writes it.
pub fn disk(
    base: Option<&Path>,
    program: Vec<u8>,
    project: &Project,
    warnings: &mut Diagnostics,
) -> Result<Vec<u8>, Diagnostic> {
    let files = files(program, project)?;
    let shown = base.map_or("a single-density disk".to_owned(), |path| path.display().to_string());
    let bytes = base.map(|path| Files::default().read(path, limits::FILE_SIZE)).transpose()?;
    let Disk { mut sectors, files: present } = match &bytes {
        Some(bytes) => read_base(&shown, bytes, warnings)?,
        None => Disk { sectors: dos2::formatted(), files: Vec::new() },
    };
    let mut added: Vec<&(&str, Vec<u8>)> = Vec::new();
    for file @ (name, contents) in &files {
        match (present.iter().find(|file| file.name == *name), added.iter().find(|(other, _)| other == name)) {
            (None, None) => added.push(file),
            (Some(same), _) if same.contents.as_ref() == Ok(contents) => {}
            (_, Some((_, same))) if same == contents => {}
            (Some(_), _) => {
                return Err(Diagnostic::error(format!("{shown} already has a file named {name}"))
                    .help("no file of the base is replaced; delete or rename it there, or use a disk without it"));
            }
            (_, Some(_)) => {
                return Err(Diagnostic::error(format!(
                    "the program becomes {name}, and one of its files has that name too"
                ))
                .help("rename that file, or compile it as the program"));
            }
        }
    }
    let size = sectors.size - LINK_SIZE;
    let needed: usize = added.iter().map(|(_, contents)| contents.len().div_ceil(size).max(1)).sum();
    let free = dos2::free_sectors(&sectors);
    if needed > free {
        return Err(Diagnostic::error(format!(
            "the disk is full: the program and its files need {needed} sectors, and {shown} has {free} free"
        ))
        .help(format!(
            "a sector holds {size} bytes; embed less, or give `--base` an emptier or a double-density disk"
        )));
    }
    for (name, contents) in added {
        let columns = FileName::exactly(name).expect("the names on D: are those of DOS");
        dos2::add(&mut sectors, columns.columns(), contents).ok_or_else(|| {
            Diagnostic::error(format!(
                "the disk is full: its directory holds {DIRECTORY_SIZE} files, and {name} is one more"
            ))
        })?;
    }
    if let Some(harmed) = first_changed(&present, &sectors) {
        return Err(Diagnostic::error(format!("{shown} is corrupt: its map counts sectors of {harmed} as free"))
            .help("copy its files to a freshly formatted disk"));
    }
    dos2::copy_map_for_enhanced_density(&mut sectors);
    Ok(sectors.to_atr())
}

fn files(program: Vec<u8>, project: &Project) -> Result<Vec<(&str, Vec<u8>)>, Diagnostic> {
    let mut files = vec![(AUTORUN, program)];
    // An embedded image has been unpacked, and would fill the disk by itself.
    for (name, contents) in project.files.iter().filter(|(name, it)| name != EMBEDDED_IMAGE && !disk::is_image(it)) {
        // RUN takes only a saved program, whatever form it was embedded in.
        let chained = project.units[1..].iter().find(|unit| unit.file_name == *name && !saved::has_header(contents));
        let saved = chained
            .map(|unit| rewrite::saved(&unit.program))
            .transpose()
            .map_err(|problem| Diagnostic::error(format!("D:{name} cannot be saved for RUN: {}", problem.message())))?;
        files.push((name, saved.map_or_else(|| contents.clone(), |(file, _)| file)));
    }
    Ok(files)
}

fn read_base<'a>(shown: &str, bytes: &'a [u8], warnings: &mut Diagnostics) -> Result<Disk<'a>, Diagnostic> {
    if !disk::is_image(bytes) {
        return Err(Diagnostic::error(format!("{shown} is not an ATR or XFD disk image")));
    }
    let disk = super::read_disk(shown, bytes)?;
    if let Some(damage) = disk.sectors.shortfall() {
        return Err(Diagnostic::error(format!("{shown} {damage}")));
    }
    if disk::is_sparta(&disk.sectors) || !dos2::has_map(&disk.sectors) {
        return Err(Diagnostic::error(format!("{shown} is not a DOS 2 disk, so files cannot be added to it"))
            .help("use a boot disk with DOS 2.0, DOS 2.5 or MyDOS"));
    }
    let file = |name| disk.files.iter().find(|file| file.name == name).and_then(|file| file.contents.as_ref().ok());
    if file("DOS.SYS").is_none() {
        warnings.push(Diagnostic::warning(format!("{shown} has no DOS.SYS, so the disk may not boot")));
    } else if !file("AUTORUN.SYS").is_some_and(|contents| drive::is_interpreter(contents)) {
        warnings.push(
            Diagnostic::warning(format!("{shown} does not start TurboBASIC XL, so the program will not run by itself"))
                .help("DOS starts the interpreter if it is named AUTORUN.SYS"),
        );
    }
    Ok(disk)
}

fn first_changed<'a>(before: &'a [disk::DiskFile], sectors: &Sectors) -> Option<&'a str> {
    let after = dos2::files(sectors).unwrap_or_default();
    let is_kept = |file: &disk::DiskFile| after.iter().any(|it| it.name == file.name && it.contents == file.contents);
    before.iter().find(|file| file.contents.is_ok() && !is_kept(file)).map(|file| file.name.as_str())
}
