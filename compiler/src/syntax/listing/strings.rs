//! The bytes of string literals: doubled quotes, escapes and tbxl-parser's extended strings.

use std::ops::Range;

use tbc_runtime::shared::atascii::{EOL, INVERSE};

use super::{Node, Parser, Rule, hints};
use crate::limits;
use crate::source::{Parsed, Problem};
use crate::syntax::{LiteralId, Span};

/// What an extended string calls the codes from 0 on.
const GRAPHICS_NAMES: [&str; 32] = [
    "heart",
    "rbranch",
    "rline",
    "tlcorner",
    "lbranch",
    "blcorner",
    "udiag",
    "ddiag",
    "rtriangle",
    "brblock",
    "ltriangle",
    "trblock",
    "tlblock",
    "tline",
    "bline",
    "blblock",
    "clubs",
    "brcorner",
    "hline",
    "cross",
    "ball",
    "bbar",
    "lline",
    "bbranch",
    "tbranch",
    "lbar",
    "trcorner",
    "esc",
    "up",
    "down",
    "left",
    "right",
];

const OTHER_NAMES: [(u8, &str); 10] = [
    (0x60, "diamond"),
    (0x7B, "spade"),
    (0x7C, "vline"),
    (0x7D, "clr"),
    (0x7E, "del"),
    (0x7F, "ins"),
    (0x95, "tbar"),
    (0x99, "rbar"),
    (EOL, "eol"),
    (0xFD, "bell"),
];

fn character_names() -> impl Iterator<Item = (u8, &'static str)> {
    (0..).zip(GRAPHICS_NAMES).chain(OTHER_NAMES)
}

/// The code that two upper-case hex digits at the start of `text` give.
fn hex_code(text: &[u8]) -> Option<u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16).filter(|_| !byte.is_ascii_lowercase());
    let &[high, low] = text.first_chunk()?;
    Some((digit(high)? * 16 + digit(low)?) as u8)
}

fn too_long(span: Span) -> Problem {
    Problem::error(span, format!("a string has at most {} characters", limits::STRING_SIZE))
}

pub fn add_literal(parser: &mut Parser, text: Vec<u8>, span: Span) -> Parsed<LiteralId> {
    count_string(parser, text.len(), span)?;
    parser.literals.push(text);
    Ok(LiteralId(parser.literals.len() as u32 - 1))
}

pub fn count_string(parser: &mut Parser, length: usize, span: Span) -> Parsed<()> {
    if length > limits::STRING_SIZE {
        return Err(too_long(span));
    }
    parser.string_bytes = parser.string_bytes.saturating_add(length);
    if parser.string_bytes > limits::ALL_STRINGS_SIZE {
        let message = format!("the program's strings come to more than {} MB", limits::ALL_STRINGS_SIZE >> 20);
        return Err(Problem::error(span, message).once());
    }
    Ok(())
}

/// Checks that the characters of a string or of DATA are surely what was meant.
pub fn check_characters(parser: &mut Parser, range: Range<usize>) -> Parsed<()> {
    let mut warned = false;
    for &(at, doubt) in parser.source.doubts(range) {
        match doubt.problem(Span::new(at..at + 1)) {
            problem if problem.is_error() => return Err(problem),
            problem if !warned => parser.problems.push(problem),
            _ => {}
        }
        warned = true;
    }
    Ok(())
}

pub fn string(parser: &mut Parser, node: &Node) -> Parsed<Vec<u8>> {
    let start = parser.span(node).start as usize;
    let end = start + node.as_str().len();
    check_characters(parser, start..end)?;
    if node.as_rule() == Rule::extended_string {
        return extended_string(parser, start + 2..end - 2);
    }
    check_for_placeholder(parser, start..end);
    let (bytes, plain) = (&parser.source.bytes[..end], &parser.source.plain.as_bytes()[..end]);
    let mut text = Vec::new();
    let mut at = start + 1;
    let (escapes, mut first_escape) = (parser.escapes.unwrap_or(!parser.is_atascii), None);
    while at < end {
        let (code, length) = match (&plain[at..], &bytes[at..]) {
            ([b'"', b'"', ..], _) => (b'"', 2),
            ([b'"'], _) => break,
            (_, [b'\\', b'\\', ..]) if escapes => (b'\\', 2),
            (_, [b'\\', digits @ ..]) if escapes => hex_code(digits).map_or((b'\\', 1), |code| (code, 3)),
            _ => (bytes[at], 1),
        };
        if bytes[at] == b'\\' && length > 1 {
            first_escape.get_or_insert(Span::new(at..at + length));
        }
        text.push(code);
        at += length;
    }
    if let Some(span) = first_escape.filter(|_| parser.doubts_escapes) {
        let problem = Problem::warning(span, "a backslash in a numbered listing is read as an escape")
                .help("`\\HH` is one character, and so is `\\\\`: `--no-escapes` keeps them as they are, and `--escapes` confirms them");
        parser.problems.push(problem.once());
    }
    Ok(text)
}

