//! Writing pictures and sound to files.

mod wav;

use std::io;
use std::path::{Path, PathBuf};

use self::wav::Wav;
use super::options::Options;
use crate::host::native::animation::Animation;
use crate::host::native::screenshot::write_png;
use crate::{Frame, Video, Wanted};

pub struct Capture {
    video: Video,
    screenshot: Option<PathBuf>,
    wav: Option<(PathBuf, Wav)>,
    animation: Option<(PathBuf, Animation)>,
    /// How many frames must still pass before the animation starts.
    animation_waits: u64,
    /// The first thing that went wrong.
    problem: Option<String>,
}

impl Capture {
    pub fn create(options: &Options, video: Video) -> Result<Self, String> {
        Ok(Self {
            video,
            screenshot: options.screenshot.clone(),
            wav: open(&options.wav, Wav::create)?,
            animation: open(&options.gif, |path| {
                Animation::create(path, video, options.window.scale.unwrap_or(1) as usize)
            })?,
            animation_waits: options.gif_from,
            problem: None,
        })
    }

    pub fn has_failed(&self) -> bool {
        self.problem.is_some()
    }

    pub fn wants(&self, is_last: bool) -> Wanted {
        let is_filmed = self.animation.is_some() && (self.animation_waits == 0 || is_last);
        Wanted { picture: is_filmed || is_last && self.screenshot.is_some(), sound: self.wav.is_some() }
    }

    #[inline]
    pub fn frame(&mut self, frame: &Frame, is_last: bool) {
        if let Some((path, wav)) = &mut self.wav {
            note(&mut self.problem, path, wav.add(frame.samples));
        }
        // A run that ends before the animation starts leaves its last picture there.
        let is_filmed = self.animation_waits == 0 || is_last;
        self.animation_waits = self.animation_waits.saturating_sub(1);
        let Some(picture) = frame.picture else { return };
        if let Some((path, animation)) = self.animation.as_mut().filter(|_| is_filmed) {
            note(&mut self.problem, path, animation.add(picture));
        }
        if let Some(path) = self.screenshot.as_ref().filter(|_| is_last) {
            note(&mut self.problem, path, write_png(path, picture, self.video));
        }
    }

    pub fn finish(mut self) -> Result<(), String> {
        if let Some((path, wav)) = self.wav {
            note(&mut self.problem, &path, wav.finish());
        }
        if let Some((path, animation)) = self.animation {
            note(&mut self.problem, &path, animation.finish());
        }
        self.problem.map_or(Ok(()), Err)
    }
}

fn open<T>(path: &Option<PathBuf>, create: impl Fn(&Path) -> io::Result<T>) -> Result<Option<(PathBuf, T)>, String> {
    let Some(path) = path else { return Ok(None) };
    Ok(Some((path.clone(), create(path).map_err(|cause| cannot_write(path, cause))?)))
}

fn note(problem: &mut Option<String>, path: &Path, result: io::Result<()>) {
    if let Err(cause) = result {
        problem.get_or_insert_with(|| cannot_write(path, cause));
    }
}

pub fn cannot_write(path: &Path, cause: io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}
