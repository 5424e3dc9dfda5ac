//! Warns of slips that the original takes without a word. Each is kept to the cases that real programs never mean.

use std::collections::{HashMap, HashSet};

use tbc_runtime::shared::Number;
use tbc_runtime::shared::address::{VNTP, VVTP};

use super::listing::closest;
use super::{Expr, ExprKind, Function, Keyword, NameId, NameKind, Operands, Program, Statement};
use crate::source::Problem;

/// Says whether a line that could not be read has a word.
pub type Unread<'a> = &'a dyn Fn(&str) -> bool;

pub fn never_set_message(name: &str) -> String {
    format!("{name} is never set, so it is always 0")
}

/// Whether it may set variables and sizes other than by name: through ENTER, or in the value table.
pub fn changes_variables_unseen(program: &Program) -> bool {
    program.statements().any(|statement| {
        let mut found = statement.keyword == Keyword::Enter;
        statement.visit_expressions(&mut |expr| {
            if let ExprKind::Call(Function::Peek | Function::Dpeek, address) = &expr.kind {
                found |= matches!(address[0].written_number().and_then(Number::to_word), Some(VNTP | VVTP));
            }
        });
        found
    })
}

/// Old programs read an unset `Z` or `N0` because that is shorter than a 0. A slip has a longer name.
pub fn unset_variables(program: &Program, unread: Unread, problems: &mut Vec<Problem>) {
    let (mut set, mut reads) = (HashSet::new(), HashMap::<NameId, Vec<&Expr>>::new());
    for statement in program.statements() {
        set.extend(statement.targets().iter().filter_map(Expr::name));
        // A NEXT without its FOR has a warning of its own.
        set.extend(statement.counter());
        statement.visit_expressions(&mut |expr| {
            if let ExprKind::Variable(name) = expr.kind {
                reads.entry(name).or_default().push(expr);
            }
        });
    }
    let numbers = || (0..).map(NameId).zip(&program.names).filter(|(_, name)| name.kind == NameKind::Number);
    for (id, name) in numbers().filter(|(id, name)| !set.contains(id) && !unread(&name.text)) {
        let Some(places) = reads.get(&id) else { continue };
        let text = name.text.as_str();
        let means_zero =
            text.len() < 3 || text.ends_with('0') || ["ZERO", "NUL", "FALSE", "OFF"].iter().any(|it| text.contains(it));
        let near = closest(text, numbers().filter(|(id, _)| set.contains(id)).map(|(_, name)| name.text.as_str()));
        if means_zero || near.is_none() && text.len() < 4 {
            continue;
        }
        let hint = near
            .map_or_else(|| format!("if that is meant, write `{text}=0` once"), |near| format!("did you mean {near}?"));
        problems.push(Problem::warning(places[0].span, never_set_message(text)).help(hint));
    }
}

fn subscripts(expr: &Expr) -> Option<(NameId, [Option<&Expr>; 2])> {
    match &expr.kind {
        ExprKind::Element(name, first, second) | ExprKind::Substring(name, first, second) => {
            Some((*name, [Some(first), second.as_deref()]))
        }
        _ => None,
    }
}

pub fn subscripts_outside(program: &Program, unread: Unread, problems: &mut Vec<Problem>) {
    // Nothing is known of a name with a computed size, or with several.
    let mut sizes: HashMap<NameId, Option<[u16; 2]>> = HashMap::new();
    for (name, given) in program.statements().flat_map(Statement::dimensions).filter_map(subscripts) {
        let [rows, columns] = given.map(|size| size.map_or(Some(0), |size| size.written_number()?.to_word()));
        let size = rows.zip(columns).map(Into::into).filter(|_| !unread("DIM"));
        sizes.entry(name).and_modify(|known| *known = known.filter(|_| *known == size)).or_insert(size);
    }
    for statement in program.statements() {
        statement.visit_expressions(&mut |expr| {
            let Some((id, given)) = subscripts(expr) else { return };
            let Some(&Some([rows, columns])) = sizes.get(&id) else { return };
            let name = program.name(id);
            let (limits, first, error) =
                if name.kind == NameKind::String { ([rows, rows], 1, 5) } else { ([rows, columns], 0, 9) };
            for (subscript, limit) in given.into_iter().zip(limits) {
                let Some((span, value)) = subscript.and_then(|it| Some((it.span, it.written_number()?))) else {
                    continue;
                };
                if value.to_word().is_none_or(|value| !(first..=limit).contains(&value)) {
                    let size = if columns == 0 { rows.to_string() } else { format!("{rows},{columns}") };
                    let error = if value.to_word().is_some() { error } else { 3 };
                    let hint = format!("it goes from {first} to {limit} there, and anything else is error {error}");
                    problems
                        .push(Problem::warning(span, format!("{value} is outside `DIM {name}({size})`")).help(hint));
                }
            }
        });
    }
}

