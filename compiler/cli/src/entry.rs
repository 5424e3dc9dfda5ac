//! `--emit packed`: the listing for a contest, and the files that go with it.

use std::path::{self, Path};

use tbc_compiler::{Compiled, Diagnostics};

use crate::arguments::Packing;
use crate::error::{Error, Result};
use crate::files::{self, Mode};
use crate::picture;

/// What the Atari's editor takes: three rows of the screen.
const DEFAULT_WIDTH: u16 = 120;

/// Without a path the listing goes to standard output.
pub fn write(compiled: &Compiled, packing: &Packing, output: Option<&Path>) -> Result {
    let mut outputs = Vec::new();
    for path in [output, packing.names.as_deref(), packing.picture.as_deref()].into_iter().flatten() {
        files::check_output(path, compiled.files_read())?;
        let absolute = path::absolute(path).map_err(Error::at("find", path))?;
        if outputs.contains(&absolute) {
            return Err(Error::new(format!("{} is named for two outputs", path.display())));
        }
        outputs.push(absolute);
    }
    let (most_lines, mut warnings) = (packing.lines.map(usize::from), Diagnostics::default());
    let packed = compiled.packed(packing.width.unwrap_or(DEFAULT_WIDTH).into(), most_lines, &mut warnings)?;
    crate::say(&(warnings.render(crate::colour_is_wanted()) + &packed.report()));
    if let Some(most) = most_lines.filter(|&most| packed.line_count() > most) {
        let (count, over) = (packed.line_count(), packed.characters_after(most));
        let characters = if over == 1 { "character is" } else { "characters are" };
        return Err(Error::new(format!("the listing needs {count} lines, not {most}: {over} {characters} over"))
            .help("each PROC, label and target of a jump begins a line, and DATA ends one"));
    }
    let listing = packed.listing();
    output.map_or_else(|| files::print(&listing), |path| files::replace(path, &listing, Mode::Plain))?;
    if let Some(path) = &packing.names {
        files::replace(path, packed.names().as_bytes(), Mode::Plain)?;
    }
    packing.picture.iter().try_for_each(|path| files::replace(path, &picture::of_listing(&listing), Mode::Plain))
}
