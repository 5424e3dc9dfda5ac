//! Where the text names each variable, label and line.

use super::names::is_name_character;
use super::{Expr, ExprKind, Keyword, NameId, Operands, Program, Span, Statement, Then, Unary};
use crate::source::Source;
use tbc_runtime::shared::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Name(NameId),
    Line(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// DIM, PROC, `#`, a parameter, or a line's own number.
    Declares,
    Sets,
    Reads,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub symbol: Symbol,
    /// Without any `$`.
    pub span: Span,
    pub usage: Use,
}

impl Expr {
    /// The variable, array or string that this is, or is a part of.
    pub fn name(&self) -> Option<NameId> {
        match self.kind {
            ExprKind::Variable(name) | ExprKind::Element(name, ..) | ExprKind::Substring(name, ..) => Some(name),
            _ => None,
        }
    }

    /// The value of a plain number, with any sign.
    pub fn written_number(&self) -> Option<Number> {
        match &self.kind {
            ExprKind::Constant(value, _) => Some(*value),
            ExprKind::Unary(Unary::Minus, inner) => inner.written_number().map(|value| -value),
            _ => None,
        }
    }
}

impl Statement {
    /// What it stores into, apart from FOR's variable.
    pub fn targets(&self) -> &[Expr] {
        use Keyword as K;
        match (self.keyword, &self.operands) {
            (_, Operands::Assign { target, .. }) => std::slice::from_ref(target),
            (_, Operands::Input { targets, .. }) => targets,
            (K::Read | K::Get | K::PercentGet | K::Status | K::Note, Operands::List { items, .. }) => items,
            (K::Locate, Operands::List { items, .. }) => items.get(2..).unwrap_or_default(),
            _ => &[],
        }
    }

    /// What DIM or COM declares.
    pub fn dimensions(&self) -> &[Expr] {
        match (self.keyword, &self.operands) {
            (Keyword::Dim | Keyword::Com, Operands::List { items, .. }) => items,
            _ => &[],
        }
    }
}

/// The word that starts at an offset.
fn word_at(source: &Source, start: usize) -> Span {
    let rest = &source.plain[start..];
    Span::new(start..start + rest.len() - rest.trim_start_matches(is_name_character).len())
}

/// The names from an offset to the end of a statement, leaving out what is in brackets.
fn words(source: &Source, mut at: usize, end: u32) -> Vec<Span> {
    let (mut found, mut depth) = (Vec::new(), 0);
    while at < end as usize {
        match source.plain.as_bytes()[at] {
            b'(' => depth += 1,
            b')' => depth -= 1,
            b'A'..=b'Z' | b'_' if depth == 0 => {
                found.push(word_at(source, at));
                at = word_at(source, at).end as usize - 1;
            }
            _ => {}
        }
        at += 1;
    }
    found
}

/// Where a statement's operands start.
pub fn after_keyword(source: &Source, statement: &Statement) -> usize {
    let written = Keyword::starting(&source.plain[statement.span.range()]);
    let length = written.filter(|&(keyword, _)| keyword == statement.keyword).map_or(0, |(_, length)| length);
    statement.span.start as usize + length
}

/// In the order of the text.
pub fn find(program: &Program, source: &Source) -> Vec<Mention> {
    let mut found = Vec::new();
    for line in &program.lines {
        if let Some(number) = line.number {
            let start = source.trimmed_line(line.file_line as usize - 1).start;
            let digits = source.plain[start..].bytes().take_while(u8::is_ascii_digit).count();
            found.push(Mention {
                symbol: Symbol::Line(number),
                span: Span::new(start..start + digits),
                usage: Use::Declares,
            });
        }
        line.statements.iter().for_each(|statement| in_statement(program, source, statement, &mut found));
    }
    found.sort_by_key(|mention| (mention.span.start, mention.usage));
    found.dedup_by_key(|mention| mention.span.start);
    found
}

fn in_statement(program: &Program, source: &Source, statement: &Statement, found: &mut Vec<Mention>) {
    let mut add = |symbol, span, usage| found.push(Mention { symbol, span, usage });
    let is_among = |list: &[Expr], expr| list.iter().any(|item| std::ptr::eq(item, expr));
    // An argument becomes an assignment to its parameter, which the text does not name there.
    let is_argument = matches!(&statement.operands, Operands::Assign { target, value } if target.span == value.span);
    statement.visit_expressions(&mut |expr| {
        let Some(name) = expr.name() else { return };
        let usage = match is_among(statement.targets(), expr) {
            true if is_argument => return,
            true => Use::Sets,
            false if is_among(statement.dimensions(), expr) => Use::Declares,
            false => Use::Reads,
        };
        add(Symbol::Name(name), word_at(source, expr.span.start as usize), usage);
    });
    let is_defined = |span: Span| source.plain[span.range()].starts_with('@');
    for operand in statement.jump_operands().iter().filter(|operand| !is_defined(operand.span)) {
        if let Some(number) = operand.written_number().and_then(Number::to_word) {
            add(Symbol::Line(number), operand.span, Use::Reads);
        }
    }
    let after = |expr: &Expr, word: &str| {
        let from = expr.span.end as usize;
        source.plain[from..statement.span.end as usize].find(word).map_or(from, |at| from + at + word.len())
    };
    let (from, names, usage) = match &statement.operands {
        Operands::If { condition, then: Then::Line(line) } => {
            let span = Span::new(source.skip_spaces(after(condition, "THEN"))..statement.span.end as usize);
            if let Some(number) = line.to_word().filter(|_| !is_defined(span)) {
                add(Symbol::Line(number), span, Use::Reads);
            }
            return;
        }
        Operands::For { variable, .. } => (after_keyword(source, statement), vec![*variable], Use::Sets),
        Operands::OnLabels { selector, jump, labels } => (after(selector, jump.text()), labels.clone(), Use::Reads),
        Operands::Label(label) if statement.keyword.names_its_line() => {
            let own = program.procedures.get(label).filter(|_| statement.keyword == Keyword::Proc);
            let own = own.into_iter().flat_map(|own| own.parameters.iter().chain(&own.locals));
            (after_keyword(source, statement), [label].into_iter().chain(own).copied().collect(), Use::Declares)
        }
        Operands::Label(label) => (after_keyword(source, statement), vec![*label], Use::Reads),
        _ => return,
    };
    for (name, span) in names.into_iter().zip(words(source, from, statement.span.end)) {
        add(Symbol::Name(name), span, usage);
    }
}
