//! Makes several statements of one whose text is too long for a line, or holds a character that ends one.

use std::ops::Range;

use tbc_runtime::shared::Number;
use tbc_runtime::shared::atascii::EOL;

use super::constants::{add_literal, number};
use crate::syntax::image::MAX_LINE_SIZE;
use crate::syntax::{Binary, Expr, ExprKind, Function, Keyword, NameId, Operands, PrintItem, Program, Span, Statement};

pub type Fits<'a> = &'a dyn Fn(&Statement, &Program) -> bool;

pub fn holds_line_end(statement: &Statement, program: &Program) -> bool {
    let mut found = match &statement.operands {
        Operands::Raw(text) => text.contains(&EOL),
        Operands::Input { prompt: Some(prompt), .. } => program.literal(prompt.text).contains(&EOL),
        _ => false,
    };
    statement.visit_expressions(&mut |expr| {
        found |= matches!(expr.kind, ExprKind::Literal(id) if program.literal(id).contains(&EOL))
    });
    found
}

/// Splits each statement that does not fit, if it is a PRINT, an assignment of a literal, or a MOVE from one.
pub fn split_all(program: &mut Program, fits: Fits) {
    let fits: Fits = &|statement, program| !holds_line_end(statement, program) && fits(statement, program);
    // The sizes are looked up in the program, so it stays whole until all is known.
    let mut lines = program.lines.clone();
    for line in &mut lines {
        for statement in std::mem::take(&mut line.statements) {
            let parts = if fits(&statement, program) { None } else { split(&statement, program, fits) };
            line.statements.extend(parts.unwrap_or_else(|| vec![statement]));
        }
    }
    program.lines = lines;
}

fn split(statement: &Statement, program: &mut Program, fits: Fits) -> Option<Vec<Statement>> {
    let span = statement.span;
    let whole = |value: usize| number(Number::whole(value as i64), span);
    let is_plain = |expr: &Expr| matches!(expr.kind, ExprKind::Constant(..) | ExprKind::Variable(_));
    match (statement.keyword, &statement.operands) {
        (_, Operands::Assign { target: target @ Expr { kind: ExprKind::Variable(name), .. }, value }) => {
            let mut text = literal(value, program)?;
            text.truncate(capacity(*name, program)?);
            parts(text.len(), program, fits, |range, program| {
                let target = match range.start {
                    0 => target.clone(),
                    start => Expr { kind: ExprKind::Substring(*name, Box::new(whole(start + 1)), None), span },
                };
                Statement::assignment(target, text_of(&text[range], program, span), span)
            })
        }
        (Keyword::Move, Operands::List { items, .. }) if is_plain(&items[1]) => {
            let ExprKind::Call(Function::Adr, source) = &items[0].kind else { return None };
            let text = literal(&source[0], program)?;
            let text = text.get(..usize::from(items[2].constant()?.to_word()?))?;
            parts(text.len(), program, fits, |range, program| {
                let to = match (items[1].constant(), range.start) {
                    (_, 0) => items[1].kind.clone(),
                    (Some(address), start) => number(address + Number::whole(start as i64), span).kind,
                    (None, start) => ExprKind::Binary(Binary::Add, Box::new(items[1].clone()), Box::new(whole(start))),
                };
                let from = ExprKind::Call(Function::Adr, vec![text_of(&text[range.clone()], program, span)]);
                let items = vec![Expr { kind: from, span }, Expr { kind: to, span }, whole(range.len())];
                Statement::with_items(Keyword::Move, items, span)
            })
        }
        // A comma counts from the start of its statement.
        (Keyword::Print | Keyword::QuestionMark, Operands::Print { channel, items })
            if channel.iter().all(is_plain) && !items.iter().any(|item| matches!(item, PrintItem::Comma)) =>
        {
            print(statement, channel.as_ref(), items, program, fits)
        }
        _ => None,
    }
}

fn print(
    statement: &Statement,
    channel: Option<&Expr>,
    items: &[PrintItem],
    program: &mut Program,
    fits: Fits,
) -> Option<Vec<Statement>> {
    enum Printed<'a> {
        Character(u8),
        Value(&'a Expr),
    }
    let mut printed = Vec::new();
    for item in items {
        let PrintItem::Value(value) = item else { continue };
        match literal(value, program) {
            Some(text) => printed.extend(text.into_iter().map(Printed::Character)),
            None => printed.push(Printed::Value(value)),
        }
    }
    let ends_line = matches!(items.last(), Some(PrintItem::Value(_)));
    parts(printed.len(), program, fits, |range, program| {
        let code = |it: &Printed| if let Printed::Character(code) = it { Some(*code) } else { None };
        let mut items: Vec<_> = channel.iter().map(|_| PrintItem::Semicolon).collect();
        for run in
            printed[range.clone()].chunk_by(|a, b| [a, b].into_iter().all(|it| code(it).is_some_and(|it| it != EOL)))
        {
            let value = match run[0] {
                Printed::Value(value) => value.clone(),
                _ => text_of(&run.iter().filter_map(code).collect::<Vec<_>>(), program, statement.span),
            };
            items.extend([PrintItem::Value(value), PrintItem::Semicolon]);
        }
        items.truncate(items.len() - usize::from(ends_line && range.end == printed.len()));
        Statement::new(statement.keyword, Operands::Print { channel: channel.cloned(), items }, statement.span)
    })
}

/// Covers `0..count` with statements that `make` gives for parts of it, each as long as fits.
fn parts(
    count: usize,
    program: &mut Program,
    fits: Fits,
    make: impl Fn(Range<usize>, &mut Program) -> Statement,
) -> Option<Vec<Statement>> {
    let (mut statements, mut start) = (Vec::new(), 0);
    while start < count {
        let ends: Vec<_> = (start + 1..=count.min(start + MAX_LINE_SIZE)).collect();
        let length = ends.partition_point(|&end| {
            let literals = program.literals.len();
            let fits = fits(&make(start..end, program), program);
            program.literals.truncate(literals);
            fits
        });
        let end = *ends.get(length.checked_sub(1)?)?;
        statements.push(make(start..end, program));
        start = end;
    }
    Some(statements).filter(|statements| !statements.is_empty())
}

fn literal(expr: &Expr, program: &Program) -> Option<Vec<u8>> {
    if let ExprKind::Literal(id) = expr.kind { Some(program.literal(id).to_vec()) } else { None }
}

fn text_of(text: &[u8], program: &mut Program, span: Span) -> Expr {
    let kind = match text {
        [EOL] => ExprKind::Call(Function::Chr, vec![number(Number::whole(EOL.into()), span)]),
        _ => ExprKind::Literal(add_literal(&mut program.literals, text.to_vec())),
    };
    Expr { kind, span }
}

/// The size that every DIM of a string gives it. Beyond that one assignment cuts its text, where a second would fail.
fn capacity(name: NameId, program: &Program) -> Option<usize> {
    let mut sizes = Vec::new();
    for statement in program.statements() {
        if let (Keyword::Dim | Keyword::Com, Operands::List { items, .. }) = (statement.keyword, &statement.operands) {
            sizes.extend(items.iter().filter_map(|item| match &item.kind {
                ExprKind::Substring(declared, size, _) if *declared == name => Some(size.constant()),
                _ => None,
            }));
        }
    }
    sizes.dedup();
    if let [Some(size)] = sizes[..] { size.to_word().map(usize::from) } else { None }
}
