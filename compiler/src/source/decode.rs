//! Works out a listing's encoding, and reads it.

use encoding_rs::{MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::line_ends::{self, Ends};
use super::text::{Glyph, Source};
use super::{Doubt, characters};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::{Encoding, limits};

const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";
const NO_BREAK_SPACE: char = '\u{A0}';

/// What fills a file up to the end of its last block.
const PADDING: [char; 2] = ['\0', '\x1A'];

pub fn decode(
    name: &str,
    bytes: &[u8],
    chosen: Option<Encoding>,
    warnings: &mut Diagnostics,
) -> Result<Source, Diagnostic> {
    if bytes.len() > limits::LISTING_SIZE {
        let limit = limits::LISTING_SIZE >> 20;
        return Err(Diagnostic::error(format!("{name} is larger than the limit of {limit} MB for a listing")));
    }
    let (text, encoding, sure) = match (chosen, unicode(name, bytes)) {
        (Some(Encoding::Atascii | Encoding::Bytes), _) | (None, Ok(None)) => {
            let bytes = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
            (encoding_rs::mem::decode_latin1(bytes).into_owned(), Encoding::Bytes, true)
        }
        (_, Err(error)) => return Err(error),
        (Some(_), Ok(None)) => {
            return Err(Diagnostic::error(format!("{name} is neither UTF-8 nor UTF-16"))
                .help("for the Atari's own bytes, pass `--encoding bytes` or `--encoding atascii`"));
        }
        (Some(Encoding::Windows1252), Ok(Some(text))) => {
            (from_code_page(name, &text, WINDOWS_1252)?, Encoding::Bytes, true)
        }
        (Some(Encoding::Macintosh), Ok(Some(text))) => (from_code_page(name, &text, MACINTOSH)?, Encoding::Bytes, true),
        (Some(encoding), Ok(Some(text))) => (text, encoding, true),
        (None, Ok(Some(text))) => {
            let (encoding, sure) = guess(text.trim_end_matches(PADDING));
            (text, encoding, sure)
        }
    };
    let text = text.trim_end_matches(PADDING);
    if chosen.is_none() && is_binary(text) {
        return Err(Diagnostic::error(format!("{name} is not a listing, a saved program or a disk image")).help(
            "it holds binary data, so it may be damaged or cut short; `--encoding bytes` reads it as a listing",
        ));
    }
    if chosen.is_none() && has_colour_codes(text) {
        return Err(Diagnostic::error(format!("{name} holds a terminal's colour codes"))
            .help("save it without colour; `--encoding bytes` reads it as it is"));
    }
    let ends = match chosen {
        Some(Encoding::Atascii) => Ends::Atari,
        Some(Encoding::Bytes) => line_ends::of_text_file(text),
        _ => line_ends::guess(name, text, warnings),
    };
    let mut source = Source::new(name, ends == Ends::Atari);
    let has_ascii = text.contains(|character: char| character.is_ascii_alphanumeric());
    for line in line_ends::split(text, ends) {
        if encoding == Encoding::Unicode {
            push_unicode(&mut source, line, has_ascii);
        } else {
            push_bytes(&mut source, line, sure);
        }
        source.end_line();
    }
    Ok(source)
}

/// The text, if the bytes are UTF-8 or UTF-16.
fn unicode(name: &str, bytes: &[u8]) -> Result<Option<String>, Diagnostic> {
    let encoding = match (encoding_rs::Encoding::for_bom(bytes), bytes) {
        (_, [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..]) => {
            return Err(Diagnostic::error(format!("{name} is in UTF-32")).help("save it as UTF-8"));
        }
        (Some((encoding, _)), _) => encoding,
        (None, [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..]) => UTF_16LE,
        (None, [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..]) => UTF_16BE,
        (None, _) => UTF_8,
    };
    // A tool that knows nothing of UTF-16 may have added a last byte.
    let has_stray_end = encoding != UTF_8 && bytes.len() % 2 == 1 && matches!(bytes, [.., 0 | b'\n' | 0x1A]);
    match encoding.decode_with_bom_removal(&bytes[..bytes.len() - usize::from(has_stray_end)]) {
        (text, false) => Ok(Some(text.trim_start_matches('\u{FEFF}').to_owned())),
        _ if encoding == UTF_8 => Ok(None),
        _ => Err(Diagnostic::error(format!("{name} starts as UTF-16, but is damaged or cut short"))),
    }
}

/// Undoes a conversion from a code page, and gives each byte as the character with its number.
fn from_code_page(name: &str, text: &str, page: &'static encoding_rs::Encoding) -> Result<String, Diagnostic> {
    let (bytes, _, has_strangers) = page.encode(text);
    if !has_strangers {
        return Ok(encoding_rs::mem::decode_latin1(&bytes).into_owned());
    }
    let index = text.lines().position(|line| page.encode(line).2).unwrap_or(0);
    Err(Diagnostic::error(format!("line {} of {name} has a character that {} does not have", index + 1, page.name()))
        .help("the file was not converted from that code page; try another `--encoding`"))
}

/// Tells converted bytes from real text, and says whether anything in the text proves it.
fn guess(text: &str) -> (Encoding, bool) {
    if text.chars().any(|character| characters::latin_1(character).is_none()) {
        return (Encoding::Unicode, true);
    }
    if text.contains(is_control) {
        return (Encoding::Latin1, true);
    }
    let is_typeset = text.contains(|character| character > '\u{FF}');
    // Nobody puts an inverse space between keywords.
    let spaced_code = |line: &str| {
        let Some((before, _)) = line.split_once(NO_BREAK_SPACE) else { return false };
        let before = before.to_ascii_uppercase();
        before.is_ascii()
            && !["\"", "REM", "DATA", ".", "'", "--"].iter().any(|text_starts| before.contains(text_starts))
    };
    if is_typeset || text.split(['\n', '\r']).any(spaced_code) {
        return (Encoding::Unicode, true);
    }
    (Encoding::Latin1, false)
}

fn is_control(character: char) -> bool {
    character.is_control() && !character.is_ascii_whitespace()
}

/// Listings hold machine code too, but in strings, and they do not start with it.
fn is_binary(text: &str) -> bool {
    let start = text.chars().take(256).take_while(|&character| character != '"');
    let controls = start.filter(|&character| is_control(character) && character != '\u{9B}').count();
    let starts_as_code = text.trim_start().bytes().take(4).all(|byte| matches!(byte, b' '..=b'~'));
    controls > 8 && !starts_as_code || text.starts_with('\0')
}

fn has_colour_codes(text: &str) -> bool {
    let code = |line: &str| {
        line.strip_prefix("\x1B[").is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
    };
    text.lines().any(code) && text.contains("\x1B[0m")
}

fn push_bytes(source: &mut Source, line: &str, sure: bool) {
    for character in line.chars() {
        let glyph = match characters::latin_1(character) {
            None => characters::from_unicode(character),
            Some(code) if source.is_atascii => Glyph::atascii(code),
            Some(code) if sure || code.is_ascii() => characters::from_byte(code),
            Some(code) => Glyph { doubt: Some(Doubt::Latin1), ..Glyph::new(code, character) },
        };
        source.push(glyph);
    }
}

fn push_unicode(source: &mut Source, line: &str, has_ascii: bool) {
    let straight_quotes_pair_up = line.matches('"').count().is_multiple_of(2);
    let mut in_straight_quotes = false;
    for character in line.chars().filter(|&character| !characters::is_invisible(character)) {
        in_straight_quotes ^= character == '"';
        if character == '…' {
            source.push_atascii(b"...");
            continue;
        }
        let glyph = characters::from_unicode(character);
        let quoted_quote = characters::is_curly_quote(character) && in_straight_quotes && straight_quotes_pair_up;
        // Among ordinary spaces, one from the private use area is there to be kept.
        let kept_space = character == '\u{E020}' && has_ascii;
        source.push(Glyph { opaque: glyph.opaque || quoted_quote || kept_space, ..glyph });
    }
}
