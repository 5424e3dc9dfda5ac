//! Finds the variables that can be constants, parameters or locals, since nothing can tell the difference.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::plan::Plan;
use super::regions::{Binding, Regions, Site, Sites};
use crate::ir::{Analysed, Expr, NodeId, Op};
use crate::syntax::{Binary, NameId, NameKind};

/// A function takes no more of BASIC's variables than this.
const MOST_PARAMETERS: usize = 5;

/// A variable that is a local all through a function.
#[derive(Clone, Copy)]
pub struct Held {
    pub name: NameId,
    pub is_mut: bool,
}

#[derive(Default)]
pub struct Locals {
    /// Each with the node that sets it.
    pub constants: HashMap<NameId, NodeId>,
    /// By the function's entry.
    parameters: HashMap<NodeId, Vec<Held>>,
    /// Those that the main function starts at zero.
    pub zeroed: Vec<Held>,
    bindings: HashMap<(Site, NameId), Binding>,
    /// The variables whose field, if they have one, is not always up to date.
    pub unlisted: BTreeSet<NameId>,
}

impl Locals {
    pub fn find(program: &Analysed, plan: &Plan) -> Self {
        let mut locals = Self::default();
        if !program.trusts_variables {
            return locals;
        }
        let procedures = program.outline.program.procedures.values();
        let declared: Vec<_> = procedures.flat_map(|procedure| procedure.parameters.iter().copied()).collect();
        let is_declared: HashSet<_> = declared.iter().copied().collect();
        let others = (0..=u16::MAX).take(program.graph.names.len()).map(NameId).filter(|it| !is_declared.contains(it));
        let is_free = |name: &NameId| {
            program.graph.names[usize::from(name.0)].kind == NameKind::Number && !plan.flows.lent.contains(name)
        };
        let names: Vec<_> = declared.into_iter().chain(others).filter(is_free).collect();

        if program.sees_variables.is_none() {
            let own = |name: &NameId| usize::from(name.0) < program.graph.own_names && !is_declared.contains(name);
            locals.find_constants(program, plan, names.iter().copied().filter(own).collect());
        }
        let sites = Sites::new(plan);
        for name in names {
            if !locals.constants.contains_key(&name) {
                locals.bind(Regions::new(program, plan, &sites, name), is_declared.contains(&name));
            }
        }
        locals
    }

    pub fn binding(&self, site: Site, name: NameId) -> Option<Binding> {
        self.bindings.get(&(site, name)).copied()
    }

    /// For each function, by its index, the variables that are locals somewhere in it.
    pub fn by_function(&self) -> HashMap<usize, HashSet<NameId>> {
        let mut names: HashMap<_, HashSet<_>> = HashMap::new();
        self.bindings.keys().for_each(|((part, _), name)| _ = names.entry(part.0).or_default().insert(*name));
        names
    }

    pub fn parameters(&self, entry: NodeId) -> &[Held] {
        self.parameters.get(&entry).map_or(&[], Vec::as_slice)
    }

    fn find_constants(&mut self, program: &Analysed, plan: &Plan, names: Vec<NameId>) {
        let value = |name: NameId| {
            let mut touches = plan.flows.touches[usize::from(name.0)].iter();
            let (&setter, _) = touches.find(|(_, touch)| touch.writes > 0)?;
            Some((name, program.graph[setter].value_for(name)?))
        };
        let mut waiting: Vec<_> = names.into_iter().filter_map(value).collect();
        loop {
            let ready: Vec<_> = waiting
                .extract_if(.., |(_, value)| value.constant().is_some() || self.is_whole_constant(value))
                .collect();
            if ready.is_empty() {
                return self.unlisted.extend(self.constants.keys());
            }
            self.constants
                .extend(ready.into_iter().filter_map(|(name, _)| Some((name, plan.flows.sole_setter(name)?))));
        }
    }

    /// Products are left out, since their time is counted as they are worked out.
    fn is_whole_constant(&self, value: &Expr) -> bool {
        !value.any(&mut |expr| {
            let is_fixed = match expr.op {
                Op::Scalar(name) => self.constants.contains_key(&name),
                Op::Constant(..) | Op::Negate | Op::Binary(Binary::Add | Binary::Subtract) => true,
                _ => false,
            };
            !is_fixed || !expr.range.get().is_int()
        })
    }

    /// Passing a variable around is worth it only if the listing does so, or if no field is then left of it.
    fn bind(&mut self, regions: Regions, is_declared: bool) {
        let name = regions.name;
        let takers = regions.takers(|entry| self.parameters(entry).len() < MOST_PARAMETERS);
        let passed =
            Some(regions.find(takers)).filter(|found| found.takers.is_empty() || is_declared || found.is_complete);
        let found = passed.unwrap_or_else(|| regions.find(HashMap::new()));
        for (entry, is_mut) in found.takers {
            self.parameters.entry(entry).or_default().push(Held { name, is_mut });
        }
        self.zeroed.extend(found.zeroed.map(|is_mut| Held { name, is_mut }));
        self.unlisted.extend(found.is_unlisted.then_some(name));
        self.bindings.extend(found.bindings.into_iter().map(|(site, binding)| ((site, name), binding)));
    }
}
