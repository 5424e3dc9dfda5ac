//! The two built-in character sets: this project's own drawing, in the Atari's layout.

mod international;
mod standard;

/// The set at `$E000`.
pub static STANDARD: [u8; 1024] = glyphs(standard::ART, 128);

/// The set at `$CC00`.
pub static INTERNATIONAL: [u8; 1024] = {
    let (mut set, letters) = (STANDARD, glyphs(international::ART, international::CODES.len()));
    let mut byte = 0;
    while byte < international::CODES.len() * 8 {
        set[international::CODES[byte / 8] as usize * 8 + byte % 8] = letters[byte];
        byte += 1;
    }
    set
};

/// Reads `count` glyphs, drawn with `#` and `.` in bands of eight. Only the last band may have fewer.
const fn glyphs(art: &str, count: usize) -> [u8; 1024] {
    let (art, mut set) = (art.as_bytes(), [0; 1024]);
    let (mut index, mut row, mut column, mut pixels) = (0, 0, 0, 0);
    while index < art.len() {
        if matches!(art[index], b'#' | b'.') {
            let byte = (row / 8 * 8 + column / 8) * 8 + row % 8;
            set[byte] = set[byte] << 1 | (art[index] == b'#') as u8;
            (column, pixels) = (column + 1, pixels + 1);
        } else if art[index] == b'\n' && column > 0 {
            assert!(column % 8 == 0, "each glyph is eight pixels wide");
            (row, column) = (row + 1, 0);
        }
        index += 1;
    }
    assert!(pixels == count * 64, "a glyph is missing or left over");
    set
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn no_two_characters_look_alike() {
        for set in [&STANDARD, &INTERNATIONAL] {
            assert_eq!(set.chunks(8).collect::<HashSet<_>>().len(), 128);
        }
    }

    #[test]
    fn glyphs_stand_at_their_screen_codes() {
        assert_eq!(STANDARD[..8], [0; 8], "space");
        assert_eq!(STANDARD[85 * 8..][..8], [0, 0, 0, 0, 255, 255, 255, 255], "the lower half block");
        assert_eq!(STANDARD[..512], INTERNATIONAL[..512]);
        assert_ne!(STANDARD[512..520], INTERNATIONAL[512..520]);
    }
}
