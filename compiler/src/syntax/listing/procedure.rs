//! tbxl-parser's parameters and locals. Each becomes a variable of its own, which EXEC assigns before the call.

use std::collections::{BTreeMap, HashMap};

use tbc_runtime::shared::Number;

use super::read::{Extra, Read, Variable};
use super::values::too_many_names;
use super::{Node, Parser, Rule, hints};
use crate::limits;
use crate::source::{Parsed, Problem};
use crate::syntax::{
    Expr, ExprKind, Keyword, Line, Name, NameId, NameKind, Notation, Operands, Procedure, Span, Statement,
};

struct Call {
    /// The line in the order of the file, and the statement in it.
    line: usize,
    index: usize,
    label: NameId,
    arguments: Vec<Expr>,
    span: Span,
}

#[derive(Default)]
pub struct Procedures {
    /// The parameters and locals of the PROC that is being read.
    scope: HashMap<Name, NameId>,
    /// The block IFs that are open in it.
    open_ifs: usize,
    pub declared: BTreeMap<NameId, Procedure>,
    calls: Vec<Call>,
    /// The DIMs of the strings, which go before the program.
    declarations: Vec<Line>,
}

impl Procedures {
    pub fn local(&self, name: &Name) -> Option<NameId> {
        self.scope.get(name).copied()
    }

    pub fn note_calls(&mut self, statement: &Statement, extra: Extra, line: usize, index: usize) {
        let call = |label, arguments| Call { line, index, label, arguments, span: statement.span };
        match (&statement.operands, extra) {
            (Operands::Label(label), Extra::Arguments(arguments)) => self.calls.push(call(*label, arguments)),
            (Operands::OnLabels { jump: Keyword::Exec, labels, .. }, _) => {
                self.calls.extend(labels.iter().map(|label| call(*label, Vec::new())));
            }
            _ => {}
        }
    }
}

