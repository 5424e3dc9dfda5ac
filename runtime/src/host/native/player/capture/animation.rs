//! An animated GIF that holds only what changes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::host::Picture;
use crate::host::native::region::Region;
use crate::{Frame, Video};

/// In hundredths of a second. Viewers stretch a shorter delay to a tenth of a second.
const SHORTEST_DELAY: u64 = 2;
/// Leaves room below the format's limit of 65535.
const LONGEST_DELAY: u64 = 60_000;

pub struct Animation {
    encoder: gif::Encoder<BufWriter<File>>,
    video: Video,
    frames: u64,
    /// The picture that waits to learn how long it stays.
    waiting: Box<Picture>,
    waiting_since: u64,
    /// The picture that the file ends with so far.
    written: Option<Box<Picture>>,
}

impl Animation {
    pub fn create(path: &Path, video: Video) -> io::Result<Self> {
        let file = BufWriter::new(File::create(path)?);
        let encoder = gif::Encoder::new(file, Frame::WIDTH as u16, Frame::HEIGHT as u16, &video.palette().concat());
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, video, frames: 0, waiting: Box::new([0; _]), waiting_since: 0, written: None })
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
        let rows = changed.rows.clone().flat_map(|row| &self.waiting[row * Frame::WIDTH..][changed.columns.clone()]);
        let frame = gif::Frame {
            delay: delay as u16,
            left: changed.columns.start as u16,
            top: changed.rows.start as u16,
            width: changed.columns.len() as u16,
            height: changed.rows.len() as u16,
            buffer: rows.copied().collect(),
            ..gif::Frame::default()
        };
        self.waiting_since += delay;
        self.written = Some(self.waiting.clone());
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}
