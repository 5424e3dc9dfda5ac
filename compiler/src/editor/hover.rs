//! What is said of the word under the pointer.

use tbc_runtime::shared::address;

use super::document::Document;
use super::meanings::meaning;
use super::positions::{Extent, Position};
use crate::compiler::with_deep_stack;
use crate::ir::probes;
use crate::project::Unit;
use crate::source::Span;
use crate::syntax::image::Tokenized;
use crate::syntax::mentions::{self, Symbol, Use};
use crate::syntax::{Expr, ExprKind, Function, Keyword, NameId, Operands, Statement};

/// What DMA and the vertical blank leave of a PAL frame's 35,568 cycles in GRAPHICS 0, roughly.
const CYCLES_IN_A_FRAME: f64 = 24_000.0;

pub fn statement_forms(keyword: Keyword) -> Vec<String> {
    keyword.forms().iter().map(|form| format!("{} {form}", keyword.text()).trim().to_owned()).collect()
}

pub fn function_form(function: Function) -> String {
    let parameter = |name: &&str| name.strip_suffix('?').map_or((*name).to_owned(), |name| format!("[{name}]"));
    match function.parameters().iter().map(parameter).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => function.text().to_owned(),
        parameters => format!("{}({parameters})", function.text()),
    }
}

/// Markdown.
fn entry(code: &str, word: &str, help: &str) -> String {
    format!("```turbobasic\n{code}\n```\n{word} {help}.")
}

fn covers(span: Span, offset: u32) -> bool {
    (span.start..span.end).contains(&offset)
}

impl Document {
    /// The text is Markdown.
    pub fn hover(&self, position: Position) -> Option<(Extent, String)> {
        let offset = self.parts.offset(position)?;
        let statement = self
            .statements()
            .filter(|(_, it)| covers(it.span, offset))
            .min_by_key(|(_, it)| it.span.end - it.span.start);
        let (span, text) = statement
            .and_then(|(line, statement)| {
                self.address_at(statement, offset)
                    .or_else(|| self.operation_at(statement, offset))
                    .or_else(|| self.keyword_at(line, statement, offset))
            })
            .or_else(|| self.symbol_at(offset))?;
        Some((self.parts.extent(span), text))
    }

    fn keyword_at(&self, line: usize, statement: &Statement, offset: u32) -> Option<(Span, String)> {
        let (keyword, span) = (
            statement.keyword,
            Span::new(statement.span.start as usize..mentions::after_keyword(&self.source, statement)),
        );
        covers(span, offset).then(|| {
            let text = entry(&statement_forms(keyword).join("\n"), &format!("`{}`", keyword.text()), keyword.help());
            (span, [text].into_iter().chain(self.cycles(line)).collect::<Vec<_>>().join("\n\n"))
        })
    }

    fn operation_at(&self, statement: &Statement, offset: u32) -> Option<(Span, String)> {
        let mut found = None;
        statement.visit_expressions(&mut |expr| {
            let leading = |word: &str| Span { start: expr.span.start, end: expr.span.start + word.len() as u32 };
            let between = |left: &Expr, word: &str| {
                let start = self.source.skip_spaces(left.span.end as usize);
                (Span::new(start..start + word.len()), format!("a {word} b"))
            };
            let ((span, form), word, help) = match &expr.kind {
                ExprKind::Call(it, _) => ((leading(it.text()), function_form(*it)), it.text(), it.help()),
                ExprKind::Unary(it, _) => ((leading(it.text()), format!("{} a", it.text())), it.text(), it.help()),
                ExprKind::Binary(it, left, _) => (between(left, it.text()), it.text(), it.help()),
                ExprKind::Compare(it, left, _) | ExprKind::CompareStrings(it, left, _) => {
                    (between(left, it.text()), it.text(), it.help())
                }
                _ => return,
            };
            if covers(span, offset) {
                found = Some((span, entry(&form, &format!("`{word}`"), help)));
            }
        });
        found
    }

    /// The value of a variable that is set in one place, to a plain number.
    fn constant(&self, name: NameId) -> Option<u16> {
        let sets = self.mentions.iter().filter(|it| it.symbol == Symbol::Name(name) && it.usage != Use::Reads);
        let value = self.statements().find_map(|(_, statement)| match &statement.operands {
            Operands::Assign { target: Expr { kind: ExprKind::Variable(target), .. }, value } if *target == name => {
                Some(value)
            }
            _ => None,
        });
        value.filter(|_| sets.count() == 1)?.written_number()?.to_word()
    }

    fn address_at(&self, statement: &Statement, offset: u32) -> Option<(Span, String)> {
        // Each with whether it is read.
        let mut addresses: Vec<(&Expr, bool)> = match (statement.keyword, &statement.operands) {
            (Keyword::Poke | Keyword::Dpoke, Operands::List { items, .. }) => items.iter().zip([false]).collect(),
            (Keyword::Move | Keyword::MinusMove, Operands::List { items, .. }) => {
                items.iter().zip([true, false]).collect()
            }
            _ => Vec::new(),
        };
        statement.visit_expressions(&mut |expr| {
            if let ExprKind::Call(Function::Peek | Function::Dpeek | Function::Usr, arguments) = &expr.kind {
                addresses.extend(arguments.iter().zip([true]));
            }
        });
        let (mut expr, is_read) = addresses.into_iter().rfind(|(expr, _)| covers(expr.span, offset))?;
        // As in `704+N`.
        while let ExprKind::Binary(crate::syntax::Binary::Add, base, _) = &expr.kind {
            expr = base;
        }
        let address = match expr.kind {
            _ if !covers(expr.span, offset) => None,
            ExprKind::Variable(name) => self.constant(name),
            _ => expr.written_number()?.to_word(),
        }?;
        let name_of = if is_read { address::name_when_read } else { address::name };
        let (name, beyond) = (0..=2).find_map(|beyond| Some((name_of(address.checked_sub(beyond)?)?, beyond)))?;
        let (meaning, size) = meaning(name).unwrap_or_default();
        let title = if beyond == 0 { name.to_owned() } else { format!("{name}+{beyond}") };
        (beyond < size.max(1))
            .then(|| (expr.span, format!("**{title}**, {address} (${address:04X})\n\n{meaning}").trim_end().to_owned()))
    }

    fn symbol_at(&self, offset: u32) -> Option<(Span, String)> {
        let mention = self.mentions.iter().find(|mention| covers(mention.span, offset))?;
        let origin = self.origin(mention.symbol)?;
        let file_line = self.source.line_index(origin.span.start as usize);
        let text = match mention.symbol {
            Symbol::Line(number) if mention.usage == Use::Declares => {
                self.cycles(self.program.lines.iter().position(|line| line.number == Some(number))?)?
            }
            _ => format!("````turbobasic\n{}\n````", self.source.show(self.source.trimmed_line(file_line))),
        };
        Some((mention.span, text))
    }

    /// Only a whole program can be lowered.
    fn cycles(&self, line: usize) -> Option<String> {
        self.diagnostics.first_error().is_none().then_some(())?;
        let cycles = with_deep_stack(|| {
            let image = Tokenized::of(&self.program).into_image(&self.program, &mut Vec::new());
            probes::line_cycles(&Unit::new("", self.program.clone(), image))[line]
        });
        let share = 100.0 * f64::from(cycles) / CYCLES_IN_A_FRAME;
        Some(format!(
            "Once through, this line takes at least **{cycles} cycles**, which is {share:.1}% of a frame in GRAPHICS 0. \
             `tbc profile` measures what depends on the values."
        ))
    }
}
