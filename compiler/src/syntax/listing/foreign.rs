//! Tells a FastBasic program from one with many mistakes.

use crate::source::Problem;
use crate::source::Source;
use crate::syntax::Span;

/// Statements that only FastBasic has.
const STATEMENTS: [&str; 11] =
    ["ELIF", "INC", "DEC", "MSET", "PMGRAPHICS", "PMG.", "PMHPOS", "DLI", "TIMER", "NOPEN", "NCLOSE"];

fn is_fast_basic(statement: &str) -> bool {
    let words: Vec<_> = statement.split([' ', '(', ')']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["DATA" | "DIM", _, .., "BYTE" | "WORD"] | ["DATA", _, "BYTE" | "WORD" | "BYTE=" | "WORD=" | "FILE", ..] => {
            true
        }
        [first, ref rest @ ..] => {
            let is_assignment = rest.first().is_some_and(|next| next.starts_with('='))
                || statement.contains('=') && first != "ELIF" && first != "DLI";
            STATEMENTS.contains(&first) && !is_assignment || first.starts_with('@')
        }
        [] => false,
    }
}

/// If an unnumbered listing has several errors and such a statement, one hint takes the place of them all.
pub fn explain(source: &Source, problems: Vec<Problem>) -> Vec<Problem> {
    if problems.iter().filter(|problem| problem.is_error()).count() < 2 {
        return problems;
    }
    let lines = || (0..source.line_count()).map(|index| source.trimmed_line(index));
    let is_numbered = lines().any(|line| source.plain[line].starts_with(|first: char| first.is_ascii_digit()));
    let code = |line: std::ops::Range<usize>| source.plain[line].split(['"', '\'']).next().unwrap_or_default();
    let is_named = source.name.to_ascii_lowercase().ends_with(".fb");
    match lines().find(|line| is_named || code(line.clone()).split(':').any(is_fast_basic)).filter(|_| !is_numbered) {
        Some(line) => vec![
            Problem::error(Span::new(line), "this looks like FastBasic, which is another language")
                .help("tbc compiles TurboBASIC XL and Atari BASIC; FastBasic has a compiler of its own"),
        ],
        None => problems,
    }
}
