//! Reads the files that the options name.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::options::Options;
use super::terminal::Terminal;
use crate::host::native::places;
use crate::host::session::script::{Files, Script};
use crate::host::session::{Font, Plan, all_files};
use crate::{Program, SaveFolder, Storage};

const LARGEST_SCRIPT: u64 = 256 << 20;

pub fn plan(program: &Program, options: &Options) -> Result<Plan, String> {
    check_paths(options)?;
    let script = options.input.as_deref().map(read_script).transpose()?.unwrap_or_default();
    let font = options.font.as_deref().map(read_font).transpose()?;
    Plan::new(program, &options.choices, script, font)
}

/// A replay starts from the recorded files, and never changes the player's own saves.
pub fn open_storage(
    program: &Program,
    disk: Option<&Path>,
    recorded: Option<Files>,
    terminal: &mut Terminal,
) -> Box<dyn Storage> {
    match (disk.map(SaveFolder::new), recorded) {
        (Some(folder), None) => Box::new(folder),
        (Some(mut folder), Some(files)) => {
            if all_files(&mut folder).is_ok_and(|present| present == files) {
                return Box::new(folder);
            }
            terminal.say(format_args!("{}: --disk is left alone, for the recording has other files", program.name));
            Box::new(files)
        }
        (None, Some(files)) => Box::new(files),
        (None, None) => match places::save_folder(program.name) {
            Some(folder) => Box::new(SaveFolder::new(folder)),
            None => {
                terminal.say(format_args!(
                    "{}: with no home folder and no --disk, saved files will not last",
                    program.name
                ));
                Box::new(BTreeMap::new())
            }
        },
    }
}

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    read.map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    Ok(bytes)
}

fn read_script(path: &Path) -> Result<Script, String> {
    let bytes = read_at_most(path, LARGEST_SCRIPT)?;
    if bytes.len() as u64 > LARGEST_SCRIPT {
        return Err(format!("{} is too large for an input script", path.display()));
    }
    Script::parse(&String::from_utf8_lossy(&bytes))
        .map_err(|(line, problem)| format!("{}:{line}: {problem}", path.display()))
}

fn read_font(path: &Path) -> Result<Font, String> {
    Font::new(read_at_most(path, Font::LARGEST as u64)?).map_err(|fault| format!("{} {fault}", path.display()))
}

/// Finds, before anything is written, the mistakes that would spoil a file or show only at the end of a run.
fn check_paths(options: &Options) -> Result<(), String> {
    if let Some(disk) = options.disk.as_deref().filter(|disk| disk.exists() && !disk.is_dir()) {
        return Err(format!("--disk {} is not a folder", disk.display()));
    }
    let mut in_use: Vec<PathBuf> =
        [&options.input, &options.font].into_iter().flatten().flat_map(fs::canonicalize).collect();
    for path in
        [&options.screenshot, &options.wav, &options.gif, &options.record, &options.printer].into_iter().flatten()
    {
        let shown = path.display();
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let real = fs::canonicalize(path)
            .or_else(|_| Ok(fs::canonicalize(folder)?.join(path.file_name().unwrap_or_default())));
        let real = real.map_err(|cause: io::Error| format!("cannot write {shown}: {cause}"))?;
        if real.is_dir() {
            return Err(format!("cannot write {shown}: it is a folder"));
        }
        let is_device = real.exists() && !real.is_file();
        if in_use.contains(&real) && !is_device {
            return Err(format!("cannot write {shown}: another option names the same file"));
        }
        in_use.push(real);
    }
    Ok(())
}
