//! tbxl-parser's `$define`, `$incbin`, `$incdata` and `$options`.

use tbc_runtime::shared::Number;

use super::read::Read;
use super::{Node, Parser, Rule, extent, strings};
use crate::source::{Parsed, Problem};
use crate::syntax::{ExprKind, Keyword, Notation, Operands, Span, Statement};
use crate::{Dialect, limits};

/// Reads a file that a listing names, from an offset on and up to a length, or says why it cannot.
pub type Include<'a> = dyn FnMut(&str, u64, usize) -> Result<Vec<u8>, String> + 'a;

pub enum Definition {
    Number(Number, Notation),
    String(Vec<u8>),
}

const FORMS: [(&str, &str); 4] = [
    ("DEFINE", "write `$define name = 12` or `$define name$ = \"text\"`"),
    ("INCBIN", "write `$incbin name$, \"file\"`, and an offset and a length after it if you like"),
    ("INCDATA", "write `$incdata \"file\"`, and an offset and a length after it if you like"),
    (
        "OPTIONS",
        "the options are `mode=default`, `mode=compatible`, `mode=extended`, `+optimize` and `optimize=+commute` and its like",
    ),
];

impl Parser<'_> {
    /// Reads a directive, and returns its DATA, if any, and its end.
    pub(super) fn directive(&mut self, start: usize) -> (Vec<Read>, usize) {
        let extent = extent::extent(self.source, start, self.source.line_end(start));
        let span = Span::new(start..self.source.line_end(extent.end));
        let outcome = extent.problem.map_or(Ok(()), Err).and_then(|()| self.obey(span));
        let data = outcome.unwrap_or_else(|problem| {
            self.problems.push(problem);
            None
        });
        let end = span.end as usize;
        (
            data.map(|data| Read::new(Statement::new(Keyword::Data, Operands::Raw(data), span), end))
                .into_iter()
                .collect(),
            end,
        )
    }

    fn obey(&mut self, span: Span) -> Parsed<Option<Vec<u8>>> {
        let text = self.text(span.range());
        let Some(node) =
            self.apply(Rule::directive, text, span.start as usize).and_then(|node| node.into_inner().next())
        else {
            return Err(match FORMS.iter().find(|(word, _)| text[1..].trim_start().starts_with(word)) {
                Some((word, form)) => {
                    Problem::error(span, format!("this `${}` cannot be read", word.to_lowercase())).help(*form)
                }
                None => Problem::error(span, "unknown directive")
                    .help("there are `$define`, `$incbin`, `$incdata` and `$options`"),
            });
        };
        let rule = node.as_rule();
        let parts: Vec<_> = node.into_inner().collect();
        match (rule, parts.as_slice()) {
            (Rule::incdata, [file, part @ ..]) => return self.include(file, part).map(Some),
            (Rule::incbin, [name, file, part @ ..]) => {
                let included = self.include(file, part);
                // It is defined even so, or each use would be a further error.
                self.define(name, Definition::String(included.clone().unwrap_or_default()))?;
                included?;
            }
            (Rule::define, [name, sign @ .., value]) => {
                let definition = match self.value(value.clone())?.kind {
                    ExprKind::Constant(value, _) if sign.iter().any(|sign| sign.as_str() == "-") => {
                        Definition::Number(-value, Notation::Decimal)
                    }
                    ExprKind::Constant(value, notation) => Definition::Number(value, notation),
                    _ => Definition::String(self.literals.pop().unwrap_or_default()),
                };
                self.define(name, definition)?;
            }
            // tbc always optimizes, and never changes what a program does, so only the mode matters.
            _ => {
                for mode in parts.iter().filter(|part| part.as_rule() == Rule::mode) {
                    self.whole_words = mode.as_str() == "EXTENDED";
                    self.dialect = match mode.as_str() {
                        "COMPATIBLE" => Dialect::Original,
                        "EXTENDED" => Dialect::FreeForm,
                        _ => self.file_dialect,
                    };
                }
            }
        }
        Ok(None)
    }

    fn define(&mut self, name: &Node, definition: Definition) -> Parsed<()> {
        let (span, name) = (self.span(name), name.as_str());
        if name.ends_with('$') != matches!(definition, Definition::String(_)) {
            return Err(Problem::error(span, format!("{name} does not suit its value"))
                .help("the name of a string ends in `$`, and that of a number does not"));
        }
        match self.definitions.insert(name.to_owned(), definition) {
            Some(_) => Err(Problem::error(span, format!("{name} is defined twice"))),
            None => Ok(()),
        }
    }

    /// The value of `@name`.
    pub(super) fn use_definition(&mut self, span: Span) -> Parsed<ExprKind> {
        let name = &self.text(span.range())[1..];
        self.definitions_used.insert(span.start, self.source.show(span.range()).trim_matches(['@', '$']).to_owned());
        match self.definitions.get(name) {
            Some(Definition::Number(value, notation)) => Ok(ExprKind::Constant(*value, *notation)),
            Some(Definition::String(text)) => strings::add_literal(self, text.clone(), span).map(ExprKind::Literal),
            None => Err(Problem::error(span, format!("@{name} is not defined"))
                .help(format!("put `$define {name} = ...` before this line"))),
        }
    }

    /// Reads a file, from an offset and for a length if `part` gives them.
    fn include(&mut self, file: &Node, part: &[Node]) -> Parsed<Vec<u8>> {
        let span = self.span(file);
        let quoted = self.source.show(span.range());
        let name = quoted.trim_matches(['"', '“', '”']);
        let mut numbers = Vec::new();
        for node in part {
            let number = self.constant(node.clone())?.as_whole().and_then(|number| usize::try_from(number).ok());
            numbers.push(number.ok_or_else(|| Problem::error(self.span(node), "expected a whole number"))?);
        }
        let (offset, length) = (numbers.first().copied().unwrap_or(0), numbers.get(1).copied());
        let error = |reason: &str| Problem::error(span, format!("cannot include {name}: {reason}"));
        let Some(include) = &mut self.include else {
            return Err(error("this listing is not in a folder"));
        };
        let wanted = length.unwrap_or(usize::MAX).min(limits::STRING_SIZE + 1);
        let bytes = include(name, offset as u64, wanted).map_err(|cause| {
            error(&cause).help("it is looked for beside the listing, and then in the current folder")
        })?;
        if bytes.len() > limits::STRING_SIZE {
            return Err(error(&format!("the limit is {} bytes", limits::STRING_SIZE))
                .help("give an offset and a length, or add the file with `--embed` and read it with BGET"));
        }
        if bytes.is_empty() || length.is_some_and(|length| bytes.len() < length) {
            return Err(error(&format!("it has {} bytes from offset {offset} on", bytes.len())));
        }
        strings::count_string(self, bytes.len(), span)?;
        Ok(bytes)
    }
}
