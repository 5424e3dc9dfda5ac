//! From the input and its options to everything that goes into one binary.

pub mod boot;
mod chain;
mod drive;
mod files;
mod form;
mod include;
mod links;
mod menu;
mod overlay;
mod program;

use std::collections::BTreeSet;
use std::path::Path;

use tbc_runtime::shared::FileName;
use tbc_runtime::shared::image::EMBEDDED_IMAGE;

pub use self::files::Files;
pub use self::include::{Listings, real};
pub use self::program::{Original, read_listing};

use self::drive::{Choice, Drive};
use self::form::Form;
use self::program::Loaded;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::options::Options;
use crate::project::Project;
use crate::source::disk::{self, Disk, DiskFile};
use crate::syntax::image::Tokenized;
use crate::syntax::{ExprKind, Function, Keyword, Program, lint};
use crate::{limits, rewrite};

/// The project, what its first program came from, and the warnings.
pub fn load(options: &Options, files: &mut Files) -> Result<(Project, Original, Diagnostics), Diagnostics> {
    let path = options.path.display().to_string();
    let bytes = match &options.contents {
        Some(contents) => contents.clone(),
        None => files.read(&options.path, limits::FILE_SIZE)?,
    };
    let mut drive = Drive::default();
    for embedded in &options.embedded {
        drive.embed(embedded, files)?;
    }
    let mut diagnostics = Diagnostics::default();
    let mut image = None;
    let (main, title) = match (Form::of(&path, &bytes)?, &options.program) {
        (Form::Disk | Form::Saved, _) if !options.further.is_empty() => {
            return Err(include::not_a_listing(&path).into());
        }
        (Form::Disk, _) => {
            let disk = read_disk(&path, &bytes)?;
            let start = start_of_disk(options, &disk.files, &mut drive, &mut diagnostics)?;
            image = Some(drive::image(disk));
            start
        }
        (_, Some(_)) => {
            return Err(Diagnostic::error(format!("{path} is not a disk image, so it holds only one program"))
                .help("leave `--program` out")
                .into());
        }
        (_, None) => {
            let is_in_a_folder = options.contents.is_none() || !options.further.is_empty();
            let mut include = is_in_a_folder.then(|| Listings::new(options, files));
            let include = include.as_mut().map(|include| include as _);
            let file_name = options.path.file_name().unwrap_or_default().to_string_lossy();
            (Loaded::read(&path, &file_name, &bytes, options.reading, include), stem(&options.path))
        }
    };
    let main = match main {
        Ok(main) => main,
        Err(errors) => {
            diagnostics.append(errors);
            return Err(diagnostics);
        }
    };
    drive.unpack_images(&options.embedded, &mut diagnostics);
    let programs = chain::follow(main, &drive, options.reading, &mut diagnostics);
    let (mut units, mut originals): (Vec<_>, Vec<_>) = programs.into_iter().map(|it| (it.unit, it.original)).unzip();
    links::resolve(&options.links, &mut units).into_iter().for_each(|error| diagnostics.push(error));
    let diagnostics = lint::forgive_exposed(&diagnostics, &options.links.exposed);
    if diagnostics.first_error().is_some() {
        return Err(diagnostics);
    }
    for unit in units.iter_mut().filter(|unit| !unit.program.optimizations.is_empty()) {
        rewrite::optimize(&mut unit.program, &unit.bindings.exposed);
        // Whatever there is to say of its size was said as it was read.
        unit.image = Tokenized::of(&unit.program).into_image(&unit.program, &mut Vec::new());
    }
    let mut files = drive.into_files();
    // Only machine code can ask for a sector.
    let image = image.filter(|_| units.iter().any(|unit| runs_machine_code(&unit.program)));
    files.extend(image.map(|image| (EMBEDDED_IMAGE.to_owned(), image)));
    let project = Project {
        name: options.name.clone().unwrap_or_else(|| stem(&options.path)),
        title: options.title.clone().unwrap_or(title),
        video: options.video,
        speed: options.speed,
        artifacts: options.artifacts,
        keys: options.keys.clone(),
        units,
        files,
        with_main: options.with_main,
        optimize: options.optimize,
    };
    Ok((project, originals.swap_remove(0), diagnostics))
}

/// The program that a disk starts with, and its title. The disk's files go on the drive.
fn start_of_disk(
    options: &Options,
    files: &[DiskFile],
    drive: &mut Drive,
    warnings: &mut Diagnostics,
) -> Result<(Result<Loaded, Diagnostics>, String), Diagnostic> {
    let path = options.path.display().to_string();
    let split = |name: &str| name.rfind('>').map_or(0, |last| last + 1);
    match drive::choose(&path, files, options.program.as_deref(), options.reading)? {
        Choice::One(name, bytes) => {
            let (folder, file_name) = name.split_at(split(name));
            drive.insert(&path, files, folder, warnings);
            let main = Loaded::read(&format!("{path}:{name}"), file_name, bytes, options.reading, None);
            Ok((main, stem(if name == drive::AUTORUN { &options.path } else { Path::new(file_name) })))
        }
        Choice::Several(names, refusal) => {
            drive.insert(&path, files, "", warnings);
            let names = names.iter().filter_map(|name| FileName::shortened(&name[split(name)..]));
            let names: BTreeSet<_> =
                names.filter(|name| drive.files.contains_key(name)).map(|name| name.to_string()).collect();
            if !options.with_menu || names.is_empty() {
                return Err(refusal);
            }
            let title = stem(&options.path);
            let listing = menu::listing(options.title.as_ref().unwrap_or(&title), &Vec::from_iter(names));
            Ok((Loaded::read(menu::NAME, menu::NAME, listing.as_bytes(), Default::default(), None), title))
        }
    }
}

fn read_disk<'a>(path: &str, bytes: &'a [u8]) -> Result<Disk<'a>, Diagnostic> {
    disk::read(bytes).map_err(|damage| Diagnostic::error(format!("{path} {damage}")))
}

/// The files of a disk image.
pub fn disk_files(path: &Path) -> Result<Vec<DiskFile>, Diagnostics> {
    let (shown, bytes) = (path.display().to_string(), Files::default().read(path, limits::FILE_SIZE)?);
    if Form::of(&shown, &bytes)? != Form::Disk {
        return Err(Diagnostic::error(format!("{shown} is not an ATR or XFD disk image")).into());
    }
    Ok(read_disk(&shown, &bytes)?.files)
}

fn runs_machine_code(program: &Program) -> bool {
    program.statements().any(|statement| {
        let mut found = matches!(statement.keyword, Keyword::Bload | Keyword::Brun);
        statement.visit_expressions(&mut |expr| found |= matches!(expr.kind, ExprKind::Call(Function::Usr, _)));
        found
    })
}

fn stem(path: &Path) -> String {
    path.file_stem().map_or_else(|| "program".to_owned(), |stem| stem.to_string_lossy().into_owned())
}
