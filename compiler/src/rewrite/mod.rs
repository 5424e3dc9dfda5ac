//! Changes to the tree that leave what a program does alone: tbxl-parser's optimisations, and what the original needs
//! before it can ENTER a line.

pub mod brackets;
pub mod constants;
pub mod depth;
pub mod jumps;
mod listable;
pub mod split;
pub mod values;
mod variables;

use std::collections::BTreeSet;

pub use self::listable::saved;
use crate::syntax::{NameId, Optimization as O, Program};

/// Does what `$options` asks for, in tbxl-parser's order. Rust may change the `exposed` variables at any time.
pub fn optimize(program: &mut Program, exposed: &BTreeSet<NameId>) {
    let chosen = program.optimizations.clone();
    let wants = |optimization| chosen.contains(&optimization);
    if wants(O::FixedVars) {
        variables::replace_fixed(program, exposed);
    }
    if wants(O::ConstFolding) {
        constants::fold(program);
    }
    if wants(O::ConstFolding) || wants(O::Commute) {
        program.statements_mut().for_each(|statement| brackets::tidy(statement, wants(O::Commute)));
    }
    if wants(O::ThenGoto) || wants(O::IfGoto) {
        jumps::shorten_ifs(program, wants(O::IfGoto));
    }
    if wants(O::LineNumbers) {
        jumps::drop_unused_numbers(program, exposed);
    }
    if wants(O::ConvertPercent) {
        constants::use_short_tokens(program);
    }
    if wants(O::ConstReplace) {
        variables::replace_repeated(program);
    }
}
