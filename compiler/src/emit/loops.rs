//! Gives loops the shapes of `for` and `while`, where they mean the same.

use std::collections::{HashMap, HashSet};

use super::structure::{Counted, Label, Step, arrivals, nodes};
use crate::ir::{Access, Action, Analysed, Counting, Exit, Expr, Flows, Life, NodeId, Op};
use crate::syntax::NameId;

pub struct Shaper<'a> {
    program: &'a Analysed<'a>,
    flows: &'a Flows<'a>,
    lives: &'a [Life],
    /// By its NEXT, each loop that always closes the same FOR.
    counted: HashMap<NodeId, (NodeId, &'a Counting)>,
    openers: HashSet<NodeId>,
}

impl<'a> Shaper<'a> {
    pub fn new(program: &'a Analysed<'a>, flows: &'a Flows<'a>, lives: &'a [Life]) -> Self {
        let counted = program.graph.counted.iter().filter(|_| program.trusts_variables);
        let counted: HashMap<_, _> = counted.map(|(next, opener, counting)| (*next, (*opener, counting))).collect();
        Self { program, flows, lives, openers: counted.values().map(|&(opener, _)| opener).collect(), counted }
    }

    pub fn shape(&self, steps: Vec<Step>) -> Vec<Step> {
        let mut out = vec![];
        for mut step in steps {
            // A FOR stays next to its loop, also where a block begins between them.
            if let Step::Nest(Label::Before(_), body) = &mut step {
                let opener = out.pop_if(|last| matches!(last, Step::Work(id) if self.openers.contains(id)));
                body.splice(0..0, opener);
            }
            step.bodies_mut().iter_mut().for_each(|body| *body = self.shape(std::mem::take(body)));
            match step {
                Step::Nest(Label::Loop(head), body) if arrivals(&body).is_empty() => {
                    match self.as_for(head, out.last(), &body) {
                        Some((counted, advances)) => make_for(counted, advances, body, &mut out, self.program),
                        None => make_while(head, body, &mut out),
                    }
                }
                other => out.push(other),
            }
        }
        out
    }

    /// The loop as a `for`, and whether the value that its variable has in the end is read.
    fn as_for(&self, head: NodeId, before: Option<&Step>, body: &[Step]) -> Option<(Counted, bool)> {
        let graph = &self.program.graph;
        let [earlier @ .., Step::Work(_), Step::If { node: next, wanted: true, bodies: [done, again] }] = body else {
            return None;
        };
        let &(opener, counting) = self.counted.get(next)?;
        let (name, Exit::Branch { yes: after, .. }) = (counting.variable, &graph[*next].exit) else { return None };
        let life = &self.lives[usize::from(name.0)];
        let advances = life.is_live_at(*after) || self.program.sees_variables.is_some();

        let repeats =
            |step: &Step| step.any(&mut |step| matches!(step, Step::Continue(Label::Loop(to)) if *to == head));
        let nests = matches!(before, Some(Step::Work(id)) if *id == opener) && again.is_empty();
        let leaves_last = done.split_last().is_some_and(|(last, rest)| {
            !rest.iter().chain(last.bodies().iter().flatten()).any(|step| step.breaks_from(Label::Loop(head)))
        });
        let changes = |&id: &NodeId| {
            self.flows.touch(name, id).writes > 0
                || matches!(graph[id].exit, Exit::Call { entry, .. } if life.written_by.contains(&entry))
        };
        let is_plain = nests
            && leaves_last
            && !body.iter().any(repeats)
            && !self.flows.lent.contains(&name)
            && !nodes(earlier).iter().any(changes)
            && !graph[*next].can_fail()
            && (!advances || counting.step.constant().is_some())
            && self.can_be_a_range(opener, *next, counting);
        is_plain.then_some((Counted { opener, head, next: *next }, advances))
    }

    /// Whether the start, the limit and the step can be worked out all at once, after the rest of the FOR.
    fn can_be_a_range(&self, opener: NodeId, next: NodeId, counting: &Counting) -> bool {
        let (node, touch) = (&self.program.graph[opener], self.flows.touch(counting.variable, opener));
        let is_private = |name: NameId| {
            let (touches, life) = (&self.flows.touches[usize::from(name.0)], &self.lives[usize::from(name.0)]);
            touches.keys().all(|id| [opener, next].contains(id)) && !touches[&opener].reads_back && !life.outlives_jumps
        };
        let is_kept_here = |expr: &Expr| match expr.op {
            Op::Scalar(name) => node.value_for(name).is_some() && is_private(name),
            _ => expr.constant().is_some(),
        };
        let (bounds, others): (Vec<_>, Vec<_>) = node.actions.iter().partition(|it| matches!(it, Action::Assign(..)));
        let mut bounds = bounds.into_iter().filter_map(Action::expr);
        let is_watched = self.lives[usize::from(counting.variable.0)].outlives_errors_of(opener)
            || self.program.sees_variables.is_some();
        let keeps_order = match (others.is_empty(), is_watched) {
            (true, false) => true,
            (true, true) => bounds.skip(1).all(|bound| !bound.can_fail()),
            (false, _) => !is_watched && bounds.all(|bound| bound.is_inert() && bound.access() == Access::None),
        };
        keeps_order
            && !touch.reads
            && !touch.reads_back
            && is_kept_here(&counting.limit)
            && is_kept_here(&counting.step)
    }
}

fn make_for(counted: Counted, advances: bool, mut body: Vec<Step>, out: &mut Vec<Step>, program: &Analysed) {
    let label = Label::Loop(counted.head);
    let Some(Step::If { bodies: [mut done, _], .. }) = body.pop() else { unreachable!("a `for` ends in its test") };
    done.pop_if(|last| matches!(last, Step::Break(left) if *left == label));
    done.splice(0..0, advances.then_some(Step::Advance(counted.next)));
    let is_skipped = body.iter().any(|step| step.breaks_from(label))
        && !done.iter().all(|step| matches!(step, Step::Work(id) if program.is_idle(*id)));
    if is_skipped {
        redirect(&mut body, counted.head);
        let steps = out.pop().into_iter().chain([Step::For(counted, body)]).chain(done);
        out.push(Step::Nest(Label::Around(counted.head), steps.collect()));
    } else {
        out.push(Step::For(counted, body));
        out.extend(done);
    }
}

fn redirect(steps: &mut [Step], head: NodeId) {
    for step in steps {
        match step {
            Step::Break(label) if *label == Label::Loop(head) => *label = Label::Around(head),
            _ => step.bodies_mut().iter_mut().for_each(|body| redirect(body, head)),
        }
    }
}

/// If a test at the top is the loop's only way on, what follows that test moves behind the loop.
fn make_while(head: NodeId, mut body: Vec<Step>, out: &mut Vec<Step>) {
    let label = Label::Loop(head);
    let names_loop =
        |step: &Step| step.any(&mut |it| matches!(it, Step::Break(to) | Step::Continue(to) if *to == label));
    let mut after = vec![];
    if let [Step::Work(_), Step::If { bodies: [leaving, staying], .. }, rest @ ..] = &mut body[..]
        && staying.is_empty()
        && !rest.iter().any(|step| step.breaks_from(label))
        && let [before @ .., last @ (Step::Break(_) | Step::Jump(_) | Step::Leave(_))] = &leaving[..]
        && !before.iter().any(names_loop)
    {
        let is_own = names_loop(last);
        after = std::mem::replace(leaving, vec![Step::Break(label)]);
        after.pop_if(|_| is_own);
    }
    out.push(Step::Nest(label, body));
    out.extend(after);
}
