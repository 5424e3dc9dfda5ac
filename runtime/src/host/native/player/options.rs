//! A compiled program's command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::Arg::{Long, Short};

use crate::host::native::places;
use crate::host::native::window_options::WindowOptions;
use crate::host::session::plan::{Choices, whole};
use crate::{Program, Video};

pub enum Request {
    Play(Box<Options>),
    Help,
    Licenses,
    Version,
}

#[derive(Debug, Default)]
pub struct Options {
    pub headless: bool,
    pub resume: bool,
    pub choices: Choices,
    pub input: Option<PathBuf>,
    pub font: Option<PathBuf>,
    pub disk: Option<PathBuf>,
    pub printer: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub gif_from: u64,
    pub record: Option<PathBuf>,
    pub window: WindowOptions,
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
            Long("frames") => options.choices.set_frames(&text(parser)?)?,
            Long("seed") => options.choices.set_seed(&text(parser)?)?,
            Long("pal") => options.choices.video = Some(Video::Pal),
            Long("ntsc") => options.choices.video = Some(Video::Ntsc),
            Long("speed") => options.choices.set_speed(&text(parser)?)?,
            Long("artifacts") => {
                let text = text(parser)?;
                let chosen = (text != "none").then(|| text.parse()).transpose();
                options.choices.artifacts =
                    Some(chosen.map_err(|expected| format!("--artifacts {text}: {expected}, or none"))?);
            }
            Long("trace") => options.choices.trace = true,
            Long("input") => options.input = path(parser)?,
            Long("font") => options.font = path(parser)?,
            Long("disk") => options.disk = path(parser)?,
            Long("printer") => options.printer = path(parser)?,
            Long("screenshot") => options.screenshot = path(parser)?,
            Long("wav") => options.wav = path(parser)?,
            Long("gif") => options.gif = path(parser)?,
            Long("gif-from") => options.gif_from = whole("--gif-from", &text(parser)?, 0..=i64::MAX as u64)?,
            Long("resume") => options.resume = true,
            Long("key") => {
                let text = text(parser)?;
                options.window.keys.push(text.parse().map_err(|fault| format!("--key {text}: {fault}"))?);
            }
            Long("record") => options.record = path(parser)?,
            Long("scale") => options.window.scale = Some(whole("--scale", &text(parser)?, 1..=16)?),
            Long("volume") => options.window.volume = Some(whole("--volume", &text(parser)?, 0..=100)?),
            Long("fullscreen") => options.window.full_screen = true,
            Long("arrows-type") => options.window.arrows_type = true,
            _ => return Err(argument.unexpected()),
        }
    }
    if options.choices.frames == Some(0) && (options.screenshot.is_some() || options.gif.is_some()) {
        return Err("--frames 0 leaves no frame to make a picture of".into());
    }
    if options.gif_from > 0 && options.gif.is_none() {
        return Err("--gif-from needs --gif".into());
    }
    if options.gif_from > 0 && options.choices.frames.is_some_and(|frames| frames <= options.gif_from) {
        return Err("--gif-from must be less than --frames".into());
    }
    if options.resume && (options.headless || options.input.is_some() || options.record.is_some()) {
        return Err("--resume cannot go with --headless, --input or --record".into());
    }
    Ok(Request::Play(Box::new(options)))
}

fn text(parser: &mut lexopt::Parser) -> Result<String, lexopt::Error> {
    Ok(parser.value()?.to_string_lossy().into_owned())
}

fn path(parser: &mut lexopt::Parser) -> Result<Option<PathBuf>, lexopt::Error> {
    let path = parser.value()?;
    if path.is_empty() { Err("a file's name cannot be empty".into()) } else { Ok(Some(path.into())) }
}

pub fn help(program: &Program) -> String {
    let [saves, shelf] = [places::save_folder, places::shelf_folder]
        .map(|folder| folder(program.name).map_or("none".into(), |folder| folder.display().to_string()));
    let video = if program.video == Video::Pal { "PAL" } else { "NTSC" };
    let options = format!(
        include_str!("help.txt"),
        title = program.title,
        name = program.name,
        speed = program.speed,
        video = video,
        saves = saves,
        shelf = shelf
    );
    #[cfg(feature = "window")]
    let options = crate::host::native::window::keys_text_for(program)
        .lines()
        .fold(options + "\nKeys:\n", |text, line| text + format!("  {line}").trim_end() + "\n");
    options
}
