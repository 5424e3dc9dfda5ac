//! Warns of what compiles, but will fail or stop if it is reached.

use std::collections::{BTreeSet, HashSet};

use tbc_runtime::shared::Number;

use super::listing::closest;
use super::mistakes::{self, Unread};
use super::{Expr, ExprKind, Keyword, NameId, NameKind, Operands, Program, Span, Statement, Then};
use crate::Diagnostics;
use crate::limits::MAX_LINE_NUMBER;
use crate::source::{Problem, Source};

/// With more, the text is hardly a listing, and warnings would only mislead.
const MOST_BROKEN_LINES: usize = 20;

/// `errors` are those of the lines that could not be read. What such a line might put right draws no warning.
pub fn check(program: &Program, source: &Source, errors: &[Problem]) -> Vec<Problem> {
    let line_of = |problem: &Problem| source.line_index(problem.span.start as usize);
    let broken: BTreeSet<usize> = errors.iter().filter(|problem| problem.is_error()).map(line_of).collect();
    if broken.len() > MOST_BROKEN_LINES {
        return Vec::new();
    }
    let unread: String = broken.iter().map(|&index| &source.plain[source.line(index)]).collect();
    let unread = &|word: &str| unread.contains(word);
    let mut problems = Vec::new();
    missing_lines(program, &mut problems);
    missing_labels(program, unread, &mut problems);
    missing_dimensions(program, unread, &mut problems);
    let explained = mistakes::next_of_another_loop(program, unread, &mut problems);
    open_blocks(program, unread, &explained, &mut problems);
    if !mistakes::changes_variables_unseen(program) {
        mistakes::unset_variables(program, unread, &mut problems);
        mistakes::subscripts_outside(program, unread, &mut problems);
    }
    mistakes::values_out_of_range(program, &mut problems);
    mistakes::else_after_then(program, &mut problems);
    problems.extend(program.statements().filter_map(cannot_run));
    problems.retain(|problem| !broken.contains(&line_of(problem)));
    problems
}

/// Drops the warnings that these variables are never set, for Rust may set them.
pub fn forgive_exposed(diagnostics: &Diagnostics, exposed: &[String]) -> Diagnostics {
    let forgiven: Vec<_> = exposed.iter().map(|name| mistakes::never_set_message(&name.to_ascii_uppercase())).collect();
    let mut kept = Diagnostics::default();
    diagnostics.iter().filter(|it| !forgiven.contains(&it.message)).for_each(|it| kept.push(it.clone()));
    kept
}

fn missing_lines(program: &Program, problems: &mut Vec<Problem>) {
    let numbers: Vec<u16> = program.lines.iter().filter_map(|line| line.number).collect();
    let mut check = |keyword, target: Number, span| {
        let word = target.to_word();
        let Err(index) = word.map_or(Err(numbers.len()), |line| numbers.binary_search(&line)) else { return };
        let hint = match (keyword, word) {
            (Keyword::Trap, Some(line)) if line > MAX_LINE_NUMBER => return,
            (Keyword::Trap, Some(_)) => {
                "the error that it traps becomes error 12; `TRAP 40000` turns trapping off".to_owned()
            }
            (_, Some(..=MAX_LINE_NUMBER)) => match numbers.get(index) {
                Some(next) => format!("jumping there is error 12; the next line is {next}"),
                None => "jumping there is error 12".to_owned(),
            },
            _ => format!("lines go from 0 to {MAX_LINE_NUMBER}"),
        };
        problems.push(Problem::warning(span, format!("there is no line {target}")).help(hint));
    };
    for statement in program.statements() {
        let targets = match (statement.keyword, &statement.operands) {
            (Keyword::Goto | Keyword::GoTo | Keyword::Gosub | Keyword::Trap, Operands::List { items, .. }) => items,
            (_, Operands::OnLines { lines, .. }) => lines,
            (keyword, Operands::If { then: Then::Line(line), .. }) => {
                check(keyword, *line, statement.span);
                continue;
            }
            _ => continue,
        };
        for target in targets {
            if let ExprKind::Constant(line, _) = target.kind {
                check(statement.keyword, line, target.span);
            }
        }
    }
}

fn missing_labels(program: &Program, unread: Unread, problems: &mut Vec<Problem>) {
    let mut defined = HashSet::new();
    for statement in program.statements().filter(|statement| statement.keyword.names_its_line()) {
        if let Operands::Label(label) = statement.operands
            && !defined.insert((statement.keyword, label))
        {
            let message = format!("{} names an earlier line too", program.name(label));
            problems
                .push(Problem::warning(statement.span, message).help("only one of them can be reached by that name"));
        }
    }
    for statement in program.statements() {
        let (keyword, labels) = match &statement.operands {
            Operands::Label(label) => (statement.keyword, std::slice::from_ref(label)),
            Operands::OnLabels { jump, labels, .. } => (*jump, labels.as_slice()),
            _ => continue,
        };
        let (wanted, other, what, error) = match keyword {
            Keyword::Exec => (Keyword::Proc, Keyword::Label, "PROC", 29),
            Keyword::GoLabel | Keyword::Trap | Keyword::Restore => (Keyword::Label, Keyword::Proc, "label", 30),
            _ => continue,
        };
        for &label in labels.iter().filter(|&&label| !defined.contains(&(wanted, label))) {
            let text = program.name(label).text.as_str();
            if unread(text) {
                continue;
            }
            let mut known: Vec<_> =
                defined.iter().filter(|it| it.0 == wanted).map(|it| &*program.name(it.1).text).collect();
            known.sort_unstable();
            let hint = if defined.contains(&(other, label)) {
                "EXEC calls a PROC, and GO#, TRAP # and RESTORE # take a `#` label".to_owned()
            } else if let Some(near) = closest(text, known.into_iter()) {
                format!("did you mean {near}? Reaching this is error {error}")
            } else {
                format!("reaching this is error {error}")
            };
            problems.push(
                Problem::warning(statement.span, format!("there is no {what} {}", program.name(label))).help(hint),
            );
        }
    }
}

