//! An animated GIF that holds only what changes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::region::Region;
use crate::host::Picture;
use crate::{Frame, Video};

/// In hundredths of a second. Viewers stretch a shorter delay to a tenth of a second.
const SHORTEST_DELAY: u64 = 2;
/// Leaves room below the format's limit of 65535.
const LONGEST_DELAY: u64 = 60_000;

pub struct Animation {
    encoder: gif::Encoder<BufWriter<File>>,
    video: Video,
    scale: usize,
    frames: u64,
    /// The picture that waits to learn how long it stays.
    waiting: Box<Picture>,
    waiting_since: u64,
    /// The picture that the file ends with so far.
    written: Option<Box<Picture>>,
}

impl Animation {
    pub fn create(path: &Path, video: Video, scale: usize) -> io::Result<Self> {
        let file = BufWriter::new(File::create(path)?);
        let scaled = |length| (length * scale) as u16;
        let encoder = gif::Encoder::new(file, scaled(Frame::WIDTH), scaled(Frame::HEIGHT), &video.palette().concat());
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, video, scale, frames: 0, waiting: Box::new([0; _]), waiting_since: 0, written: None })
    }

    pub fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let delay = self.now() - self.waiting_since;
        self.frames += 1;
        if *self.waiting != *picture || delay >= LONGEST_DELAY {
            if delay >= SHORTEST_DELAY {
                self.write_waiting(delay)?;
            }
            *self.waiting = *picture;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_waiting(SHORTEST_DELAY.max(self.now() - self.waiting_since))?;
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }

    fn now(&self) -> u64 {
        (self.frames as f64 * 100.0 / self.video.frame_rate()) as u64
    }

    fn write_waiting(&mut self, delay: u64) -> io::Result<()> {
        let changed = match &self.written {
            None => Region::WHOLE,
            Some(written) => {
                Region::changes(written, &self.waiting).into_iter().reduce(Region::union).unwrap_or(Region::ONE_PIXEL)
            }
        };
        let mut pixels = Vec::new();
        for row in changed.rows.clone() {
            let codes = &self.waiting[row * Frame::WIDTH..][changed.columns.clone()];
            let widened: Vec<_> = codes.iter().flat_map(|&code| std::iter::repeat_n(code, self.scale)).collect();
            pixels.extend(widened.repeat(self.scale));
        }
        let scaled = |length| (length * self.scale) as u16;
        let frame = gif::Frame {
            delay: delay as u16,
            left: scaled(changed.columns.start),
            top: scaled(changed.rows.start),
            width: scaled(changed.columns.len()),
            height: scaled(changed.rows.len()),
            buffer: pixels.into(),
            ..gif::Frame::default()
        };
        self.waiting_since += delay;
        self.written = Some(self.waiting.clone());
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}
