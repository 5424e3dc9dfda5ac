//! Gives each statement its shortest form.

use std::collections::BTreeSet;

use tbc_runtime::shared::Number;

use crate::rewrite::jumps::{self, OpenIfs};
use crate::rewrite::values::Values;
use crate::rewrite::{brackets, constants};
use crate::syntax::{ExprKind, Function, Keyword, Operands, Program, Statement, Then};

pub fn shorten(program: &mut Program) {
    constants::make_typeable(program);
    let mut open = OpenIfs::default();
    for line in &mut program.lines {
        for mut statement in std::mem::take(&mut line.statements) {
            let mut jump = None;
            // Statements can then follow it. The layout writes `THEN 100` again where none does.
            if let Operands::If { then, .. } = &mut statement.operands
                && let (Then::Line(line), true) = (&then, open.is_outside())
            {
                jump = Some(Statement::with_items(
                    Keyword::Goto,
                    vec![constants::number(*line, statement.span)],
                    statement.span,
                ));
                *then = Then::Statements;
            }
            open.pass(&statement);
            shorten_statement(&mut statement);
            line.statements.extend([statement].into_iter().chain(jump).filter(|it| !it.keyword.is_remark()));
        }
    }
}

fn shorten_statement(statement: &mut Statement) {
    statement.keyword = match statement.keyword {
        Keyword::Print => Keyword::QuestionMark,
        Keyword::GoTo => Keyword::Goto,
        Keyword::Com => Keyword::Dim,
        // No short name begins like a statement.
        Keyword::Let => Keyword::Assignment,
        other => other,
    };
    if matches!(statement.keyword, Keyword::Dim | Keyword::Read) {
        statement.punctuation.trailing_comma = false;
    }
    if let Operands::Switch(on @ Some(true)) = &mut statement.operands {
        *on = None;
    }
    brackets::tidy(statement, true);
    for expr in statement.expressions_mut() {
        expr.change(&mut |expr| {
            if let ExprKind::Call(Function::Rnd, arguments) = &mut expr.kind {
                arguments.retain(|ignored| !matches!(ignored.kind, ExprKind::Constant(..) | ExprKind::Variable(_)));
            }
        });
    }
    // Any number above the highest line turns TRAP off, and this one is written `4E4`.
    if let (Keyword::Trap, [line]) = (statement.keyword, statement.jump_operands_mut())
        && line.constant().is_some_and(|line| line.to_word().is_some() && jumps::line_number(line).is_none())
    {
        *line = constants::number(Number::whole(40000), line.span);
    }
}

/// Writes the number for each computed line that is always the same, and tells whether there was one.
pub fn settle_jumps(program: &mut Program) -> bool {
    let before = program.clone();
    let (mut values, mut changed) = (Values::new(&before, &BTreeSet::new()), false);
    for line in program.statements_mut().flat_map(Statement::jump_operands_mut).filter(|it| it.constant().is_none()) {
        if let Some(number) = values.only(line).and_then(jumps::line_number) {
            (*line, changed) = (constants::number(Number::whole(number.into()), line.span), true);
        }
    }
    changed
}
