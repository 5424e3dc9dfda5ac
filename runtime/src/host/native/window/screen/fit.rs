//! Where the picture lies in a window of any size: as large as its shape allows, between black bars.

use std::ops::Range;

use super::Size;
use crate::host::Picture;
use crate::host::native::region::Region;
use crate::{Frame, Video};

/// The width that goes with a height. NTSC's pixels are 6:7; PAL's are within 4% of square, and are drawn so.
pub fn width_for(height: usize, video: Video) -> usize {
    let width = height * Frame::WIDTH / Frame::HEIGHT;
    if video == Video::Ntsc { width * 6 / 7 } else { width }
}

pub struct Fit {
    pub window: Size,
    /// Never empty.
    pub picture: Region,
    palette: [u32; 256],
}

impl Fit {
    pub fn new(window: Size, video: Video) -> Self {
        let height = window.1.min(window.0 * Frame::HEIGHT / width_for(Frame::HEIGHT, video)).max(1);
        let centred = |length: usize, room: usize| {
            let start = room.saturating_sub(length) / 2;
            start..start + length
        };
        Self {
            window,
            picture: Region {
                columns: centred(width_for(height, video).max(1), window.0),
                rows: centred(height, window.1),
            },
            palette: video.palette().map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue])),
        }
    }

    /// How far across and down the picture a place in the window is, from 0 to 1.
    pub fn fraction_of(&self, (x, y): (f32, f32)) -> (f32, f32) {
        let along = |place: f32, span: &Range<usize>| ((place - span.start as f32) / span.len() as f32).clamp(0.0, 1.0);
        (along(x, &self.picture.columns), along(y, &self.picture.rows))
    }

    /// Adds the colours of a part of the picture to `pixels`, row by row.
    pub fn add_colours(&self, picture: &Picture, part: &Region, pixels: &mut Vec<u32>) {
        for row in part.rows.clone() {
            let codes = &picture[row * Frame::WIDTH..][part.columns.clone()];
            pixels.extend(codes.iter().map(|&code| self.palette[usize::from(code)]));
        }
    }

    /// Replaces `pixels` with the picture and its bars, to be stretched over the whole window. Gives their size.
    pub fn with_bars(&self, picture: &Picture, pixels: &mut Vec<u32>) -> Size {
        // The limit matters only for a window that is a mere sliver.
        let bar = |span: &Range<usize>, sources: usize| (span.start * sources / span.len()).min(4 * sources);
        let (side, top) = (bar(&self.picture.columns, Frame::WIDTH), bar(&self.picture.rows, Frame::HEIGHT));
        let (width, height) = (Frame::WIDTH + 2 * side, Frame::HEIGHT + 2 * top);
        pixels.clear();
        for row in 0..Frame::HEIGHT {
            pixels.resize((top + row) * width + side, 0);
            self.add_colours(picture, &Region { rows: row..row + 1, ..Region::WHOLE }, pixels);
        }
        pixels.resize(width * height, 0);
        (width, height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_keeps_its_shape_in_the_middle() {
        assert_eq!(Fit::new((1920, 1080), Video::Pal).picture, Region { columns: 204..1716, rows: 0..1080 });
        assert_eq!(Fit::new((576, 500), Video::Ntsc).picture, Region { columns: 0..576, rows: 10..490 });
        assert_eq!(Fit::new((0, 0), Video::Ntsc).picture, Region::ONE_PIXEL);
    }

    #[test]
    fn bars_are_black() {
        let mut pixels = Vec::new();
        assert_eq!(Fit::new((680, 480), Video::Pal).with_bars(&[0x0F; _], &mut pixels), (340, 240));
        assert_eq!(pixels[337..343], [0xFF_FFFF, 0, 0, 0, 0, 0xFF_FFFF]);
        assert_eq!(pixels.len(), 340 * 240);
    }
}