impl Parser<'_> {
    pub(super) fn parameters<'t>(&mut self, lists: impl Iterator<Item = Node<'t>>) -> Parsed<Extra> {
        let mut variables = Vec::new();
        for list in lists {
            let is_parameter = list.as_rule() == Rule::parameters;
            for node in list.into_inner() {
                if node.as_rule() == Rule::missing {
                    return Err(hints::expected(self, "a variable", self.span(&node).start as usize));
                }
                let (name, span, size) = self.split_variable(node)?;
                let size = size.map(|size| self.arguments(size)).transpose()?;
                let is_size =
                    |size: Number| size.as_whole().is_some_and(|size| (1..=limits::STRING_SIZE as i64).contains(&size));
                let size = match (name.kind, size.as_deref()) {
                    (NameKind::Number, _) => None,
                    (NameKind::String, Some(&[Expr { kind: ExprKind::Constant(size, _), .. }])) if is_size(size) => {
                        Some(size)
                    }
                    (NameKind::String, _) => {
                        return Err(Problem::error(span, format!("{name} needs a constant size"))
                            .help(format!("write `{name}(20)`, with a size from 1 to {}", limits::STRING_SIZE)));
                    }
                    _ => return Err(Problem::error(span, "an array cannot be a parameter or a local")),
                };
                variables.push(Variable { name, span, is_parameter, size });
            }
        }
        Ok(Extra::Variables(variables))
    }

    /// A PROC's names hold up to its last ENDPROC, which is the first that no IF rules.
    pub(super) fn follow_procedures(&mut self, read: &mut Read, after_then: bool) -> Parsed<()> {
        let procedures = &mut self.procedures;
        match (read.statement.keyword, &read.statement.operands, &read.extra) {
            (Keyword::Proc, &Operands::Label(label), Extra::Variables(variables)) => {
                (procedures.scope, procedures.open_ifs) = (HashMap::new(), 0);
                let mut declared = Procedure::default();
                for variable in variables {
                    let id = self.declare(label, variable)?;
                    if variable.is_parameter { declared.parameters.push(id) } else { declared.locals.push(id) }
                }
                self.procedures.declared.insert(label, declared);
            }
            (Keyword::If, ..) if read.statement.is_block_if() => procedures.open_ifs += 1,
            (Keyword::Endif, ..) => procedures.open_ifs = procedures.open_ifs.saturating_sub(1),
            (Keyword::Endproc, ..) if !after_then && procedures.open_ifs == 0 => procedures.scope = HashMap::new(),
            _ => {}
        }
        Ok(())
    }

    fn declare(&mut self, label: NameId, variable: &Variable) -> Parsed<NameId> {
        let Variable { name, span, .. } = variable;
        let procedure = &self.names.list[usize::from(label.0)].text;
        let id = self
            .names
            .enter_private(&format!("{procedure}_{}", name.text), name.kind)
            .ok_or_else(|| too_many_names(*span))?;
        if self.procedures.scope.insert(name.clone(), id).is_some() {
            return Err(Problem::error(*span, format!("this PROC names {name} twice")));
        }
        if let Some(size) = variable.size {
            let constant = Expr { kind: ExprKind::Constant(size, Notation::Decimal), span: *span };
            let string = Expr { kind: ExprKind::Substring(id, Box::new(constant), None), span: *span };
            self.procedures.declarations.push(Line {
                number: None,
                file_line: self.source.line_index(span.start as usize) as u32 + 1,
                text: format!("DIM {}({size})", self.names.list[usize::from(id.0)]),
                statements: vec![Statement::new(
                    Keyword::Dim,
                    Operands::List { channel: None, items: vec![string] },
                    *span,
                )],
            });
        }
        Ok(id)
    }

    /// Puts the assignments before each EXEC, and returns the lines that must go before the program.
    pub(super) fn expand_calls(&mut self) -> Vec<Line> {
        self.names.make_unique();
        let mut assignments = HashMap::new();
        for call in std::mem::take(&mut self.procedures.calls) {
            let place = (call.line, call.index);
            match self.assignments(call) {
                Ok(statements) if statements.is_empty() => {}
                Ok(statements) => drop(assignments.insert(place, statements)),
                Err(problem) => self.problems.push(problem),
            }
        }
        if !assignments.is_empty() {
            for (number, (line, _)) in self.lines.iter_mut().enumerate() {
                for (index, statement) in std::mem::take(&mut line.statements).into_iter().enumerate() {
                    line.statements.extend(assignments.remove(&(number, index)).unwrap_or_default());
                    line.statements.push(statement);
                }
            }
        }
        std::mem::take(&mut self.procedures.declarations)
    }

    fn assignments(&self, call: Call) -> Parsed<Vec<Statement>> {
        let name = &self.names.list[usize::from(call.label.0)];
        let given = call.arguments.len();
        let parameters = match self.procedures.declared.get(&call.label) {
            Some(declared) => &declared.parameters,
            None if given == 0 => return Ok(Vec::new()),
            None => return Err(Problem::error(call.span, format!("there is no PROC {name} to take these arguments"))),
        };
        if parameters.len() != given {
            let (count, plural) = (parameters.len(), if parameters.len() == 1 { "" } else { "s" });
            return Err(Problem::error(call.span, format!("PROC {name} takes {count} argument{plural}, not {given}"))
                .help(format!("arguments follow the name after commas, as in `EXEC {name}, 1, \"two\"`")));
        }
        let assign = |(parameter, value): (&NameId, Expr)| {
            let target = Expr { kind: ExprKind::Variable(*parameter), span: value.span };
            let (span, value) = (value.span, self.types().like(&target, value)?);
            Ok(Statement::new(Keyword::Assignment, Operands::Assign { target, value }, span))
        };
        // tbxl-parser works the last argument out first.
        parameters.iter().zip(call.arguments).rev().map(assign).collect()
    }
}
