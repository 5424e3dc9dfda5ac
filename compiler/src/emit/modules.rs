//! Shares the parts of a long program out among modules, since rustc gives each module to a core of its own.

use proc_macro2::Ident;
use quote::format_ident;

use super::parts::LARGEST_WHOLE;
use super::plan::Function;
use super::structure::nodes;
use crate::project::Bindings;

const PREFIX: &str = "parts_";

/// For each part of the main program, its module. None unless they fill several.
pub fn of_parts(function: &Function, bindings: &Bindings) -> Option<Vec<Ident>> {
    let sizes = function.parts.iter().map(|part| nodes(&part.steps).len());
    let total: usize = sizes.clone().sum();
    // An even number keeps two cores busy to the end.
    let count = total.div_ceil(LARGEST_WHOLE).next_multiple_of(2);
    let starts = sizes.scan(0, |end, size| Some(std::mem::replace(end, *end + size)));
    // Within a module, such a path would lead elsewhere.
    let has_relative_path = bindings.procedures.values().any(|path| path.starts_with("super::"));
    (function.is_main && total > LARGEST_WHOLE && !has_relative_path)
        .then(|| starts.map(|start| format_ident!("{PREFIX}{}", 1 + start * count / total)).collect())
}

/// Whether generated code has such modules.
pub fn has_modules_of_parts(rust: &str) -> bool {
    rust.lines().any(|line| line.trim_start().strip_prefix("mod ").is_some_and(|name| name.starts_with(PREFIX)))
}
