//! Finds where a statement ends before the grammar reads it, so that the grammar's work and depth are bounded.

use super::Parser;
use crate::diagnostics::Problem;
use crate::limits;
use crate::syntax::{Keyword, Span};

/// How far the end of an extended string is looked for: the longest string, with each character in braces.
const EXTENDED_STRING_REACH: usize = 12 * limits::STRING_SIZE;

pub struct Extent {
    /// The colon or the line's end.
    pub end: usize,
    pub problem: Option<Problem>,
}

impl Parser<'_> {
    pub(super) fn extent(&self, start: usize, mut line_end: usize) -> Extent {
        let text = self.source.plain.as_bytes();
        let (mut at, mut depth, mut problem) = (start, 0usize, None);
        while at < line_end && text[at] != b':' {
            match text[at] {
                b'"' => at = self.text(at + 1..line_end).find('"').map_or(line_end - 1, |length| at + 1 + length),
                b'[' if text[at + 1] == b'"' => {
                    let reach = text.len().min(at + EXTENDED_STRING_REACH);
                    let Some(length) = self.text(at + 2..reach).find("\"]") else {
                        let problem = Problem::error(Span::new(at..at + 2), "this string is never closed")
                            .help("an extended string ends with `\"]`");
                        return Extent { end: text.len() - 1, problem: Some(problem) };
                    };
                    at += length + 3;
                    if at > line_end {
                        line_end = self.line_end(at);
                    }
                }
                b'(' if depth == limits::BRACKETS => {
                    problem.get_or_insert_with(|| {
                        let message = format!("brackets are nested more than {} deep", limits::BRACKETS);
                        Problem::error(Span::new(at..at + 1), message)
                            .help("work the expression out in several statements")
                    });
                }
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
        }
        Extent { end: at, problem }
    }

    /// Where to go on after a statement with an error. What starts like no statement may be prose, colons and all.
    pub(super) fn recovery_point(&self, start: usize, line_end: usize) -> usize {
        let end = self.extent(start, line_end).end;
        let is_code =
            end == start || Keyword::starting(self.text(start..end)).is_some() || self.text(start..end).contains('=');
        if is_code { end } else { end.max(line_end) }
    }
}
