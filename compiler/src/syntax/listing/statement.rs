//! From what the grammar matched after a keyword to a statement.

use std::borrow::Cow;

use super::read::{Extra, Read};
use super::{Node, Parser, Rule, extent, hints, strings};
use crate::source::{Parsed, Problem};
use crate::syntax::names::is_name_character;
use crate::syntax::operands::{self, Element};
use crate::syntax::{ExprKind, Keyword, NameKind, Operands, Span, Statement, Then, token};

fn rule(keyword: Keyword) -> Rule {
    use Keyword as K;
    match keyword {
        K::Let | K::Assignment => Rule::assignment,
        K::If => Rule::condition,
        K::For => Rule::for_loop,
        K::On => Rule::selection,
        K::Label | K::GoLabel => Rule::labelled,
        K::Proc => Rule::procedure,
        K::Exec => Rule::execution,
        K::StarF | K::StarL | K::StarB | K::Trace => Rule::switch,
        K::Dim | K::Com | K::Read | K::Input | K::Get | K::PercentGet | K::Next | K::Note | K::Status => Rule::targets,
        K::Locate => Rule::location,
        _ => Rule::values,
    }
}

/// Keeps the grammar from seeing a keyword at the start of a longer word.
fn hide_keywords_in_names(text: &str) -> String {
    let mut hidden = text.to_owned();
    let mut start = 0;
    for part in text.split_inclusive(|character| !is_name_character(character)) {
        let word = part.trim_end_matches(|character| !is_name_character(character));
        if token::bare_word_starting(word).is_some_and(|keyword| keyword != word) {
            hidden[start..=start].make_ascii_lowercase();
        }
        start += part.len();
    }
    hidden
}

