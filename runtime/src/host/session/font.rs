//! A font that the player brings.

use crate::Settings;

const SET_SIZE: usize = 1024;

/// One character set, or two with the international one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font(Vec<u8>);

impl Font {
    pub const LARGEST: usize = 2 * SET_SIZE;

    /// The error follows the font's name.
    pub fn new(bytes: Vec<u8>) -> Result<Self, &'static str> {
        let is_whole = [SET_SIZE, Self::LARGEST].contains(&bytes.len());
        is_whole.then_some(Self(bytes)).ok_or("is not a font, which has 1024 or 2048 bytes")
    }

    pub fn of(settings: &Settings) -> Option<Self> {
        let sets = [&settings.font, &settings.international_font].into_iter().flatten();
        Self::new(sets.flat_map(|set| **set).collect()).ok()
    }

    pub fn put_in(&self, settings: &mut Settings) {
        let mut sets = self.0.as_chunks::<SET_SIZE>().0.iter().copied().map(Box::new);
        (settings.font, settings.international_font) = (sets.next(), sets.next());
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
