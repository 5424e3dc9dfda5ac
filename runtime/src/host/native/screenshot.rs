//! A picture as a file.

use std::io;
use std::path::Path;

use crate::host::Picture;
use crate::{Frame, Video};

/// Each pixel's index is its Atari colour byte.
pub fn write_png(path: &Path, picture: &Picture, video: Video) -> io::Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, Frame::WIDTH as u32, Frame::HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(video.palette().concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    std::fs::write(path, bytes)
}
