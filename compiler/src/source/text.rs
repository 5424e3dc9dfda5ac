//! A listing in one form, whatever it came in.

use std::ops::Range;

use tbc_runtime::shared::atascii::{self, EOL, INVERSE};

use super::Doubt;

/// Stands in [`Source::plain`] for a character that means nothing to the grammar.
const OPAQUE: char = '\x7F';

/// Three views of a listing, with one entry for each character, so that an offset means the same in all.
#[derive(Default)]
pub struct Source {
    /// The path, for diagnostics.
    pub name: String,
    /// Whether these are the Atari's own bytes and line ends, which no text editor has touched.
    pub is_atascii: bool,
    /// ATASCII, from which strings, remarks and DATA are taken.
    pub bytes: Vec<u8>,
    /// What the grammar reads. Like the original, it sees neither letter case nor inverse video.
    pub plain: String,
    shown: Vec<char>,
    line_ends: Vec<usize>,
    doubts: Vec<(usize, Doubt)>,
    /// Empty if all lines come from the file that `name` names.
    pub stretches: Vec<Stretch>,
}

/// Lines that come from one file of several.
#[derive(Clone, Debug)]
pub struct Stretch {
    /// The index of the first line here, and its index in its file.
    pub start: usize,
    pub start_in_file: usize,
    /// The file's place in the order of reading, and its path.
    pub file: usize,
    pub name: String,
    is_atascii: bool,
}

/// One character of a listing.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub code: u8,
    pub shown: char,
    /// It is text only, even if its code is that of a quote or a space.
    pub opaque: bool,
    /// What to say if it turns out to be part of a string or of DATA.
    pub doubt: Option<Doubt>,
}

impl Glyph {
    pub fn new(code: u8, shown: char) -> Self {
        Self { code, shown, opaque: false, doubt: None }
    }

    pub fn atascii(code: u8) -> Self {
        Self::new(code, if code == EOL { '↵' } else { atascii::to_char(code) })
    }
}

impl Source {
    pub fn new(name: &str, is_atascii: bool) -> Self {
        Self { name: name.to_owned(), is_atascii, ..Self::default() }
    }

    pub fn push(&mut self, glyph: Glyph) {
        if let Some(doubt) = glyph.doubt {
            self.doubts.push((self.bytes.len(), doubt));
        }
        self.bytes.push(glyph.code);
        self.shown.push(glyph.shown);
        self.plain.push(match (glyph.code, glyph.code & !INVERSE) {
            _ if glyph.opaque => OPAQUE,
            (b'\t', _) => ' ',
            // In inverse video these do not end a string.
            (INVERSE.., b'"' | b']') => OPAQUE,
            (_, plain @ b' '..=b'~') => char::from(plain.to_ascii_uppercase()),
            _ => OPAQUE,
        });
    }

    pub fn push_atascii(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&code| self.push(Glyph::atascii(code)));
    }

    /// Every line must be ended, the last one too.
    pub fn end_line(&mut self) {
        self.line_ends.push(self.bytes.len());
        self.bytes.push(EOL);
        self.shown.push('↵');
        self.plain.push('\n');
    }

    /// Adds lines of another file.
    pub fn append(&mut self, other: &Self, file: usize, lines: Range<usize>) {
        if lines.is_empty() {
            return;
        }
        let (name, is_atascii) = (other.name.clone(), other.is_atascii);
        self.stretches.push(Stretch { start: self.line_count(), start_in_file: lines.start, file, name, is_atascii });
        let (from, to) = (other.line(lines.start).start..other.line(lines.end - 1).end + 1, self.bytes.len());
        self.doubts.extend(other.doubts(from.clone()).iter().map(|&(at, doubt)| (at - from.start + to, doubt)));
        self.line_ends.extend(other.line_ends[lines].iter().map(|end| end - from.start + to));
        self.bytes.extend(&other.bytes[from.clone()]);
        self.shown.extend(&other.shown[from.clone()]);
        self.plain.push_str(&other.plain[from]);
    }

    pub fn stretch(&self, line: usize) -> Option<&Stretch> {
        self.stretches[..self.stretches.partition_point(|stretch| stretch.start <= line)].last()
    }

    /// The file that a line comes from, and its line there, from 1.
    pub fn origin(&self, line: usize) -> (&str, usize) {
        self.stretch(line).map_or((&self.name, line + 1), |it| (&it.name, line - it.start + it.start_in_file + 1))
    }

    pub fn line_is_atascii(&self, line: usize) -> bool {
        self.stretch(line).map_or(self.is_atascii, |stretch| stretch.is_atascii)
    }

    pub fn line_count(&self) -> usize {
        self.line_ends.len()
    }

    /// A line without its end.
    pub fn line(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.line_ends[before] + 1);
        start..self.line_ends[index]
    }

    /// A line without its indentation, and without the blanks that a text editor may have left after it.
    pub fn trimmed_line(&self, index: usize) -> Range<usize> {
        let Range { start, mut end } = self.line(index);
        let is_blank = |at: usize| self.plain.as_bytes()[at] == b' ' && self.bytes[at] < INVERSE;
        while end > start && is_blank(end - 1) && !self.line_is_atascii(index) {
            end -= 1;
        }
        self.skip_spaces(start).min(end)..end
    }

    pub fn line_index(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset).min(self.line_count().saturating_sub(1))
    }

    /// The end of the line that an offset is in.
    pub fn line_end(&self, offset: usize) -> usize {
        self.trimmed_line(self.line_index(offset)).end.max(offset)
    }

    pub fn skip_spaces(&self, offset: usize) -> usize {
        offset + self.plain[offset..].bytes().take_while(|&byte| byte == b' ').count()
    }

    /// The text as it was written, in printable Unicode.
    pub fn show(&self, range: Range<usize>) -> String {
        self.shown[range].iter().collect()
    }

    pub fn doubts(&self, range: Range<usize>) -> &[(usize, Doubt)] {
        let index = |offset| self.doubts.partition_point(|&(at, _)| at < offset);
        &self.doubts[index(range.start)..index(range.end)]
    }
}
