//! The control-flow graph: a node for each statement, and a few more for the statements that need them.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use tbc_runtime::shared::{ErrorCode, Frame};

use super::{Access, Cause, Expr, Local, NodeId, Op, Service, Word};
use crate::syntax::{Name, NameId};

#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// The program's names, and then the variables that keep the limits and steps of FOR loops.
    pub names: Vec<Name>,
    /// How many of the names are the program's own.
    pub own_names: usize,
    /// The first node of each numbered line.
    pub numbered: Vec<NodeId>,
    /// The nodes that the main function's dispatcher must be able to reach, besides the start.
    pub entries: Vec<NodeId>,
    /// The NEXTs that always close one FOR, each with that FOR.
    pub counted: Vec<(NodeId, NodeId, Counting)>,
    /// Why a node's frame is pushed at run time, and why a node is among the entries.
    pub push_causes: HashMap<NodeId, Cause>,
    pub entry_causes: HashMap<NodeId, Cause>,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// The statement that this is a part of.
    pub statement: NodeId,
    /// The index of its line.
    pub line: usize,
    pub marking: Marking,
    /// The original's time, which is spent before the actions.
    pub cycles: u32,
    pub actions: Vec<Action>,
    /// What the node does to the run-time stack after its actions, until that is resolved into actions and an exit.
    pub stack: Option<StackOp>,
    pub exit: Exit,
}

/// Whether the runtime has to know the line when it is at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    Needed,
    /// The node only takes time, like REM or ENDIF.
    Silent,
    /// Every way to the node has told the line and spent the cycles: the test of a WHILE.
    Inherited,
}

#[derive(Clone, Debug)]
pub enum Action {
    Assign(NameId, Expr),
    /// Keeps the array that DIM makes.
    Dimension(NameId, Expr),
    Bind(Local, Expr),
    /// CLR, for the native variables.
    ClearVariables,
    Do(Expr),
}

#[derive(Clone, Debug)]
pub enum StackOp {
    /// Pushes a frame, whose closer goes to `resume`.
    Open {
        frame: Frame,
        resume: NodeId,
        counting: Option<Counting>,
    },
    /// WEND or LOOP.
    Repeat(Frame),
    Until(Expr),
    Next(NameId),
    /// EXIT, with where it goes for each kind of frame.
    Exit(Vec<(Frame, NodeId)>),
    Pop,
    /// RETURN or ENDPROC.
    Leave(Frame),
    Clear,
    Trap(TrapTargets),
}

/// A FOR loop's variable, and the constants or variables that hold its limit and step.
#[derive(Clone, Debug)]
pub struct Counting {
    pub variable: NameId,
    pub limit: Expr,
    pub step: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TrapTargets {
    /// None, if the statement turns the trap off or its line is missing.
    OneOf(Vec<NodeId>),
    AnyLine,
}

#[derive(Clone, Debug)]
pub enum Exit {
    Next(NodeId),
    Branch {
        condition: Expr,
        yes: NodeId,
        no: NodeId,
    },
    /// With `far`, a place that no arm names goes to the dispatcher; the list has those that the function must offer.
    Select {
        on: Expr,
        arms: Vec<(Case, NodeId)>,
        far: Option<Vec<NodeId>>,
    },
    /// Goes to the dispatcher, with a place that is one of the graph's entries or a missing line.
    Far(Expr),
    /// Calls a subroutine that is a Rust function.
    Call {
        entry: NodeId,
        next: Option<NodeId>,
    },
    /// Returns from such a function, popping the frame if `pops`. In the main function it goes to where the frame says.
    Return {
        frame: Frame,
        pops: bool,
    },
    Stop(Stop),
}

/// What an arm of [`Exit::Select`] matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Number(u16),
    Place(NodeId),
    Frame(Frame),
    /// The loop goes on at this place.
    Again(NodeId),
    /// The loop is over.
    Finished,
    Rest,
}

#[derive(Clone, Debug)]
pub enum Stop {
    End,
    Run,
    Error(ErrorCode),
    /// A service says why.
    Because(Expr),
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

impl Graph {
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// Adds a node that does nothing yet, as a part of the same statement as `owner`.
    pub fn add(&mut self, owner: NodeId, exit: Exit) -> NodeId {
        self.nodes.push(Node::new(self[owner].statement, self[owner].line, exit));
        NodeId(self.nodes.len() - 1)
    }

