//! The colours that an NTSC television sees in high-resolution lines.
//!
//! A pixel is half a wave of the colour signal. So a lone bright one shows as a colour, which depends on its half, and
//! a row of such pixels as a solid area. Two bright neighbours cancel, and keep their own colour.

use super::Playfield;
use super::colour::{COLPF1, COLPF2, LEFT_EDGE};
use super::objects::ObjectLine;
use crate::machine::antic::signal::{LEFT_LIT, PF2, RIGHT_LIT};
use crate::{Artifacts, Frame};

const BLUE: u8 = 0x80;
const ORANGE: u8 = 0x20;
const GREEN: u8 = 0xC0;
const PURPLE: u8 = 0x50;

pub fn add(
    artifacts: Artifacts,
    colours: [u8; 9],
    playfield: &Playfield,
    objects: Option<&ObjectLine>,
    row: &mut [u8; Frame::WIDTH],
) {
    let hues = match artifacts {
        Artifacts::BlueOrange => [BLUE, ORANGE],
        Artifacts::OrangeBlue => [ORANGE, BLUE],
        Artifacts::GreenPurple => [GREEN, PURPLE],
        Artifacts::PurpleGreen => [PURPLE, GREEN],
    };
    let [lit, unlit] = [COLPF1, COLPF2].map(|register| colours[register] & 0x0E);
    if lit == unlit {
        return;
    }
    // Columns count from the line's start here, so that the picture's edge has neighbours.
    let signal = |column: usize| playfield.clocks.get(column / 2).copied().unwrap_or(0);
    let is_bright = |column| {
        signal(column) & PF2 != 0 && (signal(column) & [LEFT_LIT, RIGHT_LIT][column % 2] != 0) == (lit > unlit)
    };
    let is_lone = |column| is_bright(column) && !is_bright(column - 1) && !is_bright(column + 1);
    for (column, pixel) in (2 * LEFT_EDGE..).zip(row) {
        let fills_gap = !is_bright(column) && is_lone(column - 1) && is_lone(column + 1);
        let is_plain = objects.is_none_or(|objects| objects[column / 2] == 0);
        if is_plain && (fills_gap || is_lone(column)) {
            *pixel = hues[(column + usize::from(fills_gap)) % 2] | ((lit + unlit) / 2 + 1) & 0x0E;
        }
    }
}
