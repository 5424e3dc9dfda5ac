//! The words that may come at the cursor.

use std::collections::HashSet;

use super::document::{Document, Kind};
use super::hover::{function_form, statement_forms};
use super::positions::Position;
use crate::syntax::mentions::{Symbol, Use};
use crate::syntax::{Binary, Function, Keyword, NameKind, Operands, Unary};

/// A word to offer. The editor picks those that fit what has been typed.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Completion {
    pub word: String,
    pub kind: Kind,
    pub detail: String,
}

/// What the text before the word calls for.
#[derive(PartialEq, Eq)]
enum Due {
    Statement,
    Value,
    Procedure,
    Label,
}

/// Nothing is due in a string, a remark or DATA. This goes by the text, since the statement is not yet whole.
fn due(before: &str) -> Option<Due> {
    let (mut start, mut in_string) = (
        before.len() - before.trim_start_matches([' ', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9']).len(),
        false,
    );
    let keyword = |start: usize| Keyword::starting(before[start..].trim_start()).map(|(keyword, _)| keyword);
    for (at, character) in before.char_indices().skip(start) {
        in_string ^= character == '"';
        if !in_string && (character == '\'' || at == start && keyword(start).is_some_and(Keyword::takes_raw_text)) {
            return None;
        }
        if !in_string && (character == ':' || before[..=at].ends_with("THEN")) {
            start = at + 1;
        }
    }
    let statement = before[start..].trim();
    let selects = |word| keyword(start) == Some(Keyword::On) && statement.contains(word);
    match keyword(start) {
        _ if in_string => None,
        _ if statement.is_empty() => Some(Due::Statement),
        Some(Keyword::Exec) if !statement.contains(',') => Some(Due::Procedure),
        Some(Keyword::GoLabel) => Some(Due::Label),
        Some(Keyword::Trap | Keyword::Restore | Keyword::Exit) if statement.ends_with('#') => Some(Due::Label),
        _ if selects("EXEC") => Some(Due::Procedure),
        _ if selects("GO#") => Some(Due::Label),
        _ => Some(Due::Value),
    }
}

impl Document {
    /// Keywords come in the letter case that the listing mostly has, and names as they were declared.
    pub fn completions(&self, position: Position) -> Vec<Completion> {
        let Some(offset) = self.parts.offset(position) else { return Vec::new() };
        let line = self.source.line(self.source.line_index(offset as usize));
        let typed = &self.source.plain[line.start..offset as usize];
        let Some(due) = due(typed.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '_')) else {
            return Vec::new();
        };
        let mut found = self.names(&due, offset);
        let initials = self.statements().filter_map(|(_, it)| self.written(it.span).chars().next());
        let is_lower = initials.map(|it| i32::from(it.is_lowercase()) - i32::from(it.is_uppercase())).sum::<i32>() > 0;
        let mut offer = |word: &str, kind, detail| {
            if word.starts_with(char::is_alphabetic) && !word.ends_with('-') {
                found.push(Completion {
                    word: if is_lower { word.to_lowercase() } else { word.to_owned() },
                    kind,
                    detail,
                });
            }
        };
        if due == Due::Statement {
            Keyword::ALL.iter().for_each(|&it| offer(it.text(), Kind::Statement, statement_forms(it).join(" | ")));
        } else if due == Due::Value {
            for code in 0..=u8::MAX {
                Function::with_code(code).inspect(|&it| offer(it.text(), Kind::Function, function_form(it)));
                Binary::with_code(code).inspect(|it| offer(it.text(), Kind::Statement, it.help().to_owned()));
                Unary::with_code(code).inspect(|it| offer(it.text(), Kind::Statement, it.help().to_owned()));
            }
            ["THEN", "TO", "STEP"].into_iter().for_each(|word| offer(word, Kind::Statement, String::new()));
        }
        found
    }

    fn names(&self, due: &Due, cursor: u32) -> Vec<Completion> {
        let heads = self.statements().filter_map(|(_, it)| match it.operands {
            Operands::Label(label) if it.keyword == Keyword::Proc => Some(label),
            _ => None,
        });
        let (procedures, mut offered): (HashSet<_>, _) = (heads.collect(), HashSet::new());
        let elsewhere = self
            .mentions
            .iter()
            .filter(|it| it.usage != Use::Reads && !(it.span.start..=it.span.end).contains(&cursor));
        let names = elsewhere.filter_map(|mention| {
            let Symbol::Name(id) = mention.symbol else { return None };
            let (kind, suffix) = match (self.program.name(id).kind, due) {
                (NameKind::Label, Due::Procedure) if procedures.contains(&id) => (Kind::Procedure, ""),
                (NameKind::Label, Due::Label) if !procedures.contains(&id) => (Kind::Label, ""),
                (NameKind::Label, _) | (_, Due::Procedure | Due::Label) => return None,
                (NameKind::Number, _) => (Kind::Number, ""),
                (NameKind::Array, _) => (Kind::Array, ""),
                (NameKind::String, _) => (Kind::String, "$"),
            };
            let word = format!("{}{suffix}", self.written(mention.span));
            offered.insert((word.to_uppercase(), kind as u8)).then(|| Completion { word, kind, detail: String::new() })
        });
        names.collect()
    }
}
