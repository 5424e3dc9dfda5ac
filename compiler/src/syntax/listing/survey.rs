//! A first look at a listing: whether it is numbered, and what around it is not part of it.

use std::collections::HashSet;

use super::Parser;
use crate::Dialect;
use crate::options::Reading;
use crate::source::Problem;
use crate::source::Source;
use crate::syntax::{Keyword, Span};

#[derive(Default)]
pub struct Survey {
    /// Whether every statement that matters has a line number.
    pub numbered: bool,
    /// Whether there are `'` comments or directives, which show that it was written for tbxl-parser.
    pub has_extensions: bool,
    /// Whether nearly all lines have numbers, so that one without may be the rest of the one before.
    pub mostly_numbered: bool,
    /// The indices of lines that are not code.
    pub skipped: HashSet<usize>,
    pub problems: Vec<Problem>,
}

/// What a line without a number is.
enum Unnumbered {
    Remark,
    /// A title, or the screen's `READY` and `LIST`.
    Prose,
    /// RUN or NEW, as typed before or after a listing. It is code, but does not make the listing free-form.
    Command,
    /// A statement that a title can be mistaken for, and that does nothing.
    Inert,
    Code,
}

pub fn survey(source: &Source, reading: Reading) -> Survey {
    let text = |index| &source.plain[source.trimmed_line(index)];
    let starts = |index, set: fn(char) -> bool| text(index).starts_with(set);
    let lines = || (0..source.line_count()).filter(|&index| !text(index).is_empty());
    let has_number = |&index: &usize| starts(index, |first| first.is_ascii_digit());
    let (Some(first), Some(last)) = (lines().find(has_number), lines().rfind(has_number)) else {
        return Survey::default();
    };
    let has_directives = lines().any(|index| starts(index, |first| first == '$'));
    let has_lone_number = [first, last].iter().any(|&index| text(index).bytes().all(|byte| byte.is_ascii_digit()));
    let mut survey = Survey { numbered: true, has_extensions: has_directives, ..Survey::default() };
    let mut runs: [Vec<usize>; 2] = Default::default();
    for index in lines().filter(|index| !has_number(index)) {
        if starts(index, |first| first == ';') {
            continue;
        }
        if starts(index, |first| matches!(first, '\'' | '$')) {
            survey.has_extensions = true;
            continue;
        }
        let is_outside = !(first..last).contains(&index) && !has_directives && !has_lone_number;
        match classify(source, reading, index) {
            Unnumbered::Remark => {}
            Unnumbered::Inert if is_outside => {}
            Unnumbered::Prose if is_outside => runs[usize::from(index > last)].push(index),
            Unnumbered::Command if is_outside => survey.problems.push(taken_for_code(source, index)),
            kind => {
                let mostly_numbered = lines().filter(has_number).count() * 4 >= lines().count() * 3;
                let is_stray = mostly_numbered && is_outside && matches!(kind, Unnumbered::Code);
                let doubtful = lines().filter(|&other| text(other).trim_end() == "READY" || other == index && is_stray);
                let problems = doubtful.map(|index| taken_for_code(source, index)).collect();
                return Survey { mostly_numbered, problems, ..Survey::default() };
            }
        }
    }
    for (run, side) in runs.iter().zip(["before", "after"]) {
        let Some(&index) = run.first() else { continue };
        let what = if run.len() == 1 { "this line".to_owned() } else { format!("{} lines", run.len()) };
        let problem =
            Problem::warning(Span::new(source.trimmed_line(index)), format!("skipped {what} {side} the listing"));
        survey.problems.push(
            problem.help("around a numbered listing, READY, LIST and what is not a statement are taken for text"),
        );
        survey.skipped.extend(run);
    }
    survey
}

fn taken_for_code(source: &Source, index: usize) -> Problem {
    Problem::warning(Span::new(source.trimmed_line(index)), "this line has no number, and is compiled as a statement")
        .help("delete it if it is a title, or was typed to the interpreter or printed by it")
}

fn classify(source: &Source, reading: Reading, index: usize) -> Unnumbered {
    // It would parse as `READ Y`.
    if source.plain[source.trimmed_line(index)].trim_end() == "READY" {
        return Unnumbered::Prose;
    }
    let mut parser = Parser::new(source, reading, Dialect::FreeForm);
    let next = parser.line(index);
    let statements: Vec<_> = parser.lines.iter().flat_map(|(line, _)| &line.statements).collect();
    match statements.as_slice() {
        _ if next > index + 1 => Unnumbered::Code,
        _ if parser.problems.iter().any(Problem::is_error) => Unnumbered::Prose,
        [only] => match only.keyword {
            Keyword::Rem | Keyword::Dashes => Unnumbered::Remark,
            Keyword::List => Unnumbered::Prose,
            Keyword::Run | Keyword::New => Unnumbered::Command,
            Keyword::Data | Keyword::Label => Unnumbered::Inert,
            _ => Unnumbered::Code,
        },
        _ => Unnumbered::Code,
    }
}
