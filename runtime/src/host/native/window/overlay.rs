//! Text over the picture. Screenshots and recordings never show it.

use std::borrow::Cow;

use crate::Frame;
use crate::host::Picture;
use crate::os::font;

const GLYPH_SIZE: usize = 8;
/// A line's height, with a row above and below its glyphs.
const LINE_HEIGHT: usize = 9;
const COLUMNS: usize = Frame::WIDTH / GLYPH_SIZE - 2;
const MOST_LINES: usize = Frame::HEIGHT / LINE_HEIGHT - 1;

// Atari colour bytes.
const WHITE: u8 = 0x0E;
const DARK_GREY: u8 = 0x02;
const DARK_RED: u8 = 0x32;

pub struct Overlay<'a>(Cow<'a, Picture>);

impl<'a> Overlay<'a> {
    pub fn on(picture: &'a Picture) -> Self {
        Self(Cow::Borrowed(picture))
    }

    pub fn picture(&self) -> &Picture {
        &self.0
    }

    /// At the top, where it leaves a text window free.
    pub fn error(&mut self, text: &str) {
        const MOST_ERROR_ROWS: usize = 10;
        self.band(&text.lines().flat_map(wrap).take(MOST_ERROR_ROWS).collect::<Vec<_>>(), DARK_RED, |_| 0);
    }

    pub fn status(&mut self, text: &str) {
        self.band(&wrap(text), DARK_GREY, |spare| spare);
    }

    pub fn panel(&mut self, text: &str) {
        self.band(&text.lines().map(str::to_owned).collect::<Vec<_>>(), DARK_GREY, |spare| spare / 2);
    }

    /// Fills the picture's width. `top` chooses the first row, given how many rows there are to spare.
    fn band(&mut self, lines: &[String], background: u8, top: fn(usize) -> usize) {
        const MARGIN: usize = 2;
        let lines = &lines[..lines.len().min(MOST_LINES)];
        let height = lines.len() * LINE_HEIGHT + 2 * MARGIN;
        let band = &mut self.0.to_mut()[top(Frame::HEIGHT - height) * Frame::WIDTH..][..height * Frame::WIDTH];
        band.fill(background);
        for (line, pixels) in lines.iter().zip(band[MARGIN * Frame::WIDTH..].chunks_mut(LINE_HEIGHT * Frame::WIDTH)) {
            for (column, character) in line.chars().take(COLUMNS).enumerate() {
                for (bits, row) in glyph(character).into_iter().zip(pixels.chunks_mut(Frame::WIDTH)) {
                    let cell = &mut row[(column + 1) * GLYPH_SIZE..][..GLYPH_SIZE];
                    (0..GLYPH_SIZE).filter(|x| bits << x & 0x80 != 0).for_each(|x| cell[x] = WHITE);
                }
            }
        }
    }
}

fn glyph(character: char) -> [u8; GLYPH_SIZE] {
    // The font is in the order of screen codes, and has no backquote.
    let code = match character {
        '`' => return [0, 0x30, 0x18, 0x0C, 0, 0, 0, 0],
        ' '..='_' => character as usize - 0x20,
        'a'..='z' | '|' => character as usize,
        _ => return glyph('?'),
    };
    font::STANDARD.as_chunks().0[code]
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for part in word.chars().collect::<Vec<_>>().chunks(COLUMNS) {
            match lines.last_mut().filter(|line| line.chars().count() + 1 + part.len() <= COLUMNS) {
                Some(line) => line.extend([' '].iter().chain(part)),
                None => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::super::keys;
    use super::*;

    #[test]
    fn the_list_of_keys_fits() {
        let keys = keys::keys_text(&keys::keymap(), "");
        assert!(keys.lines().count() <= MOST_LINES && keys.lines().all(|line| line.len() <= COLUMNS));
    }

    #[test]
    fn a_message_of_any_length_is_drawn_from_the_top() {
        let picture = [0; _];
        let mut overlay = Overlay::on(&picture);
        overlay.error(&"é_".repeat(2000));
        assert_eq!((overlay.picture()[0], overlay.picture().last()), (DARK_RED, Some(&0)));
        assert!(overlay.picture().contains(&WHITE));
    }
}
