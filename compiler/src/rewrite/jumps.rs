//! Which line numbers a program needs, and the shorter forms of a jump after IF.

use std::collections::{BTreeMap, BTreeSet};

use tbc_runtime::shared::Number;
use tbc_runtime::shared::address::{DATAD, DATALN, STMCUR, STMTAB, STOPLN};

use super::values::{Values, touches};
use crate::limits::MAX_LINE_NUMBER;
use crate::syntax::{Expr, ExprKind, Function, Keyword, NameId, Operands, Program, Span, Statement, Then};

/// Why a line number must stay as it is.
#[derive(Clone, Copy)]
pub enum Pin {
    /// This operand can work it out.
    Computed(Span),
    /// This statement can tell which line is which.
    Seen(Span),
    /// This jumps there, and must go on finding nothing.
    Missing(Span),
}

pub fn line_number(value: Number) -> Option<u16> {
    value.to_word().filter(|&number| number <= MAX_LINE_NUMBER)
}

/// The lines that a statement names, each by its number if that is a constant.
pub fn targets(statement: &Statement) -> Vec<Option<Number>> {
    match statement.operands {
        Operands::If { then: Then::Line(line), .. } => vec![Some(line)],
        _ => statement.jump_operands().iter().map(Expr::constant).collect(),
    }
}

/// The first statement that can tell where the program's lines or its DATA are.
pub fn sees_lines(program: &Program) -> Option<Span> {
    let sees = |statement: &&Statement| {
        let mut found = matches!(statement.keyword, Keyword::List | Keyword::Enter | Keyword::Del | Keyword::Renum);
        statement.visit_expressions(&mut |expr| found |= matches!(expr.kind, ExprKind::Call(Function::Erl, _)));
        found
    };
    let pointers = [STOPLN..=STOPLN + 1, DATAD..=DATALN + 1, STMTAB..=STMCUR + 1];
    let by_name = program.statements().find(sees).map(|statement| statement.span);
    by_name.or_else(|| pointers.into_iter().find_map(|addresses| touches(program, addresses)))
}

/// The numbers that cannot be changed. Where no line has one, none may get it.
pub fn pinned(program: &Program, exposed: &BTreeSet<NameId>) -> BTreeMap<u16, Pin> {
    let written: BTreeSet<u16> = program.lines.iter().filter_map(|line| line.number).collect();
    let (mut values, mut pins) = (Values::new(program, exposed), BTreeMap::new());
    let (mut pins_all, mut pins_data) = (None, None);
    for statement in program.statements() {
        let restores = statement.keyword == Keyword::Restore;
        for number in targets(statement).into_iter().flatten().filter_map(line_number) {
            if !restores && !written.contains(&number) {
                pins.insert(number, Pin::Missing(statement.span));
            }
        }
        for operand in statement.jump_operands().iter().filter(|operand| operand.constant().is_none()) {
            let pin = Pin::Computed(operand.span);
            match values.of(operand) {
                _ if restores => pins_data = pins_data.or(Some(pin)),
                Some(values) => pins.extend(values.into_iter().filter_map(line_number).map(|number| (number, pin))),
                None => pins_all = pins_all.or(Some(pin)),
            }
        }
    }
    let (pins_all, mut in_force) = (pins_all.or(sees_lines(program).map(Pin::Seen)), None);
    for line in &program.lines {
        in_force = line.number.or(in_force);
        let has_data = line.statements.iter().any(|statement| statement.keyword == Keyword::Data);
        if let (Some(number), Some(pin)) = (in_force, pins_all.or(pins_data.filter(|_| has_data))) {
            pins.entry(number).or_insert(pin);
        }
    }
    pins
}

pub fn drop_unused_numbers(program: &mut Program, exposed: &BTreeSet<NameId>) {
    let written: BTreeSet<u16> = program.lines.iter().filter_map(|line| line.number).collect();
    let pins = pinned(program, exposed);
    // The lines that lose their numbers get others in a saved program, which a jump to a missing line might then find.
    if pins.keys().any(|number| !written.contains(number)) {
        return;
    }
    let mut used: BTreeSet<u16> = pins.into_keys().collect();
    // RESTORE goes to the next line that there is.
    let named = program.statements().flat_map(targets).flatten().filter_map(line_number);
    used.extend(named.filter_map(|number| written.range(number..).next()));
    program.lines.iter_mut().for_each(|line| line.number = line.number.filter(|number| used.contains(number)));
}

/// Counts the blocks that a false IF or an ELSE may be skipping through.
#[derive(Clone, Copy, Default)]
pub struct OpenIfs(usize);

impl OpenIfs {
    /// A skip takes `IF A THEN 100` for the start of a block, so only outside all is it the same as `THEN GOTO 100`.
    pub fn is_outside(self) -> bool {
        self.0 == 0
    }

    pub fn pass(&mut self, statement: &Statement) {
        self.0 = match statement.keyword {
            Keyword::If if statement.is_block_if() || !self.is_outside() && !statement.ends_with_then() => self.0 + 1,
            Keyword::Else => self.0.max(1),
            Keyword::Endif => self.0.saturating_sub(1),
            _ => self.0,
        };
    }
}

pub fn constant_goto(statement: &Statement) -> Option<Number> {
    let line = statement.jump_operands().first()?.constant()?;
    (matches!(statement.keyword, Keyword::Goto | Keyword::GoTo) && line_number(line).is_some()).then_some(line)
}

/// Writes `IF A THEN 100` for `IF A THEN GOTO 100`, and with `blocks` for an IF and an ENDIF around a GOTO.
pub fn shorten_ifs(program: &mut Program, blocks: bool) {
    let is_written = |line: usize, index: usize| !program.lines[line].statements[index].keyword.is_remark();
    let places = program.lines.iter().enumerate();
    let places = places.flat_map(|(line, it)| (0..it.statements.len()).map(move |index| (line, index)));
    let places: Vec<_> = places.filter(|&(line, index)| is_written(line, index)).collect();
    let (mut open, mut shortened, mut dropped) = (OpenIfs::default(), Vec::new(), BTreeSet::new());
    for (at, &(line, index)) in places.iter().enumerate() {
        let statement =
            |ahead: usize| places.get(at + ahead).map(|&(line, index)| &program.lines[line].statements[index]);
        let this = &program.lines[line].statements[index];
        let length = match &this.operands {
            Operands::If { then: Then::Statements, .. } if places.get(at + 1) == Some(&(line, index + 1)) => Some(1),
            Operands::If { then: Then::Block, .. } if blocks => {
                statement(2).filter(|it| it.keyword == Keyword::Endif).and(Some(2))
            }
            _ => None,
        };
        if let (Some(length), Some(target), true) = (length, statement(1).and_then(constant_goto), open.is_outside()) {
            let (last_line, last) = places[at + length];
            let is_jumped_into = program.lines[line + 1..last_line + 1].iter().any(|line| line.number.is_some());
            let ends_its_lines = last + 1 == program.lines[last_line].statements.len();
            let follows_then = length == 2 && program.lines[line].statements[..index].iter().any(Statement::has_then);
            if ends_its_lines && !is_jumped_into && !follows_then {
                shortened.push((line, index, target));
                dropped.extend(places[at + 1..=at + length].iter().copied());
            }
        }
        open.pass(this);
    }
    for (line, index, target) in shortened {
        if let Operands::If { then, .. } = &mut program.lines[line].statements[index].operands {
            *then = Then::Line(target);
        }
    }
    for (line, index) in dropped.into_iter().rev() {
        program.lines[line].statements.remove(index);
    }
}
