//! Finds the programs that `RUN "D:NAME"` can reach.

use std::collections::{BTreeSet, VecDeque};

use tbc_runtime::shared::{Alphabet, FileName};

use super::drive::Drive;
use super::program::Loaded;
use crate::diagnostics::{Diagnostic, Diagnostics, Problem};
use crate::options::Reading;
use crate::source::saved;
use crate::syntax::{ExprKind, Keyword, Operands};

/// A program that does not compile gives a warning instead, since the run may never get to it.
pub fn follow(main: &mut Loaded, drive: &Drive, reading: Reading) -> Vec<Result<Loaded, Diagnostic>> {
    let own_name = FileName::exactly(&main.unit.file_name);
    let mut seen: BTreeSet<_> = own_name.into_iter().collect();
    let mut waiting = VecDeque::from(targets(main, drive, own_name));
    let mut chained = Vec::new();
    while let Some(name) = waiting.pop_front() {
        if !seen.insert(name) {
            continue;
        }
        chained.push(match Loaded::read(&format!("D:{name}"), &name.to_string(), &drive.files[&name], reading, None) {
            Ok(mut loaded) => {
                waiting.extend(targets(&mut loaded, drive, own_name));
                Ok(loaded)
            }
            Err(errors) => {
                Err(Diagnostic::warning(format!("D:{name} does not compile, so a RUN of it stops the program"))
                    .help(errors.first_error().map(Diagnostic::to_string).unwrap_or_default()))
            }
        });
    }
    chained
}

/// The files that a program may RUN. It is warned of those that are not there.
fn targets(loaded: &mut Loaded, drive: &Drive, main: Option<FileName>) -> Vec<FileName> {
    let program = &loaded.unit.program;
    let (mut targets, mut problems, mut computes_a_name) = (Vec::new(), Vec::new(), false);
    for statement in program.statements() {
        let (Keyword::Run, Operands::List { items, .. }) = (statement.keyword, &statement.operands) else { continue };
        let Some(file) = items.first() else { continue };
        let ExprKind::Literal(id) = file.kind else {
            computes_a_name = true;
            continue;
        };
        let pattern = on_disk(&program.literals[id.0 as usize]);
        match pattern.and_then(|pattern| drive.files.keys().find(|name| pattern.matches(name))) {
            Some(name) => targets.push(*name),
            None if pattern.is_some() && pattern == main => {}
            None => problems.push(
                Problem::warning(file.span, "the program that this runs is not compiled in")
                    .help("if it is a file on D:, add it with `--embed PATH`"),
            ),
        }
    }
    if computes_a_name {
        let is_program = |name: &FileName, contents: &[u8]| {
            saved::has_header(contents)
                || [".BAS", ".TUR", ".TBA"].iter().any(|ending| name.to_string().ends_with(ending))
        };
        targets.extend(drive.files.iter().filter(|(name, contents)| is_program(name, contents)).map(|(name, _)| *name));
    }
    loaded.warnings.append(Diagnostics::locate(problems, &loaded.original.source));
    targets
}

fn on_disk(text: &[u8]) -> Option<FileName> {
    let ([b'D', b':', name @ ..] | [b'D', b'0'..=b'9', b':', name @ ..]) = text else { return None };
    FileName::parse(name, Alphabet::Wide).ok().map(|(name, _)| name)
}
