//! Rust names for the program's own, and the constants that the code turns out to need.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::literals;
use super::spelling::Spellings;
use crate::ir::{Analysed, Mark, NodeId, Word};
use crate::syntax::{Keyword, NameId, NameKind, Operands};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";
/// The functions and local variables of generated code.
const TAKEN: &str = "adr and arguments atari atn basic bit_and bit_or bit_xor channel clog cos dec div end error exp from_to \
    from_to_step i64 left literal literal_at log main modulo num outcome past place power quotient recurse rem resume run \
    sin sqr start stream times v";
const CONSTANTS: &str = "EDITOR LISTING PROGRAM SCREEN START RETURNED";

/// Hands out names that differ from each other.
#[derive(Default)]
struct Scope {
    used: HashSet<String>,
    is_upper: bool,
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
        let underscore = if self.is_upper { "UNDERSCORE" } else { "underscore" };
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

    /// The wanted name if it is free, and else one that says what kind of thing it is.
    fn name_or(&mut self, wanted: &str, kind: &str) -> Ident {
        if self.used.contains(wanted) { self.name(&format!("{wanted}_{kind}")) } else { self.name(wanted) }
    }
}

pub struct Names<'a> {
    program: &'a Analysed<'a>,
    spellings: Spellings,
    /// For each numeric variable and array, its field. A numeric variable has the same name as a local.
    variables: Vec<Ident>,
    /// For the parameters and locals that a PROC declares: its entry, and the name that they go by there.
    short: HashMap<NameId, (NodeId, Ident)>,
    /// Functions and locals.
    values: Scope,
    temporaries: HashMap<String, Ident>,
    constant_scope: Scope,
    /// Each constant in use and its definition, sorted for the reader.
    pub constants: BTreeMap<Constant, (Ident, TokenStream)>,
    /// The first and the last line of each quiet mark.
    pub quiet_lines: Vec<(u32, u32)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constant {
    /// By its name and its value.
    Defined(String, String),
    Variable(NameId),
    Address(u16, &'static str),
    Literal(u16),
    Bound(NameId),
    /// From here on they are machinery.
    Mark(usize, Mark),
    String(NameId),
    Array(NameId),
    Counter(NameId),
    Exposed(NameId),
    Place(NodeId),
    /// Where a subroutine's dispatcher stops.
    Returned,
}

impl Constant {
    pub fn is_machinery(&self) -> bool {
        *self >= Self::Mark(0, Mark::default())
    }
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Analysed<'a>) -> Self {
        let (all, spellings) = (&program.graph.names, Spellings::new(program.outline.program));
        let reserved = || Scope::without(KEYWORDS.split_whitespace().chain(TAKEN.split_whitespace()));
        let (mut values, mut variables) = (reserved(), vec![format_ident!("unused"); all.len()]);
        let named = |kind| all.iter().enumerate().filter(move |(_, name)| name.kind == kind);
        for (index, name) in named(NameKind::Number) {
            let wanted = spellings.snake_case(&name.text);
            variables[index] =
                if index < program.graph.own_names { values.name_or(&wanted, "var") } else { values.name(&wanted) };
        }
        let mut fields = Scope { used: values.used.clone(), ..Scope::default() };
        for (index, name) in named(NameKind::Array) {
            variables[index] = fields.name_or(&spellings.snake_case(&name.text), "array");
        }
        let mut short = HashMap::new();
        for (label, procedure) in &program.outline.program.procedures {
            let (Some(&(_, head)), mut scope) = (program.outline.labels.get(label), reserved()) else { continue };
            let prefix = format!("{}_", all[usize::from(label.0)].text);
            for &id in procedure.parameters.iter().chain(&procedure.locals) {
                let Some(own) = all[usize::from(id.0)].text.strip_prefix(&prefix) else { continue };
                let name = scope.name_or(&spellings.snake_case(own), "var");
                values.used.insert(name.to_string());
                short.insert(id, (NodeId(head.0 + 1), name));
            }
        }
        Self {
            program,
            spellings,
            variables,
            short,
            values,
            temporaries: HashMap::new(),
            constant_scope: Scope { is_upper: true, ..Scope::without(CONSTANTS.split_whitespace()) },
            constants: BTreeMap::new(),
            quiet_lines: vec![],
        }
    }

    pub fn variable(&self, name: NameId) -> &Ident {
        &self.variables[usize::from(name.0)]
    }

    /// What the function with this entry calls those of its locals that its PROC declares.
    pub fn short_names(&self, entry: NodeId, locals: &HashSet<NameId>) -> HashMap<NameId, Ident> {
        let is_free = |short: &Ident| locals.iter().all(|&other| self.variable(other) != short);
        let declared = locals.iter().filter_map(|name| Some((*name, self.short.get(name)?)));
        declared
            .filter(|(_, (own, short))| *own == entry && is_free(short))
            .map(|(name, (_, short))| (name, short.clone()))
            .collect()
    }

    /// A local for an operand that is worked out beforehand.
    pub fn temporary(&mut self, wanted: &str) -> Ident {
        self.temporaries.entry(wanted.to_owned()).or_insert_with(|| self.values.name_or(wanted, "now")).clone()
    }

    pub fn text(&self, name: NameId) -> &'a str {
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
        let description = self.spellings.snake_case(&self.describe(entry));
        let name = description.strip_prefix("line_").map(|line| format!("sub_{line}"));
        self.values.name_or(&name.unwrap_or(description), "proc")
    }

    /// The function for a part that a dispatcher enters here.
    pub fn part(&mut self, entry: NodeId) -> Ident {
        self.values.name(&format!("from_{}", self.spellings.snake_case(&self.describe(entry))))
    }

    /// An expression, and also a pattern, for the place at a node.
    pub fn place(&mut self, id: NodeId) -> TokenStream {
        if let Some(number) = self.program.outline.number_at(id) {
            let number = literals::int(number.into());
            return quote!(Line(#number));
        }
        let (name, number) =
            (if id == NodeId::START { "START".into() } else { self.describe(id) }, literals::int(id.0 as i64));
        self.constant(Constant::Place(id), &name, quote!(Place), quote!(Place::Within(#number)))
    }

    pub fn returned(&mut self) -> TokenStream {
        self.constant(Constant::Returned, "RETURNED", quote!(Place), quote!(Place::Within(u32::MAX)))
    }

    pub fn address(&mut self, address: u16, name: &'static str) -> TokenStream {
        const HARDWARE: u16 = 0xC000;
        let value = if address >= HARDWARE { literals::hex(address) } else { literals::int(address.into()) };
        self.constant(Constant::Address(address, name), name, quote!(i64), value)
    }

    /// The constant that the runtime knows a string, an array, a counter, an exposed variable or a place by.
    pub fn word(&mut self, word: &Word) -> Option<TokenStream> {
        let entry = |name| literals::hex(self.program.tables.entry(name));
        let (key, name, suffix, kind, value) = match *word {
            Word::String(name) => (Constant::String(name), name, "STR", quote!(StringName), entry(name)),
            Word::Array(name) => (Constant::Array(name), name, "ARRAY", quote!(ArrayName), entry(name)),
            Word::Exposed(name) => (Constant::Exposed(name), name, "VAR", quote!(Variable), entry(name)),
            Word::Counter(name) => {
                (Constant::Counter(name), name, "COUNTER", quote!(Counter), literals::int(name.0.into()))
            }
            Word::Place(id) => return Some(self.place(id)),
            _ => return None,
        };
        let name = format!("{}_{suffix}", self.spellings.snake_case(self.text(name)).to_uppercase());
        Some(self.constant(key, &name, kind.clone(), quote!(#kind(#value))))
    }

    /// The mark before a node, if it has one. It is named after the last line that it stands for.
    pub fn mark(&mut self, id: NodeId) -> Option<TokenStream> {
        let mark = Some(self.program.marks[id.0]).filter(|mark| !mark.is_empty())?;
        let line = mark.lines.map_or(self.program.graph[id].line, |(_, last)| last);
        let (key, outline) = (Constant::Mark(line, mark), &self.program.outline);
        if let Some(known) = self.known(&key) {
            return Some(known);
        }
        let lines = mark.lines.map(|(first, last)| (outline.line_id(first), outline.line_id(last)));
        let (kind, mut values) = match (lines, mark.is_quiet) {
            (Some((first, last)), false) => (quote!(Lines), vec![first, last]),
            (Some((first, last)), true) => {
                self.quiet_lines.push((first, last));
                (quote!(QuietLines), vec![self.quiet_lines.len() as u32, mark.quiet_before.into()])
            }
            (None, false) => (quote!(More), vec![]),
            (None, true) => (quote!(QuietMore), vec![]),
        };
        values.push(mark.cycles);
        let values = values.into_iter().map(|value| literals::int(value.into()));
        Some(self.constant(key, &format!("L{}", outline.line_id(line)), kind.clone(), quote!(#kind(#(#values),*))))
    }

    pub fn known(&self, key: &Constant) -> Option<TokenStream> {
        self.constants.get(key).map(|(name, _)| quote!(#name))
    }

    /// The name of a constant, which is defined when it is first used.
    pub fn constant(&mut self, key: Constant, wanted: &str, kind: TokenStream, value: TokenStream) -> TokenStream {
        if let Some(known) = self.known(&key) {
            return known;
        }
        let name = match key {
            Constant::Place(NodeId::START) | Constant::Returned => format_ident!("{wanted}"),
            _ => self.constant_scope.name(&self.spellings.snake_case(wanted).to_uppercase()),
        };
        let item = match key {
            Constant::Literal(_) => quote!(static),
            _ if key.is_machinery() => quote!(pub const),
            _ => quote!(const),
        };
        self.constants.insert(key, (name.clone(), quote!(#item #name: #kind = #value;)));
        quote!(#name)
    }
}