    /// Whether any statement calls this service.
    pub fn calls(&self, service: Service) -> bool {
        self.any_expr(|expr| expr.op == Op::Call(service))
    }

    /// Before the stack is resolved: every node that a frame, a trap or a computed jump might lead to.
    pub fn places(&self) -> Vec<NodeId> {
        let (mut places, mut any_line) = (vec![], false);
        for node in &self.nodes {
            any_line |= matches!(node.exit, Exit::Far(_));
            match &node.stack {
                Some(StackOp::Open { resume, .. }) => places.push(*resume),
                Some(StackOp::Trap(TrapTargets::OneOf(targets))) => places.extend(targets),
                Some(StackOp::Trap(TrapTargets::AnyLine)) => any_line = true,
                _ => {}
            }
        }
        places.extend(self.numbered.iter().filter(|_| any_line));
        places
    }

    pub fn has_traps(&self) -> bool {
        self.calls(Service::Trap) || self.calls(Service::TrapAt)
    }

    pub fn any_expr(&self, mut test: impl FnMut(&Expr) -> bool) -> bool {
        self.nodes.iter().flat_map(Node::exprs).any(|expr| expr.any(&mut test))
    }

    /// The first node with an expression that passes the test.
    pub fn find_expr(&self, mut test: impl FnMut(&Expr) -> bool) -> Option<NodeId> {
        self.ids().find(|&id| self[id].exprs().any(|expr| expr.any(&mut test)))
    }

    /// For each node, what can run next without the main dispatcher: a call leads into its subroutine, and a return to
    /// after every call of it.
    pub fn edges_through_calls(&self) -> Vec<Vec<NodeId>> {
        let mut edges: Vec<_> =
            self.nodes.iter().map(|node| [node.exit.near(), node.exit.far().to_vec()].concat()).collect();
        let mut returns: HashMap<_, Vec<_>> = HashMap::new();
        for id in self.ids() {
            if let Exit::Call { entry, next } = self[id].exit {
                edges[id.0] = vec![entry];
                returns.entry(entry).or_default().extend(next);
            }
        }
        for entry in self.routines() {
            for id in self.body(&[entry]).into_iter().filter(|&id| matches!(self[id].exit, Exit::Return { .. })) {
                edges[id.0].extend(&returns[&entry]);
            }
        }
        edges
    }

    /// The nodes after which a dispatcher may take over: at once, or at a later error.
    pub fn ways_to_dispatcher(&self) -> Vec<NodeId> {
        let main: std::collections::HashSet<_> =
            self.body(&[&[NodeId::START], &self.entries[..]].concat()).into_iter().collect();
        let sets_trap = |expr: &Expr| matches!(expr.op, Op::Call(Service::Trap | Service::TrapAt));
        let leads_there = |id: &NodeId| match self[*id].exit {
            Exit::Far(_) | Exit::Select { far: Some(_), .. } => true,
            Exit::Return { .. } => main.contains(id),
            _ => self[*id].exprs().any(sets_trap),
        };
        self.ids().filter(leads_there).collect()
    }

    /// The nodes of the function that starts at these roots, without those of the functions that it calls.
    pub fn body(&self, roots: &[NodeId]) -> Vec<NodeId> {
        let mut seen = std::collections::HashSet::new();
        let mut body: Vec<_> = roots.iter().copied().filter(|&root| seen.insert(root)).collect();
        let mut done = 0;
        while let Some(&id) = body.get(done) {
            let exit = &self[id].exit;
            body.extend(exit.near().into_iter().chain(exit.far().iter().copied()).filter(|&next| seen.insert(next)));
            done += 1;
        }
        body
    }

    /// The entries of the subroutines that are Rust functions, in the order of the listing.
    pub fn routines(&self) -> Vec<NodeId> {
        let mut found = std::collections::BTreeSet::new();
        let mut waiting = vec![[&[NodeId::START], &self.entries[..]].concat()];
        while let Some(roots) = waiting.pop() {
            for id in self.body(&roots) {
                if let Exit::Call { entry, .. } = self[id].exit
                    && found.insert(entry)
                {
                    waiting.push(vec![entry]);
                }
            }
        }
        found.into_iter().collect()
    }

