//! Rust names for the program's own, and the constants that the code turns out to need.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::literals;
use crate::ir::{Analysed, NodeId, Service, Word};
use crate::syntax::{Keyword, NameId, NameKind, Operands};

const KEYWORDS: &str = "_ abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";
/// The functions and local variables of generated code, besides the services' parameters.
const TAKEN: &str = "and atari atn bit_and bit_or bit_xor channel clog cos dec div end error exp left literal literal_at log \
    main modulo next num outcome past power quotient recurse rem resume run sin sqr start times trace v";
const CONSTANTS: &str = "EDITOR LISTING PROGRAM SCREEN START RETURNED";

/// Hands out names that differ from each other.
#[derive(Default)]
struct Scope {
    used: HashSet<String>,
    /// For each wanted name, the number that was last put after it.
    counts: HashMap<String, usize>,
}

impl Scope {
    fn without(taken: impl IntoIterator<Item = &'static str>) -> Self {
        Self { used: taken.into_iter().map(String::from).collect(), ..Self::default() }
    }

    fn name(&mut self, wanted: &str) -> Ident {
        // A leading, trailing or doubled underscore would draw a warning or hide one.
        let words: Vec<_> = wanted.split('_').filter(|word| !word.is_empty()).collect();
        let is_upper = wanted.chars().any(|character| character.is_ascii_uppercase());
        let underscore = if is_upper { "UNDERSCORE" } else { "underscore" };
        let lead = (wanted.starts_with('_') || words.is_empty()).then_some(underscore);
        let base = lead.into_iter().chain(words).collect::<Vec<_>>().join("_");
        let mut name = base.clone();
        while !self.used.insert(name.clone()) {
            let count = self.counts.entry(base.clone()).or_insert(1);
            *count += 1;
            name = format!("{base}_{count}");
        }
        format_ident!("{name}")
    }
}

