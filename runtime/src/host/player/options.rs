//! A compiled program's command line.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use lexopt::Arg::{Long, Short};

use crate::{Program, Speed, Video};

pub enum Request {
    Play(Box<Options>),
    Help,
    Licenses,
    Version,
}

#[derive(Debug, Default)]
pub struct Options {
    pub headless: bool,
    pub frames: Option<u64>,
    pub seed: Option<NonZeroU32>,
    pub video: Option<Video>,
    pub speed: Option<Speed>,
    pub trace: bool,
    pub input: Option<PathBuf>,
    pub font: Option<PathBuf>,
    pub disk: Option<PathBuf>,
    pub printer: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub window: WindowOptions,
}

#[derive(Clone, Debug, Default)]
pub struct WindowOptions {
    pub scale: Option<u64>,
    /// In percent.
    pub volume: Option<u64>,
    pub full_screen: bool,
    pub arrows_type: bool,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Request, lexopt::Error> {
    let mut options = Options::default();
    let parser = &mut lexopt::Parser::from_args(arguments);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Help),
            Short('V') | Long("version") => return Ok(Request::Version),
            Long("licenses") => return Ok(Request::Licenses),
            Long("headless") => options.headless = true,
            Long("frames") => options.frames = Some(whole(parser, "--frames", 0..=i64::MAX as u64)?),
            Long("seed") => options.seed = NonZeroU32::new(whole(parser, "--seed", 1..=u32::MAX.into())? as u32),
            Long("pal") => options.video = Some(Video::Pal),
            Long("ntsc") => options.video = Some(Video::Ntsc),
            Long("speed") => {
                let text = parser.value()?.to_string_lossy().into_owned();
                options.speed = Some(text.parse().map_err(|expected| format!("--speed {text}: {expected}"))?);
            }
            Long("trace") => options.trace = true,
            Long("input") => options.input = path(parser)?,
            Long("font") => options.font = path(parser)?,
            Long("disk") => options.disk = path(parser)?,
            Long("printer") => options.printer = path(parser)?,
            Long("screenshot") => options.screenshot = path(parser)?,
            Long("wav") => options.wav = path(parser)?,
            Long("gif") => options.gif = path(parser)?,
            Long("record") => options.record = path(parser)?,
            Long("scale") => options.window.scale = Some(whole(parser, "--scale", 1..=16)?),
            Long("volume") => options.window.volume = Some(whole(parser, "--volume", 0..=100)?),
            Long("fullscreen") => options.window.full_screen = true,
            Long("arrows-type") => options.window.arrows_type = true,
            _ => return Err(argument.unexpected()),
        }
    }
    if options.frames == Some(0) && (options.screenshot.is_some() || options.gif.is_some()) {
        return Err("--frames 0 leaves no frame to make a picture of".into());
    }
    Ok(Request::Play(Box::new(options)))
}

fn whole(parser: &mut lexopt::Parser, option: &str, range: RangeInclusive<u64>) -> Result<u64, lexopt::Error> {
    let text = parser.value()?.to_string_lossy().into_owned();
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("{option} {text}: expected a whole number from {} to {}", range.start(), range.end()).into()
    })
}

fn path(parser: &mut lexopt::Parser) -> Result<Option<PathBuf>, lexopt::Error> {
    let path = parser.value()?;
    if path.is_empty() { Err("a file's name cannot be empty".into()) } else { Ok(Some(path.into())) }
}

pub fn help(program: &Program) -> String {
    let saves = super::places::save_folder(program.name).map_or("none".into(), |folder| folder.display().to_string());
    let video = if program.video == Video::Pal { "PAL" } else { "NTSC" };
    let options = format!(
        include_str!("help.txt"),
        title = program.title,
        name = program.name,
        speed = program.speed,
        video = video,
        saves = saves
    );
    #[cfg(feature = "window")]
    let options = crate::host::window::KEYS
        .lines()
        .fold(options + "\nKeys:\n", |text, line| text + format!("  {line}").trim_end() + "\n");
    options
}
