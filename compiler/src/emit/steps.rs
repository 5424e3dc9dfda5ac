//! Writes nested steps as Rust statements.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::block::{Block, after_mark, guarded, mentions};
use super::code::{Code, Level, Type};
use super::regions::PartId;
use super::structure::{Counted, Label, Step, arrivals};
use super::{Emitter, calls, literals};
use crate::ir::{Case, Exit, NodeId, Stop};

/// What a Rust function stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The whole of the main program or of a subroutine.
    Whole,
    /// These return the place at which their dispatcher goes on.
    MainPart,
    RoutinePart,
}

/// What writing one Rust function has to keep track of.
pub struct Body {
    role: Role,
    part: PartId,
    /// The loops and blocks that are open.
    open: Vec<Label>,
    /// Those that some jump has to name, and the names.
    named: HashMap<Label, syn::Lifetime>,
    taken: HashSet<String>,
}

impl Body {
    pub fn new(role: Role, part: PartId) -> Self {
        Self { role, part, open: vec![], named: HashMap::new(), taken: HashSet::new() }
    }
}

/// A branch with its test: the first body runs if the truth of the node's condition is as wanted.
#[derive(Clone, Copy)]
struct Branch<'s> {
    node: NodeId,
    wanted: bool,
    first: &'s [Step],
    second: &'s [Step],
}