impl Parser<'_> {
    /// Reads a statement that begins at `start`, and whose operands begin at `from`.
    pub(super) fn operands(&mut self, keyword: Keyword, start: usize, from: usize, line_end: usize) -> Parsed<Read> {
        if keyword.takes_raw_text() {
            return self.raw_text(keyword, start, from, line_end);
        }
        let mut from = self.source.skip_spaces(from).min(line_end);
        let mut rule = rule(keyword);
        if matches!(keyword, Keyword::Trap | Keyword::Restore | Keyword::Exit) && self.rest(from).starts_with('#') {
            (from, rule) = (self.source.skip_spaces(from + 1).min(line_end), Rule::labelled);
        }
        let extent = extent::extent(self.source, from, line_end);
        extent.problem.map_or(Ok(()), Err)?;
        let text = self.text(from..extent.end);
        if rule == Rule::values && operands::takes_nothing(keyword) && !text.is_empty() {
            return Err(hints::nothing_may_follow(self, keyword, start, from));
        }
        let text = if self.whole_words { Cow::Owned(hide_keywords_in_names(text)) } else { Cow::Borrowed(text) };
        let unreadable = || Problem::error(Span::new(start..extent.end), "this statement is nested too deeply");
        let node = self.apply(rule, &text, from).ok_or_else(unreadable)?;
        let end = self.span(&node).end as usize;
        let span = Span::new(start..start + self.text(start..end).trim_end_matches(' ').len());
        let leftover = Some(self.source.skip_spaces(end)).filter(|&next| next < extent.end);
        let is_row = matches!(rule, Rule::values | Rule::targets | Rule::location);
        let read = if is_row {
            let elements = node.into_inner().map(|node| self.element(node)).collect::<Parsed<_>>()?;
            leftover.map_or(Ok(()), |at| Err(hints::leftover(self, keyword, at)))?;
            Read::new(operands::statement(keyword, elements, span, self.types())?, end)
        } else {
            let mut extra = Extra::None;
            let operands = self.special_operands(node, &mut extra)?;
            Read { statement: Statement::new(keyword, operands, span), end, extra }
        };
        match leftover {
            Some(at) if !read.statement.ends_with_then() => Err(hints::leftover(self, keyword, at)),
            _ => Ok(read),
        }
    }

    fn raw_text(&mut self, keyword: Keyword, start: usize, from: usize, line_end: usize) -> Parsed<Read> {
        let is_space = |&at: &usize| match self.source.bytes[at] {
            b' ' => self.rest(at).starts_with(' '),
            code => code == b'\t' && !self.is_atascii,
        };
        let text = (from..line_end).find(|at| !is_space(at)).unwrap_or(line_end)..line_end;
        if keyword == Keyword::Data {
            strings::check_characters(self, text.clone())?;
        }
        let operands = Operands::Raw(self.source.bytes[text].to_vec());
        Ok(Read::new(Statement::new(keyword, operands, Span::new(start..line_end)), line_end))
    }

    fn element(&mut self, node: Node) -> Parsed<Element> {
        let span = self.span(&node);
        Ok(match node.as_rule() {
            Rule::separator if node.as_str() == "," => Element::Comma(span),
            Rule::separator => Element::Semicolon(span),
            Rule::channel => Element::Channel(self.next_value(&mut node.into_inner(), span, "a channel")?),
            _ => Element::Value(self.value(node)?),
        })
    }

    /// The operands of the statements that have a rule of their own.
    fn special_operands(&mut self, node: Node, extra: &mut Extra) -> Parsed<Operands> {
        let (rule, span) = (node.as_rule(), self.span(&node));
        let mut parts = node.into_inner();
        Ok(match rule {
            Rule::assignment => {
                let target = self.next_variable(&mut parts, span)?;
                let value = self.next_value(&mut parts, span, "`=` and a value")?;
                Operands::Assign { value: self.types().like(&target, value)?, target }
            }
            Rule::condition => {
                let condition = self.next_number(&mut parts, span, "a condition")?;
                let then = match (parts.next(), parts.next()) {
                    (None, _) => Then::Block,
                    (Some(_), None) => Then::Statements,
                    (Some(_), Some(line)) => Then::Line(self.constant(line)?),
                };
                Operands::If { condition, then }
            }
            Rule::for_loop => {
                self.for_loop(parts, span).map_err(|problem| problem.or_help(|| hints::FOR.to_owned()))?
            }
            Rule::selection => self.selection(parts, span)?,
            Rule::switch => Operands::Switch(parts.next().map(|sign| sign.as_str() == "+")),
            _ => {
                let label = self.next_label(&mut parts, span)?;
                *extra = match rule {
                    Rule::procedure => self.parameters(parts)?,
                    Rule::execution => Extra::Arguments(parts.map(|node| self.value(node)).collect::<Parsed<_>>()?),
                    _ => Extra::None,
                };
                Operands::Label(label)
            }
        })
    }

    fn for_loop<'t>(&mut self, mut parts: impl Iterator<Item = Node<'t>>, span: Span) -> Parsed<Operands> {
        let counter = self.next_variable(&mut parts, span)?;
        let variable = match counter.kind {
            ExprKind::Variable(name) if self.types().kind(name) == NameKind::Number => name,
            _ => return Err(Problem::error(counter.span, "FOR counts with a plain numeric variable")),
        };
        let start = self.next_number(&mut parts, span, "`=` and the first value")?;
        let limit = self.next_number(&mut parts, span, "TO and the last value")?;
        let step = parts.next().map(|step| self.number(step)).transpose()?;
        Ok(Operands::For { variable, start, limit, step })
    }

    fn selection<'t>(&mut self, mut parts: impl Iterator<Item = Node<'t>>, span: Span) -> Parsed<Operands> {
        let selector = self.next_number(&mut parts, span, "a value")?;
        let jump = parts.next().and_then(|jump| Keyword::starting(jump.as_str()));
        let Some((jump, _)) = jump else {
            return Err(
                hints::expected(self, "GOTO, GOSUB, EXEC or GO#", span.end as usize).help("write `ON X GOTO 100,200`")
            );
        };
        Ok(if matches!(jump, Keyword::Goto | Keyword::Gosub) {
            Operands::OnLines { selector, jump, lines: parts.map(|line| self.number(line)).collect::<Parsed<_>>()? }
        } else {
            Operands::OnLabels { selector, jump, labels: parts.map(|label| self.label(label)).collect::<Parsed<_>>()? }
        })
    }
}
