//! Settles what a run starts from: the program's own settings, the choices made, and a recording if there is one.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use super::font::Font;
use super::script::{Files, Script};
use crate::{Artifacts, Program, Settings, Speed, Video};

/// The options that mean the same on a command line and in a page.
#[derive(Debug, Default)]
pub struct Choices {
    pub frames: Option<u64>,
    pub seed: Option<NonZeroU32>,
    pub video: Option<Video>,
    pub speed: Option<Speed>,
    /// `Some(None)` turns off those that the author chose.
    pub artifacts: Option<Option<Artifacts>>,
    pub trace: bool,
}

impl Choices {
    pub fn set_frames(&mut self, text: &str) -> Result<(), String> {
        self.frames = Some(whole("--frames", text, 0..=i64::MAX as u64)?);
        Ok(())
    }

    pub fn set_seed(&mut self, text: &str) -> Result<(), String> {
        self.seed = NonZeroU32::new(whole("--seed", text, 1..=u32::MAX.into())? as u32);
        Ok(())
    }

    pub fn set_speed(&mut self, text: &str) -> Result<(), String> {
        self.speed = Some(text.parse().map_err(|expected| format!("--speed {text}: {expected}"))?);
        Ok(())
    }
}

/// Reads an option's value.
pub fn whole(option: &str, text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("{option} {text}: expected a whole number from {} to {}", range.start(), range.end()))
}

pub struct Plan {
    pub settings: Settings,
    /// Whether the seed was chosen, so that a restart keeps it.
    pub seed_is_fixed: bool,
    pub frames: Option<u64>,
    pub script: Script,
}

impl Plan {
    pub fn new(program: &Program, choices: &Choices, script: Script, font: Option<Font>) -> Result<Self, String> {
        let recorded = script.header.clone().unwrap_or_default();
        if script.header.is_some() && font.is_some() && recorded.font.is_none() {
            return Err("the recording was made without --font; leave that out to replay it".to_owned());
        }
        let font = agree("--font", font, recorded.font)?;
        let seed = agree("--seed", choices.seed, recorded.seed)?;

        let mut settings = program.settings();
        settings.video = agree("--pal or --ntsc", choices.video, recorded.video)?.unwrap_or(settings.video);
        settings.speed = agree("--speed", choices.speed, recorded.speed)?.unwrap_or(settings.speed);
        settings.seed = seed.unwrap_or(settings.seed);
        settings.artifacts = choices.artifacts.unwrap_or(settings.artifacts);
        settings.trace = choices.trace;
        if let Some(font) = font {
            font.put_in(&mut settings);
        }
        Ok(Self { settings, seed_is_fixed: seed.is_some(), frames: choices.frames, script })
    }

    /// What `D:` held when the recording began, if this is a replay.
    pub fn recorded_files(&self) -> Option<Files> {
        self.script.header.as_ref().map(|header| header.files.clone())
    }
}

fn agree<T: PartialEq>(option: &str, given: Option<T>, recorded: Option<T>) -> Result<Option<T>, String> {
    match (given, recorded) {
        (Some(given), Some(recorded)) if given != recorded => {
            Err(format!("{option} differs from the recording's; leave it out to replay exactly"))
        }
        (given, recorded) => Ok(given.or(recorded)),
    }
}
