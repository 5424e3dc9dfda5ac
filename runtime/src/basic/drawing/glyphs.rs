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
    /// For pixels of 1, 2, 4 and 8 bits: where the row's bits lie once its halves, quarters and eighths are apart.
    const PLACES: [[u64; 3]; 4] = [
        [0xFF; 3],
        [0x0F0F, 0x3333, 0x5555],
        [0x000F_000F, 0x0303_0303, 0x1111_1111],
        [0x0000_000F_0000_000F, 0x0003_0003_0003_0003, 0x0101_0101_0101_0101],
    ];
    let moves = [4, 2, 1].into_iter().zip(PLACES[bits_per_pixel.trailing_zeros() as usize]);
    let spread = moves
        .fold(u64::from(glyph_row), |bits, (size, places)| (bits | bits << (size * (bits_per_pixel - 1))) & places);
    (spread * ((1 << bits_per_pixel) - 1)) << (u64::BITS - 8 * bits_per_pixel)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bit_of_a_row_becomes_a_whole_pixel() {
        for (row, size) in (0..=u8::MAX).flat_map(|row| [1, 2, 4, 8].map(|size| (row, size))) {
            let pixels: String = format!("{row:08b}").chars().map(|bit| bit.to_string().repeat(size)).collect();
            assert_eq!(format!("{:064b}", widen(row, size as u32)), format!("{pixels:0<64}"));
        }
    }
}
