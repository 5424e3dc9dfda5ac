//! Which ATASCII code a character of a text file stands for.

use tbc_runtime::shared::atascii;

use super::Problem;
use super::text::Glyph;
use super::{Doubt, Span};

impl Doubt {
    pub fn problem(self, span: Span) -> Problem {
        match self {
            Self::Foreign(character) => {
                let (shown, code) = (printable(character), u32::from(character));
                Problem::error(span, format!("the Atari has no character `{shown}` (U+{code:04X})")).help(
                    "in a string, write its ATASCII code as `\\HH`; if an editor converted the Atari's bytes, \
                     pass `--encoding macintosh` or `--encoding windows-1252`",
                )
            }
            Self::Latin1 => Problem::warning(span, "characters outside ASCII are read as inverse video")
                .help(
                    "they may be the Atari's bytes in Latin-1, or meant as they look: \
                     `--encoding` with `windows-1252`, `macintosh` or `unicode` settles it",
                )
                .once(),
            Self::International => Problem::warning(span, "accented letters need the international character set")
                .help("`POKE 756,204` selects it; if they stand for inverse video, pass `--encoding windows-1252` or `--encoding macintosh`")
                .once(),
        }
    }
}

/// The international character set from code 0 on.
const INTERNATIONAL: &str = "áùÑÉçôòì£ïüäÖúóöÜâûîéèñêåàÅ";

fn position(table: &str, character: char) -> Option<u8> {
    (0..).zip(table.chars()).find(|&(_, other)| other == character).map(|(index, _)| index)
}

/// The byte that became this character in a conversion from Latin-1 or its Windows form.
pub fn latin_1(character: char) -> Option<u8> {
    u8::try_from(character).ok().or_else(|| {
        match encoding_rs::WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => bytes.first().copied(),
            _ => None,
        }
    })
}

pub fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‟' | '″')
}

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}')
}

/// Keeps out what would upset a terminal, or rustc in a comment.
fn printable(character: char) -> char {
    let steers_text = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if character.is_control() || steers_text { char::REPLACEMENT_CHARACTER } else { character }
}

/// A byte of a file that a text editor may have written.
pub fn from_byte(code: u8) -> Glyph {
    match code {
        b'\t' => Glyph::new(code, ' '),
        b' '..=b'~' => Glyph::new(code, char::from(code)),
        _ => Glyph::atascii(code),
    }
}

pub fn from_unicode(character: char) -> Glyph {
    let typeset = match character {
        _ if character.is_ascii() => return from_byte(character as u8),
        '\u{9B}' => return Glyph::atascii(atascii::EOL),
        '\u{E000}'..='\u{E0FF}' => return Glyph::atascii(character as u8),
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => return from_byte(b' '),
        _ if is_curly_quote(character) => Some(b'"'),
        '‘' | '’' | '′' => Some(b'\''),
        '\u{2010}'..='\u{2015}' | '−' => Some(b'-'),
        '×' => Some(b'*'),
        _ => None,
    };
    if let Some(code) = typeset.or_else(|| atascii::from_char(character)) {
        return Glyph::new(code, character);
    }
    let international = match character {
        '¡' => Some(0x60),
        'Ä' => Some(0x7B),
        _ => position(INTERNATIONAL, character),
    };
    let doubt = if international.is_some() { Doubt::International } else { Doubt::Foreign(character) };
    Glyph { code: international.unwrap_or(b'?'), shown: printable(character), opaque: true, doubt: Some(doubt) }
}
