//! Finds in the programs what build.rs has exposed and bound.

use crate::diagnostics::Diagnostic;
use crate::options::Links;
use crate::project::Unit;
use crate::syntax::listing::closest;
use crate::syntax::{ExprKind, Function, Keyword, NameId, NameKind, Operands, Program};

/// The errors name the builder's methods, since no line of the listing is at fault.
pub fn resolve(links: &Links, units: &mut [Unit]) -> Vec<Diagnostic> {
    let mut errors = vec![];
    for name in &links.exposed {
        let found = find(units, name, variables, |unit, id| _ = unit.bindings.exposed.insert(id));
        errors.extend(found.err().map(|help| missing(format!("expose({name:?})"), "variable", name, help)));
    }
    for (name, path) in &links.procedures {
        let call = format!("bind_proc({name:?}, {path:?})");
        errors.extend(check_path(&call, path));
        let found = find(units, name, procedures, |unit, id| _ = unit.bindings.procedures.insert(id, path.clone()));
        let stub = "write an empty one, which also declares the parameters";
        errors.extend(found.err().map(|help| missing(call, "PROC", name, help.or(Some(stub.into())))));
    }
    for (address, path) in &links.addresses {
        let call = format!("bind_usr({address}, {path:?})");
        errors.extend(check_path(&call, path));
        if !units.iter().any(|unit| may_call(&unit.program, *address)) {
            errors.push(Diagnostic::error(format!("`{call}`: no USR in the program can call {address}")));
        }
        units.iter_mut().for_each(|unit| _ = unit.bindings.addresses.insert(*address, path.clone()));
    }
    errors
}

/// Calls `found` for each name that is spelled so. If there is none, the error is a hint at a near one.
fn find(
    units: &mut [Unit],
    wanted: &str,
    among: fn(&Program) -> Vec<NameId>,
    mut found: impl FnMut(&mut Unit, NameId),
) -> Result<(), Option<String>> {
    let (wanted, mut known) = (wanted.to_ascii_uppercase(), vec![]);
    for unit in units {
        for id in among(&unit.program) {
            known.push(unit.program.names[usize::from(id.0)].to_string());
            if known.last() == Some(&wanted) {
                found(unit, id);
            }
        }
    }
    if known.contains(&wanted) {
        return Ok(());
    }
    Err(closest(&wanted, known.iter().map(String::as_str)).map(|near| format!("did you mean {near}?")))
}

fn variables(program: &Program) -> Vec<NameId> {
    (0..).map(NameId).zip(&program.names).filter(|(_, name)| name.kind != NameKind::Label).map(|(id, _)| id).collect()
}

fn procedures(program: &Program) -> Vec<NameId> {
    let heads = program.statements().filter(|statement| statement.keyword == Keyword::Proc);
    heads.filter_map(|head| if let Operands::Label(label) = head.operands { Some(label) } else { None }).collect()
}

fn missing(call: String, what: &str, name: &str, help: Option<String>) -> Diagnostic {
    let error = Diagnostic::error(format!("`{call}`: the program has no {what} {}", name.to_ascii_uppercase()));
    help.into_iter().fold(error, Diagnostic::help)
}

/// Only a plain path may go into the generated code.
fn check_path(call: &str, path: &str) -> Option<Diagnostic> {
    let is_plain = path.chars().all(|it| it.is_alphanumeric() || it == '_' || it == ':');
    (!is_plain || !path.contains("::") || syn::parse_str::<syn::Path>(path).is_err()).then(|| {
        Diagnostic::error(format!("`{call}`: that is not the full path of a Rust function"))
            .help("start it with `crate::` or a crate's name, as in `crate::sound::play`")
    })
}

fn may_call(program: &Program, address: u16) -> bool {
    let mut found = false;
    for statement in program.statements() {
        statement.visit_expressions(&mut |expr| {
            let ExprKind::Call(Function::Usr, arguments) = &expr.kind else { return };
            found |= !matches!(arguments[0].kind, ExprKind::Constant(value, _) if value.to_word() != Some(address));
        });
    }
    found
}