pub struct Names<'a> {
    program: &'a Analysed<'a>,
    /// For each numeric variable and array, its field.
    fields: Vec<Ident>,
    functions: Scope,
    constant_scope: Scope,
    known: HashMap<Constant, Ident>,
    /// The definition of each constant in use, sorted for the reader.
    pub definitions: BTreeMap<Constant, TokenStream>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Constant {
    Address(u16, &'static str),
    String(NameId),
    Array(NameId),
    Counter(NameId),
    Place(NodeId),
    /// Where a subroutine's dispatcher stops.
    Returned,
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Analysed<'a>) -> Self {
        let mut scope = Scope::without(KEYWORDS.split_whitespace().chain(["atari", "trace"]));
        let field = |name: &crate::syntax::Name| match name.kind {
            NameKind::Number => scope.name(&name.text.to_lowercase()),
            NameKind::Array => scope.name(&format!("{}_array", name.text.to_lowercase())),
            NameKind::String | NameKind::Label => format_ident!("unused"),
        };
        let fields = program.graph.names.iter().map(field).collect();
        let parameters = Service::ALL.iter().flat_map(|service| service.parameters()).copied();
        Self {
            program,
            fields,
            functions: Scope::without(KEYWORDS.split_whitespace().chain(TAKEN.split_whitespace()).chain(parameters)),
            constant_scope: Scope::without(CONSTANTS.split_whitespace()),
            known: HashMap::new(),
            definitions: BTreeMap::new(),
        }
    }

    pub fn field(&self, name: NameId) -> &Ident {
        &self.fields[usize::from(name.0)]
    }

    fn text(&self, name: NameId) -> &'a str {
        &self.program.graph.names[usize::from(name.0)].text
    }

    /// The BASIC number of a node's line, or else its line in the file.
    fn line_of(&self, id: NodeId) -> u32 {
        let line = self.program.outline.program.lines.get(self.program.graph[id].line);
        line.map_or(0, |line| line.number.map_or(line.file_line, u32::from))
    }

    /// The label of a statement, if it is `keyword` with one.
    fn label(&self, id: NodeId, keyword: Keyword) -> Option<&'a str> {
        match self.program.outline.statement(id).filter(|statement| statement.keyword == keyword)?.operands {
            Operands::Label(name) => Some(self.text(name)),
            _ => None,
        }
    }

    /// Describes a place, in upper case: by its label, its line, or the statement before it.
    fn describe(&self, id: NodeId) -> String {
        let outline = &self.program.outline;
        let statement = self.program.graph[id].statement;
        let before = if statement == id { NodeId(id.0.saturating_sub(1)) } else { statement };
        if let Some(label) = self.label(id, Keyword::Label).or_else(|| self.label(before, Keyword::Proc)) {
            return label.to_owned();
        }
        match outline.statement(before).map(|statement| statement.keyword) {
            _ if outline.number_at(id).is_some() || id == NodeId::START => format!("LINE_{}", self.line_of(id)),
            Some(keyword @ (Keyword::For | Keyword::While | Keyword::Repeat | Keyword::Do)) => {
                format!("{}_{}", keyword.text(), self.line_of(before))
            }
            Some(Keyword::Gosub | Keyword::Exec | Keyword::On) => format!("AFTER_CALL_{}", self.line_of(before)),
            _ => format!("IN_LINE_{}", self.line_of(id)),
        }
    }

    /// The function for a subroutine.
    pub fn routine(&mut self, entry: NodeId) -> Ident {
        let description = self.describe(entry).to_lowercase();
        let name = match description.strip_prefix("line_") {
            Some(line) => format!("sub_{line}"),
            None if self.functions.used.contains(&description) => format!("{description}_proc"),
            None => description,
        };
        self.functions.name(&name)
    }

    /// The function for a part that a dispatcher enters here.
    pub fn part(&mut self, entry: NodeId) -> Ident {
        self.functions.name(&format!("from_{}", self.describe(entry).to_lowercase()))
    }

    /// An expression, and also a pattern, for the place at a node.
    pub fn place(&mut self, id: NodeId) -> TokenStream {
        match self.program.outline.number_at(id) {
            Some(number) => {
                let number = literals::int(number.into());
                quote!(Line(#number))
            }
            None => self.constant(Constant::Place(id)),
        }
    }

    pub fn word(&mut self, word: &Word) -> Option<TokenStream> {
        Some(match *word {
            Word::String(name) => self.constant(Constant::String(name)),
            Word::Array(name) => self.constant(Constant::Array(name)),
            Word::Counter(name) => self.constant(Constant::Counter(name)),
            Word::Place(id) => self.place(id),
            _ => return None,
        })
    }

    pub fn constant(&mut self, constant: Constant) -> TokenStream {
        if !self.known.contains_key(&constant) {
            let (name, kind, value) = self.define(constant);
            self.definitions.insert(constant, quote!(const #name: #kind = #value;));
            self.known.insert(constant, name);
        }
        let name = &self.known[&constant];
        quote!(#name)
    }

    fn define(&mut self, constant: Constant) -> (Ident, TokenStream, TokenStream) {
        let entry = |name| literals::hex(self.program.tables.entry(name));
        let (name, kind, value) = match constant {
            Constant::Address(address, name) if address >= 0xC000 => (name.into(), None, literals::hex(address)),
            Constant::Address(address, name) => (name.into(), None, literals::int(address.into())),
            Constant::String(name) => (format!("{}_STR", self.text(name)), Some(quote!(StringName)), entry(name)),
            Constant::Array(name) => (format!("{}_ARRAY", self.text(name)), Some(quote!(ArrayName)), entry(name)),
            Constant::Counter(name) => {
                (format!("{}_COUNTER", self.text(name)), Some(quote!(Counter)), literals::int(name.0.into()))
            }
            Constant::Place(NodeId::START) => return (format_ident!("START"), quote!(Place), quote!(Place::Within(0))),
            Constant::Place(id) => {
                let number = literals::int(id.0 as i64);
                return (self.constant_scope.name(&self.describe(id)), quote!(Place), quote!(Place::Within(#number)));
            }
            Constant::Returned => return (format_ident!("RETURNED"), quote!(Place), quote!(Place::Within(u32::MAX))),
        };
        let name = self.constant_scope.name(&name);
        match kind {
            Some(kind) => (name, kind.clone(), quote!(#kind(#value))),
            None => (name, quote!(i64), value),
        }
    }
}
