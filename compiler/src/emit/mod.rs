//! From the analysed program to Rust.

mod block;
mod calls;
mod code;
mod comments;
mod dominators;
mod expr;
mod functions;
mod layout;
mod literals;
mod locals;
mod loops;
mod modules;
mod names;
mod parts;
mod plan;
mod reasons;
mod regions;
mod remarks;
mod resume;
mod sharing;
mod spelling;
mod steps;
mod structure;
mod tables;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use tbc_runtime::shared::Input;
use tbc_runtime::{Speed, Video};

use crate::ir::{self, Analysed, NodeId};
use crate::project::{Project, Unit};
use crate::syntax::NameId;
use comments::Comments;
use locals::Locals;
pub use modules::has_modules_of_parts;
use names::Names;
use plan::Plan;
use regions::{PartId, Site};
use remarks::Remarks;

/// Writes one BASIC program.
struct Emitter<'a> {
    unit: &'a Unit,
    program: &'a Analysed<'a>,
    plan: &'a Plan<'a>,
    locals: &'a Locals,
    /// The parts that take the struct of variables.
    with_fields: HashSet<PartId>,
    /// By its entry, the name of each subroutine's function, and whether it takes that struct.
    routines: HashMap<NodeId, (Ident, bool)>,
    names: Names<'a>,
    comments: &'a mut Comments,
    remarks: Remarks<'a>,
    /// The fields that the code mentions, and whether it reads each.
    fields: BTreeMap<NameId, bool>,
    /// The node that is being written, unless its variables are all to be fields.
    here: Option<Site>,
    /// What the function that is being written calls its PROC's own variables.
    short_names: HashMap<NameId, Ident>,
    /// Whether its integers can outgrow the `i32` that Rust makes of a literal, if nothing says otherwise.
    has_wide_integers: bool,
}

/// What a reader comes for, and the machinery behind it.
struct Items {
    code: TokenStream,
    tables: TokenStream,
}

impl Items {
    fn together(self, comments: &mut Comments) -> TokenStream {
        let (Self { code, tables }, gap) = (self, comments.gap());
        quote!(#code #gap mod tables { #tables })
    }
}

/// The whole generated file.
pub fn rust(project: &Project) -> String {
    let mut comments = Comments::default();
    let file = project_items(project, &mut comments).together(&mut comments);
    comments.print(file)
}

/// The same as a main file and its `tables.rs`.
pub fn rust_files(project: &Project) -> [String; 2] {
    let mut comments = Comments::default();
    let (Items { code, tables }, gap) = (project_items(project, &mut comments), comments.gap());
    [quote!(#code #gap mod tables;), tables].map(|file| comments.print(file))
}

/// The statements that keep the Rust from being plainer, each with the reason.
pub fn explanation(project: &Project) -> String {
    let explain = |unit: &Unit| {
        let program = ir::analyse(unit, project.optimize);
        reasons::explanation(&unit.file_name, &program, &Plan::new(&program, project.optimize))
    };
    project.units.iter().map(explain).collect()
}

fn project_items(project: &Project, comments: &mut Comments) -> Items {
    let heading = comments.above(&[format!("{}, compiled by tbc.", project.units[0].file_name)]);
    let (mut listings, mut inputs, gap) = (vec![], BTreeSet::new(), comments.gap());
    let mut all = Items { code: quote!(#heading #gap), tables: TokenStream::new() };
    for (index, unit) in project.units.iter().enumerate() {
        let program = ir::analyse(unit, project.optimize);
        inputs.extend(&program.inputs);
        let items = unit_items(unit, &program, project.optimize, comments);
        if index == 0 {
            listings.push(quote!((&LISTING, start)));
            all.code.extend(items.code);
            all.tables = items.tables;
        } else {
            let module = format_ident!("chained_{index}");
            let (title, items) = (comments.above(std::slice::from_ref(&unit.file_name)), items.together(comments));
            listings.push(quote!((&#module::LISTING, #module::start)));
            all.code.extend(quote!(#gap #title mod #module { #items }));
        }
    }
    all.code.extend(
        project.with_main.then(|| quote!(#gap fn main() -> std::process::ExitCode { tbc_runtime::play(&PROGRAM) })),
    );
    all.tables.extend([gap, program_item(project, &listings, &inputs, comments)]);
    all
}

fn unit_items(unit: &Unit, program: &Analysed, optimize: bool, comments: &mut Comments) -> Items {
    let plan = &Plan::new(program, optimize);
    let locals = &Locals::find(program, plan);
    let mut emitter = Emitter {
        unit,
        program,
        plan,
        locals,
        with_fields: sharing::parts_with_fields(program, plan, locals),
        routines: HashMap::new(),
        names: Names::new(program),
        comments,
        remarks: Remarks::new(program),
        fields: BTreeMap::new(),
        here: None,
        short_names: HashMap::new(),
        has_wide_integers: false,
    };
    let functions = emitter.functions();
    let (variables, tables) = (emitter.variables(), emitter.tables());
    let constants = emitter.constants(false);
    Items { code: quote!(pub use tables::*; use tbc_runtime::basic::*; #constants #variables #functions), tables }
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
    let keys = project.keys.iter().map(ToString::to_string);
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
            keys: &[#(#keys),*],
            reads: &[#(Input::#inputs),*],
            files: &[#(#files),*],
            listings: &[#(#listings),*],
        };
    }
}
