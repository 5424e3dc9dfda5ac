//! ATASCII, the Atari's character code, and the Unicode characters that look like it.

/// The end of a line.
pub const EOL: u8 = 0x9B;

/// The bit that shows a character in inverse video.
pub const INVERSE: u8 = 0x80;

/// Codes 0 to 31.
const GRAPHICS: [char; 32] = [
    '♥', '├', '▕', '┘', '┤', '┐', '╱', '╲', '◢', '▗', '◣', '▝', '▘', '▔', '▂', '▖', //
    '♣', '┌', '─', '┼', '●', '▄', '▎', '┬', '┴', '▌', '└', '␛', '↑', '↓', '←', '→',
];

/// The codes above 31 that have a look-alike of their own, apart from what ATASCII shares with ASCII.
const OTHERS: [(u8, char); 17] = [
    (0x60, '♦'),
    (0x7B, '♠'),
    (0x7D, '↰'),
    (0x7E, '◀'),
    (0x7F, '▶'),
    (0x82, '▊'),
    (0x88, '◤'),
    (0x89, '▛'),
    (0x8A, '◥'),
    (0x8B, '▙'),
    (0x8C, '▟'),
    (0x8D, '▆'),
    (0x8F, '▜'),
    (0x94, '◘'),
    (0x95, '▀'),
    (0x99, '▐'),
    (0xA0, '█'),
];

/// What other converters choose, which is read but never written.
const ALTERNATIVES: [(u8, &str); 26] = [
    (0x00, "❤♡"),
    (0x01, "┣"),
    (0x02, "\u{1FB87}"),
    (0x03, "┛"),
    (0x04, "┫"),
    (0x05, "┓"),
    (0x0D, "\u{1FB82}"),
    (0x0E, "▁"),
    (0x11, "┏"),
    (0x12, "━"),
    (0x13, "╋"),
    (0x14, "•⬤"),
    (0x16, "▏"),
    (0x17, "┳"),
    (0x18, "┻"),
    (0x1A, "┗"),
    (0x60, "◆"),
    (0x7C, "│┃"),
    (0x7D, "\u{1F8B0}↖"),
    (0x7E, "◄◁"),
    (0x7F, "►▷"),
    (0x82, "▉"),
    (0x8D, "▇"),
    (0x8E, "\u{1FB85}"),
    (0x94, "◙"),
    (0x96, "\u{1FB8A}"),
];

/// Atari fonts keep the whole set, in order, from here in the private use area.
const PRIVATE_USE: u32 = 0xE000;

/// The character that looks most like a code. EOL is a line feed, and most of inverse video is shown plain.
pub fn to_char(code: u8) -> char {
    match code {
        EOL => '\n',
        0x00..=0x1F => GRAPHICS[usize::from(code)],
        0x20..=0x5F | 0x61..=0x7A | 0x7C => char::from(code),
        _ => match OTHERS.iter().find(|(other, _)| *other == code) {
            Some(&(_, look_alike)) => look_alike,
            None => to_char(code & !INVERSE),
        },
    }
}

/// The code for a character: ASCII as it is, a look-alike, or U+E000 plus the code.
pub fn from_char(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    let private = u32::from(character).checked_sub(PRIVATE_USE).and_then(|code| u8::try_from(code).ok());
    private
        .or_else(|| (0..).zip(GRAPHICS).chain(OTHERS).find(|(_, other)| *other == character).map(|(code, _)| code))
        .or_else(|| ALTERNATIVES.iter().find(|(_, others)| others.contains(character)).map(|(code, _)| *code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_characters_come_back() {
        for code in 0..INVERSE {
            assert_eq!(from_char(to_char(code)), Some(code));
        }
    }

    #[test]
    fn inverse_video_is_plain_unless_it_has_a_look_alike() {
        assert_eq!([0xC1, 0x80, 0xA0, 0xFD, EOL].map(to_char), ['A', '♥', '█', '↰', '\n']);
    }

    #[test]
    fn other_spellings_are_read() {
        assert_eq!(['\u{E0C1}', '━', '€', '\u{E100}'].map(from_char), [Some(0xC1), Some(0x12), None, None]);
    }
}
