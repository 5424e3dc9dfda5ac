//! The outline, and formatting.

use std::collections::BTreeSet;

use super::document::{Document, Kind};
use super::positions::{Edit, Extent};
use crate::source::Span;
use crate::syntax::blocks::{self, Nesting};
use crate::syntax::mentions::{Symbol, Use};
use crate::syntax::{Keyword, NameKind, Operands};

/// Blocks are indented this far at most.
const DEEPEST: usize = 20;

/// An entry of the outline.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Item {
    pub name: String,
    pub kind: Kind,
    pub whole: Extent,
    /// The name within that.
    pub heading: Extent,
}

impl Document {
    /// The PROCs, the labels, the lines that GOSUB calls, and what DIM declares.
    pub fn outline(&self) -> Vec<Item> {
        let (lines, procedures) = (&self.program.lines, blocks::procedures(&self.program));
        let calls = self.statements().map(|(_, it)| it).filter(|it| {
            it.keyword == Keyword::Gosub || matches!(it.operands, Operands::OnLines { jump: Keyword::Gosub, .. })
        });
        let called: BTreeSet<u16> =
            calls.flat_map(|it| it.jump_operands()).filter_map(|it| it.written_number()?.to_word()).collect();
        let declarations =
            self.mentions.iter().filter(|mention| mention.usage == Use::Declares && self.parts.is_own(mention.span));
        let items = declarations.filter_map(|mention| {
            let (written, mut whole) = (self.written(mention.span), mention.span);
            let (name, kind) = match mention.symbol {
                Symbol::Line(number) => {
                    called.contains(&number).then(|| (format!("GOSUB {number}"), Kind::Subroutine))?
                }
                Symbol::Name(id) => match (self.program.name(id).kind, procedures.iter().find(|it| it.0 == id)) {
                    (NameKind::Number, _) => return None,
                    (NameKind::Array, _) => (format!("{written}()"), Kind::Array),
                    (NameKind::String, _) => (format!("{written}$"), Kind::String),
                    (NameKind::Label, None) => (written.to_owned(), Kind::Label),
                    (NameKind::Label, Some((_, range))) => {
                        let (first, last) = (self.span_of(&lines[range.start]), self.span_of(&lines[range.end - 1]));
                        let body = Span { start: first.start.min(whole.start), end: last.end.max(whole.end) };
                        whole = if self.parts.is_own(last) { body } else { whole };
                        (written.to_owned(), Kind::Procedure)
                    }
                },
            };
            Some(Item { name, kind, whole: self.parts.extent(whole), heading: self.parts.extent(mention.span) })
        });
        items.collect()
    }

    /// Indents the blocks by `step` each, after the line's number and one space. Nothing else is touched.
    pub fn formatting(&self, step: &str) -> Vec<Edit> {
        // A missing ENDIF would move all that follows it.
        if self.diagnostics.first_error().is_some() {
            return Vec::new();
        }
        let (mut nesting, mut done, mut edits) = (Nesting::default(), BTreeSet::new(), Vec::new());
        for line in &self.program.lines {
            let (depth, code) = (nesting.pass(line).min(DEEPEST), self.span_of(line).range());
            // The DIM of a PROC's own string has the PROC's line, and is not in the text.
            if !self.source.show(code.clone()).starts_with(&line.text[..line.text.find('↵').unwrap_or(line.text.len())])
                || !self.parts.is_own(Span::new(code.clone()))
                || !done.insert(self.source.origin(line.file_line as usize - 1).1)
            {
                continue;
            }
            let margin = self.source.line(line.file_line as usize - 1).start..code.start;
            let mut replace = |range, text: String| {
                let span = Span::new(range);
                edits.extend((self.written(span) != text).then(|| Edit { extent: self.parts.extent(span), text }));
            };
            if line.number.is_none() {
                replace(margin, step.repeat(depth));
                continue;
            }
            replace(margin, String::new());
            let number_end =
                code.start + self.source.plain[code.clone()].bytes().take_while(u8::is_ascii_digit).count();
            let start = self.source.skip_spaces(number_end);
            if line.statements.iter().map(|statement| statement.span.start as usize).min() == Some(start) {
                replace(number_end..start, format!(" {}", step.repeat(depth)));
            }
        }
        edits
    }
}
