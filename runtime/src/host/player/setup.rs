//! Settles what a run starts from: the program's own settings, the options, and a recording if there is one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use super::options::Options;
use super::places;
use super::script::{Files, Header, Script};
use super::terminal::Terminal;
use crate::{Program, SaveFolder, Settings, Storage};

const FONT_SIZE: usize = 1024;
const LARGEST_SCRIPT: u64 = 256 << 20;
const LARGEST_RECORDED_DISK: u64 = 16 << 20;

pub struct Setup {
    pub settings: Settings,
    /// Whether the seed was chosen, so that a restart keeps it.
    pub seed_is_fixed: bool,
    pub script: Script,
    pub storage: Box<dyn Storage>,
    /// What a new recording must start with.
    pub header_to_record: Option<Header>,
}

impl Setup {
    pub fn new(program: &Program, options: &Options, terminal: &mut Terminal) -> Result<Self, String> {
        check_paths(options)?;
        let script = options.input.as_deref().map(read_script).transpose()?.unwrap_or_default();
        let recorded = script.header.clone().unwrap_or_default();
        let font = options.font.as_deref().map(read_font).transpose()?;
        if script.header.is_some() && font.is_some() && recorded.font.is_none() {
            return Err("the recording was made without --font; leave that out to replay it".to_owned());
        }
        let font = agree("--font", font, recorded.font)?;
        let seed = agree("--seed", options.seed, recorded.seed)?;

        let mut settings = program.settings();
        settings.video = agree("--pal or --ntsc", options.video, recorded.video)?.unwrap_or(settings.video);
        settings.speed = agree("--speed", options.speed, recorded.speed)?.unwrap_or(settings.speed);
        settings.seed = seed.unwrap_or_else(|| if options.headless { settings.seed } else { random_seed() });
        settings.trace = options.trace;
        let mut sets = font.as_deref().unwrap_or_default().as_chunks::<FONT_SIZE>().0.iter().copied().map(Box::new);
        (settings.font, settings.international_font) = (sets.next(), sets.next());

        let recorded_files = script.header.is_some().then_some(recorded.files);
        let mut storage = open_storage(program, options.disk.as_deref(), recorded_files, terminal);
        let mut header_to_record = None;
        if options.record.is_some() {
            let files = all_files(&mut *storage).map_err(|cause| format!("cannot record the files on D: ({cause})"))?;
            let Settings { video, speed, seed, .. } = settings;
            header_to_record = Some(Header { seed: Some(seed), video: Some(video), speed: Some(speed), font, files });
        }
        Ok(Self { settings, seed_is_fixed: seed.is_some(), script, storage, header_to_record })
    }
}

pub fn random_seed() -> NonZeroU32 {
    NonZeroU32::new(RandomState::new().hash_one(()) as u32).unwrap_or(NonZeroU32::MIN)
}

fn agree<T: PartialEq>(option: &str, given: Option<T>, recorded: Option<T>) -> Result<Option<T>, String> {
    match (given, recorded) {
        (Some(given), Some(recorded)) if given != recorded => {
            Err(format!("{option} differs from the recording's; leave it out to replay exactly"))
        }
        (given, recorded) => Ok(given.or(recorded)),
    }
}

/// A replay starts from the recorded files, and never changes the player's own saves.
fn open_storage(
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

fn all_files(storage: &mut dyn Storage) -> io::Result<Files> {
    let mut listing = storage.list()?;
    // No name on D: has such characters, and a recording's lines could not hold them.
    listing.retain(|(name, _)| name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#'));
    if listing.iter().map(|(_, size)| size).sum::<u64>() > LARGEST_RECORDED_DISK {
        return Err(io::Error::other(format!("they are larger than {} MB", LARGEST_RECORDED_DISK >> 20)));
    }
    listing.into_iter().map(|(name, _)| storage.read(&name).map(|bytes| (name, bytes))).collect()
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

fn read_font(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = read_at_most(path, 2 * FONT_SIZE as u64)?;
    if bytes.len() != FONT_SIZE && bytes.len() != 2 * FONT_SIZE {
        return Err(format!("{} is not a font, which has 1024 or 2048 bytes", path.display()));
    }
    Ok(bytes)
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