    /// For each node, how many ways lead to it. Those from the dispatcher or a call count as two.
    pub fn ways_in(&self) -> Vec<usize> {
        let mut ways = vec![0; self.nodes.len()];
        let roots = [&[NodeId::START], &self.entries[..], &self.routines()].concat();
        roots.iter().for_each(|root| ways[root.0] += 2);
        for id in self.body(&roots) {
            let exit = &self[id].exit;
            let weight = if matches!(exit, Exit::Call { .. }) { 2 } else { 1 };
            exit.near().iter().for_each(|next| ways[next.0] += weight);
            exit.far().iter().for_each(|next| ways[next.0] += 2);
        }
        ways
    }
}

impl Node {
    pub fn new(statement: NodeId, line: usize, exit: Exit) -> Self {
        Self { statement, line, marking: Marking::Needed, cycles: 0, actions: vec![], stack: None, exit }
    }

    /// The node's expressions, in the order in which they run.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let until = if let Some(StackOp::Until(condition)) = &self.stack { Some(condition) } else { None };
        self.actions.iter().filter_map(Action::expr).chain(until).chain(self.exit.expr())
    }

    pub fn exprs_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let actions = self.actions.iter_mut().filter_map(|action| match action {
            Action::Assign(_, expr) | Action::Dimension(_, expr) | Action::Bind(_, expr) | Action::Do(expr) => {
                Some(expr)
            }
            Action::ClearVariables => None,
        });
        let until = if let Some(StackOp::Until(condition)) = &mut self.stack { Some(condition) } else { None };
        let exit = match &mut self.exit {
            Exit::Branch { condition: expr, .. } | Exit::Select { on: expr, .. } => Some(expr),
            Exit::Far(expr) | Exit::Stop(Stop::Because(expr)) => Some(expr),
            _ => None,
        };
        actions.chain(until).chain(exit)
    }

    /// The variables that the node assigns to.
    pub fn assigned(&self) -> impl Iterator<Item = NameId> {
        self.actions.iter().filter_map(|action| if let Action::Assign(name, _) = action { Some(*name) } else { None })
    }

    /// The variables that the node lets the runtime change.
    pub fn lent(&self) -> impl Iterator<Item = NameId> {
        let arguments = self.exprs().flat_map(|call| &call.operands);
        arguments.filter_map(|argument| if let Op::Word(Word::Mutable(name)) = argument.op { Some(name) } else { None })
    }

    /// What the node assigns to a variable.
    pub fn value_for(&self, variable: NameId) -> Option<&Expr> {
        self.actions.iter().find_map(|action| match action {
            Action::Assign(name, value) if *name == variable => Some(value),
            _ => None,
        })
    }

    pub fn clears(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::ClearVariables))
    }

    pub fn can_fail(&self) -> bool {
        matches!(self.exit, Exit::Stop(Stop::Error(_)) | Exit::Far(_)) || self.exprs().any(Expr::can_fail)
    }

    pub fn is_observed(&self) -> bool {
        self.exprs().any(|expr| expr.access() == Access::Observed)
    }
}

impl Action {
    pub fn call(service: Service, operands: impl Into<Vec<Expr>>) -> Self {
        Self::Do(Expr::call(service, operands))
    }

    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Assign(_, expr) | Self::Dimension(_, expr) | Self::Bind(_, expr) | Self::Do(expr) => Some(expr),
            Self::ClearVariables => None,
        }
    }
}

impl Exit {
    pub const fn error(code: ErrorCode) -> Self {
        Self::Stop(Stop::Error(code))
    }

    /// A branch, or a plain step if the condition is constant.
    pub fn branch(condition: Expr, yes: NodeId, no: NodeId) -> Self {
        match condition.constant() {
            Some(value) => Self::Next(if value.is_true() { yes } else { no }),
            None => Self::Branch { condition, yes, no },
        }
    }

    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Branch { condition: expr, .. } | Self::Select { on: expr, .. } => Some(expr),
            Self::Far(expr) | Self::Stop(Stop::Because(expr)) => Some(expr),
            _ => None,
        }
    }

    /// Where control goes on within the function, without the dispatcher.
    pub fn near(&self) -> Vec<NodeId> {
        match self {
            Self::Next(next) => vec![*next],
            Self::Branch { yes, no, .. } => vec![*yes, *no],
            Self::Select { arms, .. } => arms.iter().map(|&(_, next)| next).collect(),
            Self::Call { next, .. } => next.iter().copied().collect(),
            Self::Far(_) | Self::Return { .. } | Self::Stop(_) => vec![],
        }
    }

    /// Where control goes on within the function, by way of its dispatcher.
    pub fn far(&self) -> &[NodeId] {
        match self {
            Self::Select { far: Some(far), .. } => far,
            _ => &[],
        }
    }
}