fn missing_dimensions(program: &Program, unread: Unread, problems: &mut Vec<Problem>) {
    let name_of = |expr: &Expr| match expr.kind {
        ExprKind::Element(name, ..) | ExprKind::Substring(name, ..) => Some(name),
        ExprKind::Variable(name) if program.name(name).kind == NameKind::String => Some(name),
        _ => None,
    };
    let mut settled = HashSet::new();
    for statement in program.statements() {
        if let (Keyword::Dim | Keyword::Com, Operands::List { items, .. }) = (statement.keyword, &statement.operands) {
            settled.extend(items.iter().filter_map(name_of));
        }
    }
    let mut declared: Vec<_> = settled.iter().map(|&id| program.name(id)).collect();
    declared.sort_by_key(|name| &name.text);
    for statement in program.statements() {
        statement.visit_expressions(&mut |expr| {
            let Some(name) = name_of(expr).filter(|&id| settled.insert(id)).map(|id| program.name(id)) else { return };
            if unread(&name.text) {
                return;
            }
            let near =
                closest(&name.text, declared.iter().filter(|it| it.kind == name.kind).map(|it| it.text.as_str()));
            let dollar = if name.kind == NameKind::String { "$" } else { "" };
            let hint = match (name.text.as_str(), name.kind) {
                ("LEFT" | "RIGHT" | "MID", NameKind::String) => {
                    "there is no such function; `A$(first,last)` is a part of A$".to_owned()
                }
                ("TAB" | "SPC", NameKind::Array) => "there is no such function; POSITION moves the cursor".to_owned(),
                ("TAN", NameKind::Array) => "there is no such function; write `SIN(X)/COS(X)`".to_owned(),
                _ => match near {
                    Some(near) => format!("did you mean {near}{dollar}? Without a DIM, using it is error 9"),
                    None => format!("using it is error 9 until a statement like `DIM {name}(20)` has run"),
                },
            };
            let what = if name.kind == NameKind::String { "string" } else { "array" };
            problems.push(Problem::warning(expr.span, format!("the {what} {name} is never dimensioned")).help(hint));
        });
    }
}

/// Blocks need not nest, and one may have several ends, so each kind is counted by itself.
fn open_blocks(program: &Program, unread: Unread, explained: &[&Statement], problems: &mut Vec<Problem>) {
    use Keyword as K;
    let mut report = |span: Span, opener: Keyword, closer: &str| {
        if unread(closer.split(' ').next().unwrap_or(closer)) {
            return;
        }
        let problem = Problem::warning(span, format!("this {} has no {closer}", opener.text()));
        problems.push(problem.help(match opener {
            K::If => {
                "without THEN, an IF rules everything up to its ENDIF, and is error 22 if there is none".to_owned()
            }
            _ => format!("put {closer} after its last statement"),
        }));
    };
    let blocks =
        [(K::If, K::Endif), (K::While, K::Wend), (K::Repeat, K::Until), (K::Do, K::Loop), (K::Proc, K::Endproc)];
    for (opener, closer) in blocks {
        let mut open = Vec::new();
        for statement in program.statements() {
            if statement.keyword == opener && !statement.has_then() {
                open.push(statement.span);
            } else if statement.keyword == closer {
                open.pop();
            }
        }
        open.into_iter().for_each(|span| report(span, opener, closer.text()));
    }
    let counted: HashSet<NameId> =
        program.statements().filter(|it| it.keyword == K::Next).filter_map(Statement::counter).collect();
    for statement in program.statements() {
        if let Operands::For { variable, .. } = statement.operands
            && !counted.contains(&variable)
            && explained.iter().all(|other| other.span != statement.span)
        {
            report(statement.span, K::For, &format!("NEXT {}", program.name(variable)));
        }
    }
}

fn cannot_run(statement: &Statement) -> Option<Problem> {
    use Keyword as K;
    let hint = match statement.keyword {
        K::BadLine => {
            let problem = Problem::warning(statement.span, "the program was saved with a syntax error here");
            return Some(problem.help("reaching it is error 17, as in the original"));
        }
        K::List => "if it is reached, it prints the listing as it was compiled",
        K::Dos | K::Bye | K::New => "if it is reached, the program ends",
        K::Load => "if it is reached, the program ends; `RUN \"D:NAME\"` starts another program",
        K::Cont => "if it is reached, it does nothing",
        K::Trace if matches!(statement.operands, Operands::Switch(Some(false))) => return None,
        K::Trace => "if it is reached, the program stops with a message; the game's `--trace` logs lines as they run",
        K::Del | K::Renum | K::Csave | K::Cload => "if it is reached, the program stops with a message",
        _ => return None,
    };
    let message = format!("{} needs the interpreter, which a compiled program does not have", statement.keyword.text());
    Some(Problem::warning(statement.span, message).help(hint))
}
