//! Writes what stands around the functions: the variables, the constants and the listing's tables.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::comments::printable;
use super::names::Constant;
use super::{Emitter, literals};
use crate::ir::Op;
use crate::project::Unit;
use crate::syntax::{Keyword, NameId, NameKind, Operands};

impl Emitter<'_> {
    pub(super) fn variables(&mut self) -> TokenStream {
        let program = self.program;
        let (mut fields, mut exchanges) = (vec![], vec![]);
        let (written, read) = self.variables_in_use();
        for (index, name) in (0..).zip(&program.graph.names) {
            let (id, is_own) = (NameId(index), usize::from(index) < program.graph.own_names);
            let (field, position) = (self.names.field(id).clone(), literals::int(index.into()));
            let (kind, exchange) = match name.kind {
                NameKind::Number if program.whole[usize::from(index)] => {
                    (quote!(i64), quote!(whole(#position, &mut self.#field)))
                }
                NameKind::Number => (quote!(Number), quote!(number(#position, &mut self.#field))),
                NameKind::Array => {
                    let name = self.names.constant(Constant::Array(id));
                    (quote!(Array), quote!(array(#name, &mut self.#field)))
                }
                NameKind::String | NameKind::Label => continue,
            };
            if is_own {
                exchanges.push(quote!(table.#exchange;));
            }
            // The limit of a loop that no NEXT ever reaches is still worked out.
            let unread = (!is_own && !read.contains(&id)).then(|| quote!(#[allow(dead_code)]));
            if is_own || written.contains(&id) || read.contains(&id) {
                fields.push(quote!(#unread #field: #kind));
            }
        }
        let table = if exchanges.is_empty() { quote!(_) } else { quote!(table) };
        let gap = self.comments.gap();
        quote! {
            #gap
            #[derive(Default)]
            struct Variables { #(#fields,)* }
            #gap
            impl Native for Variables {
                fn exchange(&mut self, #table: &mut Exchange) { #(#exchanges)* }
            }
        }
    }

    /// The variables that the emitted code assigns to, and those that it reads.
    fn variables_in_use(&self) -> (HashSet<NameId>, HashSet<NameId>) {
        let graph = &self.program.graph;
        let (mut written, mut read) = (HashSet::new(), HashSet::new());
        let ways = graph.ways_in();
        for node in graph.ids().filter(|id| ways[id.0] > 0).map(|id| &graph[id]) {
            written.extend(node.assigned());
            node.exprs().for_each(|expr| {
                expr.each(|expr| read.extend(if let Op::Scalar(name) = expr.op { Some(name) } else { None }))
            });
        }
        (written, read)
    }

    pub(super) fn constants(&mut self) -> TokenStream {
        let gap = (!self.names.definitions.is_empty()).then(|| self.comments.gap());
        let definitions = self.names.definitions.values();
        quote!(#gap #(#definitions)*)
    }

    pub(super) fn listing(&mut self, unit: &Unit) -> TokenStream {
        let program = self.program;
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
        let (lines, data, numbered) = (self.comments.verbatim(lines), self.comments.verbatim(data), self.numbered);
        let (file_name, trusts_variables) = (&unit.file_name, program.trusts_variables);
        let entered = unit.entered.iter().map(|(name, index)| (name, literals::int(*index as i64)));
        let entered = entered.map(|(name, index)| quote!((#name, #index)));
        let run = if self.is_generic {
            quote! {
                let v = &mut Variables::default();
                if atari.is_tracing() { run(atari, v, Traced) } else { run(atari, v, Untraced) }
            }
        } else {
            quote!(run(atari, &mut Variables::default()))
        };
        let gap = self.comments.gap();
        quote! {
            #gap
            pub(crate) fn start(atari: &mut Atari) -> Flow { #run }
            #gap
            /// The program as it lies in the Atari's memory, its DATA, and its text for messages and `--trace`.
            pub static LISTING: Listing = Listing {
                file_name: #file_name,
                names: #names,
                values: #values,
                tokens: #tokens,
                data: #data,
                entered: &[#(#entered),*],
                trusts_variables: #trusts_variables,
                numbered: #numbered,
                lines: #lines,
            };
        }
    }
}

/// A slice with a row on each line.
fn table(rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("\n    {row},")).collect();
    if rows.is_empty() { "&[]".into() } else { format!("&[{rows}\n]") }
}