/// Web pages and magazines print `{data}` or `{CLEAR}` for what they cannot show.
fn check_for_placeholder(parser: &mut Parser, range: Range<usize>) {
    let is_wordy = |byte: &u8| byte.is_ascii_alphanumeric() || b" -_.*".contains(byte);
    let bytes = &parser.source.bytes[..range.end];
    let placeholder = range.filter(|&at| bytes[at] == b'{').find_map(|at| {
        let end = at + 1 + bytes[at + 1..].iter().take_while(|byte| is_wordy(byte)).count();
        let letters = bytes[at..end].iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        (bytes.get(end) == Some(&b'}') && (letters >= 2 || bytes[at + 1..end] == *b"...")).then_some(at..end + 1)
    });
    if let Some(range) = placeholder.filter(|_| !parser.is_atascii) {
        let message = format!(
            "`{}` looks like a placeholder for characters that were left out",
            parser.source.show(range.clone())
        );
        parser.problems.push(Problem::warning(Span::new(range), message).help(
            "get the program's own file or disk image, or write the characters as `\\HH`; \
                 names in braces work only in an extended string, as in `[\"{clr}\"]`",
        ));
    }
}

fn extended_string(parser: &Parser, range: Range<usize>) -> Parsed<Vec<u8>> {
    let bytes = &parser.source.bytes[..range.end];
    let mut text = Vec::new();
    let (mut at, mut inverse) = (range.start, 0);
    while at < range.end {
        let (code, count, length) = match bytes[at..] {
            [b'~', ..] => {
                inverse ^= INVERSE;
                (0, 0, 1)
            }
            [b'{', ..] => {
                let (code, count, length) = named_character(parser, at..range.end)?;
                (code ^ inverse, count, length)
            }
            [b'\\', b'0'..=b'9' | b'A'..=b'F', ..] => {
                let wrong = || Problem::error(Span::new(at..at + 2), "an escape needs two upper-case hex digits");
                (hex_code(&bytes[at + 1..]).ok_or_else(wrong)?, 1, 3)
            }
            [b'\\', code, ..] => (code ^ inverse, 1, 2),
            _ if parser.rest(at).starts_with('\n') => (EOL, 1, 1),
            _ => (bytes[at] ^ inverse, 1, 1),
        };
        if count > limits::STRING_SIZE - text.len() {
            return Err(too_long(Span::new(range)));
        }
        text.resize(text.len() + count, code);
        at += length;
    }
    Ok(text)
}

/// Reads `{name}` or `{count*name}`, and returns the code, the count and the length of the text.
fn named_character(parser: &Parser, range: Range<usize>) -> Parsed<(u8, usize, usize)> {
    let Some((inner, _)) = parser.text(range.start + 1..range.end).split_once('}') else {
        return Err(Problem::error(Span::new(range.start..range.start + 1), "this brace is never closed")
            .help("write `\\{` for the brace itself"));
    };
    let length = inner.len() + 2;
    let name = inner.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &inner[..inner.len() - name.len()];
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
    let name = name.strip_prefix('*').unwrap_or(name).to_ascii_lowercase();
    match character_names().find(|(_, known)| *known == name) {
        Some((code, _)) => Ok((code, count, length)),
        None => Err(Problem::error(Span::new(range.start..range.start + length), "no character has this name").help(
            match hints::closest(&name, character_names().map(|(_, known)| known)) {
                Some(known) => format!("did you mean `{{{known}}}`?"),
                None => "names are like `{heart}` and `{3*ball}`, and `\\HH` gives any character".to_owned(),
            },
        )),
    }
}
