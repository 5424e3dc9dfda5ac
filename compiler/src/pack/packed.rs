//! The finished listing, and what there is to say about it.

use std::fmt::Write;

use tbc_runtime::shared::atascii::EOL;

use super::layout::{Joint, Line, PERCENT_SAVES};
use super::names::ShortNames;
use super::spelling::Spelled;
use crate::syntax::saved::VALUE_SIZE;
use crate::syntax::{Name, NameKind};

/// A listing for ENTER.
pub struct Packed {
    lines: Vec<Written>,
    /// Each short name and its long one.
    names: Vec<(Name, Name)>,
    width: usize,
}

struct Written {
    number: u16,
    /// With its number.
    text: Vec<u8>,
    bytes: usize,
    bytes_left: usize,
    respelled: isize,
}

impl Packed {
    pub(super) fn write(lines: &[Line], spelled: &[Spelled], names: &ShortNames, width: usize) -> Self {
        let write = |line: &Line| Written {
            number: line.number,
            text: text_of(line, &spelled[line.pieces.clone()]),
            bytes: line.bytes,
            bytes_left: line.bytes_left,
            respelled: line.respelled,
        };
        let names = names.list.iter().map(|name| (name.short.clone(), name.long.clone())).collect();
        Self { lines: lines.iter().map(write).collect(), names, width }
    }

    /// What it takes of the Atari's memory before it runs.
    pub(super) fn size(&self) -> usize {
        let names = self.names.iter().map(|(short, _)| VALUE_SIZE + shown(short).trim_matches(['#', ')']).len());
        names.chain(self.lines.iter().map(|line| line.bytes)).sum()
    }

    /// The file, in ATASCII.
    pub fn listing(&self) -> Vec<u8> {
        self.lines.iter().flat_map(|line| line.text.iter().chain(&[EOL])).copied().collect()
    }

    /// How many lines it has.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The characters in the lines after the first `lines`, without their numbers.
    pub fn characters_after(&self, lines: usize) -> usize {
        self.lines.iter().skip(lines).map(|line| line.text.len() - line.number.to_string().len()).sum()
    }

    /// Each line's length and the room that is left in it, as text and as tokens.
    pub fn report(&self) -> String {
        let mut text = " line  characters  left   bytes  left\n".to_owned();
        for Written { number, text: line, bytes, bytes_left, .. } in &self.lines {
            let (length, left) = (line.len(), self.width - line.len());
            _ = writeln!(text, "{number:5}  {length:10}  {left:4}   {bytes:5}  {bytes_left:4}");
        }
        let (count, characters) = (self.lines.len(), self.lines.iter().map(|line| line.text.len()).sum::<usize>());
        let (plural, left) = (if count == 1 { "" } else { "s" }, count * self.width - characters);
        _ = writeln!(text, "{count} line{plural} of up to {}: {characters} characters, and {left} left", self.width);
        let digits: usize = self.lines.iter().map(|line| line.respelled.min(0).unsigned_abs()).sum();
        if digits > 0 {
            let bytes = digits * PERCENT_SAVES;
            _ = writeln!(
                text,
                "to save lines, {digits} of %0 to %3 lost their `%`, which takes {bytes} more bytes of memory"
            );
        }
        text
    }

    /// A table of the short names and those of the source.
    pub fn names(&self) -> String {
        let mut rows: Vec<_> =
            self.names.iter().map(|(short, long)| (short.kind as u8, shown(short), shown(long))).collect();
        rows.sort();
        rows.into_iter().map(|(_, short, long)| format!("{short:5} {long}\n")).collect()
    }
}

fn shown(name: &Name) -> String {
    match name.kind {
        NameKind::Array => format!("{name}()"),
        NameKind::Label => format!("#{name}"),
        NameKind::Number | NameKind::String => name.to_string(),
    }
}

fn text_of(line: &Line, spelled: &[Spelled]) -> Vec<u8> {
    let (mut text, mut left) = (line.number.to_string().into_bytes(), line.respelled.unsigned_abs());
    for (index, (joint, piece)) in line.joints.iter().zip(spelled).enumerate() {
        text.extend(match joint {
            Joint::Number => &b""[..],
            Joint::Colon => b":",
            Joint::Comma => b",",
            Joint::Then | Joint::ThenLine if spelled[index - 1].ends_with_name => b" THEN",
            Joint::Then | Joint::ThenLine => b"THEN",
        });
        let places = if line.respelled > 0 { &piece.digits } else { &piece.percents };
        let places = &places[..places.len().min(left)];
        left -= places.len();
        let start = if matches!(joint, Joint::Comma | Joint::ThenLine) { piece.operands } else { 0 };
        for (at, &code) in piece.text.iter().enumerate().skip(start) {
            match (places.contains(&at), code) {
                (true, b'%') => {}
                (true, _) => text.extend([b'%', code]),
                (false, _) => text.push(code),
            }
        }
    }
    text.truncate(text.len() - usize::from(spelled[line.joints.len() - 1].ends_with_quote));
    text
}
