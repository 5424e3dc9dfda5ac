//! The picture, which remembers what each row was made from. Most rows stay the same from frame to frame.

use super::objects::Lineup;
use super::special::SpecialMode;
use super::{Playfield, artifacts, colour};
use crate::{Artifacts, Frame};

/// All that a row's pixels depend on, but for its playfield.
#[derive(PartialEq, Eq)]
pub struct Look {
    pub colours: [u8; 9],
    pub prior: u8,
    pub objects: Option<Lineup>,
}

/// What the television shows.
pub struct Picture {
    pixels: Box<[u8; Frame::WIDTH * Frame::HEIGHT]>,
    sources: Vec<Option<(Look, Playfield)>>,
    artifacts: Option<Artifacts>,
}

impl Picture {
    pub fn new(artifacts: Option<Artifacts>) -> Self {
        Self { pixels: Box::new([0; _]), sources: (0..Frame::HEIGHT).map(|_| None).collect(), artifacts }
    }

    pub fn pixels(&self) -> &[u8; Frame::WIDTH * Frame::HEIGHT] {
        &self.pixels
    }

    #[inline]
    pub(super) fn show(&mut self, row: usize, look: Look, playfield: &Playfield) {
        if self.sources[row].as_ref().is_none_or(|last| (&last.0, &last.1) != (&look, playfield)) {
            self.draw(row, &look, playfield);
            self.sources[row] = Some((look, playfield.clone()));
        }
    }

    #[inline(never)]
    fn draw(&mut self, row: usize, &Look { colours, prior, ref objects }: &Look, playfield: &Playfield) {
        let (row, objects) = (&mut self.pixels.as_chunks_mut().0[row], objects.as_ref().map(Lineup::line));
        colour::draw(colours, prior, playfield, objects.as_ref(), row);
        if let Some(artifacts) = self.artifacts
            && playfield.is_high_resolution
            && SpecialMode::of(prior).is_none()
        {
            artifacts::add(artifacts, colours, playfield, objects.as_ref(), row);
        }
    }
}
