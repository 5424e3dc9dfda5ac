//! Nests a reducible piece of the graph into loops, branches and labelled blocks.
//!
//! A node with one way in is written where that way leads. One with several follows the code of its dominator, which
//! leaves by `break`; jumps to what comes next anyway are left out, and most blocks vanish with them.

use super::dominators::{FlowTree, ROOT};
use crate::ir::{Exit, Graph, Marking, NodeId};

/// Code that leaves a loop stays inside it, before the `break`, if it has no more nodes than this.
const SHORT_EXIT: usize = 12;

/// Something that `break` or `continue` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    /// The loop with this head.
    Loop(NodeId),
    /// The block that this node follows.
    Before(NodeId),
    /// The block around the `for` with this head and what follows only its last round.
    Around(NodeId),
}

/// A FOR, the first node of its body, and its only NEXT.
#[derive(Clone, Copy, Debug)]
pub struct Counted {
    pub opener: NodeId,
    pub head: NodeId,
    pub next: NodeId,
}

#[derive(Debug)]
pub enum Step {
    /// A node's comment, bookkeeping and actions.
    Work(NodeId),
    /// The first body runs if the truth of the node's condition is `wanted`.
    If {
        node: NodeId,
        wanted: bool,
        bodies: [Vec<Step>; 2],
    },
    Select {
        node: NodeId,
        arms: Vec<Vec<Step>>,
    },
    /// A loop or a labelled block.
    Nest(Label, Vec<Step>),
    /// A Rust `for`. The work of its opener comes just before it, and that of its NEXT ends its body.
    For(Counted, Vec<Step>),
    /// Takes the variable of this NEXT past its limit, after a `for`.
    Advance(NodeId),
    Break(Label),
    Continue(Label),
    /// Goes to a node by way of the dispatcher.
    Jump(NodeId),
    /// The exit of a node that leaves the function.
    Leave(NodeId),
    /// Where the way of a resuming function can end.
    Arrive(NodeId),
    /// Steps that a resuming function passes by, unless it seeks one of these nodes.
    Guard(Vec<NodeId>, Vec<Step>),
}

impl Step {
    pub fn bodies(&self) -> &[Vec<Self>] {
        match self {
            Self::If { bodies, .. } => bodies,
            Self::Select { arms, .. } => arms,
            Self::Nest(_, body) | Self::For(_, body) | Self::Guard(_, body) => std::slice::from_ref(body),
            _ => &[],
        }
    }

    pub fn bodies_mut(&mut self) -> &mut [Vec<Self>] {
        match self {
            Self::If { bodies, .. } => bodies,
            Self::Select { arms, .. } => arms,
            Self::Nest(_, body) | Self::For(_, body) | Self::Guard(_, body) => std::slice::from_mut(body),
            _ => &mut [],
        }
    }

    /// Whether this or any step within it passes the test.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.bodies().iter().flatten().any(|step| step.any(test))
    }

    pub fn breaks_from(&self, label: Label) -> bool {
        self.any(&mut |step| matches!(step, Self::Break(left) if *left == label))
    }

    fn size(&self) -> usize {
        1 + self.bodies().iter().flatten().map(Self::size).sum::<usize>()
    }
}

/// The nodes whose work is among these steps, in the order in which they are written.
pub fn nodes(steps: &[Step]) -> Vec<NodeId> {
    gather(steps, |step| if let Step::Work(id) = step { Some(*id) } else { None })
}

/// The places within these steps at which a resuming function can arrive.
pub fn arrivals(steps: &[Step]) -> Vec<NodeId> {
    gather(steps, |step| if let Step::Arrive(id) = step { Some(*id) } else { None })
}

pub fn gather<T>(steps: &[Step], pick: impl Fn(&Step) -> Option<T>) -> Vec<T> {
    let mut found = vec![];
    for step in steps {
        step.any(&mut |step| {
            found.extend(pick(step));
            false
        });
    }
    found
}

