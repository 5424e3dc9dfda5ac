//! What can be told of a program's numbers from its text alone.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;

use tbc_runtime::shared::Number;
use tbc_runtime::shared::address::{VNTP, VVTP};

use super::constants;
use crate::syntax::{Expr, ExprKind, Function, Keyword, NameId, Operands, Program, Span, Statement};

/// With more values than this, an expression counts as having any.
const FEW: usize = 64;

type Set = BTreeSet<Number>;

/// The first place that peeks or pokes at one of these addresses by its number.
pub fn touches(program: &Program, addresses: RangeInclusive<u16>) -> Option<Span> {
    let is_within = |it: &Expr| it.constant().and_then(Number::to_word).is_some_and(|it| addresses.contains(&it));
    let touches = |statement: &&Statement| {
        let mut found = matches!((statement.keyword, &statement.operands),
            (Keyword::Poke | Keyword::Dpoke, Operands::List { items, .. }) if is_within(&items[0]));
        statement.visit_expressions(&mut |expr| {
            found |= matches!(&expr.kind, ExprKind::Call(Function::Peek | Function::Dpeek, it) if is_within(&it[0]));
        });
        found
    };
    program.statements().find(touches).map(|statement| statement.span)
}

/// The first place that can reach the variables other than by their names.
pub fn reaches_variables(program: &Program) -> Option<Span> {
    let found = program.statements().find(|statement| matches!(statement.keyword, Keyword::Enter | Keyword::Dump));
    found.map(|statement| statement.span).or_else(|| touches(program, VNTP..=VVTP + 1))
}

pub struct Values<'a> {
    /// What is assigned to each variable, or `None` if it also gets values in other ways.
    assigned: HashMap<NameId, Option<Vec<&'a Expr>>>,
    /// The variables whose one assignment runs before anything reads them.
    set_first: HashSet<NameId>,
    known: HashMap<NameId, Option<Set>>,
    trusts_variables: bool,
}

impl<'a> Values<'a> {
    pub fn new(program: &'a Program, exposed: &BTreeSet<NameId>) -> Self {
        let mut assigned: HashMap<_, _> = exposed.iter().map(|&name| (name, None)).collect();
        for statement in program.statements() {
            for name in statement.stores() {
                match (assigned.entry(name).or_insert(Some(Vec::new())), &statement.operands) {
                    (Some(values), Operands::Assign { value, .. }) => values.push(value),
                    (values, _) => *values = None,
                }
            }
        }
        let mut set_first = set_before_use(program);
        set_first.retain(|name| assigned[name].as_ref().is_some_and(|values| values.len() == 1));
        Self { assigned, set_first, known: HashMap::new(), trusts_variables: reaches_variables(program).is_none() }
    }

    /// The one value that a variable has wherever it is read, if leaving out its assignment changes nothing else.
    pub fn fixed(&mut self, name: NameId) -> Option<Number> {
        let assigned = self.assigned.get(&name).cloned().flatten().unwrap_or_default();
        self.only_of_variable(name).filter(|_| assigned.into_iter().all(|value| self.only(value).is_some()))
    }

    /// The one value of an expression that is made of constants and fixed variables.
    pub fn only(&mut self, expr: &Expr) -> Option<Number> {
        match expr.kind {
            ExprKind::Variable(name) => self.only_of_variable(name),
            _ => constants::apply(&expr.kind, &expr.parts().map(|part| self.only(part)).collect::<Option<Vec<_>>>()?),
        }
    }

    fn only_of_variable(&mut self, name: NameId) -> Option<Number> {
        let is_settled = self.set_first.contains(&name) || !self.assigned.contains_key(&name);
        self.of_variable(name).filter(|values| is_settled && values.len() == 1)?.first().copied()
    }

    /// Every value that an expression can have, if there are few.
    pub fn of(&mut self, expr: &Expr) -> Option<Set> {
        let up_to = |last: i64| Some((0..=last).map(Number::whole).collect());
        match &expr.kind {
            ExprKind::Variable(name) => return self.of_variable(*name),
            ExprKind::Call(Function::Stick, _) => return up_to(15),
            ExprKind::Call(Function::Strig | Function::Ptrig, _) | ExprKind::CompareStrings(..) => return up_to(1),
            ExprKind::Call(Function::Rand, limit) => {
                return up_to(self.only(&limit[0])?.as_whole().filter(|limit| (1..=FEW as i64).contains(limit))? - 1);
            }
            ExprKind::Literal(_) | ExprKind::Element(..) | ExprKind::Substring(..) => return None,
            _ => {}
        }
        let parts: Option<Vec<_>> = expr.parts().map(|part| self.of(part)).collect();
        let apply = |parts: &[Number]| constants::apply(&expr.kind, parts);
        let values: Set = match parts.as_deref() {
            Some([]) => Set::from([apply(&[])?]),
            Some([only]) => only.iter().map(|&only| apply(&[only])).collect::<Option<_>>()?,
            Some([left, right]) => left
                .iter()
                .flat_map(|&left| right.iter().map(move |&right| apply(&[left, right])))
                .collect::<Option<_>>()?,
            _ if matches!(expr.kind, ExprKind::Compare(..)) => return up_to(1),
            _ => return None,
        };
        (values.len() <= FEW).then_some(values)
    }

    fn of_variable(&mut self, name: NameId) -> Option<Set> {
        if !self.trusts_variables {
            return None;
        }
        if let Some(known) = self.known.get(&name) {
            return known.clone();
        }
        // One that depends on itself can have any value.
        self.known.insert(name, None);
        let mut values: Set = (!self.set_first.contains(&name)).then_some(Number::ZERO).into_iter().collect();
        for value in self.assigned.get(&name).cloned().unwrap_or(Some(Vec::new()))? {
            values.extend(self.of(value)?);
        }
        let values = (values.len() <= FEW).then_some(values);
        self.known.insert(name, values.clone());
        values
    }
}

/// Follows the program from its start for as long as nothing can jump, and notes what is surely assigned on the way.
fn set_before_use(program: &Program) -> HashSet<NameId> {
    use Keyword as K;
    let (mut set, mut read) = (HashSet::new(), HashSet::new());
    if program.statements().any(|statement| statement.keyword == K::Clr) {
        return set;
    }
    let (mut open_ifs, mut open_whiles) = (0_usize, 0_usize);
    for line in &program.lines {
        let mut after_then = false;
        for statement in &line.statements {
            let target = if let Operands::Assign { target, .. } = &statement.operands { Some(target) } else { None };
            statement.visit_expressions(&mut |expr| match expr.kind {
                ExprKind::Variable(name) if !target.is_some_and(|target| std::ptr::eq(target, expr)) => {
                    _ = read.insert(name)
                }
                _ => {}
            });
            match statement.keyword {
                K::Let | K::Assignment if !after_then && open_ifs + open_whiles == 0 => {
                    set.extend(statement.stores().into_iter().filter(|name| !read.contains(name)));
                }
                K::If if statement.ends_with_then() => after_then = true,
                K::If if statement.is_block_if() => open_ifs += 1,
                K::Else if open_ifs > 0 => {}
                K::Endif => open_ifs = open_ifs.saturating_sub(1),
                K::While => open_whiles += 1,
                K::Wend => open_whiles = open_whiles.saturating_sub(1),
                K::If
                | K::Else
                | K::Goto
                | K::GoTo
                | K::Gosub
                | K::GoLabel
                | K::On
                | K::Exec
                | K::Exit
                | K::Trap
                | K::StarF => {
                    return set;
                }
                _ => {}
            }
        }
    }
    set
}
