//! Reads a listing, numbered or free-form.

mod ambiguity;
mod directive;
mod extent;
pub mod foreign;
mod hints;
mod order;
mod procedure;
mod read;
mod statement;
mod strings;
mod survey;
mod values;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use pest::Parser as _;
use pest::iterators::Pair;
use tbc_runtime::shared::Number;

use self::directive::Definition;
pub use self::directive::{Include, Includer, included_listing};
pub use self::hints::closest;
use self::procedure::Procedures;
use self::read::Read;
use super::expression::Types;
use super::names::{Names, is_name_character};
use super::{Keyword, Line, Operands, Optimization, Program, Span, Statement};
use crate::limits::MAX_LINE_NUMBER;
use crate::options::Reading;
use crate::source::Source;
use crate::source::{Parsed, Problem};
use crate::{Dialect, limits};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

type Node<'t> = Pair<'t, Rule>;

/// The program is whole only if none of the problems is an error.
pub fn read(source: &Source, reading: Reading, include: Option<&mut Include>) -> (Program, Vec<Problem>) {
    let survey = survey::survey(source, reading);
    let dialect = reading.dialect.unwrap_or(if survey.numbered { Dialect::Original } else { Dialect::FreeForm });
    let mut parser = Parser::new(source, reading, dialect);
    parser.include = include.map(|include| include as _);
    parser.doubts_escapes = survey.numbered && !survey.has_extensions && reading.escapes.is_none();
    parser.problems = survey.problems;
    let mut index = 0;
    while index < source.line_count() {
        let known = parser.problems.len();
        let next = if survey.skipped.contains(&index) { index + 1 } else { parser.line(index) };
        if survey.mostly_numbered && parser.lines.last().is_some_and(|(line, _)| line.number.is_none()) {
            let found = parser.problems.split_off(known);
            parser.problems.extend(found.into_iter().map(hints::perhaps_wrapped));
        }
        index = next;
    }
    parser.finish(survey.numbered)
}

