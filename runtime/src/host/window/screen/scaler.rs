//! Fits the picture into a window of any size, with black bars.
//!
//! Each of the Atari's pixels becomes a rectangle of one colour. Only a window's pixel that lies across an edge is a
//! blend, which keeps the picture crisp and its pixels evenly sized at any scale.

use std::ops::Range;

use super::Size;
use crate::host::region::{Picture, Region};
use crate::{Frame, Video};

/// The width that goes with a height. NTSC's pixels are 6:7; PAL's are within 4% of square, and are drawn so.
pub fn width_for(height: usize, video: Video) -> usize {
    let width = height * Frame::WIDTH / Frame::HEIGHT;
    if video == Video::Ntsc { width * 6 / 7 } else { width }
}

/// What one column or row of the window shows.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tap {
    /// Counts from 1; 0 is a black bar.
    source: u16,
    /// The share of the next column or row, in 256ths.
    next: u16,
}

struct Axis {
    taps: Vec<Tap>,
    /// Where the picture lies between the bars.
    span: Range<usize>,
    sources: usize,
}

impl Axis {
    fn new(window: usize, length: usize, sources: usize) -> Self {
        let start = (window - length) / 2;
        let mut taps = vec![Tap { source: 0, next: 0 }; window];
        for (index, tap) in taps[start..start + length].iter_mut().enumerate() {
            let source = index * sources / length;
            let overlap = ((index + 1) * sources).saturating_sub((source + 1) * length);
            *tap = Tap { source: source as u16 + 1, next: (overlap * 256 / sources) as u16 };
        }
        Self { taps, span: start..start + length, sources }
    }

    fn cover(&self, sources: &Range<usize>) -> Range<usize> {
        let length = self.span.len();
        self.span.start + sources.start * length / self.sources
            ..self.span.start + (sources.end * length).div_ceil(self.sources)
    }

    fn fraction_of(&self, place: f32) -> f32 {
        ((place - self.span.start as f32) / self.span.len().max(1) as f32).clamp(0.0, 1.0)
    }
}

pub struct Scaler {
    columns: Axis,
    rows: Axis,
    palette: [u32; 256],
}

impl Scaler {
    pub fn new((width, height): Size, video: Video) -> Self {
        let fitted_height = height.min(width * Frame::HEIGHT / width_for(Frame::HEIGHT, video));
        Self {
            columns: Axis::new(width, width_for(fitted_height, video).min(width), Frame::WIDTH),
            rows: Axis::new(height, fitted_height, Frame::HEIGHT),
            palette: video.palette().map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue])),
        }
    }

    pub fn size(&self) -> Size {
        (self.columns.taps.len(), self.rows.taps.len())
    }

    pub fn whole_area(&self) -> Region {
        Region { columns: 0..self.columns.taps.len(), rows: 0..self.rows.taps.len() }
    }

    /// The part of the window that shows a part of the picture.
    pub fn area_of(&self, part: &Region) -> Region {
        Region { columns: self.columns.cover(&part.columns), rows: self.rows.cover(&part.rows) }
    }

    /// How far across and down the picture a place in the window is, from 0 to 1.
    pub fn fraction_of(&self, (x, y): (f32, f32)) -> (f32, f32) {
        (self.columns.fraction_of(x), self.rows.fraction_of(y))
    }

    /// Replaces `pixels` with those of an area of the window, row by row.
    pub fn draw(&self, picture: &Picture, area: &Region, pixels: &mut Vec<u32>) {
        pixels.clear();
        let columns = &self.columns.taps[area.columns.clone()];
        let mut above = None;
        for &row in &self.rows.taps[area.rows.clone()] {
            if above.replace(row) == Some(row) {
                pixels.extend_from_within(pixels.len() - columns.len()..);
                continue;
            }
            let line = self.line(picture, row);
            pixels.extend(columns.iter().map(|&Tap { source, next }| {
                let source = usize::from(source);
                if next == 0 { line[source] } else { blend(line[source], line[source + 1], next) }
            }));
        }
    }

    /// One row's colours, with black before and after them.
    fn line(&self, picture: &Picture, row: Tap) -> [u32; Frame::WIDTH + 2] {
        let colours = |source: usize| {
            let codes = source.checked_sub(1).and_then(|row| picture.chunks_exact(Frame::WIDTH).nth(row));
            codes.unwrap_or_default().iter().map(|&code| self.palette[usize::from(code)])
        };
        let mut line = [0; _];
        line[1..].iter_mut().zip(colours(row.source.into())).for_each(|(pixel, colour)| *pixel = colour);
        if row.next != 0 {
            let below = colours(usize::from(row.source) + 1);
            line[1..].iter_mut().zip(below).for_each(|(pixel, colour)| *pixel = blend(*pixel, colour, row.next));
        }
        line
    }
}

fn blend(first: u32, second: u32, share_of_second: u16) -> u32 {
    let share = u32::from(share_of_second);
    let mix = |channels: u32| ((first & channels) * (256 - share) + (second & channels) * share) >> 8 & channels;
    mix(0xFF_00FF) | mix(0x00_FF00)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: u8 = 0x0F;

    fn draw(scaler: &Scaler, picture: &Picture) -> Vec<u32> {
        let mut pixels = Vec::new();
        scaler.draw(picture, &scaler.whole_area(), &mut pixels);
        pixels
    }

    #[test]
    fn a_whole_scale_blends_nothing_and_leaves_black_bars() {
        let picture = std::array::from_fn(|index| if index % 2 == 0 { WHITE } else { 0 });
        let pixels = draw(&Scaler::new((676, 480), Video::Pal), &picture);
        assert_eq!(pixels[..7], [0, 0, 0xFF_FFFF, 0xFF_FFFF, 0, 0, 0xFF_FFFF]);
        assert!(pixels.iter().all(|&pixel| pixel == 0 || pixel == 0xFF_FFFF));
    }

    #[test]
    fn a_change_stays_within_its_area_at_any_size() {
        for size in [(0, 0), (1, 1), (3, 400), (100, 77), (577, 481)] {
            let scaler = Scaler::new(size, Video::Ntsc);
            for (x, y) in [(0, 0), (101, 57), (335, 239)] {
                let mut picture = [0; _];
                picture[y * Frame::WIDTH + x] = WHITE;
                let area = scaler.area_of(&Region { columns: x..x + 1, rows: y..y + 1 });
                let pixels = draw(&scaler, &picture);
                assert_eq!(pixels.len(), size.0 * size.1);
                let mut lit = (0..pixels.len()).filter(|&index| pixels[index] != 0);
                assert!(
                    lit.all(|index| area.columns.contains(&(index % size.0)) && area.rows.contains(&(index / size.0)))
                );
            }
        }
    }
}