/// Whether control never comes out at the end of these steps.
pub fn diverges(steps: &[Step]) -> bool {
    steps.last().is_some_and(|last| match last {
        Step::Break(_) | Step::Continue(_) | Step::Jump(_) | Step::Leave(_) => true,
        Step::If { .. } | Step::Select { .. } => last.bodies().iter().all(|body| diverges(body)),
        Step::Nest(label @ Label::Loop(_), _) => !last.breaks_from(*label),
        _ => false,
    })
}

struct Nesting<'a> {
    graph: &'a Graph,
    tree: &'a FlowTree,
    resumes: &'a [NodeId],
    /// For each position, those that follow its own code, and those that follow the loop that it heads.
    followers: Vec<Vec<usize>>,
    after_loop: Vec<Vec<usize>>,
    is_follower: Vec<bool>,
    /// The open loops and blocks, each with the position to which `break` leads.
    scopes: Vec<(Label, Option<usize>)>,
}

/// The steps of a tree with one entry and no tangles. Edges that are not in the tree become jumps.
pub fn structure(graph: &Graph, tree: &FlowTree, resumes: &[NodeId]) -> Vec<Step> {
    let size = tree.nodes.len();
    let (followers, after_loop, is_follower) = (vec![vec![]; size], vec![vec![]; size], vec![false; size]);
    let mut nesting = Nesting { graph, tree, resumes, followers, after_loop, is_follower, scopes: vec![] };
    nesting.find_followers();
    let mut steps = vec![];
    nesting.place(ROOT + 1, None, &mut steps);
    steps
}

