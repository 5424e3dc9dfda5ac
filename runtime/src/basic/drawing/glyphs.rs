//! TEXT: characters of the font in force, drawn as pixels.

use super::canvas::{Canvas, bits_from};
use crate::address::CHBAS;
use crate::atascii::INVERSE;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::os::Kernel;
use crate::os::screen::mode::screen_code;

/// A row of a glyph with each bit widened to a pixel, at the left of a word.
fn widen(glyph_row: u8, bits_per_pixel: u32) -> u64 {
    let pixel = !bits_from(bits_per_pixel);
    (0..8).fold(0, |word, bit| word >> bits_per_pixel | (pixel * u64::from(glyph_row >> bit & 1)))
}

/// Draws opaque characters from a top left corner on, as far as the screen goes.
pub fn draw_text(kernel: &mut Kernel, left: u16, top: u8, text: &[u8], colour: u8) -> Flow {
    let canvas = Canvas::of(kernel);
    let (mode, pattern) = (canvas.mode, canvas.pattern(colour));
    if !mode.contains(left, top) {
        return Ok(());
    }
    let bits_per_pixel = u32::from(mode.bits_per_pixel);
    for (column, &character) in (left..mode.columns).step_by(8).zip(text) {
        kernel.spend(cost::text_character(mode.bits_per_pixel));
        let font = u16::from(kernel.var(CHBAS)) << 8;
        let glyph = font.wrapping_add(u16::from(screen_code(character & !INVERSE)) * 8);
        let inverse = if character & INVERSE == 0 { 0 } else { 0xFF };
        let (bit, columns) = (mode.bit_offset(column, 0), u32::from(mode.columns - column).min(8));
        let mask = !bits_from(columns * bits_per_pixel) >> (bit % 8);
        for (line, row) in (0..8).zip(top..mode.rows) {
            kernel.keep_up(cost::TEXT_ROW + cost::TEXT_PIXEL * columns)?;
            let lit = widen(kernel.read(glyph.wrapping_add(line)) ^ inverse, bits_per_pixel) >> (bit % 8);
            canvas.store(kernel, row, bit / 8, mask, lit & pattern);
        }
    }
    Ok(())
}
