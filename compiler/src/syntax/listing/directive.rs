//! tbxl-parser's `$define`, `$incbin`, `$incdata` and `$options`, and our own `$include`.

use pest::Parser as _;
use tbc_runtime::shared::Number;

use super::read::Read;
use super::{Grammar, Node, Parser, Rule, extent, strings};
use crate::source::{Parsed, Problem, Source};
use crate::syntax::{ExprKind, Keyword, Notation, Operands, Optimization, Span, Statement};
use crate::{Diagnostics, Dialect, limits};

/// Reads the files that a listing names.
pub trait Includer {
    /// The listing with all the files that it is made of.
    fn gather(&mut self, main: Source, warnings: &mut Diagnostics) -> Result<Source, Diagnostics>;

    /// Reads from an offset on and up to a length, or says why it cannot. `beside` is the file that asks, in the order
    /// of reading.
    fn bytes(&mut self, beside: usize, name: &str, offset: u64, length: usize) -> Result<Vec<u8>, String>;
}

pub type Include<'a> = dyn Includer + 'a;

/// The name in a line that is an `$include`, and its place.
pub fn included_listing(source: &Source, line: usize) -> Option<(String, Span)> {
    let range = source.trimmed_line(line);
    let text = Some(&source.plain[range.clone()]).filter(|text| text.starts_with('$'))?;
    let directive = Grammar::parse(Rule::directive, text).ok()?.next()?.into_inner().next()?;
    let name = Some(directive).filter(|node| node.as_rule() == Rule::include)?.into_inner().next()?.as_span();
    let span = Span::new(range.start + name.start()..range.start + name.end());
    Some((file_name(source, span), span))
}

fn file_name(source: &Source, quoted: Span) -> String {
    source.show(quoted.range()).trim_matches(['"', '“', '”']).to_owned()
}

pub enum Definition {
    Number(Number, Notation),
    String(Vec<u8>),
}

const FORMS: [(&str, &str); 5] = [
    ("DEFINE", "write `$define name = 12` or `$define name$ = \"text\"`"),
    ("INCBIN", "write `$incbin name$, \"file\"`, and an offset and a length after it if you like"),
    ("INCDATA", "write `$incdata \"file\"`, and an offset and a length after it if you like"),
    ("INCLUDE", "write `$include \"file\"`"),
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
                    .help("there are `$define`, `$incbin`, `$incdata`, `$include` and `$options`"),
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
            // Those of a listing in a folder have been replaced by their files.
            (Rule::include, _) => {
                return Err(Problem::error(span, "cannot include a file: this listing is not in a folder"));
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
            _ => parts.iter().for_each(|option| self.set_option(option)),
        }
        Ok(None)
    }

    fn set_option(&mut self, option: &Node) {
        let (text, is_on) = (option.as_str(), !option.as_str().starts_with('-'));
        match option.as_rule() {
            Rule::optimize_all => self.optimizations = Optimization::USUAL.into_iter().filter(|_| is_on).collect(),
            Rule::optimize_one => {
                let one = Optimization::named(text[1..].trim()).expect("the grammar has only the known names");
                _ = if is_on { self.optimizations.insert(one) } else { self.optimizations.remove(&one) };
            }
            _ => {
                self.whole_words = text == "EXTENDED";
                self.dialect = match text {
                    "COMPATIBLE" => Dialect::Original,
                    "EXTENDED" => Dialect::FreeForm,
                    _ => self.file_dialect,
                };
            }
        }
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
        let name = file_name(self.source, span);
        let beside = self.source.stretch(self.source.line_index(span.start as usize)).map_or(0, |it| it.file);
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
        let bytes = include.bytes(beside, &name, offset as u64, wanted).map_err(|cause| {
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