struct Parser<'a> {
    source: &'a Source,
    include: Option<&'a mut Include<'a>>,
    /// The file's dialect, and the one that `$options` has put in force.
    file_dialect: Dialect,
    dialect: Dialect,
    /// Whether the user has said which dialect it is, so that a second reading needs no warning.
    dialect_is_settled: bool,
    /// `$options mode=extended`: a keyword cannot be the start of a longer word.
    whole_words: bool,
    escapes: Option<bool>,
    /// Of the file that the current line comes from.
    is_atascii: bool,
    optimizations: BTreeSet<Optimization>,
    doubts_escapes: bool,
    /// Where the text that the grammar was given starts in the source.
    base: usize,
    names: Names,
    literals: Vec<Vec<u8>>,
    /// The bytes of all strings and included data so far.
    string_bytes: usize,
    definitions: HashMap<String, Definition>,
    definitions_used: BTreeMap<u32, String>,
    procedures: Procedures,
    /// Words in expressions that were split after a keyword.
    split_words: Vec<Span>,
    /// Statements that were read as commands, and could have been assignments.
    doubtful_commands: Vec<(Keyword, Span)>,
    /// In the order of the file, each with the place of its number.
    lines: Vec<(Line, Span)>,
    problems: Vec<Problem>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source, reading: Reading, dialect: Dialect) -> Self {
        Self {
            source,
            include: None,
            file_dialect: dialect,
            dialect,
            dialect_is_settled: reading.dialect.is_some(),
            whole_words: false,
            escapes: reading.escapes,
            is_atascii: source.is_atascii,
            optimizations: BTreeSet::new(),
            doubts_escapes: false,
            base: 0,
            names: Names::default(),
            literals: Vec::new(),
            string_bytes: 0,
            definitions: HashMap::new(),
            definitions_used: BTreeMap::new(),
            procedures: Procedures::default(),
            split_words: Vec::new(),
            doubtful_commands: Vec::new(),
            lines: Vec::new(),
            problems: Vec::new(),
        }
    }

    fn types(&self) -> Types<'_> {
        Types(&self.names.list)
    }

    fn text(&self, range: Range<usize>) -> &'a str {
        &self.source.plain[range]
    }

    /// Everything from an offset on.
    fn rest(&self, offset: usize) -> &'a str {
        &self.source.plain[offset..]
    }

    /// The name, with its `$`, that starts at an offset.
    fn word(&self, start: usize) -> &'a str {
        let rest = self.rest(start);
        let length = rest.len() - rest.trim_start_matches(is_name_character).len();
        &rest[..length + usize::from(length > 0 && rest[length..].starts_with('$'))]
    }

    /// Applies a rule to text that starts at `base` in the source.
    fn apply<'t>(&mut self, rule: Rule, text: &'t str, base: usize) -> Option<Node<'t>> {
        self.base = base;
        Grammar::parse(rule, text).ok()?.next()
    }

    /// Where a node is in the source, without the spaces after it.
    fn span(&self, node: &Node) -> Span {
        let start = self.base + node.as_span().start();
        Span::new(start..start + node.as_str().trim_end_matches(' ').len())
    }

    /// Reads a line, and returns the index of the next. An extended string can make that a later one.
    fn line(&mut self, index: usize) -> usize {
        let range = self.source.trimmed_line(index);
        if range.is_empty() {
            return index + 1;
        }
        self.is_atascii = self.source.line_is_atascii(index);
        let mut line = Line { number: None, file_line: index as u32 + 1, text: String::new(), statements: Vec::new() };
        let mut number_span = Span::new(range.start..range.start);
        let (statements, end) = match self.source.plain.as_bytes()[range.start] {
            b';' => (Vec::new(), range.end),
            b'$' => self.directive(range.start),
            b':' if self.dialect == Dialect::FreeForm => self.statements(range.start + 1),
            b'0'..=b'9' => {
                (line.number, number_span) = self.line_number(range.clone());
                self.statements(number_span.end as usize)
            }
            _ => self.statements(range.start),
        };
        line.text = self.source.show(range.start..self.source.line_end(end));
        for Read { statement, extra, .. } in statements {
            // tbxl-parser starts a new line where the original demands one.
            if statement.keyword.names_its_line() && !line.statements.is_empty() {
                let text = self.source.show(statement.span.range());
                let next = Line { number: None, file_line: line.file_line, text, statements: Vec::new() };
                self.lines.push((std::mem::replace(&mut line, next), number_span));
            }
            self.procedures.note_calls(&statement, extra, self.lines.len(), line.statements.len());
            line.statements.push(statement);
        }
        self.lines.push((line, number_span));
        self.source.line_index(end) + 1
    }

    fn line_number(&mut self, line: Range<usize>) -> (Option<u16>, Span) {
        let node = self.apply(Rule::line_number, self.text(line.clone()), line.start);
        let span = node.map_or(Span::new(line), |node| self.span(&node));
        let value = Number::parse(self.text(span.range()).as_bytes()).and_then(|(value, _)| value.as_whole());
        let number = value.and_then(|value| u16::try_from(value).ok()).filter(|&number| number <= MAX_LINE_NUMBER);
        if number.is_none() {
            self.problems
                .push(Problem::error(span, format!("a line number is a whole number from 0 to {MAX_LINE_NUMBER}")));
        }
        (number, span)
    }

    /// Reads up to the line's end, which it returns too. After an error it goes on with the next statement.
    fn statements(&mut self, start: usize) -> (Vec<Read>, usize) {
        let mut statements: Vec<Read> = Vec::new();
        let (mut at, mut end) = (start, self.source.line_end(start));
        // The colon or THEN that promises a statement.
        let mut promise = None;
        let mut thens = 0;
        loop {
            at = self.source.skip_spaces(at).min(end);
            let after_then =
                statements.last().is_some_and(|last| last.statement.ends_with_then() && promise == Some(last.end));
            let outcome = if self.rest(at).starts_with('\'') {
                if after_then {
                    let remark = Statement::new(Keyword::Dashes, Operands::Raw(Vec::new()), Span::new(at..end));
                    statements.push(Read::new(remark, end));
                }
                return (statements, end);
            } else if at == end && promise.is_none() {
                return (statements, end);
            } else if at == end || self.rest(at).starts_with(':') {
                Err(hints::empty_statement(at, at == end, after_then))
            } else {
                ambiguity::statement(self, at, end).and_then(|read| self.admit(read, statements.is_empty(), thens))
            };
            let stop = match outcome {
                Ok(read) => {
                    thens += usize::from(read.statement.has_then());
                    statements.push(read);
                    statements[statements.len() - 1].end
                }
                Err(problem) => {
                    self.problems.push(if after_then {
                        hints::after_then(problem, self.text(at..end))
                    } else {
                        problem
                    });
                    extent::recovery_point(self.source, at, end)
                }
            };
            if stop > end {
                end = self.source.line_end(stop);
            }
            let ends_with_then =
                statements.last().is_some_and(|last| last.end == stop && stop > at && last.statement.ends_with_then());
            at = if ends_with_then { stop } else { self.source.skip_spaces(stop) + 1 };
            if at > end {
                return (statements, end);
            }
            promise = Some(at);
        }
    }

    /// Checks that a statement may stand where it does, and keeps track of the PROC that it is in.
    fn admit(&mut self, mut read: Read, begins_line: bool, thens: usize) -> Parsed<Read> {
        let Statement { keyword, span, .. } = read.statement;
        if keyword.names_its_line() && !begins_line && (self.dialect == Dialect::Original || thens > 0) {
            return Err(Problem::error(span, format!("`{}` must begin its line", keyword.text()))
                .help("give it a line of its own"));
        }
        if read.statement.has_then() && thens == limits::THENS {
            return Err(Problem::error(span, format!("a line has more than {} THENs", limits::THENS))
                .help("join the conditions with AND, or use IF and ENDIF")
                .once());
        }
        self.follow_procedures(&mut read, thens > 0)?;
        Ok(read)
    }

    fn finish(mut self, numbered: bool) -> (Program, Vec<Problem>) {
        ambiguity::warn_of_split_names(&mut self);
        ambiguity::warn_of_doubtful_commands(&mut self);
        let declarations = self.expand_calls();
        let mut lines = order::sort(self.source, self.lines, numbered, &mut self.problems);
        lines.splice(..0, declarations);
        let program = Program {
            names: self.names.list,
            lines,
            literals: self.literals,
            procedures: self.procedures.declared,
            definitions_used: self.definitions_used,
            optimizations: self.optimizations,
            stretches: self.source.stretches.clone(),
        };
        (program, self.problems)
    }
}
