//! Draws a listing as the Atari's text screen would show it, with as many rows as it takes.

use tbc_runtime::shared::atascii::{EOL, INVERSE};
use tbc_runtime::shared::{FONT, screen_code};

const COLUMNS: usize = 40;
const GLYPH: usize = 8;
const SCALE: usize = 2;
/// In characters.
const BORDER: usize = 1;

/// The screen's blue and its light blue, then the black around it.
const PALETTE: [u8; 9] = [0x11, 0x51, 0x9C, 0x9F, 0xD2, 0xFF, 0, 0, 0];
const BORDER_COLOUR: u8 = 2;

/// A PNG file. Control characters show as their signs, so each character has one cell and can be counted.
pub fn of_listing(listing: &[u8]) -> Vec<u8> {
    let rows: Vec<_> = listing.split(|&code| code == EOL).flat_map(|line| line.chunks(COLUMNS)).collect();
    let [width, height] = [COLUMNS, rows.len()].map(|cells| (cells + 2 * BORDER) * GLYPH * SCALE);
    let colour = |x: usize, y: usize| {
        let row = rows.get((y / GLYPH).checked_sub(BORDER)?)?;
        let column = (x / GLYPH).checked_sub(BORDER).filter(|&column| column < COLUMNS)?;
        let code = row.get(column).copied().unwrap_or(b' ');
        let bits = FONT[usize::from(screen_code(code & !INVERSE)) * GLYPH + y % GLYPH];
        Some(u8::from((bits << (x % GLYPH) >= 0x80) != (code >= INVERSE)))
    };
    let pixel = |index: usize| colour(index % width / SCALE, index / width / SCALE).unwrap_or(BORDER_COLOUR);
    let pixels: Vec<u8> = (0..width * height).map(pixel).collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&PALETTE[..]);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("the picture has a size, and goes to memory");
    file
}
