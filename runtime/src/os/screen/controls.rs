//! The control characters.

use crate::atascii::EOL;

pub const ESCAPE: u8 = 0x1B;
pub const UP: u8 = 0x1C;
pub const DOWN: u8 = 0x1D;
pub const LEFT: u8 = 0x1E;
pub const RIGHT: u8 = 0x1F;
pub const CLEAR: u8 = 0x7D;
pub const BACKSPACE: u8 = 0x7E;
pub const TAB: u8 = 0x7F;
pub const DELETE_LINE: u8 = 0x9C;
pub const INSERT_LINE: u8 = 0x9D;
pub const CLEAR_TAB: u8 = 0x9E;
pub const SET_TAB: u8 = 0x9F;
pub const BELL: u8 = 0xFD;
pub const DELETE_CHARACTER: u8 = 0xFE;
pub const INSERT_CHARACTER: u8 = 0xFF;

/// Whether the editor acts on a character rather than showing it.
pub fn is_control(character: u8) -> bool {
    matches!(character, ESCAPE..=RIGHT | CLEAR..=TAB | EOL..=SET_TAB | BELL..=INSERT_CHARACTER)
}
