//! Places as editors count them, and as the compiler does.

use std::path::PathBuf;

use crate::source::{Source, is_invisible};

/// A line and a column, from 0. Columns count UTF-16 units, as the protocol has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A part of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Extent {
    /// The real path.
    pub file: PathBuf,
    pub start: Position,
    pub end: Position,
}

/// New text for a part of the old.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Edit {
    pub extent: Extent,
    pub text: String,
}

/// Where a character is: in which of the program's files, and at which position and byte of that.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub part: usize,
    pub position: Position,
    pub byte: usize,
}

/// The place of each character of one file. Reading drops some and spells one out, so both forms are walked together.
pub fn places(part: usize, text: &str, source: &Source) -> Vec<Place> {
    let mut cursor = Cursor { text, at: 0, position: Position::default() };
    let mut places = Vec::with_capacity(source.plain.len());
    for index in 0..source.line_count() {
        let line: Vec<char> = source.show(source.line(index)).chars().collect();
        let mut rest = &line[..];
        if cursor.next() == Some('\x0C') && rest.first().is_none_or(|first| *first < '\x7F') {
            cursor.skip(|character| character == '\x0C');
        }
        loop {
            cursor.skip(|character| is_invisible(character) && rest.first() != Some(&character));
            let width = if cursor.next() == Some('…') && rest.starts_with(&['.'; 3]) { 3 } else { 1 };
            places.extend(std::iter::repeat_n(Place { part, position: cursor.position, byte: cursor.at }, width));
            let ended = cursor.next();
            cursor.advance();
            let Some(later) = rest.get(width..) else {
                if ended == Some('\r') && cursor.next() == Some('\n') {
                    cursor.advance();
                } else if source.is_atascii {
                    cursor.skip(|character| matches!(character, '\r' | '\n'));
                }
                break;
            };
            rest = later;
        }
    }
    places
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
    position: Position,
}

impl Cursor<'_> {
    fn next(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn advance(&mut self) {
        let Some(character) = self.next() else { return };
        self.at += character.len_utf8();
        if character == '\n' || character == '\r' && self.next() != Some('\n') {
            self.position = Position { line: self.position.line + 1, column: 0 };
        } else {
            self.position.column += character.len_utf16() as u32;
        }
    }

    fn skip(&mut self, is_skipped: impl Fn(char) -> bool) {
        while self.next().is_some_and(&is_skipped) {
            self.advance();
        }
    }
}
