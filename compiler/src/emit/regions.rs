//! Finds the stretches of code within which one variable can be a Rust local.
//!
//! Such a region begins by setting the variable, is entered nowhere else, and no way out of it leads to a read.

use std::collections::{HashMap, HashSet};

use super::plan::Plan;
use super::structure::{Counted, Step, arrivals, nodes};
use crate::ir::{Access, Analysed, Exit, Expr, Life, Math, NodeId, Op, Touch};
use crate::syntax::NameId;

/// A Rust function: the index of a function of the plan, and that of one of its parts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId(pub usize, pub usize);

/// A node as one Rust function has it. Subroutines that share their ending each have their own copy.
pub type Site = (PartId, NodeId);

/// What a variable is at a site, if it is not a field there.
#[derive(Clone, Copy)]
pub struct Binding {
    pub is_whole: bool,
    pub usage: Usage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Plain,
    Declares {
        is_mut: bool,
    },
    /// The opener of a `for`, which also keeps the field up to date if `is_stored`.
    Counts {
        is_stored: bool,
    },
    /// The value that is set here is written in the call, which takes it from there.
    Deferred,
    TakesFrom(NodeId),
}

/// A node's rank among all, its part, and the steps from its own to the end of their block.
type Occurrence<'a> = (usize, PartId, &'a [Step]);

/// Where each node is written.
pub struct Sites<'a> {
    places: HashMap<NodeId, Vec<Occurrence<'a>>>,
    count: usize,
    /// By its entry, each subroutine that has no dispatcher.
    routines: HashMap<NodeId, PartId>,
}

impl<'a> Sites<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let mut sites = Self { places: HashMap::new(), count: 0, routines: HashMap::new() };
        for (index, function) in plan.functions.iter().enumerate() {
            function.parts.iter().enumerate().for_each(|(at, part)| sites.note(PartId(index, at), &part.steps));
            sites
                .routines
                .extend((function.is_whole() && !function.is_main).then_some((function.entry, PartId(index, 0))));
        }
        sites
    }

    fn note(&mut self, part: PartId, steps: &'a [Step]) {
        for (index, step) in steps.iter().enumerate() {
            if let Step::Work(id) = step {
                self.places.entry(*id).or_default().push((self.count, part, &steps[index..]));
                self.count += 1;
            }
            step.bodies().iter().for_each(|body| self.note(part, body));
        }
    }

    fn of(&self, ids: impl Iterator<Item = NodeId>) -> Vec<(Site, &'a [Step])> {
        let places = ids.flat_map(|id| self.places.get(&id).into_iter().flatten().map(move |place| (place, id)));
        let mut places: Vec<_> = places.collect();
        places.sort_by_key(|((rank, ..), _)| *rank);
        places.into_iter().map(|(&(_, part, steps), id)| ((part, id), steps)).collect()
    }
}

#[derive(Default)]
pub struct Found {
    pub bindings: HashMap<Site, Binding>,
    /// The subroutines that take the variable as a parameter, and whether each changes it.
    pub takers: HashMap<NodeId, bool>,
    /// If it is a local of the whole main function: whether that changes it.
    pub zeroed: Option<bool>,
    /// Whether no field is left of it.
    pub is_complete: bool,
    pub is_unlisted: bool,
}

pub struct Regions<'a> {
    program: &'a Analysed<'a>,
    plan: &'a Plan<'a>,
    sites: &'a Sites<'a>,
    pub name: NameId,
    life: &'a Life,
    /// Whether something may read the field at any moment.
    is_watched: bool,
}

impl<'a> Regions<'a> {
    pub fn new(program: &'a Analysed, plan: &'a Plan, sites: &'a Sites, name: NameId) -> Self {
        let (life, is_own) = (&plan.lives[usize::from(name.0)], usize::from(name.0) < program.graph.own_names);
        let is_watched = is_own && program.sees_variables.is_some();
        Self { program, plan, sites, name, life, is_watched }
    }

    /// The subroutines that might take the variable as a parameter.
    pub fn takers(&self, has_room: impl Fn(NodeId) -> bool) -> HashMap<NodeId, bool> {
        let readers = self.life.read_by.difference(&self.life.handed_back_by).copied();
        let takes = |entry: &NodeId| !self.is_watched && self.sites.routines.contains_key(entry) && has_room(*entry);
        readers.filter(takes).map(|entry| (entry, false)).collect()
    }