/// The operands that are error 3 beyond a limit, each with its name.
fn limits(keyword: Keyword) -> &'static [(&'static str, u16)] {
    const ADDRESS: (&str, u16) = ("address", u16::MAX);
    match keyword {
        Keyword::Poke => &[ADDRESS, ("value", 255)],
        Keyword::Dpoke => &[ADDRESS, ("value", u16::MAX)],
        Keyword::Move | Keyword::MinusMove => &[ADDRESS, ADDRESS, ("length", u16::MAX)],
        Keyword::Sound => &[("voice", 3)],
        Keyword::Dsound => &[("voice", 1)],
        Keyword::Setcolor => &[("register", 4)],
        Keyword::Position | Keyword::Plot | Keyword::Drawto | Keyword::Locate => &[("x", u16::MAX), ("y", 255)],
        _ => &[],
    }
}

pub fn values_out_of_range(program: &Program, problems: &mut Vec<Problem>) {
    let mut check = |owner: &str, operands: &[Expr], limits: &[(&str, u16)]| {
        for (operand, &(what, limit)) in operands.iter().zip(limits) {
            let Some(value) = operand.written_number().filter(|it| it.to_word().is_none_or(|word| word > limit)) else {
                continue;
            };
            let hint = match (owner, what) {
                ("POKE", "value") if value > 0 => "reaching this is error 3; DPOKE stores two bytes",
                _ => "reaching this is error 3",
            };
            let message = format!("{owner}'s {what} goes from 0 to {limit}, and this is {value}");
            problems.push(Problem::warning(operand.span, message).help(hint));
        }
    };
    for statement in program.statements() {
        if let Operands::List { items, .. } = &statement.operands {
            check(statement.keyword.text(), items, limits(statement.keyword));
        }
        statement.visit_expressions(&mut |expr| {
            if let ExprKind::Call(function @ (Function::Peek | Function::Dpeek), address) = &expr.kind {
                check(function.text(), address, &[("address", u16::MAX)]);
            }
        });
    }
}

pub fn else_after_then(program: &Program, problems: &mut Vec<Problem>) {
    let mut open_ifs = 0_usize;
    for line in &program.lines {
        let mut after_then = false;
        for statement in &line.statements {
            match statement.keyword {
                Keyword::If if statement.has_then() => after_then = true,
                Keyword::If => (open_ifs, after_then) = (open_ifs + 1, false),
                Keyword::Endif => open_ifs = open_ifs.saturating_sub(1),
                // Within a block, this is a way to leave that early.
                Keyword::Else
                    if after_then
                        && (open_ifs == 0 || !std::ptr::eq(statement, &line.statements[line.statements.len() - 1])) =>
                {
                    problems.push(Problem::warning(statement.span, "an IF with THEN has no ELSE").help(
                        "a false condition skips the whole line; leave THEN out, as in `IF A:B=1:ELSE :B=2:ENDIF`",
                    ));
                }
                _ => {}
            }
        }
    }
}

/// A NEXT of a variable that no open loop has, where the innermost loop has no NEXT of its own.
/// Gives the FORs that this explains.
pub fn next_of_another_loop<'a>(
    program: &'a Program,
    unread: Unread,
    problems: &mut Vec<Problem>,
) -> Vec<&'a Statement> {
    let loops: Vec<_> = program.statements().filter_map(|it| Some((it, it.counter()?))).collect();
    // For each FOR, whether a NEXT is the next to name its variable.
    let (mut is_closed, mut later) = (vec![false; loops.len()], HashMap::new());
    for (index, &(statement, variable)) in loops.iter().enumerate().rev() {
        is_closed[index] = later.insert(variable, statement.keyword) == Some(Keyword::Next);
    }
    let (mut open, mut explained) = (Vec::<usize>::new(), Vec::new());
    for (index, &(statement, variable)) in loops.iter().enumerate().filter(|_| !unread("FOR") && !unread("NEXT")) {
        let own = open.iter().rposition(|&opener| loops[opener].1 == variable);
        if statement.keyword == Keyword::For {
            open.truncate(own.unwrap_or(open.len()));
            open.push(index);
            continue;
        }
        let name = program.name(variable);
        let problem = match (own, open.last()) {
            (Some(own), _) => {
                open.truncate(own);
                continue;
            }
            (None, Some(&inner)) if !is_closed[inner] => {
                open.pop();
                explained.push(loops[inner].0);
                let counter = program.name(loops[inner].1);
                Problem::warning(statement.span, format!("this NEXT {name} meets FOR {counter}"))
                    .help(format!("did you mean NEXT {counter}? Without an open FOR {name}, this is error 13"))
            }
            _ if loops.iter().all(|&(it, counter)| it.keyword == Keyword::Next || counter != variable) => {
                Problem::warning(statement.span, format!("there is no FOR {name}"))
                    .help("reaching this is error 13")
                    .once()
            }
            _ => continue,
        };
        problems.push(problem);
    }
    explained
}
