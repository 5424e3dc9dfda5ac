//! Finds a listing's lines. Each kind of line end is an ordinary character in files of another kind.

use crate::diagnostics::{Diagnostic, Diagnostics};

/// `$9B` as a byte, and in the private use area.
const ATARI_ENDS: [char; 2] = ['\u{9B}', '\u{E09B}'];

const PAGE_BREAK: char = '\x0C';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Atari,
    Lf,
    CrLf,
    Cr,
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches([' ', '\t']).starts_with(|character: char| character.is_ascii_digit())
}

pub fn of_text_file(text: &str) -> Ends {
    let both = text.matches("\r\n").count();
    let feeds = text.matches('\n').count() - both;
    let returns = text.matches('\r').count() - both;
    // Machine code in strings can hold more carriage returns than the file has lines.
    if feeds + both == 0 || returns > feeds + both && text.ends_with('\r') {
        Ends::Cr
    } else if both > feeds {
        Ends::CrLf
    } else {
        Ends::Lf
    }
}

/// The real line ends are those that line numbers follow, or else the kind that ends the file, or else the commoner.
pub fn guess(name: &str, text: &str, warnings: &mut Diagnostics) -> Ends {
    let evidence = |ends: [char; 2]| {
        let numbered = text.split(ends).skip(1).filter(|line| starts_with_number(line)).count();
        (numbered, text.ends_with(ends), text.matches(ends).count())
    };
    let (atari, other) = (evidence(ATARI_ENDS), evidence(['\n', '\r']));
    let (ends, chosen) = if atari > other { (Ends::Atari, "$9B") } else { (of_text_file(text), "LF or CR") };
    if atari.0.min(other.0) * 4 > atari.0.max(other.0) {
        warnings.push(
            Diagnostic::warning(format!("{name} has numbers after both kinds of line end; {chosen} is taken"))
                .help("`--encoding atascii` ends lines at $9B alone, and `--encoding bytes` at LF and CR"),
        );
    }
    ends
}

/// There is always at least one line.
pub fn split(text: &str, ends: Ends) -> Vec<&str> {
    if ends == Ends::Atari {
        return text.split(ATARI_ENDS).map(|line| line.trim_start_matches(['\r', '\n'])).collect();
    }
    let mut lines = Vec::new();
    let (mut start, mut in_string, mut numbered) = (0, false, starts_with_number(text));
    for (at, character) in text.char_indices() {
        let (kind, length) = match character {
            _ if at < start => continue,
            '\r' if text[at..].starts_with("\r\n") => (Ends::CrLf, 2),
            '\r' => (Ends::Cr, 1),
            '\n' => (Ends::Lf, 1),
            '\u{9B}' => (Ends::Atari, character.len_utf8()),
            _ => {
                in_string ^= character == '"';
                continue;
            }
        };
        let rest = &text[at + length..];
        let goes_on = || !starts_with_number(rest) && rest.starts_with(|next| !matches!(next, '\r' | '\n'));
        // A remark may leave a quote open, so a line number and a space outweigh it.
        let is_next_line =
            rest.trim_start_matches(|next: char| next.is_ascii_digit()).starts_with(' ') && !rest.starts_with(' ');
        let is_data = in_string && !is_next_line || numbered && goes_on();
        if kind == ends || kind == Ends::CrLf || !is_data {
            lines.push(text[start..at].trim_start_matches(PAGE_BREAK));
            (start, in_string, numbered) = (at + length, false, starts_with_number(rest));
        }
    }
    lines.push(text[start..].trim_start_matches(PAGE_BREAK));
    lines
}