    pub fn find(&self, mut takers: HashMap<NodeId, bool>) -> Found {
        let touched = self.sites.of(self.plan.flows.touches[usize::from(self.name.0)].keys().copied());
        let mut found = loop {
            let mut found = Found { takers, ..Found::default() };
            touched.iter().for_each(|&(site, steps)| self.bind_counter(site.0, steps, &mut found));
            let entries: Vec<_> = found.takers.keys().copied().collect();
            let failed: Vec<_> = entries.into_iter().filter(|&entry| !self.bind_parameter(entry, &mut found)).collect();
            if failed.is_empty() {
                break found;
            }
            takers = found.takers;
            failed.iter().for_each(|entry| _ = takers.remove(entry));
        };
        let calls = found.takers.keys().flat_map(|&entry| self.plan.flows.calls_of(entry)).copied();
        let all: Vec<_> = touched.iter().chain(&self.sites.of(calls)).map(|&(site, _)| site).collect();
        if !self.is_watched {
            self.bind_in_main(&all, &mut found);
            touched.iter().for_each(|&(site, steps)| _ = self.bind_let(site, steps, &mut found));
        }
        let is_local = |site| found.bindings.get(site).is_some_and(|it| it.usage != Usage::Counts { is_stored: true });
        found.is_complete = all.iter().all(is_local);
        found
    }

    fn touch(&self, id: NodeId) -> Touch {
        self.plan.flows.touch(self.name, id)
    }

