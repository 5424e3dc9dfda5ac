//! Finds where a statement ends before the grammar reads it, so that the grammar's work and depth are bounded.

use crate::limits;
use crate::source::Problem;
use crate::source::Source;
use crate::syntax::{Keyword, Span};

/// How far the end of an extended string is looked for: the longest string, with each character in braces.
const EXTENDED_STRING_REACH: usize = 12 * limits::STRING_SIZE;

pub struct Extent {
    /// The colon or the line's end.
    pub end: usize,
    pub problem: Option<Problem>,
}

pub fn extent(source: &Source, start: usize, mut line_end: usize) -> Extent {
    let text = source.plain.as_bytes();
    let (mut at, mut depth, mut problem) = (start, 0usize, None);
    while at < line_end && text[at] != b':' {
        match text[at] {
            b'"' => at = source.plain[at + 1..line_end].find('"').map_or(line_end - 1, |length| at + 1 + length),
            b'[' if text[at + 1] == b'"' => {
                let reach = text.len().min(at + EXTENDED_STRING_REACH);
                let Some(length) = source.plain[at + 2..reach].find("\"]") else {
                    let problem = Problem::error(Span::new(at..at + 2), "this string is never closed")
                        .help("an extended string ends with `\"]`");
                    return Extent { end: text.len() - 1, problem: Some(problem) };
                };
                at += length + 3;
                if at > line_end {
                    line_end = source.line_end(at);
                }
            }
            b'(' if depth == limits::BRACKETS => {
                problem.get_or_insert_with(|| {
                    let message = format!("brackets are nested more than {} deep", limits::BRACKETS);
                    Problem::error(Span::new(at..at + 1), message).help("work the expression out in several statements")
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
pub fn recovery_point(source: &Source, start: usize, line_end: usize) -> usize {
    let end = extent(source, start, line_end).end;
    let is_code = end == start
        || Keyword::starting(&source.plain[start..end]).is_some()
        || source.plain[start..end].contains('=');
    if is_code { end } else { end.max(line_end) }
}
