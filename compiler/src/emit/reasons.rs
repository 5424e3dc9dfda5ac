//! Says which statements keep the Rust from being plainer.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::comments::printable;
use super::plan::Plan;
use crate::ir::{Analysed, Cause, NodeId, Op};
use crate::syntax::{NameId, NameKind};

fn subject(program: &Analysed, id: NodeId) -> &'static str {
    let keyword = program.outline.statement(program.graph[id].statement).map(|statement| statement.keyword.text());
    keyword.filter(|text| !text.is_empty()).unwrap_or("the statement")
}

/// Such as "TRAP in line 20 can make any error a jump".
pub fn clause(program: &Analysed, Cause(id, deed): Cause) -> String {
    format!("{} in line {} {}", subject(program, id), program.outline.line_id(program.graph[id].line), deed.text())
}

/// For `tbc check --explain`: each line that is to blame for something, and what for.
pub fn explanation(file_name: &str, program: &Analysed, plan: &Plan) -> String {
    let mut needs: BTreeMap<Cause, Vec<&str>> = BTreeMap::new();
    let ways = program.graph.ways_in();
    let pushes = program.graph.push_causes.iter().filter(|(id, _)| ways[id.0] > 0).map(|(_, cause)| cause);
    let dispatches = plan.functions.iter().flat_map(|function| &function.dispatch_causes);
    let resumes = plan.functions.iter().flat_map(|function| function.resume_causes.values());
    let all = (dispatches.map(|it| (it, "a dispatcher")))
        .chain(resumes.map(|it| (it, "`resume` guards")))
        .chain(pushes.map(|it| (it, "`push`")));
    all.for_each(|(cause, need)| needs.entry(*cause).or_default().push(need));

    let mut notes: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    let mut note = |id: NodeId, text: String| notes.entry(program.graph[id].line).or_default().push(text);
    for (Cause(id, deed), mut needs) in needs {
        needs.dedup();
        note(id, format!("{} {}; that takes {}", subject(program, id), deed.text(), needs.join(" and ")));
    }
    if let Some(id) = program.sees_variables {
        let lost = if program.trusts_variables { "a constant or a local" } else { "an integer, a constant or a local" };
        note(id, format!("{} may reach the variables in memory, so none is {lost}", subject(program, id)));
    }
    let names = (0..).map(NameId).zip(&program.graph.names[..program.graph.own_names]);
    for (id, name) in names.filter(|(_, name)| name.kind == NameKind::Number && program.trusts_variables) {
        if let Some((setter, reason)) = why_not_whole(program, plan, id) {
            note(setter, format!("{name} is not an integer, since it {reason}"));
        }
    }

    let mut text = String::new();
    for (line, mut notes) in notes {
        let Some(line) = program.outline.program.lines.get(line) else { continue };
        notes.dedup();
        let (file_name, file_line) =
            program.outline.program.origin(line.file_line).unwrap_or((file_name, line.file_line));
        _ = writeln!(text, "{}:{file_line}: {}", printable(file_name), printable(line.text.trim()));
        notes.iter().for_each(|note| _ = writeln!(text, "    {note}"));
    }
    text
}

/// The statement at which the trouble starts, rather than one that only passes it on.
fn why_not_whole(program: &Analysed, plan: &Plan, name: NameId) -> Option<(NodeId, &'static str)> {
    if program.whole[usize::from(name.0)] {
        return None;
    }
    let mut touched = plan.flows.touches[usize::from(name.0)].keys().copied();
    if plan.flows.lent.contains(&name) {
        let lender = program.graph.ids().find(|&id| program.graph[id].lent().any(|lent| lent == name));
        return Some((lender.or(touched.next())?, "is counted by a NEXT that can meet several FORs"));
    }
    let values = touched.filter_map(|id| Some((id, program.graph[id].value_for(name)?)));
    let (setter, value) = values
        .filter(|(_, value)| !value.range.get().is_int())
        .min_by_key(|(_, value)| value.any(&mut |it| matches!(it.op, Op::Scalar(_)) && !it.range.get().is_int()))?;
    let reason = if value.range.get().whole {
        "may reach 1E10, for all that is proved"
    } else if value.any(&mut |expr| matches!(expr.op, Op::Element(_)) && !expr.range.get().whole) {
        "comes from an array that may hold fractions"
    } else {
        "may get a fraction here"
    };
    Some((setter, reason))
}
