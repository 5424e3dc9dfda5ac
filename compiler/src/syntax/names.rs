//! The table of names, in the order in which they first appear.

use std::collections::HashMap;
use std::fmt;

use tbc_runtime::shared::atascii::INVERSE;

use super::{Name, NameId, NameKind};
use crate::limits;

#[derive(Default)]
pub struct Names {
    pub list: Vec<Name>,
    ids: HashMap<Name, NameId>,
}

impl Names {
    pub fn find(&self, name: &Name) -> Option<NameId> {
        self.ids.get(name).copied()
    }

    /// Finds a name or adds it. `None` means that the table is full.
    pub fn enter(&mut self, name: Name) -> Option<NameId> {
        self.find(&name).or_else(|| {
            let id = self.enter_private(&name.text, name.kind)?;
            self.ids.insert(name, id);
            Some(id)
        })
    }

    /// Adds a name that no spelling finds. [`Self::make_unique`] must follow.
    pub fn enter_private(&mut self, text: &str, kind: NameKind) -> Option<NameId> {
        let id = (self.list.len() < limits::NAMES).then_some(NameId(self.list.len() as u16))?;
        self.list.push(Name { text: text.to_owned(), kind });
        Some(id)
    }

    /// Puts a number after each private name that is spelled like another.
    pub fn make_unique(&mut self) {
        for (id, name) in (0..).map(NameId).zip(&mut self.list) {
            while *self.ids.entry(name.clone()).or_insert(id) != id {
                name.text = format!("{}_{}", name.text, id.0);
            }
        }
    }

    pub fn truncate(&mut self, length: usize) {
        for name in self.list.drain(length..) {
            self.ids.remove(&name);
        }
    }

    /// Reads a saved program's name table. What a protection has scrambled gets a name from its place.
    pub fn from_table(table: &[u8], kinds: &[NameKind]) -> Self {
        let mut entries = table.split_inclusive(|&byte| byte >= INVERSE);
        let mut names = Self::default();
        for (index, &kind) in kinds.iter().enumerate() {
            let entry: String =
                entries.next().unwrap_or_default().iter().map(|byte| char::from(byte & !INVERSE)).collect();
            match entry.strip_suffix(kind.suffix()).filter(|text| is_name(text)) {
                Some(text) => names.enter_private(text, kind),
                None => names.enter_private(&format!("V{index}"), kind),
            };
        }
        names.make_unique();
        names
    }
}

pub fn is_name_character(character: char) -> bool {
    matches!(character, 'A'..='Z' | '0'..='9' | '_')
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_name_character)
}

/// The name table's bytes.
pub fn table(names: &[Name]) -> Vec<u8> {
    let mut table = Vec::new();
    for name in names {
        table.extend(name.text.bytes().chain(name.kind.suffix().bytes()));
        if let Some(last) = table.last_mut() {
            *last |= INVERSE;
        }
    }
    table
}

impl NameKind {
    fn suffix(self) -> &'static str {
        match self {
            Self::Number | Self::Label => "",
            Self::Array => "(",
            Self::String => "$",
        }
    }
}

/// As it is written in a listing.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.text, if self.kind == NameKind::String { "$" } else { "" })
    }
}
