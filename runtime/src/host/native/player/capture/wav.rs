//! 16-bit mono PCM in a WAV file.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use crate::Frame;

/// What the RIFF chunk holds before the samples.
const PREAMBLE_SIZE: u32 = 36;
const LARGEST_DATA: u32 = u32::MAX - PREAMBLE_SIZE - 1;

pub struct Wav {
    file: BufWriter<File>,
    data_size: u32,
}

impl Wav {
    /// Until it is finished the header claims the largest size, so a pipe or a killed run still plays to its end.
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut file = BufWriter::new(File::create(path)?);
        file.write_all(&header(LARGEST_DATA))?;
        Ok(Self { file, data_size: 0 })
    }

    pub fn add(&mut self, samples: &[i16]) -> io::Result<()> {
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        let size = self.data_size.checked_add(bytes.len() as u32).filter(|&size| size <= LARGEST_DATA);
        self.data_size = size.ok_or_else(|| io::Error::other("a WAV file holds at most 4 GB"))?;
        self.file.write_all(&bytes)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.flush()?;
        let file = self.file.get_mut();
        if file.rewind().is_ok() { file.write_all(&header(self.data_size)) } else { Ok(()) }
    }
}

fn header(data_size: u32) -> Vec<u8> {
    const PCM: u16 = 1;
    const CHANNELS: u16 = 1;
    const SAMPLE_SIZE: u16 = 2;
    let format = [
        &PCM.to_le_bytes()[..],
        &CHANNELS.to_le_bytes(),
        &Frame::SAMPLE_RATE.to_le_bytes(),
        &(Frame::SAMPLE_RATE * u32::from(SAMPLE_SIZE)).to_le_bytes(),
        &SAMPLE_SIZE.to_le_bytes(),
        &(SAMPLE_SIZE * 8).to_le_bytes(),
    ]
    .concat();
    let (riff_size, format_size) = (PREAMBLE_SIZE + data_size, format.len() as u32);
    [
        b"RIFF",
        &riff_size.to_le_bytes()[..],
        b"WAVEfmt ",
        &format_size.to_le_bytes(),
        &format,
        b"data",
        &data_size.to_le_bytes(),
    ]
    .concat()
}
