//! Chooses between the readings of a statement that starts with a keyword, as `PRINTED=0` and `DONE=3` do.

use std::collections::{HashMap, HashSet};

use super::read::Read;
use super::{Parser, hints};
use crate::Dialect;
use crate::source::{Parsed, Problem};
use crate::syntax::{ExprKind, Keyword, NameId, NameKind, Operands, Span, token};

pub fn statement(parser: &mut Parser, start: usize, line_end: usize) -> Parsed<Read> {
    let word = parser.word(start);
    let is_name = word.starts_with(|first: char| !first.is_ascii_digit());
    let after = parser.rest(start + word.len());
    let next = after.trim_start_matches(' ');
    let keyword = Keyword::starting(parser.text(start..line_end))
        .filter(|&(keyword, length)| !(parser.whole_words && length < word.len() && keyword != Keyword::SetTime));
    let assign = |this: &mut Parser| this.operands(Keyword::Assignment, start, start, line_end);
    let Some((keyword, length)) = keyword else {
        return if is_name && next.starts_with(['=', '(']) {
            assign(parser)
        } else {
            Err(hints::unknown_statement(parser, start))
        };
    };
    let command = |this: &mut Parser| this.operands(keyword, start, start + length, line_end);
    let has_subscript = after.starts_with('(') || word.ends_with('$') && next.starts_with('(');
    if !is_name || keyword == Keyword::SetTime || !has_subscript && !next.starts_with('=') {
        return command(parser);
    }
    let as_command = if keyword.takes_raw_text() { Ok(()) } else { trial(parser, command) };
    match (as_command, trial(parser, assign)) {
        (Ok(()), Ok(())) => {
            let read = if parser.dialect == Dialect::Original { command(parser) } else { assign(parser) };
            let span = Span::new(start..start + word.len());
            match parser.dialect {
                _ if parser.dialect_is_settled => {}
                Dialect::Original if !keyword.takes_raw_text() => parser.doubtful_commands.push((keyword, span)),
                _ => parser.problems.push(two_readings(parser, keyword, span)),
            }
            read
        }
        (Ok(()), Err(_)) => command(parser),
        (Err(_), Ok(())) => assign(parser),
        // The reading that got further is the likelier one.
        (Err(first), Err(second)) => Err(if second.span.end > first.span.end { second } else { first }),
    }
}

/// Tries a reading and forgets all that it found.
fn trial(parser: &mut Parser, read: impl FnOnce(&mut Parser) -> Parsed<Read>) -> Parsed<()> {
    let (names, literals, string_bytes) = (parser.names.list.len(), parser.literals.len(), parser.string_bytes);
    let (split_words, problems) = (parser.split_words.len(), parser.problems.len());
    let outcome = read(parser).map(drop);
    parser.names.truncate(names);
    parser.literals.truncate(literals);
    parser.string_bytes = string_bytes;
    parser.split_words.truncate(split_words);
    parser.problems.truncate(problems);
    outcome
}

fn two_readings(parser: &Parser, keyword: Keyword, span: Span) -> Problem {
    let (word, keyword) = (parser.text(span.range()), keyword.text());
    match parser.dialect {
        Dialect::Original => {
            Problem::warning(span, format!("this is read as {keyword}, not as an assignment to {word}")).help(format!(
                "the original reads it so; write `LET {word}` to assign, or settle all such lines with \
                     `--dialect original` or `--dialect free-form`"
            ))
        }
        Dialect::FreeForm => {
            Problem::warning(span, format!("this is read as an assignment to {word}, not as {keyword}")).help(format!(
                "tbxl-parser reads it so; write `LET {word}` to confirm it, or settle all such \
                     lines with `--dialect free-form` or `--dialect original`"
            ))
        }
    }
    .once()
}

/// A listing without spaces is full of `IFA=1`. Such a command is suspect only if the whole word is a variable
/// elsewhere, or if the rest of the word is a variable nowhere else. An IF or a WHILE that was not meant lacks its end,
/// which has a warning of its own.
pub fn warn_of_doubtful_commands(parser: &mut Parser) {
    let mut mentions: HashMap<String, usize> = HashMap::new();
    for statement in parser.lines.iter().flat_map(|(line, _)| &line.statements) {
        let mut note =
            |name: NameId| *mentions.entry(parser.names.list[usize::from(name.0)].to_string()).or_default() += 1;
        if let Operands::For { variable, .. } = statement.operands {
            note(variable);
        }
        statement.visit_expressions(&mut |expr| {
            if let ExprKind::Variable(name) | ExprKind::Element(name, ..) | ExprKind::Substring(name, ..) = expr.kind {
                note(name);
            }
        });
    }
    for (keyword, span) in std::mem::take(&mut parser.doubtful_commands) {
        let word = parser.text(span.range());
        let is_lone = word.strip_prefix(keyword.text()).is_some_and(|rest| mentions.get(rest) == Some(&1));
        if mentions.contains_key(word) || is_lone && !matches!(keyword, Keyword::If | Keyword::While) {
            parser.problems.push(two_readings(parser, keyword, span));
        }
    }
}

/// Remembers a word of which an expression took only the keyword at its start.
pub fn note_split_word(parser: &mut Parser, keyword: Span) {
    let start = keyword.start as usize;
    // Only a whole word can be a name, and looking at the others would take quadratic time.
    if !parser.text(0..start).ends_with(|before: char| before.is_ascii_alphabetic() || before == '_') {
        let end = start + parser.word(start).len();
        if end > keyword.end as usize {
            parser.split_words.push(Span::new(start..end));
        }
    }
}

/// `NOTES=1:? NOTES` prints `NOT ES`, which nobody means.
pub fn warn_of_split_names(parser: &mut Parser) {
    let variables = parser.names.list.iter().filter(|name| name.kind != NameKind::Label);
    let variables: HashSet<String> = variables.map(ToString::to_string).collect();
    for span in std::mem::take(&mut parser.split_words) {
        let word = parser.text(span.range());
        if let Some(keyword) = token::bare_word_starting(word).filter(|_| variables.contains(word)) {
            let message = format!("this is read as `{keyword} {}`, not as the variable {word}", &word[keyword.len()..]);
            parser.problems.push(Problem::warning(span, message).help(hints::SPLIT_WORD).once());
        }
    }
}
