//! Sorts lines by their numbers. Those without one stay behind the last that has one.

use std::collections::BTreeMap;

use crate::source::{Problem, Source};
use crate::syntax::{Line, Span};

/// Each line comes with the place of its number.
pub fn sort(source: &Source, lines: Vec<(Line, Span)>, numbered: bool, problems: &mut Vec<Problem>) -> Vec<Line> {
    let mut blocks: BTreeMap<Option<u16>, Vec<Line>> = BTreeMap::new();
    let mut current = None;
    for (line, span) in lines {
        if let Some(number) = line.number {
            current = line.number;
            if let Some(older) = blocks.remove(&current) {
                let deletes = numbered && line.statements.is_empty();
                problems.push(replacement(source, number, &older, deletes, span));
                if deletes {
                    continue;
                }
            }
        }
        blocks.entry(current).or_default().push(line);
    }
    blocks.into_values().flatten().collect()
}

fn replacement(source: &Source, number: u16, older: &[Line], deletes: bool, span: Span) -> Problem {
    let (file, line) = source.origin(older[0].file_line as usize - 1);
    let place = format!("line {line} of {}", if source.stretches.is_empty() { "the file" } else { file });
    let has_code =
        |line: &Line| line.number.is_none() && line.statements.iter().any(|statement| !statement.keyword.is_remark());
    if older.iter().any(has_code) {
        return Problem::error(span, format!("line number {number} is used twice"))
            .help(format!("it is also on {place}, and the statements that follow it there would be lost"));
    }
    let does = if deletes { "deletes" } else { "replaces" };
    Problem::warning(span, format!("this {does} the earlier line {number}"))
        .help(format!("that is {place}; the original does the same"))
}
