//! Chooses between the readings of a statement that starts with a keyword, as `PRINTED=0` and `DONE=3` do.

use std::collections::HashSet;

use super::statement::Read;
use super::{Parser, hints};
use crate::Dialect;
use crate::diagnostics::{Parsed, Problem};
use crate::syntax::names::is_name_character;
use crate::syntax::{Keyword, NameKind, Span, token};

impl<'a> Parser<'a> {
    /// The name, with its `$`, that starts at an offset.
    pub(super) fn word(&self, start: usize) -> &'a str {
        let rest = self.rest(start);
        let length = rest.len() - rest.trim_start_matches(is_name_character).len();
        &rest[..length + usize::from(length > 0 && rest[length..].starts_with('$'))]
    }

    pub(super) fn statement(&mut self, start: usize, line_end: usize) -> Parsed<Read> {
        let word = self.word(start);
        let is_name = word.starts_with(|first: char| !first.is_ascii_digit());
        let after = self.rest(start + word.len());
        let next = after.trim_start_matches(' ');
        let keyword = Keyword::starting(self.text(start..line_end))
            .filter(|&(keyword, length)| !(self.whole_words && length < word.len() && keyword != Keyword::SetTime));
        let assign = |this: &mut Self| this.operands(Keyword::Assignment, start, start, line_end);
        let Some((keyword, length)) = keyword else {
            return if is_name && next.starts_with(['=', '(']) {
                assign(self)
            } else {
                Err(hints::unknown_statement(self, start))
            };
        };
        let command = |this: &mut Self| this.operands(keyword, start, start + length, line_end);
        let has_subscript = after.starts_with('(') || word.ends_with('$') && next.starts_with('(');
        if !is_name || keyword == Keyword::SetTime || !has_subscript && !next.starts_with('=') {
            return command(self);
        }
        let as_command = if keyword.takes_raw_text() { Ok(()) } else { self.trial(command) };
        match (as_command, self.trial(assign)) {
            (Ok(()), Ok(())) => {
                let read = if self.dialect == Dialect::Original { command(self) } else { assign(self) };
                if !self.dialect_is_settled {
                    self.problems.push(self.two_readings(keyword, Span::new(start..start + word.len())));
                }
                read
            }
            (Ok(()), Err(_)) => command(self),
            (Err(_), Ok(())) => assign(self),
            // The reading that got further is the likelier one.
            (Err(first), Err(second)) => Err(if second.span.end > first.span.end { second } else { first }),
        }
    }

    /// Tries a reading and forgets all that it found.
    fn trial(&mut self, read: impl FnOnce(&mut Self) -> Parsed<Read>) -> Parsed<()> {
        let (names, literals, string_bytes) = (self.names.list.len(), self.literals.len(), self.string_bytes);
        let (split_words, problems) = (self.split_words.len(), self.problems.len());
        let outcome = read(self).map(drop);
        self.names.truncate(names);
        self.literals.truncate(literals);
        self.string_bytes = string_bytes;
        self.split_words.truncate(split_words);
        self.problems.truncate(problems);
        outcome
    }

    fn two_readings(&self, keyword: Keyword, span: Span) -> Problem {
        let (word, keyword) = (self.text(span.range()), keyword.text());
        match self.dialect {
            Dialect::Original => {
                Problem::warning(span, format!("this is read as {keyword}, not as an assignment to {word}")).help(
                    format!(
                        "the original reads it so; write `LET {word}` to assign, or settle all such lines with \
                     `--dialect original` or `--dialect free-form`"
                    ),
                )
            }
            Dialect::FreeForm => {
                Problem::warning(span, format!("this is read as an assignment to {word}, not as {keyword}")).help(
                    format!(
                        "tbxl-parser reads it so; write `LET {word}` to confirm it, or settle all such \
                     lines with `--dialect free-form` or `--dialect original`"
                    ),
                )
            }
        }
        .once()
    }

    /// Remembers a word of which an expression took only the keyword at its start.
    pub(super) fn note_split_word(&mut self, keyword: Span) {
        let start = keyword.start as usize;
        // Only a whole word can be a name, and looking at the others would take quadratic time.
        if !self.text(0..start).ends_with(|before: char| before.is_ascii_alphabetic() || before == '_') {
            let end = start + self.word(start).len();
            if end > keyword.end as usize {
                self.split_words.push(Span::new(start..end));
            }
        }
    }

    /// `NOTES=1:? NOTES` prints `NOT ES`, which nobody means.
    pub(super) fn warn_of_split_names(&mut self) {
        let variables = self.names.list.iter().filter(|name| name.kind != NameKind::Label);
        let variables: HashSet<String> = variables.map(ToString::to_string).collect();
        for span in std::mem::take(&mut self.split_words) {
            let word = self.text(span.range());
            if let Some(keyword) = token::bare_word_starting(word).filter(|_| variables.contains(word)) {
                let message =
                    format!("this is read as `{keyword} {}`, not as the variable {word}", &word[keyword.len()..]);
                self.problems.push(Problem::warning(span, message).help(hints::SPLIT_WORD).once());
            }
        }
    }
}
