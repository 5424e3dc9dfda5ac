//! Syntax errors in the user's terms, with hints for the usual slips and the habits of other BASICs.

use super::Parser;
use crate::source::Problem;
use crate::syntax::names::is_name_character;
use crate::syntax::{Keyword, Span, operands, token};

pub const FOR: &str = "write `FOR I=1 TO 10` or `FOR I=10 TO 1 STEP -1`, with a space between a name and TO or STEP";

pub const SPLIT_WORD: &str = "in an expression a name cannot start with NOT, ERR, ERL, RND or TIME; \
                              rename it, or put the line `$options mode=extended` before the program";

const COMMENT: &str = "a comment is a statement, so put a colon before it; text goes between double quotes";

/// Statements of other BASICs, and what to write instead.
const FOREIGN_STATEMENTS: [(&[&str], &str); 7] = [
    (&["RANDOMIZE"], "RND needs no seeding, so leave it out"),
    (&["DEF"], "there are no functions of one's own; use PROC and ENDPROC"),
    (&["SUB", "FUNCTION"], "use PROC and ENDPROC"),
    (&["CALL"], "EXEC calls a PROC, and USR calls machine code"),
    (&["HOME", "CLEAR"], "CLS clears the screen, and CLR the variables"),
    (&["ELIF"], "write ELSE, and then an IF with its own ENDIF"),
    (&["INC", "DEC"], "write `X=X+1` or `X=X-1`"),
];

/// The word or sign at an offset, and how a message names it.
fn found(parser: &Parser, at: usize) -> (Span, String) {
    let next = parser.source.skip_spaces(at);
    let length = match parser.rest(next).as_bytes() {
        [] | [b'\n', ..] => return (Span::new(at..at), "the end of the line".to_owned()),
        [b'"', ..] => return (Span::new(next..next + 1), "a string".to_owned()),
        _ => parser.word(next).len().clamp(1, 40),
    };
    (Span::new(next..next + length), format!("`{}`", parser.source.show(next..next + length)))
}

/// A hint that the text at `span` calls for, whatever was expected there.
fn explain(parser: &Parser, span: Span) -> Option<&'static str> {
    let (start, rest) = (span.start as usize, parser.rest(span.start as usize));
    let before = parser.text(0..start);
    let word_before = &before[before.trim_end_matches(is_name_character).len()..];
    let in_hex = before[..before.len() - word_before.len()].ends_with('$') && word_before.len() >= 4;
    let is_split = token::bare_word_starting(word_before).is_some()
        && rest.starts_with(|next| is_name_character(next) || next == '$');
    Some(match rest.as_bytes() {
        _ if is_split => SPLIT_WORD,
        [digit, ..] if in_hex && digit.is_ascii_hexdigit() => "a hex number has at most four digits",
        [b'\'', ..] => COMMENT,
        [b'%', ..] => {
            "`%` makes only the constants %0 to %3; there are no integer variables, and MOD gives a remainder"
        }
        [b'=' | b'<' | b'>', ..] if before.ends_with(['=', '!', '>']) => {
            "the comparisons are `=`, `<>`, `<`, `<=`, `>` and `>=`"
        }
        [b'[', ..] => "subscripts go in round brackets",
        [0x7F, ..] => {
            "this character belongs only in a string; if the file is misread, `--encoding` says what it is in"
        }
        _ => return None,
    })
}

pub fn expected(parser: &Parser, what: &str, at: usize) -> Problem {
    let (span, found) = found(parser, at);
    let problem = Problem::error(span, format!("expected {what}, found {found}"));
    match explain(parser, span) {
        Some(hint) => problem.help(hint),
        None => problem,
    }
}