    fn value(&self, id: NodeId) -> Option<&'a Expr> {
        self.program.graph[id].value_for(self.name)
    }

    fn is_always_whole(&self) -> bool {
        self.program.whole[usize::from(self.name.0)]
    }

    fn stays_whole(&self, mut ids: impl Iterator<Item = NodeId>) -> bool {
        self.is_always_whole() || ids.all(|id| self.value(id).is_none_or(|value| value.range.get().is_int()))
    }

    fn is_passed_at(&self, id: NodeId, found: &Found) -> bool {
        matches!(self.program.graph[id].exit, Exit::Call { entry, .. } if found.takers.contains_key(&entry))
    }

    /// Whether the node, or what it calls or returns to, needs the variable in its field.
    fn needs_field(&self, site @ (_, id): Site, found: &Found) -> bool {
        let (node, life) = (&self.program.graph[id], self.life);
        let shares = |entry| {
            life.handed_back_by.contains(&entry) || life.read_by.contains(&entry) && !found.takers.contains_key(&entry)
        };
        node.clears()
            || life.outlives_errors_of(id)
            || life.leaves_by(&self.program.graph, id)
            || matches!(node.exit, Exit::Call { entry, .. } if shares(entry))
            || found.bindings.get(&site).is_some_and(|it| it.usage == Usage::Counts { is_stored: true })
    }

    /// The nodes after this one at which the value may be read.
    fn live_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let exit = &self.program.graph[id].exit;
        exit.near().into_iter().chain(exit.far().iter().copied()).filter(|&next| self.life.is_live_at(next))
    }

    fn bind_counter(&self, part: PartId, steps: &[Step], found: &mut Found) {
        let [Step::Work(_), Step::For(Counted { opener, next, .. }, body), ..] = steps else { return };
        if self.value(*next).is_none() {
            // The range holds a limit or a step.
            let binding = Binding { is_whole: false, usage: Usage::Deferred };
            return found.bindings.extend(
                self.value(*opener).into_iter().flat_map(|_| [*opener, *next].map(|id| ((part, id), binding))),
            );
        }
        let inside: HashSet<_> = nodes(body).into_iter().collect();
        let escapes =
            |&id: &NodeId| self.needs_field((part, id), found) || self.live_after(id).any(|to| !inside.contains(&to));
        let is_stored = self.is_watched || inside.iter().any(escapes);
        let is_whole = self.stays_whole([*opener, *next].into_iter());
        found.is_unlisted |= !is_stored;
        found.bindings.extend(inside.into_iter().map(|id| ((part, id), Binding { is_whole, usage: Usage::Plain })));
        found.bindings.insert((part, *opener), Binding { is_whole, usage: Usage::Counts { is_stored } });
        found.bindings.insert((part, *next), Binding { is_whole, usage: Usage::Deferred });
    }

    fn bind_parameter(&self, entry: NodeId, found: &mut Found) -> bool {
        let is_mut = self.bind_function(self.sites.routines[&entry], entry, found);
        is_mut.map(|is_mut| found.takers.insert(entry, is_mut)).is_some()
    }

    /// For a variable that is read before it is set.
    fn bind_in_main(&self, all: &[Site], found: &mut Found) {
        let main = PartId::default();
        let is_only_here = all.iter().all(|site| site.0 == main || found.bindings.contains_key(site));
        if is_only_here && self.plan.functions[0].is_whole() && self.life.is_live_at(NodeId::START) {
            found.zeroed = self.bind_function(main, NodeId::START, found);
        }
    }

    /// Makes a local of the whole function, and says whether it changes.
    fn bind_function(&self, part: PartId, entry: NodeId, found: &mut Found) -> Option<bool> {
        let region = nodes(&self.plan.functions[part.0].parts[0].steps);
        if region.iter().any(|&id| self.needs_field((part, id), found)) {
            return None;
        }
        let (own, wanted) = self.own_nodes(part, &region, self.is_always_whole(), found)?;
        wanted.contains(&entry).then(|| self.bind_region(part, &own, self.is_always_whole(), found) > 0)
    }

    fn bind_let(&self, (part, first): Site, steps: &[Step], found: &mut Found) -> Option<()> {
        if found.bindings.contains_key(&(part, first)) || self.touch(first).reads {
            return None;
        }
        let (length, region) = self.closed_region(part, steps, found)?;
        let is_whole = self.stays_whole(region.iter().copied().filter(|&id| !found.bindings.contains_key(&(part, id))));
        let (own, _) = self.own_nodes(part, &region, is_whole, found)?;
        let is_mut = self.bind_region(part, &own, is_whole, found) > 1;
        let mut usages = vec![(first, Usage::Declares { is_mut })];
        if length == region.len() && self.is_mere_argument(&region, found) {
            usages = vec![(first, Usage::Deferred), (region[length - 1], Usage::TakesFrom(first))];
        }
        found.bindings.extend(usages.into_iter().map(|(id, usage)| ((part, id), Binding { is_whole, usage })));
        Some(())
    }

    /// The fewest of these steps after which the value is not read: how many they are, and their nodes.
    fn closed_region(&self, part: PartId, steps: &[Step], found: &Found) -> Option<(usize, Vec<NodeId>)> {
        let (mut region, mut inside, mut open) = (vec![], HashSet::new(), HashSet::new());
        for (index, step) in steps.iter().enumerate() {
            let added = nodes(std::slice::from_ref(step));
            if !arrivals(std::slice::from_ref(step)).is_empty()
                || added.iter().any(|&id| self.needs_field((part, id), found))
            {
                return None;
            }
            inside.extend(added.iter().copied());
            open.extend(added.iter().flat_map(|&id| self.live_after(id)));
            open.retain(|id| !inside.contains(id));
            region.extend(added);
            // A node's exit is a step of its own.
            let goes_on = matches!(step, Step::Work(id) if self.program.graph[*id].exit.expr().is_some());
            if open.is_empty() && !goes_on {
                return Some((index + 1, region));
            }
        }
        None
    }

    /// The region without the `for` loops that hide the local, and the nodes at whose start its value is of use. `None`
    /// if rustc would warn of a value that is never read.
    fn own_nodes(
        &self,
        part: PartId,
        region: &[NodeId],
        is_whole: bool,
        found: &Found,
    ) -> Option<(Vec<NodeId>, HashSet<NodeId>)> {
        let own: HashSet<_> = region.iter().copied().filter(|&id| !found.bindings.contains_key(&(part, id))).collect();
        let mut waiting: Vec<_> =
            own.iter().copied().filter(|&id| self.touch(id).uses || self.is_passed_at(id, found)).collect();
        let (mut wanted, mut followed) = (HashSet::new(), HashSet::new());
        while let Some(id) = waiting.pop() {
            if wanted.insert(id) {
                let before = self.plan.flows.before[id.0].iter().filter(|id| own.contains(id));
                followed.extend(before.clone().copied());
                waiting.extend(before.filter(|&&id| self.touch(id).writes == 0 || self.touch(id).reads));
            }
        }
        let is_useful = |&id: &NodeId| {
            let mut value = self.value(id);
            while let Some(Expr { op: Op::Math(Math::Int | Math::Trunc), operands, .. }) = value.filter(|_| is_whole) {
                value = operands.first();
            }
            let touch = self.touch(id);
            touch.writes == 0
                || touch.writes == 1
                    && (touch.reads_back || followed.contains(&id))
                    && value.is_some_and(|it| it.op != Op::Scalar(self.name))
        };
        own.iter().all(is_useful).then(|| (own.into_iter().collect(), wanted))
    }

    /// Returns how many of the nodes set the variable.
    fn bind_region(&self, part: PartId, own: &[NodeId], is_whole: bool, found: &mut Found) -> usize {
        let is_concerned = |&id: &NodeId| {
            self.plan.flows.touches[usize::from(self.name.0)].contains_key(&id) || self.is_passed_at(id, found)
        };
        let concerned: Vec<_> = own.iter().copied().filter(is_concerned).collect();
        found.bindings.extend(concerned.iter().map(|&id| ((part, id), Binding { is_whole, usage: Usage::Plain })));
        found.is_unlisted = true;
        concerned.into_iter().filter(|&id| self.touch(id).writes > 0).count()
    }

    /// Whether a straight region only works out a value for the call at its end, and could as well do so there.
    fn is_mere_argument(&self, region: &[NodeId], found: &Found) -> bool {
        let ([first, between @ .., call], graph) = (region, &self.program.graph) else { return false };
        let Some(value) = self.value(*first).filter(|value| value.is_inert() && value.access() == Access::None) else {
            return false;
        };
        let leaves_alone = |&id: &NodeId| {
            matches!(graph[id].exit, Exit::Next(_))
                && !self.touch(id).reads
                && !graph[id].assigned().any(|name| name == self.name || value.reads(name))
        };
        self.is_passed_at(*call, found) && graph[*first].actions.len() == 1 && between.iter().all(leaves_alone)
    }
}
