//! Finds the programs that `RUN "D:NAME"` and `ENTER "D:NAME"` can lead to.

use std::collections::HashMap;

use tbc_runtime::shared::{Alphabet, FileName};

use super::drive::Drive;
use super::overlay;
use super::program::Loaded;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::limits;
use crate::options::Reading;
use crate::project::Unit;
use crate::source::Problem;
use crate::syntax::saved;
use crate::syntax::{ExprKind, Keyword, Operands};

struct Chain<'a> {
    drive: &'a Drive,
    reading: Reading,
    warnings: &'a mut Diagnostics,
    programs: Vec<Loaded>,
    /// The files that have been read for RUN.
    started: Vec<FileName>,
    /// The index of each program that ENTER makes, by its text.
    merged: HashMap<String, usize>,
}

/// The main program and all that it leads to. One that does not compile gives a warning, since the run may never get to it.
pub fn follow(main: Loaded, drive: &Drive, reading: Reading, warnings: &mut Diagnostics) -> Vec<Loaded> {
    let started = FileName::shortened(&main.unit.file_name).into_iter().collect();
    let mut chain = Chain { drive, reading, warnings, programs: vec![main], started, merged: HashMap::new() };
    let mut index = 0;
    while index < chain.programs.len() {
        chain.targets(index, Keyword::Run).into_iter().for_each(|name| chain.start(name));
        chain.targets(index, Keyword::Enter).into_iter().for_each(|name| chain.enter(index, name));
        let Loaded { unit, warnings, .. } = &mut chain.programs[index];
        // A merged program would repeat the warnings of its parts.
        if unit.direct_lines == 0 {
            chain.warnings.append(std::mem::take(warnings));
        }
        index += 1;
    }
    chain.programs
}

impl Chain<'_> {
    fn start(&mut self, name: FileName) {
        if self.started.contains(&name) {
            return;
        }
        self.started.push(name);
        match Loaded::read(&format!("D:{name}"), &name.to_string(), &self.drive.files[&name], self.reading, None) {
            Ok(loaded) => self.programs.push(loaded),
            Err(errors) => self.warn(name, Keyword::Run, &errors),
        }
    }

    fn enter(&mut self, index: usize, name: FileName) {
        let base = &self.programs[index].unit;
        let merged = overlay::merge(base, name, &self.drive.files[&name], self.reading).and_then(|text| {
            if let Some(&known) = self.merged.get(&text.listing) {
                return Ok(known);
            }
            if self.merged.len() == limits::ENTERED_PROGRAMS {
                let most = limits::ENTERED_PROGRAMS;
                return Err(Diagnostic::error(format!("ENTER leads to more than {most} different programs")).into());
            }
            let loaded = text.read()?;
            self.merged.insert(text.listing, self.programs.len());
            self.programs.push(loaded);
            Ok(self.programs.len() - 1)
        });
        match merged {
            Ok(merged) => self.programs[index].unit.entered.push((name.to_string(), merged)),
            Err(errors) => self.warn(name, Keyword::Enter, &errors),
        }
    }

    fn warn(&mut self, name: FileName, keyword: Keyword, errors: &Diagnostics) {
        let article = if keyword == Keyword::Run { "a" } else { "an" };
        let message = format!("D:{name} does not compile, so {article} {} of it stops the program", keyword.text());
        if !self.warnings.iter().any(|warning| warning.message() == message) {
            let cause = errors.first_error().map(Diagnostic::to_string).unwrap_or_default();
            self.warnings.push(Diagnostic::warning(message).help(cause));
        }
    }

    /// The files that a program may RUN or ENTER. It is warned of those that are not there.
    fn targets(&mut self, index: usize, keyword: Keyword) -> Vec<FileName> {
        let Loaded { unit: Unit { program, .. }, original, warnings } = &mut self.programs[index];
        let (mut targets, mut problems, mut computes_a_name) = (Vec::new(), Vec::new(), false);
        for statement in program.statements().filter(|statement| statement.keyword == keyword) {
            let Operands::List { items, .. } = &statement.operands else { continue };
            let Some(file) = items.first() else { continue };
            let ExprKind::Literal(id) = file.kind else {
                computes_a_name = true;
                continue;
            };
            let fits = |name: &&FileName| {
                FileName::on_drive(&program.literals[id.0 as usize], Alphabet::Wide).is_some_and(|it| it.matches(name))
            };
            match self.drive.files.keys().find(fits) {
                Some(name) => targets.push(*name),
                None if keyword == Keyword::Run && self.started.iter().any(|name| fits(&name)) => {}
                None => {
                    let what = if keyword == Keyword::Run { "program that this runs" } else { "file that this enters" };
                    let problem = Problem::warning(file.span, format!("the {what} is not compiled in"));
                    problems.push(problem.help("if it is a file on D:, add it with `--embed PATH`"));
                }
            }
        }
        if computes_a_name {
            let files = self.drive.files.iter().filter(|(name, contents)| is_for(keyword, name, contents));
            targets.extend(files.map(|(name, _)| *name));
        }
        warnings.append(Diagnostics::locate(problems, &original.source));
        targets.sort();
        targets.dedup();
        targets
    }
}

/// Whether a file looks like something to RUN or to ENTER.
fn is_for(keyword: Keyword, name: &FileName, contents: &[u8]) -> bool {
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.to_string().ends_with(ending));
    match keyword {
        Keyword::Run => saved::has_header(contents) || ends_with(&[".BAS", ".TUR", ".TBA"]),
        _ => overlay::starts_as_a_listing(contents),
    }
}
