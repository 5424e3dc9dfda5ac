//! From the input and its options to everything that goes into one binary.

mod chain;
mod drive;
mod program;

use std::path::Path;

pub use self::program::Original;

use self::drive::Drive;
use self::program::Loaded;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::project::Project;
use crate::source::{Files, Form, disk};
use crate::syntax::listing::Includes;
use crate::{Compiler, limits};

/// The project, what its first program came from, and the warnings.
pub fn load(options: &Compiler, files: &mut Files) -> Result<(Project, Original, Diagnostics), Diagnostics> {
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
    let (main, title) = match (Form::of(&path, &bytes)?, &options.program) {
        (Form::Disk, wanted) => {
            let disk = disk::read(&bytes).map_err(|damage| Diagnostic::error(format!("{path} {damage}")))?;
            let (name, bytes) = drive::choose(&path, &disk, wanted.as_deref(), options.reading)?;
            let (folder, file_name) = name.split_at(name.rfind('>').map_or(0, |last| last + 1));
            drive.insert(&path, &disk, folder, &mut diagnostics);
            let main = Loaded::read(&format!("{path}:{name}"), file_name, bytes, options.reading, None);
            (main, if name == drive::AUTORUN { stem(&options.path) } else { stem(Path::new(file_name)) })
        }
        (_, Some(_)) => {
            return Err(Diagnostic::error(format!("{path} is not a disk image, so it holds only one program"))
                .help("leave `--program` out")
                .into());
        }
        (_, None) => {
            let folder = options.path.parent().filter(|_| options.contents.is_none());
            let includes = folder.map(|folder| Includes { folder, files });
            let file_name = options.path.file_name().unwrap_or_default().to_string_lossy();
            (Loaded::read(&path, &file_name, &bytes, options.reading, includes), stem(&options.path))
        }
    };
    let mut main = match main {
        Ok(main) => main,
        Err(errors) => {
            diagnostics.append(errors);
            return Err(diagnostics);
        }
    };
    let chained = chain::follow(&mut main, &drive, options.reading);
    diagnostics.append(main.warnings);
    let mut units = vec![main.unit];
    for outcome in chained {
        match outcome {
            Ok(loaded) => {
                diagnostics.append(loaded.warnings);
                units.push(loaded.unit);
            }
            Err(warning) => diagnostics.push(warning),
        }
    }
    let project = Project {
        name: options.name.clone().unwrap_or_else(|| stem(&options.path)),
        title: options.title.clone().unwrap_or(title),
        video: options.video,
        speed: options.speed,
        units,
        files: drive.into_files(),
        with_main: options.with_main,
        optimize: options.optimize,
    };
    Ok((project, main.original, diagnostics))
}

fn stem(path: &Path) -> String {
    path.file_stem().map_or_else(|| "program".to_owned(), |stem| stem.to_string_lossy().into_owned())
}
