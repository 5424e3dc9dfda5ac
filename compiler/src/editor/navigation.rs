//! Definitions, references and renaming.

use std::collections::{BTreeMap, HashMap};

use super::document::Document;
use super::parts::Texts;
use super::positions::{Edit, Extent, Position};
use crate::limits::MAX_LINE_NUMBER;
use crate::source::Span;
use crate::syntax::Statement;
use crate::syntax::mentions::{Mention, Symbol, Use};

impl Document {
    fn mentions_of(&self, symbol: Symbol) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| mention.symbol == symbol)
    }

    /// A symbol's declaration, or else where it is first set.
    pub(super) fn origin(&self, symbol: Symbol) -> Option<&Mention> {
        self.mentions_of(symbol).filter(|mention| mention.usage != Use::Reads).min_by_key(|mention| mention.usage)
    }

    /// Where the name or line at the cursor comes from.
    pub fn definition(&self, position: Position) -> Option<Extent> {
        Some(self.parts.extent(self.origin(self.mention_at(position)?.symbol)?.span))
    }

    /// Every mention of it.
    pub fn references(&self, position: Position, with_definition: bool) -> Vec<Extent> {
        let Some(&Mention { symbol, .. }) = self.mention_at(position) else { return Vec::new() };
        let left_out = self.origin(symbol).filter(|_| !with_definition).map(|origin| origin.span);
        self.mentions_of(symbol).filter(|it| Some(it.span) != left_out).map(|it| self.parts.extent(it.span)).collect()
    }

    /// What [`Document::rename`] would replace at the cursor.
    pub fn renamable(&self, position: Position) -> Option<Extent> {
        self.mention_at(position).map(|mention| self.parts.extent(mention.span))
    }

    /// The edits for a new name or number, or why the program would not stay the same.
    pub fn rename(&self, position: Position, name: &str) -> Result<Vec<Edit>, String> {
        let symbol = self.mention_at(position).ok_or("there is no name or line number here")?.symbol;
        if let Some(error) = self.diagnostics.first_error() {
            return Err(format!("a line that cannot be read might have it too, so first put this right: {error}"));
        }
        let name = name.trim().trim_end_matches('$');
        match symbol {
            Symbol::Line(_) => self.check_new_number(name)?,
            Symbol::Name(_) if is_name(name) => {}
            Symbol::Name(_) => return Err("a name has letters, digits and `_`, and no digit first".to_owned()),
        }
        // A file may be included twice.
        let spans = self.mentions_of(symbol).map(|mention| mention.span);
        let spans: BTreeMap<_, _> = spans
            .map(|span| (self.parts.bytes(span), span))
            .map(|((part, bytes), span)| ((&part.path, bytes.start, bytes.end), span))
            .collect();
        let mut texts: Texts = self.parts.all.iter().map(|part| (part.path.clone(), part.text.clone())).collect();
        for &(path, start, end) in spans.keys().rev() {
            texts.entry(path.clone()).or_default().replace_range(start..end, name);
        }
        let renamed = Self::read(self.path(), self.first_file.clone(), &texts);
        if renamed.diagnostics.first_error().is_some() || renamed.shape() != self.shape() {
            return Err(match symbol {
                Symbol::Line(_) => format!("{name} is in use, or would move the line past another"),
                Symbol::Name(_) => format!("{name} is in use, or BASIC would read a keyword in it"),
            });
        }
        Ok(spans.into_values().map(|span| Edit { extent: self.parts.extent(span), text: name.to_owned() }).collect())
    }

    fn check_new_number(&self, name: &str) -> Result<(), String> {
        if !name.bytes().all(|byte| byte.is_ascii_digit()) || !name.parse().is_ok_and(|it: u16| it <= MAX_LINE_NUMBER) {
            return Err(format!("a line number is a whole number from 0 to {MAX_LINE_NUMBER}"));
        }
        let is_plain =
            |span: Span| self.mentions.iter().any(|it| it.span == span && matches!(it.symbol, Symbol::Line(_)));
        let computes = |statement: &Statement| {
            statement.jump_operands().iter().any(|operand| !is_plain(operand.span))
                || statement.has_then() && !statement.ends_with_then() && self.written(statement.span).contains('@')
        };
        match self.statements().find(|(_, statement)| computes(statement)) {
            Some((_, it)) => Err(format!("`{}` works out its line, which may be this one", self.written(it.span))),
            None => Ok(()),
        }
    }

    /// What a renaming must not change: the lines' order and keywords, what is the same as what, and where RESTORE leads.
    fn shape(&self) -> impl PartialEq + use<> {
        let keywords = self.statements().map(|(line, it)| (self.program.lines[line].file_line, it.keyword));
        let numbers: Vec<_> = self.program.lines.iter().filter_map(|line| line.number).collect();
        let mut first_mentions = HashMap::new();
        let sameness = self.mentions.iter().enumerate().map(|(index, mention)| {
            let rank =
                if let Symbol::Line(number) = mention.symbol { numbers.partition_point(|&it| it < number) } else { 0 };
            (*first_mentions.entry(mention.symbol).or_insert(index), rank)
        });
        (keywords.collect::<Vec<_>>(), sameness.collect::<Vec<_>>())
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}
