//! From the analysed program to Rust.

mod calls;
mod code;
mod comments;
mod dominators;
mod expr;
mod functions;
mod literals;
mod names;
mod parts;
mod resume;
mod steps;
mod structure;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tbc_runtime::shared::Input;
use tbc_runtime::{Speed, Video};

use crate::ir::{self, Analysed};
use crate::project::{Project, Unit};
use comments::Comments;
use names::Names;

/// Writes one BASIC program.
struct Emitter<'a> {
    program: &'a Analysed<'a>,
    names: Names<'a>,
    comments: &'a mut Comments,
    /// Off, all control flow goes through dispatchers.
    optimize: bool,
    /// Whether lines are named by their BASIC numbers, and not by their lines in the file.
    numbered: bool,
    /// Whether the functions are compiled twice, with and without tracing.
    is_generic: bool,
    /// For each line, whether it has code, or has been shown as a remark.
    shown: Vec<bool>,
    /// The lines that already stand as comments in the function that is being written.
    commented: std::collections::HashSet<usize>,
}

/// The whole generated file.
pub fn rust(project: &Project) -> String {
    let mut comments = Comments::default();
    let heading = comments.above(&[format!("{}, compiled by tbc.", project.units[0].file_name)]);
    let mut listings = vec![];
    let mut inputs = BTreeSet::new();
    let mut items = TokenStream::new();
    for (index, unit) in project.units.iter().enumerate() {
        let program = ir::analyse(unit, project.optimize);
        inputs.extend(&program.inputs);
        let code = unit_items(unit, &program, project.optimize, &mut comments);
        if index == 0 {
            listings.push(quote!((&LISTING, start)));
            items.extend(code);
        } else {
            let module = format_ident!("chained_{index}");
            let title = comments.above(std::slice::from_ref(&unit.file_name));
            listings.push(quote!((&#module::LISTING, #module::start)));
            items.extend(quote!(#title mod #module { #code }));
        }
    }
    let program = program_item(project, &listings, &inputs, &mut comments);
    let gap = comments.gap();
    let main =
        project.with_main.then(|| quote!(#gap fn main() -> std::process::ExitCode { tbc_runtime::play(&PROGRAM) }));
    comments.print(quote!(#heading #items #gap #program #main))
}

fn unit_items(unit: &Unit, program: &Analysed, optimize: bool, comments: &mut Comments) -> TokenStream {
    let lines = &unit.program.lines;
    let numbered = lines.iter().all(|line| line.number.is_some());
    let names = Names::new(program);
    let is_generic = program.marks.iter().any(|mark| mark.is_quiet && mark.lines.is_some());
    let shown = vec![false; lines.len()];
    let mut emitter =
        Emitter { program, names, comments, optimize, numbered, is_generic, shown, commented: Default::default() };
    let functions = emitter.functions();
    let (variables, constants, listing) = (emitter.variables(), emitter.constants(), emitter.listing(unit));
    let gap = emitter.comments.gap();
    quote!(#gap use tbc_runtime::basic::*; #variables #functions #constants #listing)
}

fn program_item(
    project: &Project,
    listings: &[TokenStream],
    inputs: &BTreeSet<Input>,
    comments: &mut Comments,
) -> TokenStream {
    let Project { name, title, artifacts, .. } = project;
    let video = match project.video {
        Video::Pal => quote!(Pal),
        Video::Ntsc => quote!(Ntsc),
    };
    let speed = match project.speed {
        Speed::Times(factor) => {
            let factor = proc_macro2::Literal::f64_unsuffixed(factor);
            quote!(Times(#factor))
        }
        _ => quote!(Max),
    };
    let inputs = inputs.iter().map(|input| format_ident!("{}", format!("{input:?}")));
    let artifacts = artifacts.map_or(quote!(None), |artifacts| {
        let variant = format_ident!("{}", format!("{artifacts:?}"));
        quote!(Some(tbc_runtime::Artifacts::#variant))
    });
    let files = project.files.iter().map(|(name, bytes)| {
        let bytes = comments.verbatim(literals::wrapped(bytes));
        quote!((#name, #bytes))
    });
    quote! {
        /// The compiled program.
        pub static PROGRAM: tbc_runtime::Program = tbc_runtime::Program {
            name: #name,
            title: #title,
            video: tbc_runtime::Video::#video,
            speed: tbc_runtime::Speed::#speed,
            artifacts: #artifacts,
            reads: &[#(Input::#inputs),*],
            files: &[#(#files),*],
            listings: &[#(#listings),*],
        };
    }
}