impl Nesting<'_> {
    fn is_head(&self, at: usize) -> bool {
        self.tree.latches(at).next().is_some()
    }

    fn is_meeting(&self, at: usize) -> bool {
        self.tree.predecessors[at].iter().filter(|&&from| from < at).count() > 1
    }

    fn find_followers(&mut self) {
        let tree = self.tree;
        let enclosing = tree.enclosing_loops();
        let loops_around = |at: usize| {
            std::iter::successors(if self.is_head(at) { Some(at) } else { enclosing[at] }, |&head| enclosing[head])
        };
        let mut exits = vec![vec![]; tree.nodes.len()];
        let mut meetings = vec![];
        for at in tree.all().skip(1) {
            match loops_around(tree.dominator[at]).take_while(|&head| !loops_around(at).any(|own| own == head)).last() {
                Some(outermost) => exits[outermost].push(at),
                None => meetings.extend(self.is_meeting(at).then_some(at)),
            }
        }
        for at in meetings {
            self.followers[tree.dominator[at]].push(at);
        }
        for (head, exits) in exits.into_iter().enumerate().filter(|(_, exits)| !exits.is_empty()) {
            let main = self.main_exit(head, &exits);
            let follows = |&at: &usize| Some(at) == main || self.is_meeting(at) || tree.sizes[at] > SHORT_EXIT;
            self.after_loop[head] = exits.into_iter().filter(follows).collect();
        }
        self.followers.iter().chain(&self.after_loop).flatten().for_each(|&at| self.is_follower[at] = true);
    }

    /// The way out of a loop that a reader expects after it, unless ways that meet come there anyway.
    fn main_exit(&self, head: usize, exits: &[usize]) -> Option<usize> {
        let tree = self.tree;
        let is_while = self.graph[tree.nodes[head]].marking == Marking::Inherited;
        let by_test = exits.iter().copied().find(|&at| is_while && tree.dominator[at] == head);
        let has_meeting = exits.iter().any(|&at| self.is_meeting(at));
        let from_latch = |at: usize| tree.latches(head).any(|latch| latch == tree.dominator[at]);
        let idle = |at: usize| self.graph[tree.nodes[at]].actions.is_empty() && tree.sizes[at] <= 2;
        match by_test {
            Some(at) if !has_meeting || !idle(at) => Some(at),
            _ => exits.iter().copied().max_by_key(|&at| (from_latch(at), tree.sizes[at])).filter(|_| !has_meeting),
        }
    }

    /// Writes a node with all that it dominates. Running off the end leads to `next`.
    fn place(&mut self, at: usize, next: Option<usize>, out: &mut Vec<Step>) {
        let id = self.tree.nodes[at];
        if self.resumes.contains(&id) {
            out.push(Step::Arrive(id));
        }
        let followers = std::mem::take(&mut self.followers[at]);
        if !self.is_head(at) {
            return self.followed_by(&followers, next, out, &mut |this, next, out| this.node(at, next, out));
        }
        let after_loop = std::mem::take(&mut self.after_loop[at]);
        self.followed_by(&after_loop, next, out, &mut |this, next, out| {
            let mut body = vec![];
            this.scopes.push((Label::Loop(id), next));
            this.followed_by(&followers, Some(at), &mut body, &mut |this, next, out| this.node(at, next, out));
            this.scopes.pop();
            out.push(Step::Nest(Label::Loop(id), body));
        });
    }

    fn followed_by(
        &mut self,
        followers: &[usize],
        next: Option<usize>,
        out: &mut Vec<Step>,
        inner: &mut impl FnMut(&mut Self, Option<usize>, &mut Vec<Step>),
    ) {
        let Some((&last, earlier)) = followers.split_last() else { return inner(self, next, out) };
        let (label, start) = (Label::Before(self.tree.nodes[last]), out.len());
        self.scopes.push((label, Some(last)));
        self.followed_by(earlier, Some(last), out, inner);
        self.scopes.pop();
        if let Some(first_use) = out[start..].iter().position(|step| step.breaks_from(label)) {
            let body = out.split_off(start + first_use);
            out.push(Step::Nest(label, body));
        }
        self.place(last, next, out);
    }

    fn node(&mut self, at: usize, next: Option<usize>, out: &mut Vec<Step>) {
        let id = self.tree.nodes[at];
        out.push(Step::Work(id));
        match self.graph[id].exit {
            Exit::Next(to) | Exit::Call { next: Some(to), .. } => self.go(at, to, next, out),
            Exit::Branch { yes, no, .. } => {
                let [yes, no] = [yes, no].map(|to| self.body(at, to, next));
                branch(id, yes, no, out);
            }
            Exit::Select { ref arms, .. } => {
                out.push(Step::Select {
                    node: id,
                    arms: arms.iter().map(|&(_, to)| self.body(at, to, next)).collect(),
                });
            }
            _ => out.push(Step::Leave(id)),
        }
    }

    fn body(&mut self, from: usize, to: NodeId, next: Option<usize>) -> Vec<Step> {
        let mut steps = vec![];
        self.go(from, to, next, &mut steps);
        steps
    }

    fn go(&mut self, from: usize, to: NodeId, next: Option<usize>, out: &mut Vec<Step>) {
        let within = self.tree.positions.get(&to).copied().filter(|&at| self.tree.predecessors[at].contains(&from));
        let Some(at) = within else { return out.push(Step::Jump(to)) };
        if at > from && !self.is_follower[at] {
            return self.place(at, next, out);
        }
        if next != Some(at) {
            out.extend(self.scopes.iter().rev().find_map(|&(label, exit)| match label {
                Label::Loop(head) if head == to => Some(Step::Continue(label)),
                _ => (exit == Some(at)).then_some(Step::Break(label)),
            }));
        }
    }
}

/// Writes a branch so that it nests as little as possible.
fn branch(node: NodeId, yes: Vec<Step>, no: Vec<Step>, out: &mut Vec<Step>) {
    let size = |steps: &[Step]| steps.iter().map(Step::size).sum::<usize>();
    let wanted = match (diverges(&yes), diverges(&no)) {
        (true, true) => size(&yes) <= size(&no),
        (false, false) => !yes.is_empty(),
        (yes_diverges, _) => yes_diverges,
    };
    let (first, second) = if wanted { (yes, no) } else { (no, yes) };
    if diverges(&first) {
        out.push(Step::If { node, wanted, bodies: [first, vec![]] });
        out.extend(second);
    } else {
        out.push(Step::If { node, wanted, bodies: [first, second] });
    }
}
