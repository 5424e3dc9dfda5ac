//! Lowers jumps, branches, loops and calls.

use tbc_runtime::shared::cost::statements as cost;
use tbc_runtime::shared::{ErrorCode, Frame};

use super::Lowering;
use crate::ir::graph::{Counting, StackOp, TrapTargets};
use crate::ir::outline::BRACKETS;
use crate::ir::{Action, Case, Exit, Expr, Local, Marking, NodeId, Op, Service, Stop, Word};
use crate::limits::MAX_LINE_NUMBER;
use crate::syntax::{self, ExprKind, Keyword, Name, NameId, NameKind, Notation, Operands, Then};

/// The exit of a statement whose stack operation decides where it goes.
const UNDECIDED: Exit = Exit::error(ErrorCode::NESTING);

impl Lowering<'_> {
    pub(super) fn use_stack(&mut self, op: StackOp) {
        self.node().stack = Some(op);
    }

    pub(super) fn close(&mut self, op: StackOp) {
        self.use_stack(op);
        self.node().exit = UNDECIDED;
    }

    /// Pushes a frame whose closer leads to the next statement.
    pub(super) fn open(&mut self, frame: Frame) {
        self.use_stack(StackOp::Open { frame, resume: self.following(), counting: None });
    }

    pub(super) fn stop_because(&mut self, service: Service, operands: &[syntax::Expr]) {
        self.node().exit = Exit::Stop(Stop::Because(Expr::call(service, self.exprs(operands))));
    }

    pub(super) fn close_while(&mut self) {
        self.spend(self.retests.get(&self.at).copied().unwrap_or(cost::WHILE));
        self.close(StackOp::Repeat(Frame::While));
    }

    pub(super) fn skip_else(&mut self) {
        self.count_endif_early();
        self.skip(Keyword::Endif);
    }

    /// Makes the node skip to just after a closer.
    fn skip(&mut self, closer: Keyword) {
        match self.outline.skip(self.graph[self.at].statement, closer) {
            Some((found, cycles)) => {
                self.spend(cycles);
                self.node().marking = Marking::Silent;
                self.node().exit = Exit::Next(NodeId(found.0 + 1));
            }
            None => self.node().exit = Exit::error(ErrorCode::NESTING),
        }
    }

    /// Has the block after an IF or ELSE spend at its start the cycles of the ENDIF that it runs into, which then needs no code.
    fn count_endif_early(&mut self) {
        let Some((found, _)) = self.outline.skip(self.at, Keyword::Endif) else { return };
        if self.outline.statement(found).is_some_and(|it| it.keyword == Keyword::Endif)
            && self.counted_early.insert(found)
        {
            let start = self.following();
            self.graph[start].cycles += cost::NOTHING + self.line_cycles(found);
        }
    }

    pub(super) fn branch(&mut self, condition: &syntax::Expr, then: &Then) {
        let condition = self.expr(condition);
        let next_line = self.outline.line_starts[self.graph[self.at].line + 1];
        let (yes, no) = match then {
            Then::Block => {
                self.count_endif_early();
                (self.following(), self.part(UNDECIDED, |this| this.skip(Keyword::Endif)))
            }
            Then::Statements => (self.following(), next_line),
            Then::Line(line) => {
                let line = Expr::new(Op::Constant(*line, Notation::Decimal), vec![]);
                (
                    self.part(UNDECIDED, |this| {
                        this.spend(cost::THEN_GOTO);
                        this.go_to(line)
                    }),
                    next_line,
                )
            }
        };
        self.node().exit = Exit::branch(condition, yes, no);
    }

    /// The test stands apart from the frame's push, which a WEND would only undo and do again. Each way into the test
    /// spends its cycles, and the loop's first round also spends those of the skip that ends it.
    pub(super) fn open_while(&mut self, condition: &syntax::Expr) {
        let before = self.node().cycles;
        let condition = self.expr(condition);
        let test_cycles = cost::WHILE + self.node().cycles - before;
        let skip = self.part(UNDECIDED, |this| this.skip(Keyword::Wend));
        let skip_cycles = std::mem::take(&mut self.graph[skip].cycles);
        let done = self.part(Exit::Next(skip), |this| {
            this.node().marking = Marking::Silent;
            this.use_stack(StackOp::Pop);
        });
        let test =
            self.part(Exit::branch(condition, self.following(), done), |this| this.node().marking = Marking::Inherited);
        let retest = self.graph.add(self.at, Exit::Next(test));
        self.spend(skip_cycles + cost::POP);
        self.use_stack(StackOp::Open { frame: Frame::While, resume: retest, counting: None });
        self.node().exit = Exit::Next(test);
        self.retests.extend(self.outline.skip(self.at, Keyword::Wend).map(|(wend, _)| (wend, test_cycles)));
    }

    pub(super) fn open_for(
        &mut self,
        variable: NameId,
        start: &syntax::Expr,
        limit: &syntax::Expr,
        step: Option<&syntax::Expr>,
    ) {
        let start = self.expr(start);
        self.act(Action::Assign(variable, start));
        let limit = self.keep_for_loop(variable, "LIMIT", limit);
        let step = step.map_or(Expr::int(1), |step| {
            self.spend(cost::STEP);
            self.keep_for_loop(variable, "STEP", step)
        });
        let counting = Counting { variable, limit, step };
        if self.for_may_skip {
            self.node().exit = Exit::Next(self.test_before_first_round(&counting));
        }
        self.use_stack(StackOp::Open { frame: Frame::For, resume: self.following(), counting: Some(counting) });
    }

    /// A limit or step: a constant, or a new variable that keeps it.
    fn keep_for_loop(&mut self, variable: NameId, role: &str, value: &syntax::Expr) -> Expr {
        let value = self.expr(value);
        let (None, Ok(id)) = (value.constant(), u16::try_from(self.graph.names.len())) else { return value };
        let text = format!("{}_{role}", self.graph.names[usize::from(variable.0)].text);
        self.graph.names.push(Name { text, kind: NameKind::Number });
        self.act(Action::Assign(NameId(id), value));
        Expr::scalar(NameId(id))
    }

    fn test_before_first_round(&mut self, counting: &Counting) -> NodeId {
        let closer = self.outline.skip(self.at, Keyword::Next).and_then(|(found, _)| self.outline.statement(found));
        let closes_this = matches!(closer.map(|closer| &closer.operands), Some(Operands::List { items, .. })
            if matches!(items[..], [syntax::Expr { kind: ExprKind::Variable(name), .. }] if name == counting.variable));
        let skip = self.part(UNDECIDED, |this| {
            if closes_this {
                this.skip(Keyword::Next);
            }
        });
        let empty = self.part(Exit::Next(skip), |this| {
            this.spend(cost::POP);
            this.use_stack(StackOp::Pop)
        });
        let operands = vec![Expr::call(Service::ForTestsFirst, []), counting.is_past()];
        let skips = Expr::new(Op::Binary(syntax::Binary::And), operands);
        self.graph.add(self.at, Exit::branch(skips, empty, self.following()))
    }

    pub(super) fn exit_loop(&mut self) {
        let targets = BRACKETS.map(|(frame, _, closer)| (frame, self.part(UNDECIDED, |this| this.skip(closer))));
        let from_on =
            targets.iter().filter(|&&(frame, _)| frame == Frame::Exec).map(|&(_, target)| (Frame::OnExec, target));
        self.close(StackOp::Exit(targets.into_iter().chain(from_on).collect()));
    }

    pub(super) fn jump_to_line(&mut self, keyword: Keyword, line: &syntax::Expr) {
        let line = self.expr(line);
        self.go_to(line);
        if keyword != Keyword::Gosub {
            return;
        }
        if let Exit::Far(search) = self.node().exit.clone() {
            self.act(Action::Bind(Local::Place, search));
            self.node().exit = Exit::Far(Expr::word(Word::Local(Local::Place)));
        }
        self.open(Frame::Gosub);
    }

    fn go_to(&mut self, line: Expr) {
        self.node().exit = match line.constant().map(|line| line.to_word()) {
            None => Exit::Far(Expr::call(Service::Search, [line])),
            Some(None) => Exit::error(ErrorCode::BAD_VALUE),
            Some(Some(number)) if number > MAX_LINE_NUMBER => Exit::error(ErrorCode::TOO_LARGE),
            Some(Some(number)) => {
                self.outline.search(number).map_or(Exit::error(ErrorCode::NO_LINE), |(start, search)| {
                    self.spend(search);
                    Exit::Next(start)
                })
            }
        };
    }

    pub(super) fn trap(&mut self, line: &syntax::Expr) {
        let line = self.expr(line);
        let targets = line.constant().map_or(TrapTargets::AnyLine, |line| {
            let found = line.to_word().and_then(|number| self.outline.search(number));
            TrapTargets::OneOf(found.map(|(start, _)| start).into_iter().collect())
        });
        self.call(Service::Trap, [line]);
        self.use_stack(StackOp::Trap(targets));
    }

    pub(super) fn with_label(&mut self, keyword: Keyword, label: NameId) {
        let wanted = if keyword == Keyword::Exec { Keyword::Proc } else { Keyword::Label };
        let found = self.outline.labels.get(&label).filter(|&&(kind, _)| kind == wanted).map(|&(_, at)| at);
        match (keyword, found) {
            (Keyword::Label, _) => self.do_nothing(),
            (Keyword::Proc, _) => self.node().exit = Exit::error(ErrorCode::INTO_PROC),
            (Keyword::Exec, _) if self.bindings.procedures.contains_key(&label) => self.call_rust(label),
            (Keyword::Exec, _) => {
                self.node().exit = found.map_or(Exit::error(ErrorCode::NO_PROC), |proc| Exit::Next(NodeId(proc.0 + 1)));
                self.open(Frame::Exec);
            }
            (_, None) => self.node().exit = Exit::error(ErrorCode::NO_LABEL),
            (Keyword::Trap, Some(at)) => {
                self.call(Service::TrapAt, [Expr::word(Word::Place(at))]);
                self.use_stack(StackOp::Trap(TrapTargets::OneOf(vec![at])));
            }
            (Keyword::Restore, Some(at)) => {
                self.spend(cost::SET_LINE);
                self.call(Service::RestoreAt, [Expr::int(self.graph[at].line as i64)]);
            }
            (_, Some(at)) => self.node().exit = Exit::Next(at),
        }
    }

    /// Takes as long as an empty PROC.
    fn call_rust(&mut self, label: NameId) {
        let parameters = self.outline.program.procedures.get(&label).map_or(&[][..], |declared| &declared.parameters);
        let argument =
            |&name: &NameId| if self.is_string(name) { Expr::word(Word::String(name)) } else { Expr::scalar(name) };
        let operands: Vec<_> =
            [Expr::word(Word::Bound(label))].into_iter().chain(parameters.iter().map(argument)).collect();
        self.spend(Keyword::Endproc.cycles());
        self.call(Service::CallRust, operands);
        self.node().exit = Exit::Next(self.following());
    }

    pub(super) fn on_lines(&mut self, selector: &syntax::Expr, jump: Keyword, lines: &[syntax::Expr]) {
        self.on(selector, jump, lines, |this, line| this.jump_to_line(jump, line));
    }

    pub(super) fn on_labels(&mut self, selector: &syntax::Expr, jump: Keyword, labels: &[NameId]) {
        self.on(selector, jump, labels, |this, &label| {
            this.with_label(jump, label);
            if let Some(StackOp::Open { frame, .. }) = &mut this.node().stack {
                *frame = Frame::OnExec;
            }
        });
    }

    fn on<T>(&mut self, selector: &syntax::Expr, keyword: Keyword, targets: &[T], jump: impl Fn(&mut Self, &T)) {
        let on = Expr::call(Service::On, [self.expr(selector)]);
        let arm = |(number, target): (u8, _)| {
            let arm = self.part(UNDECIDED, |this| {
                this.spend(keyword.cycles() + cost::ON_TAKEN + cost::ON_PER_TARGET * u32::from(number - 1));
                jump(this, target);
            });
            (Case::Number(number.into()), arm)
        };
        let mut arms: Vec<_> = (1..=u8::MAX).zip(targets).map(arm).collect();
        let passed = cost::ON_PAST_LAST + cost::ON_PER_TARGET * arms.len() as u32;
        let past_last = self.part(Exit::Next(self.following()), |this| this.spend(passed));
        arms.extend([(Case::Number(0), self.following()), (Case::Rest, past_last)]);
        self.node().exit = Exit::Select { on, arms, far: None };
    }
}

impl Counting {
    /// Whether the variable has passed the limit.
    pub fn is_past(&self) -> Expr {
        let (value, limit) = (Expr::scalar(self.variable), self.limit.clone());
        match self.step.constant() {
            Some(step) if step < 0 => Expr::new(Op::Compare(syntax::Comparison::Less), vec![value, limit]),
            Some(_) => Expr::new(Op::Compare(syntax::Comparison::Greater), vec![value, limit]),
            None => Expr::call(Service::Past, [value, limit, self.step.clone()]),
        }
    }

    /// What NEXT does to the variable.
    pub fn advance(&self) -> Action {
        let (op, step) = match self.step.constant() {
            Some(step) if step < 0 => {
                (syntax::Binary::Subtract, Expr::new(Op::Constant(-step, Notation::Decimal), vec![]))
            }
            _ => (syntax::Binary::Add, self.step.clone()),
        };
        Action::Assign(self.variable, Expr::new(Op::Binary(op), vec![Expr::scalar(self.variable), step]))
    }
}
