//! Writes the program's functions, and a dispatcher for each that needs one.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::Emitter;
use super::names::Constant;
use super::parts::{Part, split};
use super::steps::{Body, Role};
use super::structure::Step;
use crate::ir::{Exit, NodeId};
use crate::syntax::Keyword;

type Routines = HashMap<NodeId, Ident>;

fn mentions(tokens: &TokenStream, name: &str) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == name,
        TokenTree::Group(group) => mentions(&group.stream(), name),
        _ => false,
    })
}

impl Emitter<'_> {
    /// The parameters that every function has.
    fn parameters(&self, body: &TokenStream) -> TokenStream {
        let parameter = |name: &str| format_ident!("{}{name}", if mentions(body, name) { "" } else { "_" });
        let (atari, variables) = (parameter("atari"), parameter("v"));
        let trace = self.is_generic.then(|| parameter("trace")).map(|trace| quote!(, #trace: impl Trace));
        quote!(#atari: &mut Atari, #variables: &mut Variables #trace)
    }

    /// What every function is called with.
    pub(super) fn arguments(&self) -> TokenStream {
        if self.is_generic { quote!(atari, v, trace) } else { quote!(atari, v) }
    }

    pub(super) fn functions(&mut self) -> TokenStream {
        let graph = &self.program.graph;
        let entries = graph.routines();
        let main_roots = [&[NodeId::START], &graph.entries[..]].concat();
        graph.body(&[&main_roots[..], &entries].concat()).into_iter().for_each(|id| {
            self.shown
                .get_mut(graph[id].line)
                .into_iter()
                .for_each(|shown| *shown |= id.0 != self.program.outline.statements.len());
        });
        let routines: Routines = entries.iter().map(|&entry| (entry, self.names.routine(entry))).collect();
        let mut items = self.function(&format_ident!("run"), &main_roots, Role::MainPart, &routines);
        for entry in entries {
            items.extend(self.function(&routines[&entry], &[entry], Role::RoutinePart, &routines));
        }
        let remarks = self.remarks_before(self.shown.len());
        items.extend(
            (!remarks.is_empty()).then(|| [self.comments.gap(), self.comments.above(&remarks)]).into_iter().flatten(),
        );
        items
    }

    fn function(&mut self, name: &Ident, roots: &[NodeId], role: Role, routines: &Routines) -> TokenStream {
        let program = self.program;
        let parts = split(&program.graph, roots, self.optimize);
        let dispatches = |step: &Step| match step {
            Step::Jump(_) => true,
            Step::Select { node, .. } => matches!(program.graph[*node].exit, Exit::Select { far: Some(_), .. }),
            Step::Leave(node) => match program.graph[*node].exit {
                Exit::Return { .. } => role == Role::MainPart,
                ref exit => matches!(exit, Exit::Far(_)),
            },
            _ => false,
        };
        // A trap on a missing line still has to become error 12.
        let catches = role == Role::MainPart && program.graph.has_traps();
        if let [part] = &parts[..]
            && part.resumes.is_empty()
            && !catches
            && !part.steps.iter().any(|step| step.any(&mut |step| dispatches(step)))
        {
            return self.part(name, part, Role::Whole, routines);
        }
        let names: Vec<_> = parts.iter().map(|part| self.names.part(part.entry)).collect();
        let mut items = self.dispatcher(name, &parts, &names, role);
        items.extend(parts.iter().zip(&names).map(|(part, name)| self.part(name, part, role, routines)));
        items
    }

    fn dispatcher(&mut self, name: &Ident, parts: &[Part], names: &[Ident], role: Role) -> TokenStream {
        let (mut arms, arguments) = (vec![], self.arguments());
        for (part, name) in parts.iter().zip(names) {
            let entry = self.names.place(part.entry);
            let resumes: Vec<_> = part.resumes.iter().map(|&id| self.names.place(id)).collect();
            arms.push(if resumes.is_empty() {
                quote!(#entry => #name(#arguments),)
            } else {
                quote!(#entry => #name(#arguments, Resume::TOP), #(#resumes)|* => #name(#arguments, Resume::at(place)),)
            });
        }
        let (gap, start) = (self.comments.gap(), self.names.place(parts[0].entry));
        let outcome = quote!(let outcome = match place { #(#arms)* _ => error(ErrorCode::NO_LINE), };);
        let body = if role == Role::MainPart {
            quote!(loop { #outcome place = atari.catch(outcome)?; })
        } else {
            let returned = self.names.constant(Constant::Returned);
            quote!(while place != #returned { #outcome place = outcome?; } Ok(()))
        };
        let parameters = self.parameters(&body);
        quote!(#gap fn #name(#parameters) -> Flow { let mut place = #start; #body })
    }

    fn part(&mut self, name: &Ident, part: &Part, role: Role, routines: &Routines) -> TokenStream {
        self.commented.clear();
        let remarks = self.remarks_before(self.program.graph[part.entry].line);
        let (gap, heading) = (self.comments.gap(), (!remarks.is_empty()).then(|| self.comments.above(&remarks)));
        let body = self.function_body(&part.steps, &mut Body::new(role, routines));
        let parameters = self.parameters(&body);
        let resume = (!part.resumes.is_empty()).then(|| quote!(, mut resume: Resume));
        let result = if role == Role::Whole { quote!(Flow) } else { quote!(Flow<Place>) };
        // Left to itself, the optimiser would put all the parts back into their dispatcher.
        let apart = (role != Role::Whole).then(|| quote!(#[inline(never)]));
        quote!(#gap #heading #apart fn #name(#parameters #resume) -> #result { #body })
    }

    /// The lines just before this one that never run, such as remarks and the PROC line, unless they are shown already.
    fn remarks_before(&mut self, line: usize) -> Vec<String> {
        let lines = &self.program.outline.program.lines;
        let first = self.shown[..line.min(lines.len())].iter().rposition(|&shown| shown).map_or(0, |shown| shown + 1);
        let passed = first..line.clamp(first, lines.len().max(first));
        self.shown[passed.clone()].fill(true);
        // DATA has its own table.
        let is_data =
            |line: &&crate::syntax::Line| line.statements.first().is_some_and(|it| it.keyword == Keyword::Data);
        lines[passed].iter().filter(|line| !is_data(line)).map(|line| line.text.trim().to_owned()).collect()
    }

    /// The comment that shows a node's line, if the function does not have it yet.
    pub(super) fn line_comment(&mut self, id: NodeId) -> TokenStream {
        let line = self.program.graph[id].line;
        if id.0 == self.program.outline.statements.len() || !self.commented.insert(line) {
            return TokenStream::new();
        }
        let mut lines = self.remarks_before(line);
        lines.push(self.program.outline.program.lines[line].text.trim().to_owned());
        self.comments.above(&lines)
    }
}
