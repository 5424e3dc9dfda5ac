//! Writes what stands around the functions: the variables, the constants and the module of tables.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::Type;
use super::comments::printable;
use super::names::Constant;
use super::{Emitter, literals};
use crate::ir::Word;
use crate::syntax::{Keyword, Name, NameId, NameKind, Operands};

impl Emitter<'_> {
    fn is_own(&self, name: NameId) -> bool {
        usize::from(name.0) < self.program.graph.own_names
    }

    /// The variables that the struct holds, and whether the code reads each.
    fn all_fields(&self) -> Vec<(NameId, NameKind, bool)> {
        let names = (0..=u16::MAX).map(NameId).zip(&self.program.graph.names);
        let field = |(id, name): (NameId, &Name)| {
            // What the program can see in memory has to be there, even if no statement that runs mentions it.
            let is_seen =
                self.program.sees_variables.is_some() && self.is_own(id) && !self.unit.bindings.exposed.contains(&id);
            let is_read = self.fields.get(&id).copied().or(is_seen.then_some(false))?;
            matches!(name.kind, NameKind::Number | NameKind::Array).then_some((id, name.kind, is_read))
        };
        names.filter_map(field).collect()
    }

    pub(super) fn variables(&mut self) -> Option<TokenStream> {
        let gap = self.comments.gap();
        let fields = self.all_fields().into_iter().map(|(id, kind, is_read)| {
            let number = Type::of_variable(self.program.whole[usize::from(id.0)]).tokens();
            let (field, kind) = (self.names.variable(id), if kind == NameKind::Array { quote!(Array) } else { number });
            // The limit of a loop that no NEXT ever reaches is still worked out.
            let unread = (!is_read && !self.is_own(id)).then(|| quote!(#[allow(dead_code)]));
            quote!(#unread #field: #kind)
        });
        self.takes_fields(0).then(|| quote!(#gap #[derive(Default)] struct Variables { #(#fields,)* }))
    }

    pub(super) fn constants(&mut self, machinery: bool) -> TokenStream {
        let chosen = self.names.constants.iter().filter(|(key, _)| key.is_machinery() == machinery);
        let definitions: TokenStream = chosen.map(|(_, (_, definition))| definition.clone()).collect();
        let gap = (!definitions.is_empty()).then(|| self.comments.gap());
        quote!(#gap #definitions)
    }

    pub(super) fn tables(&mut self) -> TokenStream {
        let (exchange, listing, gap) =
            (self.takes_fields(0).then(|| self.exchange()), self.listing(), self.comments.gap());
        let (constants, variables) =
            (self.constants(true), exchange.is_some().then(|| quote!(, &mut Variables::default())));
        let heading = self.comments.above(&["The clock's counts, and the program as the Atari holds it.".into()]);
        quote! {
            #heading #gap use super::*;
            #constants
            #exchange
            #gap
            pub fn start(atari: &mut Atari) -> Flow { run(atari #variables) }
            #gap
            #listing
        }
    }

    fn exchange(&mut self) -> TokenStream {
        let mut exchanges = vec![];
        for (id, kind, _) in self.all_fields().into_iter().filter(|&(id, ..)| self.is_own(id)).collect::<Vec<_>>() {
            let (method, which) = match kind {
                NameKind::Array => (quote!(array), self.names.word(&Word::Array(id)).unwrap_or_default()),
                _ if self.program.whole[usize::from(id.0)] => (quote!(whole), literals::int(id.0.into())),
                _ => (quote!(number), literals::int(id.0.into())),
            };
            let field = self.names.variable(id);
            exchanges.push(quote!(table.#method(#which, &mut self.#field);));
        }
        let (gap, table) = (self.comments.gap(), if exchanges.is_empty() { quote!(_) } else { quote!(table) });
        quote!(#gap impl Native for Variables { fn exchange(&mut self, #table: &mut Exchange) { #(#exchanges)* } })
    }

    fn listing(&mut self) -> TokenStream {
        let (program, unit) = (self.program, self.unit);
        let [names, values, tokens] = [&program.tables.names, &program.tables.values, &program.tables.tokens]
            .map(|bytes| self.comments.verbatim(literals::wrapped(bytes)));
        let lines = program.outline.program.lines.iter();
        let lines = table(
            lines.map(|line| format!("SourceLine({}, {:?}, {:?})", line.file_line, line.number, printable(&line.text))),
        );
        let data = table(program.outline.statements.iter().filter_map(|&(line, statement)| {
            match &statement.filter(|statement| statement.keyword == Keyword::Data)?.operands {
                Operands::Raw(text) => Some(format!("Data({line}, {})", literals::bytes(text))),
                _ => None,
            }
        }));
        let (lines, data, numbered) =
            (self.comments.verbatim(lines), self.comments.verbatim(data), program.outline.is_numbered());
        let (file_name, trusts_variables) = (&unit.file_name, program.trusts_variables);
        let entered = unit.entered.iter().map(|(name, index)| (name, literals::int(*index as i64)));
        let entered = entered.map(|(name, index)| quote!((#name, #index)));
        let int = |value: u32| literals::int(value.into());
        let exposed = unit.bindings.exposed.iter().map(|&id| {
            let name = &program.graph.names[usize::from(id.0)];
            let text = if name.kind == NameKind::Array { format!("{}(", name.text) } else { name.to_string() };
            let entry = literals::hex(program.tables.entry(id));
            quote!((#text, #entry))
        });
        let functions = unit.bindings.addresses.iter().map(|(&address, path)| {
            let (address, path) =
                (int(address.into()), path.parse::<TokenStream>().expect("the path has been checked"));
            quote!((#address, #path))
        });
        let named = self.names.constants.iter().filter(|(key, _)| matches!(key, Constant::Literal(_)));
        let quiet = self.names.quiet_lines.iter().map(|&(first, last)| [first, last].map(int));
        let files = unit.program.stretches.iter().filter_map(|stretch| {
            let first = stretch.start as u32 + 1;
            let (name, line) = unit.program.origin(first)?;
            let (first, line) = (int(first), int(line));
            Some(quote!((#first, #name, #line)))
        });
        let lists: [(_, Vec<_>); 7] = [
            (quote!(files), files.collect()),
            (quote!(entered), entered.collect()),
            (
                quote!(unlisted),
                self.locals.unlisted.iter().filter(|&&id| self.is_own(id)).map(|id| int(id.0.into())).collect(),
            ),
            (quote!(exposed), exposed.collect()),
            (quote!(usr_functions), functions.collect()),
            (quote!(literals), named.map(|(_, (name, _))| quote!(&#name)).collect()),
            (quote!(quiet_lines), quiet.map(|[first, last]| quote!((#first, #last))).collect()),
        ];
        let rest = lists.iter().any(|(_, items)| items.is_empty()).then(|| quote!(..Listing::EMPTY));
        let lists =
            lists.iter().filter(|(_, items)| !items.is_empty()).map(|(name, items)| quote!(#name: &[#(#items),*],));
        quote! {
            /// The program as it lies in the Atari's memory, its DATA, and its text for messages and `--trace`.
            pub static LISTING: Listing = Listing {
                file_name: #file_name,
                names: #names,
                values: #values,
                tokens: #tokens,
                data: #data,
                trusts_variables: #trusts_variables,
                numbered: #numbered,
                lines: #lines,
                #(#lists)*
                #rest
            };
        }
    }
}

/// A slice with a row on each line.
fn table(rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("\n    {row},")).collect();
    if rows.is_empty() { "&[]".into() } else { format!("&[{rows}\n]") }
}
