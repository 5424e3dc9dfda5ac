//! Puts constants in the place of variables that never change, and variables in the place of repeated constants.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use tbc_runtime::shared::Number;

use super::constants::{self, add_literal, can_be_typed};
use super::values::{self, Values};
use crate::syntax::image::{MAX_SAVED_NAMES, first_span};
use crate::syntax::{Expr, ExprKind, Function, Keyword, Line, Name, NameId, NameKind, Notation, Program, Statement};

pub fn replace_fixed(program: &mut Program, exposed: &BTreeSet<NameId>) {
    let mut values = Values::new(program, exposed);
    // A Rust function that is bound to a PROC reads its parameters.
    let parameters: HashSet<_> = program.procedures.values().flat_map(|it| &it.parameters).collect();
    let candidates = (0..).map(NameId).zip(&program.names);
    let candidates = candidates.filter(|(id, name)| name.kind == NameKind::Number && !parameters.contains(id));
    let fixed: HashMap<_, _> =
        candidates.filter_map(|(id, _)| Some((id, values.fixed(id).filter(|&value| can_be_typed(value))?))).collect();
    for line in &mut program.lines {
        line.statements.retain(|statement| !statement.stores().iter().any(|name| fixed.contains_key(name)));
    }
    for expr in program.statements_mut().flat_map(Statement::expressions_mut) {
        expr.change(&mut |expr| {
            if let ExprKind::Variable(name) = expr.kind
                && let Some(&value) = fixed.get(&name)
            {
                *expr = constants::number(value, expr.span);
            }
        });
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Constant {
    Number(Number),
    Text(Vec<u8>),
}

impl Constant {
    /// The bytes that a variable saves, less those of its entry, its assignment and its DIM.
    fn gain(&self, uses: usize) -> Option<usize> {
        match self {
            Self::Number(_) => (6 * uses).checked_sub(21),
            Self::Text(text) => ((1 + text.len()) * uses).checked_sub(30 + 2 * text.len()).filter(|_| !text.is_empty()),
        }
    }
}

/// Calls `change` on each constant that a variable could stand for.
fn each_constant(program: &mut Program, mut change: impl FnMut(Constant, &mut Expr)) {
    fn within(expr: &mut Expr, literals: &[Vec<u8>], change: &mut impl FnMut(Constant, &mut Expr)) {
        match expr.kind {
            // Each literal has an address of its own, and may be written to.
            ExprKind::Call(Function::Adr, _) | ExprKind::Constant(_, Notation::Short) => {}
            ExprKind::Constant(value, _) => change(Constant::Number(value), expr),
            ExprKind::Literal(id) => change(Constant::Text(literals[id.0 as usize].clone()), expr),
            _ => expr.parts_mut().for_each(|part| within(part, literals, change)),
        }
    }
    for statement in program.lines.iter_mut().flat_map(|line| &mut line.statements) {
        // Lines, sizes and the names of programs stay where the compiler can see them.
        if statement.jump_operands().is_empty()
            && !matches!(statement.keyword, Keyword::Dim | Keyword::Com | Keyword::Run)
        {
            statement.expressions_mut().into_iter().for_each(|expr| within(expr, &program.literals, &mut change));
        }
    }
}

pub fn replace_repeated(program: &mut Program) {
    let clears = program.statements().any(|statement| statement.keyword == Keyword::Clr);
    // The assignments need a line of their own before the first.
    let has_room = program.lines.iter().find_map(|line| line.number) != Some(0);
    if clears
        || !has_room
        || values::reaches_variables(program).is_some()
        || super::jumps::sees_lines(program).is_some()
    {
        return;
    }
    let mut uses: BTreeMap<Constant, usize> = BTreeMap::new();
    each_constant(program, |constant, _| *uses.entry(constant).or_default() += 1);
    let mut worthwhile: Vec<_> = uses.into_iter().filter_map(|(it, uses)| Some((it.gain(uses)?, it))).collect();
    worthwhile.sort_by_key(|&(gain, _)| std::cmp::Reverse(gain));
    worthwhile.truncate(MAX_SAVED_NAMES.saturating_sub(program.names.len()));

    let span = first_span(program);
    let at = |kind| Expr { kind, span: span.after() };
    let (mut variables, mut statements) = (BTreeMap::new(), Vec::new());
    for (_, constant) in worthwhile {
        let (kind, value) = match &constant {
            Constant::Number(value) => (NameKind::Number, constants::number(*value, span)),
            Constant::Text(text) => {
                (NameKind::String, at(ExprKind::Literal(add_literal(&mut program.literals, text.clone()))))
            }
        };
        let mut names = (variables.len()..).map(|index| Name { text: format!("K{index}"), kind });
        let id = NameId(program.names.len() as u16);
        program.names.extend(names.find(|name| !program.names.contains(name)));
        if let Constant::Text(text) = &constant {
            let size = Box::new(constants::number(Number::whole(text.len() as i64), span));
            statements.push(Statement::with_items(Keyword::Dim, vec![at(ExprKind::Substring(id, size, None))], span));
        }
        statements.push(Statement::assignment(at(ExprKind::Variable(id)), value, span));
        variables.insert(constant, id);
    }
    each_constant(program, |constant, expr| {
        if let Some(&variable) = variables.get(&constant) {
            *expr = Expr { kind: ExprKind::Variable(variable), span: expr.span.after() };
        }
    });
    if !statements.is_empty() {
        let text = "' The variables that stand for repeated constants".to_owned();
        // They count as written at a directive, which has no statements of its own.
        let directive = program.lines.iter().find(|line| line.text.starts_with('$') && line.statements.is_empty());
        let file_line = directive.map_or(1, |line| line.file_line);
        program.lines.insert(0, Line { number: None, file_line, text, statements });
    }
}
