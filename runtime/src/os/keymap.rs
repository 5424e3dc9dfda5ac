//! What each key means: the table that KEYDEF points to.

use crate::Key;

pub(crate) const SHIFT: u8 = 0x40;
pub(crate) const CONTROL: u8 = 0x80;

// Entries that are not characters.
pub(crate) const UNUSED: u8 = 0x80;
pub(crate) const INVERSE: u8 = 0x81;
pub(crate) const CAPS: u8 = 0x82;
pub(crate) const CAPS_LOCK: u8 = 0x83;
pub(crate) const CONTROL_LOCK: u8 = 0x84;
pub(crate) const END_OF_FILE: u8 = 0x85;
pub(crate) const CLICK_SWITCH: u8 = 0x89;
pub(crate) const F1: u8 = 0x8A;
pub(crate) const F4: u8 = 0x8D;
/// The last entry that is not a character.
pub(crate) const LAST_FUNCTION: u8 = 0x91;

/// Eight keys a row, in the order of their codes: alone, with Shift, with Control.
const ROWS: [[&[u8; 8]; 3]; 8] = [
    [b"lj;\x8A\x8Bk+*", b"LJ:\x8A\x8BK\\^", b"\x0C\x0A\x7B\x80\x80\x0B\x1E\x1F"],
    [b"o\x80pu\x9Bi-=", b"O\x80PU\x9BI_|", b"\x0F\x80\x10\x15\x9B\x09\x1C\x1D"],
    [b"v\x80c\x8C\x8Dbxz", b"V\x80C\x8C\x8DBXZ", b"\x16\x80\x03\x89\x80\x02\x18\x1A"],
    [b"4\x8036\x1B521", b"$\x80#&\x1B%\"!", b"\x80\x80\x85\x80\x1B\x80\xFD\x80"],
    [b", .n\x80m/\x81", b"[ ]N\x80M?\x81", b"\x00 \x60\x0E\x80\x0D\x80\x81"],
    [b"r\x80ey\x7Ftwq", b"R\x80EY\x9FTWQ", b"\x12\x80\x05\x19\x9E\x14\x17\x11"],
    [b"9\x8007\x7E8<>", b"(\x80)'\x9C@\x7D\x9D", b"\x80\x80\x80\x80\xFE\x80\x7D\xFF"],
    [b"fhd\x80\x82gsa", b"FHD\x80\x83GSA", b"\x06\x08\x04\x80\x84\x07\x13\x01"],
];

/// The meaning of each keyboard code. Shift and Control together mean nothing.
pub(crate) const KEY_TABLE: [u8; 192] = {
    let mut table = [UNUSED; 192];
    let mut code = 0;
    while code < table.len() {
        table[code] = ROWS[code / 8 % 8][code / 64][code % 8];
        code += 1;
    }
    table
};

impl Key {
    /// The key that types an ATASCII character with Caps off: `a` is the A key alone, `A` is it with Shift.
    /// Inverse characters have no key of their own.
    pub fn for_character(character: u8) -> Option<Key> {
        if (UNUSED..=LAST_FUNCTION).contains(&character) {
            return None;
        }
        KEY_TABLE.iter().position(|&meaning| meaning == character).map(|code| Key(code as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plain_character_has_a_key() {
        assert!((0..128).all(|character| Key::for_character(character).is_some()));
        assert_eq!(Key::for_character(b'a'), Some(Key(63)));
        assert_eq!(Key::for_character(b'A'), Some(Key(63 | SHIFT)));
        assert_eq!(Key::for_character(1), Some(Key(63 | CONTROL)));
        assert_eq!(Key::for_character(0x9B), Some(Key(12)));
        assert_eq!(Key::for_character(INVERSE), None);
    }
}
