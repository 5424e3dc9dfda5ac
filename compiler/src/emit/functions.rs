//! Writes the program's functions, and a dispatcher for each that needs one.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::block::mentions;
use super::code::Type;
use super::plan::Function;
use super::regions::PartId;
use super::steps::{Body, Role};
use super::structure::nodes;
use super::{Emitter, modules, reasons};
use crate::ir::{Cause, Expr, Op};
use crate::syntax::Binary;

/// A comment names no more causes than this. `tbc check --explain` has them all.
const MOST_CAUSES: usize = 3;

impl Emitter<'_> {
    pub(super) fn functions(&mut self) -> TokenStream {
        let (plan, mut locals) = (self.plan, self.locals.by_function());
        for (index, function) in plan.functions.iter().enumerate().skip(1) {
            self.routines.insert(function.entry, (self.names.routine(function.entry), self.takes_fields(index)));
        }
        let mut items = TokenStream::new();
        for (index, function) in plan.functions.iter().enumerate() {
            self.short_names = self.names.short_names(function.entry, &locals.remove(&index).unwrap_or_default());
            let name = if function.is_main { format_ident!("run") } else { self.routines[&function.entry].0.clone() };
            items.extend(self.function(index, function, &name));
        }
        let remarks = self.remarks.at_end();
        items.extend(
            (!remarks.is_empty()).then(|| [self.comments.gap(), self.comments.above(&remarks)]).into_iter().flatten(),
        );
        items
    }

    pub(super) fn takes_fields(&self, function: usize) -> bool {
        (0..self.plan.functions[function].parts.len()).any(|part| self.with_fields.contains(&PartId(function, part)))
    }

    fn function(&mut self, index: usize, function: &Function, name: &Ident) -> TokenStream {
        if function.is_whole() {
            return self.part(name, PartId(index, 0), Role::Whole, None);
        }
        let role = if function.is_main { Role::MainPart } else { Role::RoutinePart };
        let names: Vec<_> = function.parts.iter().map(|part| self.names.part(part.entry)).collect();
        let Some(modules) = modules::of_parts(function, &self.unit.bindings) else {
            let paths: Vec<_> = names.iter().map(|name| quote!(#name)).collect();
            let mut items = self.dispatcher(name, index, &paths);
            items.extend(names.iter().enumerate().map(|(part, name)| self.part(name, PartId(index, part), role, None)));
            return items;
        };
        let paths: Vec<_> = modules.iter().zip(&names).map(|(module, name)| quote!(#module::#name)).collect();
        let (mut items, mut parts) = (self.dispatcher(name, index, &paths), names.iter().enumerate());
        for run in modules.chunk_by(PartialEq::eq) {
            let (gap, module) = (self.comments.gap(), &run[0]);
            let write = |(part, name)| self.part(name, PartId(index, part), role, Some(quote!(pub(super))));
            let functions = parts.by_ref().take(run.len()).map(write);
            items.extend(quote!(#gap mod #module { use super::*; #(#functions)* }));
        }
        items
    }

    /// A comment such as "A dispatcher, since TRAP in line 20 can make any error a jump."
    pub(super) fn blame(&mut self, what: &str, causes: &BTreeSet<Cause>) -> TokenStream {
        let clauses: BTreeSet<_> =
            causes.iter().map(|&cause| (cause.0, reasons::clause(self.program, cause))).collect();
        let mut lines: Vec<_> = clauses.into_iter().map(|(_, clause)| format!("{what}, since {clause}.")).collect();
        lines.dedup();
        if lines.len() > MOST_CAUSES {
            lines.splice(MOST_CAUSES.., ["`tbc check --explain` has more such statements.".into()]);
        }
        self.comments.if_any(&lines)
    }

    fn dispatcher(&mut self, name: &Ident, index: usize, paths: &[TokenStream]) -> TokenStream {
        let (function, mut arms) = (&self.plan.functions[index], vec![]);
        for (at, (part, path)) in function.parts.iter().zip(paths).enumerate() {
            let arguments =
                if self.with_fields.contains(&PartId(index, at)) { quote!(atari, v) } else { quote!(atari) };
            let entry = self.names.place(part.entry);
            let resumes: Vec<_> = part.resumes.iter().map(|&id| self.names.place(id)).collect();
            arms.push(if resumes.is_empty() {
                quote!(#entry => #path(#arguments),)
            } else {
                quote!(#entry => #path(#arguments, Resume::TOP), #(#resumes)|* => #path(#arguments, Resume::at(place)),)
            });
        }
        let (gap, start) = (self.comments.gap(), self.names.place(function.entry));
        let outcome = quote!(let outcome = match place { #(#arms)* _ => error(ErrorCode::NO_LINE), };);
        let body = if function.is_main {
            quote!(loop { #outcome place = atari.catch(outcome)?; })
        } else {
            let returned = self.names.returned();
            quote!(while place != #returned { #outcome place = outcome?; } Ok(()))
        };
        let (blame, parameters) =
            (self.blame("A dispatcher", &function.dispatch_causes), parameters(&body, self.takes_fields(index)));
        quote!(#gap #blame fn #name(#parameters) -> Flow { let mut place = #start; #body })
    }

    fn part(&mut self, name: &Ident, id: PartId, role: Role, visibility: Option<TokenStream>) -> TokenStream {
        let (function, locals) = (&self.plan.functions[id.0], self.locals);
        let part = &function.parts[id.1];
        let (gap, heading) = (self.comments.gap(), self.comments.if_any(&self.remarks.heading(part.entry)));
        self.has_wide_integers =
            nodes(&part.steps).iter().flat_map(|&id| self.program.graph[id].exprs()).any(has_wide_integer);
        let mut body: TokenStream =
            locals.zeroed.iter().filter(|_| function.is_main).map(|&it| self.zeroed(it)).collect();
        body.extend(self.steps(&part.steps, &mut Body::new(role, id), true));

        let mut parameters = parameters(&body, self.with_fields.contains(&id));
        for held in locals.parameters(function.entry).iter().filter(|_| !function.is_main) {
            let (name, mutable) = (self.local(held.name), held.is_mut.then(|| quote!(mut)));
            let kind = Type::of_variable(self.program.whole[usize::from(held.name.0)]).tokens();
            parameters.extend(quote!(, #mutable #name: #kind));
        }
        parameters.extend((!part.resumes.is_empty()).then(|| quote!(, mut resume: Resume)));
        let causes = part.resumes.iter().filter_map(|id| function.resume_causes.get(id).copied());
        let blame = self.blame("`resume` steers to a place within", &causes.collect());
        let result = if role == Role::Whole { quote!(Flow) } else { quote!(Flow<Place>) };
        // Left to itself, the optimiser would put all the parts back into their dispatcher.
        let apart = (role != Role::Whole).then(|| quote!(#[inline(never)]));
        quote!(#gap #heading #blame #apart #visibility fn #name(#parameters) -> #result { #body })
    }
}

fn parameters(body: &TokenStream, takes_fields: bool) -> TokenStream {
    let named = |name: &str| format_ident!("{}{name}", if mentions(body, name) { "" } else { "_" });
    let (atari, variables) = (named("atari"), takes_fields.then(|| named("v")).into_iter());
    quote!(#atari: &mut Atari #(, #variables: &mut Variables)*)
}

fn has_wide_integer(expr: &Expr) -> bool {
    expr.any(&mut |expr| {
        matches!(expr.op, Op::Constant(..) | Op::Binary(Binary::Add | Binary::Subtract))
            && expr.range.get().is_int()
            && expr.range.get().size() > i32::MAX.into()
    })
}
