//! Writes nested steps as Rust statements.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};

use super::code::{Code, Level, Type};
use super::names::Constant;
use super::resume::arrivals;
use super::structure::{Label, Step};
use super::{Emitter, calls, literals};
use crate::ir::{Case, Exit, Mark, NodeId, Stop};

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
pub struct Body<'a> {
    role: Role,
    /// The name of each subroutine's function.
    routines: &'a HashMap<NodeId, proc_macro2::Ident>,
    /// The loops and blocks that are open.
    open: Vec<Label>,
    /// Those that some jump has to name, and the names.
    named: HashMap<Label, syn::Lifetime>,
    taken: HashSet<String>,
}

impl<'a> Body<'a> {
    pub fn new(role: Role, routines: &'a HashMap<NodeId, proc_macro2::Ident>) -> Self {
        Self { role, routines, open: vec![], named: HashMap::new(), taken: HashSet::new() }
    }
}

impl Emitter<'_> {
    /// The statements of a function, whose last gives its result.
    pub(super) fn function_body(&mut self, steps: &[Step], body: &mut Body) -> TokenStream {
        match steps.split_last() {
            Some((last @ (Step::Jump(_) | Step::Leave(_)), rest)) => {
                let rest = self.steps(rest, body);
                let result = self.result(last, body).statement(Clone::clone);
                quote!(#rest #result)
            }
            _ => self.steps(steps, body),
        }
    }

    fn steps(&mut self, steps: &[Step], body: &mut Body) -> TokenStream {
        steps.iter().map(|step| self.step(step, body)).collect()
    }

    fn step(&mut self, step: &Step, body: &mut Body) -> TokenStream {
        match step {
            Step::Work(id) => self.work(*id, body),
            Step::If { node, wanted, bodies } => self.branch(*node, *wanted, bodies, body),
            Step::Select { node, arms } => self.select(*node, arms, body),
            Step::Nest(label, steps) => self.nest(*label, steps, body),
            Step::Break(label) => {
                let label = self.label(*label, body);
                quote!(break #label;)
            }
            Step::Continue(label) => {
                let label = self.label(*label, body);
                quote!(continue #label;)
            }
            Step::Jump(_) | Step::Leave(_) => self.result(step, body).statement(|result| quote!(return #result;)),
            Step::Arrive(id) => {
                let place = self.names.place(*id);
                quote!(resume.arrive(#place);)
            }
            Step::Guard(sought, steps) => {
                let (seeks, steps) = (self.seeks(sought).into_iter(), self.steps(steps, body));
                quote!(if resume.is_done() #(|| #seeks)* { #steps })
            }
        }
    }

    fn seeks(&mut self, sought: &[NodeId]) -> Option<TokenStream> {
        let places: Vec<_> = sought.iter().map(|&id| self.names.place(id)).collect();
        (!places.is_empty()).then(|| quote!(resume.seeks(&[#(#places),*])))
    }

    fn work(&mut self, id: NodeId, body: &Body) -> TokenStream {
        let program = self.program;
        let node = &program.graph[id];
        let mut code = self.line_comment(id);
        code.extend(self.mark(program.marks[id.0]));
        code.extend(node.actions.iter().map(|action| self.action(action)));
        code.extend(node.exit.expr().and_then(|expr| self.export_for(expr)));
        if let Exit::Call { entry, .. } = node.exit {
            let routine = &body.routines[&entry];
            let arguments = self.arguments();
            let call = quote!(#routine(#arguments));
            code.extend(if program.recursive_calls.contains(&id) {
                quote!(recurse(|| #call)?;)
            } else {
                quote!(#call?;)
            });
        }
        code
    }

    fn mark(&self, Mark { lines, cycles, is_quiet }: Mark) -> TokenStream {
        let lines = lines.map(|(first, last)| (self.line_id(first), self.line_id(last), first == last));
        let spent = literals::int(cycles.into());
        match (lines, is_quiet) {
            (Some((line, _, true)), false) => quote!(atari.line(#line, #spent)?;),
            (Some((line, _, true)), true) => quote!(atari.spend_line(#line, #spent, trace);),
            (Some((first, last, false)), false) => quote!(atari.lines(#first..=#last, #spent)?;),
            (Some((first, last, false)), true) => quote!(atari.spend_lines(#first..=#last, #spent, trace);),
            (None, _) if cycles == 0 => TokenStream::new(),
            (None, false) => quote!(atari.keep_up(#spent);),
            (None, true) => quote!(atari.spend(#spent);),
        }
    }

    fn line_id(&self, line: usize) -> TokenStream {
        let line = &self.program.outline.program.lines[line];
        literals::int(line.number.filter(|_| self.numbered).map_or(line.file_line.into(), i64::from))
    }

    /// The test of a branch, which lets a resuming function into the body that holds its place.
    fn test(&mut self, node: NodeId, wanted: bool, first: &[Step], second: &[Step]) -> Code {
        let program = self.program;
        let Some(condition) = program.graph[node].exit.expr() else { return Code::atom(Type::Bool, quote!(true)) };
        let mut test = self.condition(condition, wanted);
        if !arrivals(second).is_empty() {
            test = Code::atom(Type::Bool, quote!(resume.is_done())).infix(quote!(&&), &test, Type::Bool, Level::And);
        }
        match self.seeks(&arrivals(first)) {
            Some(seeks) => Code::atom(Type::Bool, seeks).infix(quote!(||), &test, Type::Bool, Level::Or),
            None => test,
        }
    }

    fn branch(&mut self, node: NodeId, wanted: bool, [first, second]: &[Vec<Step>; 2], body: &mut Body) -> TokenStream {
        // The bodies are written first, as one of them may turn out to be empty.
        let (first_code, second_code) = (self.steps(first, body), self.steps(second, body));
        if first_code.is_empty() && !second_code.is_empty() {
            return self.test(node, !wanted, second, first).statement(|test| quote!(if #test { #second_code }));
        }
        let otherwise = (!second_code.is_empty()).then(|| quote!(else { #second_code }));
        self.test(node, wanted, first, second).statement(|test| quote!(if #test { #first_code } #otherwise))
    }

    fn select(&mut self, node: NodeId, bodies: &[Vec<Step>], body: &mut Body) -> TokenStream {
        let program = self.program;
        let Exit::Select { on, arms, far } = &program.graph[node].exit else { return TokenStream::new() };
        let on = self.expr(on);
        let mut written = vec![];
        for (index, (&(case, _), steps)) in arms.iter().zip(bodies).enumerate() {
            let pattern = self.pattern(case, far.is_none() && index + 1 == arms.len());
            let steps = self.steps(steps, body);
            written.push(quote!(#pattern => { #steps }));
        }
        let is_optional = arms.iter().any(|&(case, _)| case == Case::Finished);
        let far = far.as_ref().map(|_| {
            if is_optional { quote!(Some(place) => return Ok(place),) } else { quote!(place => return Ok(place),) }
        });
        on.statement(|on| quote!(match #on { #(#written)* #far }))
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

    fn nest(&mut self, label: Label, steps: &[Step], body: &mut Body) -> TokenStream {
        body.open.push(label);
        let code = match (label, self.as_while(label, steps)) {
            (Label::Before(_), _) => {
                let steps = self.steps(steps, body);
                quote!({ #steps })
            }
            (_, Some((node, wanted, rest))) => {
                let (test, rest) = (self.test(node, !wanted, &[], &[]), self.steps(rest, body));
                quote!(while #test { #rest })
            }
            (_, None) => {
                let steps = self.steps(steps, body);
                quote!(loop { #steps })
            }
        };
        body.open.pop();
        let name = body.named.get(&label).into_iter();
        quote!(#(#name:)* #code)
    }

    /// The test and the rest of a loop that begins with nothing but a test for its end.
    fn as_while<'s>(&self, label: Label, steps: &'s [Step]) -> Option<(NodeId, bool, &'s [Step])> {
        let [Step::Work(_), Step::If { node, wanted, bodies: [leaving, staying] }, rest @ ..] = steps else {
            return None;
        };
        let (Step::Break(left), before) = leaving.split_last()? else { return None };
        let is_idle = |id: NodeId| {
            let node = &self.program.graph[id];
            let is_call = matches!(node.exit, Exit::Call { .. });
            let exports = node.exit.expr().is_some_and(|expr| self.export_for(expr).is_some());
            node.actions.is_empty() && self.program.marks[id.0].is_empty() && !is_call && !exports
        };
        let only_leaves = before.iter().all(|step| matches!(step, Step::Work(id) if is_idle(*id)));
        (*left == label && staying.is_empty() && only_leaves && is_idle(*node)).then_some((*node, *wanted, rest))
    }

    /// The label for a jump, unless it concerns the innermost loop.
    fn label(&mut self, label: Label, body: &mut Body) -> Option<syn::Lifetime> {
        let (prefix, id) = match label {
            Label::Loop(_) if body.open.last() == Some(&label) => return None,
            Label::Loop(head) => ("loop", head),
            Label::Before(follower) => ("to", follower),
        };
        let line = self.line_id(self.program.graph[id].line);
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
        let wrapped = |code: Code, wrap: TokenStream| {
            let inner = &code.tokens;
            Code { tokens: quote!(#wrap(#inner)), ..code }
        };
        let exit = match step {
            Step::Leave(id) => &program.graph[*id].exit,
            Step::Jump(id) => return wrapped(other(self.names.place(*id)), quote!(Ok)),
            _ => return other(TokenStream::new()),
        };
        match exit {
            Exit::Far(place) => wrapped(self.expr(place), quote!(Ok)),
            Exit::Stop(Stop::Because(reason)) => wrapped(self.expr(reason), quote!(Err)),
            Exit::Stop(Stop::Run) => other(quote!(Err(Stop::Run))),
            Exit::Stop(Stop::Error(code)) => {
                let name = format_ident!("{}", code.name());
                other(quote!(error(ErrorCode::#name)))
            }
            Exit::Return { frame, pops } => {
                let frame = calls::frame(*frame);
                let returned = match body.role {
                    Role::MainPart => return other(quote!(atari.leave(#frame))),
                    Role::RoutinePart => self.names.constant(Constant::Returned),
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