/// The body of a match arm, which needs no braces around a lone jump.
fn arm(steps: &[Step], code: TokenStream) -> TokenStream {
    let is_semicolon = |tree: &TokenTree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ';');
    match steps {
        [Step::Break(_) | Step::Continue(_) | Step::Jump(_)] => {
            code.into_iter().filter(|tree| !is_semicolon(tree)).chain(quote!(,)).collect()
        }
        _ => quote!({ #code }),
    }
}

impl Emitter<'_> {
    /// With `is_last` the steps end the function, so that a value needs no `return`.
    pub(super) fn steps(&mut self, steps: &[Step], body: &mut Body, is_last: bool) -> TokenStream {
        let mut block = Block::default();
        for (index, step) in steps.iter().enumerate() {
            self.step(step, body, is_last && index + 1 == steps.len(), &mut block);
        }
        block.finish()
    }

    fn step(&mut self, step: &Step, body: &mut Body, is_last: bool, block: &mut Block) {
        let code = match step {
            Step::Work(id) => return self.work(*id, body, block),
            Step::Advance(next) => {
                self.here = None;
                return self.program.graph[*next].actions.iter().for_each(|action| self.action(action, block));
            }
            Step::If { .. } => self.branch(step, body, block),
            Step::Select { node, arms } => self.select(*node, arms, body, is_last, block),
            Step::Nest(label, steps) => self.nest(*label, steps, body),
            Step::For(counted, steps) => self.for_loop(*counted, steps, body, block),
            Step::Break(label) => {
                let label = self.label(*label, body);
                quote!(break #label;)
            }
            Step::Continue(label) => {
                let label = self.label(*label, body);
                quote!(continue #label;)
            }
            Step::Jump(_) | Step::Leave(_) => {
                let result = block.head(self.result(step, body));
                if is_last { result } else { quote!(return #result;) }
            }
            Step::Arrive(id) => {
                let place = self.names.place(*id);
                quote!(resume.arrive(#place);)
            }
            Step::Guard(sought, steps) => {
                let (seeks, steps) = (self.seeks(sought).into_iter(), self.steps(steps, body, false));
                guarded(quote!(resume.is_done() #(|| #seeks)*), steps)
            }
        };
        block.compound(code);
    }

    fn seeks(&mut self, sought: &[NodeId]) -> Option<TokenStream> {
        let places: Vec<_> = sought.iter().map(|&id| self.names.place(id)).collect();
        (!places.is_empty()).then(|| quote!(resume.seeks(&[#(#places),*])))
    }

    fn comment(&mut self, id: NodeId) -> TokenStream {
        self.comments.if_any(&self.remarks.line_for(id))
    }

    fn work(&mut self, id: NodeId, body: &Body, block: &mut Block) {
        let (program, node) = (self.program, &self.program.graph[id]);
        self.here = Some((body.part, id));
        block.aside(self.comment(id));
        block.aside(self.blame("On the stack", &program.graph.push_causes.get(&id).copied().into_iter().collect()));
        block.mark(self.names.mark(id));
        node.actions.iter().for_each(|action| self.action(action, block));
        block.statement(node.exit.expr().and_then(|expr| self.export_for(expr)).unwrap_or_default());
        if let Exit::Call { entry, .. } = node.exit {
            let passed: Vec<_> = self.locals.parameters(entry).iter().map(|held| self.passed(held.name)).collect();
            let (routine, takes_fields) = &self.routines[&entry];
            let fields = takes_fields.then(|| quote!(, v));
            let call = quote!(#routine(atari #fields #(, #passed)*));
            let call = if program.recursive_calls.contains(&id) { quote!(recurse(|| #call)) } else { call };
            let line = literals::int(program.outline.line_id(node.line).into());
            block.statement(quote!(#call.called_in(#line)?;));
        }
    }

    fn is_idle(&self, steps: &[Step]) -> bool {
        steps.iter().all(|step| matches!(step, Step::Work(id) if self.program.is_idle(*id)))
    }

    /// The comments of steps that need no code.
    fn comments_of(&mut self, steps: &[Step]) -> TokenStream {
        steps
            .iter()
            .map(|step| if let Step::Work(id) = step { self.comment(*id) } else { TokenStream::new() })
            .collect()
    }

    /// A branch, turned so that it does something in its first body.
    fn as_branch<'s>(&self, step: &'s Step) -> Option<Branch<'s>> {
        let &Step::If { node, wanted, bodies: [ref first, ref second] } = step else { return None };
        let is_turned = self.is_idle(first) && !self.is_idle(second);
        Some(if is_turned {
            Branch { node, wanted: !wanted, first: second, second: first }
        } else {
            Branch { node, wanted, first, second }
        })
    }

    /// Steps that begin with a test and nothing else: the idle ones before it, its branch, and the steps after that.
    fn opening_branch<'s>(&self, steps: &'s [Step]) -> Option<(&'s [Step], Branch<'s>, &'s [Step])> {
        let at = steps.iter().position(|step| !matches!(step, Step::Work(_)))?;
        let (branch, before) = (self.as_branch(&steps[at])?, &steps[..at.checked_sub(1)?]);
        let is_plain = self.program.only_decides(branch.node) && arrivals(&steps[at..=at]).is_empty();
        (is_plain && self.is_idle(before)).then_some((&steps[..at], branch, &steps[at + 1..]))
    }

    /// The test of a branch, which lets a resuming function into the body that holds its place.
    fn test(&mut self, Branch { node, wanted, first, second }: Branch, body: &Body) -> Code {
        self.here = Some((body.part, node));
        let mut test = self.condition(self.program.graph[node].exit.expr().expect("a branch has a condition"), wanted);
        if !arrivals(second).is_empty() {
            test = Code::atom(Type::Bool, quote!(resume.is_done())).and(&test);
        }
        match self.seeks(&arrivals(first)) {
            Some(seeks) => Code::atom(Type::Bool, seeks).infix(quote!(||), &test, Type::Bool, Level::Or),
            None => test,
        }
    }

    /// The same with its own mark, for where no statement can come before it.
    fn marked_test(&mut self, branch: Branch, body: &Body) -> Code {
        after_mark(self.names.mark(branch.node), self.test(branch, body))
    }

    fn branch(&mut self, step: &Step, body: &mut Body, block: &mut Block) -> TokenStream {
        let branch = self.as_branch(step).expect("the step is a branch");
        let test = self.test(branch, body);
        if self.is_idle(branch.first) {
            let (test, comments) =
                (block.head(test), [branch.first, branch.second].map(|steps| self.comments_of(steps)));
            return quote!(_ = #test; #(#comments)*);
        }
        self.chain(block.condition(test), TokenStream::new(), branch, body)
    }

    /// An `if`, with `&&` for one that is all of its body, and `else if` for one that is all of its other body.
    fn chain(&mut self, mut test: Code, heading: TokenStream, mut branch: Branch, body: &mut Body) -> TokenStream {
        let mut trailing = vec![];
        while let Some((before, inner, after)) = self.opening_branch(branch.first)
            && [branch.second, inner.second, after].iter().all(|steps| self.is_idle(steps))
            && !self.is_idle(inner.first)
            && !before.iter().any(|step| matches!(step, Step::Work(id) if self.remarks.has_line_for(*id)))
        {
            test = test.and(&self.marked_test(inner, body));
            trailing.extend([branch.second, after]);
            branch = inner;
        }
        let first = self.steps(branch.first, body, false);
        let otherwise = match self.opening_branch(branch.second) {
            Some((before, inner, after)) if self.is_idle(after) && !self.is_idle(inner.first) => {
                let (heading, test) = (self.comments_of(before), self.marked_test(inner, body));
                let chain = self.chain(test, heading, inner, body);
                trailing.push(after);
                quote!(else #chain)
            }
            _ if self.is_idle(branch.second) => self.comments_of(branch.second),
            _ => {
                let second = self.steps(branch.second, body, false);
                quote!(else { #second })
            }
        };
        let trailing = trailing.into_iter().rev().map(|steps| self.comments_of(steps));
        quote!(if #test { #heading #first } #otherwise #(#trailing)*)
    }

    fn select(
        &mut self,
        node: NodeId,
        bodies: &[Vec<Step>],
        body: &mut Body,
        is_last: bool,
        block: &mut Block,
    ) -> TokenStream {
        let Exit::Select { on, arms, far } = &self.program.graph[node].exit else { return TokenStream::new() };
        let (on, mut written) = (block.head(self.expr(on)), vec![]);
        match (&arms[..], bodies) {
            ([_], [only]) if far.is_none() => {
                let only = self.steps(only, body, is_last);
                return quote!(_ = #on; #only);
            }
            (&[(case, _), _], [first, rest]) if far.is_none() && self.is_idle(rest) => {
                let pattern = self.pattern(case, false);
                let test = if case == Case::Finished { quote!(#on.is_none()) } else { quote!(#on == #pattern) };
                let (first, comments) = (self.steps(first, body, false), self.comments_of(rest));
                return quote!(if #test { #first } #comments);
            }
            _ => {}
        }
        for (index, (&(case, _), steps)) in arms.iter().zip(bodies).enumerate() {
            let pattern = self.pattern(case, far.is_none() && index + 1 == arms.len());
            let steps = arm(steps, self.steps(steps, body, is_last));
            written.push(quote!(#pattern => #steps));
        }
        let is_optional = arms.iter().any(|&(case, _)| case == Case::Finished);
        let (place, leave) =
            (if is_optional { quote!(Some(place)) } else { quote!(place) }, (!is_last).then(|| quote!(return)));
        let far = far.as_ref().map(|_| quote!(#place => #leave Ok(place),));
        quote!(match #on { #(#written)* #far })
    }

    fn pattern(&mut self, case: Case, takes_the_rest: bool) -> TokenStream {
        match case {
            Case::Again(_) if takes_the_rest => quote!(Some(_)),
            _ if takes_the_rest => quote!(_),
            Case::Rest => quote!(_),
            Case::Number(number) => literals::int(number.into()),
            Case::Place(id) => self.names.place(id),
            Case::Frame(frame) => calls::frame(frame),
            Case::Finished => quote!(None),
            Case::Again(id) => {
                let place = self.names.place(id);
                quote!(Some(#place))
            }
        }
    }

    /// Writes a loop or a block, with a label if a jump within it needs one.
    fn labelled(
        &mut self,
        label: Label,
        body: &mut Body,
        write: impl FnOnce(&mut Self, &mut Body) -> TokenStream,
    ) -> TokenStream {
        body.open.push(label);
        let code = write(self, body);
        body.open.pop();
        let name = body.named.get(&label).into_iter();
        quote!(#(#name:)* #code)
    }

    fn nest(&mut self, label: Label, steps: &[Step], body: &mut Body) -> TokenStream {
        if let Some((before, branch, rest)) = self.opening_branch(steps)
            && let [leaving @ .., Step::Break(left @ Label::Loop(_))] = branch.first
            && *left == label
            && branch.second.is_empty()
            && self.is_idle(leaving)
        {
            let (heading, test) =
                (self.comments_of(before), self.marked_test(Branch { wanted: !branch.wanted, ..branch }, body));
            let code = self.labelled(label, body, |this, body| {
                let rest = this.steps(rest, body, false);
                quote!(while #test { #rest })
            });
            let trailing = self.comments_of(leaving);
            return quote!(#heading #code #trailing);
        }
        self.labelled(label, body, |this, body| {
            let (keyword, steps) =
                (matches!(label, Label::Loop(_)).then(|| quote!(loop)), this.steps(steps, body, false));
            quote!(#keyword { #steps })
        })
    }

    fn for_loop(&mut self, counted: Counted, steps: &[Step], body: &mut Body, block: &mut Block) -> TokenStream {
        let (variable, range, store) = self.counting(counted, block);
        self.labelled(Label::Loop(counted.head), body, |this, body| {
            let steps: TokenStream = [store, this.steps(steps, body, false)].into_iter().collect();
            let pattern = if mentions(&steps, &variable.to_string()) { quote!(#variable) } else { quote!(_) };
            quote!(for #pattern in #range { #steps })
        })
    }

    /// The label for a jump, unless it concerns the innermost loop.
    fn label(&mut self, label: Label, body: &mut Body) -> Option<syn::Lifetime> {
        let (prefix, id) = match label {
            Label::Loop(_) if body.open.last() == Some(&label) => return None,
            Label::Loop(head) => ("loop", head),
            Label::Before(follower) => ("to", follower),
            Label::Around(head) => ("for", head),
        };
        let line = self.program.outline.line_id(self.program.graph[id].line);
        let name = body.named.entry(label).or_insert_with(|| {
            let mut names =
                (1..).map(
                    |count| if count == 1 { format!("'{prefix}_{line}") } else { format!("'{prefix}_{line}_{count}") },
                );
            syn::Lifetime::new(
                &names.find(|name| body.taken.insert(name.clone())).unwrap_or_default(),
                Span::call_site(),
            )
        });
        Some(name.clone())
    }

    /// What the function returns at a jump or at a node that leaves it.
    fn result(&mut self, step: &Step, body: &Body) -> Code {
        let program = self.program;
        let other = |tokens| Code::atom(Type::Other, tokens);
        let ok = |code: Code| code.through(Type::Other, quote!(Ok));
        let exit = match step {
            Step::Leave(id) => &program.graph[*id].exit,
            Step::Jump(id) => return ok(other(self.names.place(*id))),
            _ => return other(TokenStream::new()),
        };
        match exit {
            Exit::Far(place) => ok(self.expr(place)),
            Exit::Stop(Stop::Because(reason)) => {
                self.expr(reason).then(Type::Other, quote!(into())).through(Type::Other, quote!(Err))
            }
            Exit::Stop(Stop::Run) => other(quote!(Err(Stop::Run.into()))),
            Exit::Stop(Stop::Error(code)) => {
                let name = format_ident!("{}", code.name());
                other(quote!(error(ErrorCode::#name)))
            }
            Exit::Return { frame, pops } => {
                let frame = calls::frame(*frame);
                let returned = match body.role {
                    Role::MainPart => return other(quote!(Ok(atari.leave(#frame)?))),
                    Role::RoutinePart => self.names.returned(),
                    Role::Whole => quote!(()),
                };
                Code {
                    prelude: pops.then(|| quote!(atari.leave(#frame)?;)).into_iter().collect(),
                    ..other(quote!(Ok(#returned)))
                }
            }
            _ => other(quote!(end())),
        }
    }
}
