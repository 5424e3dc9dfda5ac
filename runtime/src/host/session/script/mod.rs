//! Input scripts, and recordings, which are scripts with a header. docs/command-line.md has the format.

mod action;
mod keys;
mod playback;
mod recorder;

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU32;

pub use self::action::Action;
pub use self::playback::Playback;
pub use self::recorder::{Recorder, changes};
use super::font::Font;
use crate::{Settings, Speed, Video};

const SIGNATURE: &str = "tbc-recording";
const VERSION: &str = "1";

pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Only a recording has one.
    pub header: Option<Header>,
    /// By frame, and within a frame in the order written.
    pub events: Vec<(u64, Action)>,
}

/// All that a recorded run started from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub seed: Option<NonZeroU32>,
    pub video: Option<Video>,
    pub speed: Option<Speed>,
    pub font: Option<Font>,
    pub files: Files,
}

impl Script {
    /// An error comes with its line's number.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let mut script = Self::default();
        if text.contains('\0') {
            return Err((1, "this is UTF-16 or not text; save the script as UTF-8".to_owned()));
        }
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A').replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            // Only a file's name has a letter case.
            let line = if line.starts_with("file ") { line.to_owned() } else { line.to_ascii_lowercase() };
            script.add_line(&words(&line)).map_err(|problem| (index + 1, problem))?;
        }
        script.events.sort_by_key(|&(frame, _)| frame);
        Ok(script)
    }

    fn add_line(&mut self, words: &[&str]) -> Result<(), String> {
        match (words, &mut self.header) {
            ([], _) => {}
            ([SIGNATURE, VERSION], None) => self.header = Some(Header::default()),
            ([SIGNATURE, version], None) => {
                return Err(format!("this recording has version {version}, and this program reads version {VERSION}"));
            }
            ([frame, rest @ ..], _) if frame.starts_with(|first: char| first.is_ascii_digit()) => {
                let frame = frame.parse::<i64>().map_err(|_| format!("`{frame}` is not a frame's number"))? as u64;
                let action = Action::parse(rest)?;
                if frame == 0 && matches!(action, Action::Restart(_)) {
                    return Err("a frame has to pass before a restart".to_owned());
                }
                self.events.push((frame, action));
            }
            (_, Some(header)) => header.add_line(words)?,
            (_, None) => return Err("expected FRAME CONTROL VALUE, such as `120 stick0 up`".to_owned()),
        }
        Ok(())
    }
}

/// The words before any comment. A `#` where a key's name is due is that key.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        if word == "#" && matches!(words[..], [_, "key" | "hold"]) {
            words.push(word);
        } else if let Some((before, _)) = word.split_once('#') {
            words.extend(Some(before).filter(|before| !before.is_empty()));
            break;
        } else {
            words.push(word);
        }
    }
    words
}

impl Header {
    pub fn new(settings: &Settings, files: Files) -> Self {
        let Settings { video, speed, seed, .. } = *settings;
        Self { seed: Some(seed), video: Some(video), speed: Some(speed), font: Font::of(settings), files }
    }

    fn add_line(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["seed", seed] => self.seed = Some(parse_seed(seed)?),
            ["video", "pal"] => self.video = Some(Video::Pal),
            ["video", "ntsc"] => self.video = Some(Video::Ntsc),
            ["speed", speed] => self.speed = Some(speed.parse().map_err(|expected| format!("{expected}"))?),
            ["font", digits] => {
                self.font = Some(Font::new(from_hex(digits)?).map_err(|fault| format!("this {fault}"))?)
            }
            ["file", name] => drop(self.files.insert(name.to_owned(), Vec::new())),
            ["file", name, digits] => drop(self.files.insert(name.to_owned(), from_hex(digits)?)),
            _ => return Err("expected an event, or seed, video, speed, font or file with its value".to_owned()),
        }
        Ok(())
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.header.iter().try_for_each(|header| header.fmt(out))?;
        self.events.iter().try_for_each(|(frame, action)| writeln!(out, "{frame} {action}"))
    }
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{SIGNATURE} {VERSION}")?;
        if let Some(seed) = self.seed {
            writeln!(out, "seed {seed}")?;
        }
        if let Some(video) = self.video {
            writeln!(out, "video {}", if video == Video::Pal { "pal" } else { "ntsc" })?;
        }
        // A page always has the program's own speed, and printing a fraction would add 12 KB to it.
        #[cfg(not(target_family = "wasm"))]
        if let Some(speed) = self.speed {
            writeln!(out, "speed {speed}")?;
        }
        if let Some(font) = &self.font {
            writeln!(out, "font {}", to_hex(font.bytes()))?;
        }
        self.files.iter().try_for_each(|(name, bytes)| writeln!(out, "file {name} {}", to_hex(bytes)))
    }
}

fn parse_seed(text: &str) -> Result<NonZeroU32, String> {
    text.parse().map_err(|_| format!("expected a seed from 1 to {}", u32::MAX))
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

fn from_hex(digits: &str) -> Result<Vec<u8>, String> {
    let digit = |code: &u8| char::from(*code).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(&pair[0])? << 4 | digit(pair.get(1)?)?) as u8);
    let bytes: Option<_> = digits.as_bytes().chunks(2).map(byte).collect();
    bytes.ok_or_else(|| "expected pairs of hexadecimal digits".to_owned())
}

#[cfg(test)]
mod tests;