/// Something follows a whole statement.
pub fn leftover(parser: &Parser, keyword: Keyword, at: usize) -> Problem {
    use Keyword as K;
    let (rest, span) = (parser.rest(at), found(parser, at).0);
    let word = parser.word(at);
    let is_statement = Keyword::starting(word).is_some_and(|(_, length)| length == word.len());
    let what = if keyword == K::If && is_statement { "THEN" } else { "the end of the statement" };
    expected(parser, what, span.start as usize).or_help(|| match keyword {
        _ if word == "ELSE" => "ELSE belongs to an IF without THEN: `IF X:...:ELSE:...:ENDIF`".to_owned(),
        _ if rest.starts_with(')') => "this bracket closes nothing".to_owned(),
        K::If => "write `IF X THEN 100` or `IF X THEN statement`, with a space between a name and THEN".to_owned(),
        _ if is_statement || rest.starts_with('?') => "put a colon between statements".to_owned(),
        K::Print | K::QuestionMark | K::Lprint => "put `;` or `,` between the things to print".to_owned(),
        K::For => FOR.to_owned(),
        K::Let | K::Assignment | K::On => "an operator or a colon may be missing before this".to_owned(),
        K::Proc | K::Exec | K::Label | K::GoLabel => "a name has only letters, digits and `_`".to_owned(),
        K::StarF | K::StarL | K::StarB | K::Trace => format!("write `{0}`, `{0} +` or `{0} -`", keyword.text()),
        _ => operands::usage(keyword),
    })
}

/// Something follows a keyword that stands alone.
pub fn nothing_may_follow(parser: &Parser, keyword: Keyword, start: usize, at: usize) -> Problem {
    if parser.word(start).len() > keyword.text().len() {
        return unknown_statement(parser, start);
    }
    expected(parser, &format!("nothing after {}", keyword.text()), at).or_help(|| match (keyword, parser.word(at)) {
        (Keyword::End, word @ ("IF" | "PROC")) => format!("write END{word} as one word"),
        _ => "put a colon between statements".to_owned(),
    })
}

pub fn unknown_statement(parser: &Parser, start: usize) -> Problem {
    let word = parser.word(start);
    if !word.starts_with(|first: char| !first.is_ascii_digit()) {
        return expected(parser, "a statement", start);
    }
    if parser.rest(start + word.len()).starts_with(['%', '[']) {
        return expected(parser, "`=`", start + word.len());
    }
    let (span, shown) = found(parser, start);
    let foreign = FOREIGN_STATEMENTS.iter().find(|(words, _)| words.contains(&word));
    let hint = match (foreign, closest(word, Keyword::ALL.iter().map(|keyword| keyword.text()))) {
        (Some((_, hint)), _) => (*hint).to_owned(),
        (None, Some(keyword)) => format!("did you mean {keyword}?"),
        (None, None) => "an assignment needs `=`, a PROC is called with EXEC, and a remark starts with REM".to_owned(),
    };
    Problem::error(span, format!("{shown} is not a statement")).help(hint)
}

/// There is no statement at `at`, which is a colon or the line's end.
pub fn empty_statement(at: usize, at_line_end: bool, after_then: bool) -> Problem {
    let span = Span::new(at..at + usize::from(!at_line_end));
    if after_then {
        Problem::error(span, "expected a statement or a line number after THEN")
            .help("an IF that goes on to ELSE or ENDIF has no THEN")
    } else if at_line_end {
        Problem::error(span, "expected a statement after the colon").help("a line cannot end with a colon")
    } else {
        Problem::error(span, "expected a statement before this colon").help("remove the colon")
    }
}

/// Improves the error of the statement `text`, which follows THEN.
pub fn after_then(problem: Problem, text: &str) -> Problem {
    let target = text.split(':').next().unwrap_or_default().trim_end();
    let is_value = !target.is_empty() && !target.contains([' ', '=', '"']) && Keyword::starting(target).is_none();
    if is_value {
        problem.help("only a plain number may follow THEN; write `THEN GOTO` before any other line")
    } else {
        problem
    }
}

/// Improves the error of a line that has no number, where nearly all have one.
pub fn perhaps_wrapped(problem: Problem) -> Problem {
    if !problem.is_error() {
        return problem;
    }
    problem.help("this line has no number: join it to the line before if it is the rest of that, or put REM before it if it is text")
}

/// The known word that differs by a slip or two.
pub fn closest<'k>(word: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let near = known.filter(|known| word.len() > 2 && known.len().abs_diff(word.len()) <= 2);
    let slips = near.map(|known| (distance(word.as_bytes(), known.as_bytes()), known));
    slips
        .filter(|&(slips, _)| slips <= if word.len() > 4 { 2 } else { 1 })
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, known)| known)
}

/// How many characters must be added, removed or changed.
fn distance(first: &[u8], second: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=second.len()).collect();
    for (index, a) in first.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for (column, b) in second.iter().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[column] + 1).min(row[column + 1] + 1);
            diagonal = std::mem::replace(&mut row[column + 1], best);
        }
    }
    row[second.len()]
}
