//! The program that results when one ENTERs a file: its lines, replaced and added to by the file's.

use std::collections::BTreeMap;

use tbc_runtime::shared::FileName;

use super::program::Loaded;
use crate::diagnostics::Diagnostics;
use crate::options::Reading;
use crate::project::Unit;
use crate::syntax::image::Tokenized;
use crate::syntax::lister;
use crate::{Dialect, Encoding};

pub struct Merged {
    name: String,
    /// The file's commands come first, between two ENDs.
    pub listing: String,
    direct_lines: usize,
}

/// A line number, a space and a word, which a file of numbers does not have.
pub fn starts_as_a_listing(contents: &[u8]) -> bool {
    let start = contents.trim_ascii_start();
    let digits = start.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && matches!(start[digits..], [b' ', b'A'..=b'Z' | b'a'..=b'z' | b'?' | b'#' | b'-' | b'*' | b' ', ..])
}

pub fn merge(base: &Unit, name: FileName, file: &[u8], reading: Reading) -> Result<Merged, Diagnostics> {
    let reading = Reading { dialect: reading.dialect.or(Some(Dialect::Original)), ..reading };
    let entered = Loaded::read(&format!("D:{name}"), "", file, reading, None)?.unit.program;
    let mut lines = BTreeMap::<_, String>::new();
    let mut number = None;
    for (line, text) in base.program.lines.iter().zip(lister::lines(&base.program)).skip(base.direct_lines) {
        number = line.number.or(number);
        *lines.entry(number).or_default() += &text;
    }
    let mut commands = String::new();
    for (line, text) in entered.lines.iter().zip(lister::lines(&entered)) {
        match (line.number, line.statements.is_empty()) {
            (None, true) => {}
            (None, false) => commands += &text,
            (Some(_), true) => drop(lines.remove(&line.number)),
            (Some(_), false) => drop(lines.insert(line.number, text)),
        }
    }
    let direct_lines = commands.lines().count() + 2;
    let listing = format!("END\n{commands}END\n") + &lines.into_values().collect::<String>();
    let base_name = base.file_name.split('+').next().unwrap_or_default();
    Ok(Merged { name: format!("{base_name}+{name}"), listing, direct_lines })
}

impl Merged {
    pub fn read(&self) -> Result<Loaded, Diagnostics> {
        let reading =
            Reading { encoding: Some(Encoding::Unicode), dialect: Some(Dialect::FreeForm), escapes: Some(true) };
        let mut loaded = Loaded::read(&self.name, &self.name, self.listing.as_bytes(), reading, None)?;
        let Unit { program, image, direct_lines, .. } = &mut loaded.unit;
        // The commands take no memory, and LIST does not show them.
        let mut stored = program.clone();
        stored.lines[..self.direct_lines].iter_mut().for_each(|line| line.statements.clear());
        program.lines[..self.direct_lines].iter_mut().for_each(|line| line.text.clear());
        (*image, *direct_lines) = (Tokenized::of(&stored).into_image(&stored, &mut vec![]), self.direct_lines);
        Ok(loaded)
    }
}
