//! Sorts statements by kind, and lowers those that work on variables and memory.

use tbc_runtime::shared::cost::statements as cost;
use tbc_runtime::shared::{ErrorCode, Frame};

use super::Lowering;
use crate::ir::graph::StackOp;
use crate::ir::{Action, Exit, Expr, Marking, Op, Service, Stop, Word};
use crate::limits::MAX_LINE_NUMBER;
use crate::syntax::{self, ExprKind, Keyword, Operands, Statement};

impl Lowering<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let keyword = statement.keyword;
        self.spend(keyword.cycles());
        match &statement.operands {
            _ if keyword == Keyword::BadLine => self.node().exit = Exit::error(ErrorCode::GARBAGE),
            Operands::Raw(_) => self.do_nothing(),
            Operands::Assign { target, value } => self.assignment(target, value),
            Operands::Print { channel, items } => self.print(keyword, channel.as_ref(), items),
            Operands::Input { channel, prompt, targets } => self.input(channel.as_ref(), prompt.as_ref(), targets),
            Operands::If { condition, then } => self.branch(condition, then),
            Operands::For { variable, start, limit, step } => self.open_for(*variable, start, limit, step.as_ref()),
            Operands::OnLines { selector, jump, lines } => self.on_lines(selector, *jump, lines),
            Operands::OnLabels { selector, jump, labels } => self.on_labels(selector, *jump, labels),
            Operands::Label(label) => self.with_label(keyword, *label),
            Operands::Switch(on) => self.switch(keyword, on.unwrap_or(true)),
            Operands::List { channel, items } => self.listed(keyword, channel.as_ref(), items),
        }
    }

    pub(super) fn do_nothing(&mut self) {
        self.node().marking = Marking::Silent;
    }

    /// A statement whose operands are a plain list.
    fn listed(&mut self, keyword: Keyword, channel: Option<&syntax::Expr>, items: &[syntax::Expr]) {
        use Keyword as K;
        match keyword {
            K::Poke => self.pass(Service::Poke, items),
            K::Dpoke => self.pass(Service::Dpoke, items),
            K::Pause => self.pass(Service::Pause, items),
            K::SetTime => self.pass(Service::SetTime, items),
            K::Lock => self.pass(Service::Lock, items),
            K::Unlock => self.pass(Service::Unlock, items),
            K::Rename => self.pass(Service::Rename, items),
            K::Delete => self.pass(Service::Delete, items),
            K::Bload => self.pass(Service::Bload, items),
            K::Brun => self.pass(Service::Brun, items),
            K::Graphics => self.pass(Service::Graphics, items),
            K::Color => self.pass(Service::Color, items),
            K::Fcolor => self.pass(Service::Fcolor, items),
            K::Plot => self.pass(Service::Plot, items),
            K::Drawto => self.pass(Service::Drawto, items),
            K::Fillto => self.pass(Service::Fillto, items),
            K::Position => self.pass(Service::Position, items),
            K::Paint => self.pass(Service::Paint, items),
            K::Text => self.pass(Service::Text, items),
            K::Setcolor => self.pass(Service::Setcolor, items),
            K::Move => self.pass(Service::MoveUp, items),
            K::MinusMove => self.pass(Service::MoveDown, items),
            K::Deg => self.pass(Service::Degrees, items),
            K::Rad => self.pass(Service::Radians, items),
            K::Circle => self.pass(if items.len() == 3 { Service::Circle } else { Service::Ellipse }, items),
            K::Sound | K::Dsound if items.is_empty() => self.pass(Service::Silence, items),
            K::Sound => self.pass(Service::Sound, items),
            K::Dsound => self.pass(Service::Dsound, items),
            K::Dir if items.is_empty() => self.call(Service::Dir, [Expr::word(Word::Literal(b"D:*.*".into(), None))]),
            K::Dir => self.pass(Service::Dir, items),
            K::Locate => self.locate(items),

            K::Close if channel.is_none() => self.pass(Service::CloseAll, items),
            K::Xio => self.on_channel(Service::Xio, 1, channel, items),
            K::Open => self.on_channel(Service::Open, 0, channel, items),
            K::Close => self.on_channel(Service::Close, 0, channel, items),
            K::Point => self.on_channel(Service::Point, 0, channel, items),
            K::Bput => self.on_channel(Service::Bput, 0, channel, items),
            K::Bget => self.on_channel(Service::Bget, 0, channel, items),
            K::Cls => self.on_channel(Service::Cls, 0, channel, items),
            K::Get if channel.is_none() => self.read_into(items, Service::GetKey, Service::GetKey),
            K::Get => self.get_each(Service::Get, channel, items),
            K::PercentGet => self.get_each(Service::GetNumber, channel, items),
            K::Status => self.get_each(Service::Status, channel, items),
            K::Put => self.put_each(Service::Put, channel, items),
            K::PercentPut => self.put_each(Service::PutNumber, channel, items),
            K::Note => self.note(channel, items),

            K::Restore => self.restore(items),
            K::Read => {
                let (first, further) = items.split_at(items.len().min(1));
                self.read_into(first, Service::ReadText, Service::ReadNumber);
                self.read_into(further, Service::ReadNextText, Service::ReadNextNumber);
            }
            K::Dim | K::Com => items.iter().for_each(|item| self.dimension(item)),
            K::Clr => {
                self.act(Action::ClearVariables);
                self.use_stack(StackOp::Clear);
                self.pass(Service::Clear, items);
            }

            K::Goto | K::GoTo | K::Gosub => self.jump_to_line(keyword, &items[0]),
            K::Trap => self.trap(&items[0]),
            K::Return => self.close(StackOp::Leave(Frame::Gosub)),
            K::Endproc => self.close(StackOp::Leave(Frame::Exec)),
            K::Repeat => self.open(Frame::Repeat),
            K::Until => {
                let condition = self.expr(&items[0]);
                self.use_stack(StackOp::Until(condition));
            }
            K::Do => self.open(Frame::Do),
            K::Loop => self.close(StackOp::Repeat(Frame::Do)),
            K::While => self.open_while(&items[0]),
            K::Wend => self.close_while(),
            K::Next => match items[0].kind {
                ExprKind::Variable(variable) => self.use_stack(StackOp::Next(variable)),
                _ => self.node().exit = Exit::error(ErrorCode::GARBAGE),
            },
            K::Exit => self.exit_loop(),
            K::Pop => self.use_stack(StackOp::Pop),
            K::Else => self.skip_else(),
            // CONT does nothing within a program.
            K::Cont | K::Endif | K::Rem | K::Dashes | K::Data => self.do_nothing(),

            K::End | K::Dos | K::Bye | K::New => self.node().exit = Exit::Stop(Stop::End),
            K::Stop => self.stop_because(Service::Stop, items),
            K::Run if items.is_empty() => self.node().exit = Exit::Stop(Stop::Run),
            K::Run => self.stop_because(Service::RunFile, items),
            K::Load => self.stop_because(Service::Load, items),
            K::Enter => self.stop_because(Service::Enter, items),
            K::List => self.list(items),
            K::Save if self.tables.is_whole => self.pass(Service::Save, items),
            K::Dump if self.tables.is_whole => {
                self.pass(if items.is_empty() { Service::Dump } else { Service::DumpTo }, items)
            }
            K::Save | K::Dump | K::Csave | K::Cload | K::Renum | K::Del => self.needs_interpreter(keyword),

            // These have operands of other shapes.
            K::Input
            | K::Let
            | K::Assignment
            | K::If
            | K::For
            | K::On
            | K::Print
            | K::QuestionMark
            | K::Lprint
            | K::Proc
            | K::Exec
            | K::GoLabel
            | K::Label
            | K::StarF
            | K::StarL
            | K::StarB
            | K::Trace
            | K::BadLine => self.node().exit = Exit::error(ErrorCode::GARBAGE),
        }
    }

    /// Hands the operands to a service as they are.
    fn pass(&mut self, service: Service, items: &[syntax::Expr]) {
        let operands = self.exprs(items);
        self.call(service, operands);
    }

    fn restore(&mut self, items: &[syntax::Expr]) {
        self.spend(if items.is_empty() { cost::RESTORE } else { cost::SET_LINE });
        let line = items.first().map_or(Expr::int(0), |line| self.expr(line));
        self.call(Service::Restore, [line]);
    }

    fn switch(&mut self, keyword: Keyword, on: bool) {
        match keyword {
            Keyword::StarF => self.call(Service::SetForTestsFirst, [Expr::word(Word::Flag(on))]),
            Keyword::StarB => self.call(Service::SetBreakIsError, [Expr::word(Word::Flag(on))]),
            Keyword::Trace if on => self.needs_interpreter(keyword),
            _ => {}
        }
    }

    fn needs_interpreter(&mut self, keyword: Keyword) {
        let name = Expr::word(Word::Literal(keyword.text().into(), None));
        self.node().exit = Exit::Stop(Stop::Because(Expr::call(Service::Unsupported, [name])));
    }

    fn list(&mut self, items: &[syntax::Expr]) {
        let has_file = items.first().is_some_and(|first| self.is_text(first));
        let mut operands = self.exprs(items);
        match &operands[usize::from(has_file)..] {
            [] => operands.extend([Expr::int(0), Expr::int(MAX_LINE_NUMBER.into())]),
            [only] => operands.push(only.clone()),
            _ => {}
        }
        self.call(if has_file { Service::ListTo } else { Service::List }, operands);
    }

    fn assignment(&mut self, target: &syntax::Expr, value: &syntax::Expr) {
        self.spend(match &target.kind {
            ExprKind::Element(_, _, second) => cost::ASSIGN_ELEMENT[usize::from(second.is_some())],
            ExprKind::Substring(_, _, second) => cost::ASSIGN_SUBSTRING[usize::from(second.is_some())],
            _ if self.is_text(target) => cost::ASSIGN_STRING,
            _ => cost::ASSIGN,
        });
        let value = self.expr(value);
        self.store(target, value);
    }

    /// Stores into a variable, an element or a substring.
    pub(super) fn store(&mut self, target: &syntax::Expr, value: Expr) {
        let string = |name| vec![Expr::word(Word::String(name))];
        match &target.kind {
            ExprKind::Variable(name) if self.is_string(*name) => {
                self.call(Service::Assign, [string(*name), vec![value]].concat())
            }
            ExprKind::Variable(name) => self.act(Action::Assign(*name, value)),
            ExprKind::Element(name, row, column) => {
                let operands = [self.subscripts(row, column.as_deref()), vec![value]].concat();
                self.act(Action::Do(Expr::new(Op::SetElement(*name), operands)));
            }
            ExprKind::Substring(name, first, last) => {
                let operands = [string(*name), self.subscripts(first, last.as_deref()), vec![value]].concat();
                self.call(if last.is_some() { Service::AssignSlice } else { Service::AssignTail }, operands);
            }
            _ => self.node().exit = Exit::error(ErrorCode::GARBAGE),
        }
    }

    /// Fills each target from the service for its type.
    pub(super) fn read_into(&mut self, targets: &[syntax::Expr], text: Service, number: Service) {
        for target in targets {
            let mut value = Expr::call(if self.is_text(target) { text } else { number }, []);
            if matches!(value.op, Op::Call(Service::ReadNumber | Service::ReadNextNumber)) {
                value.given = self.data_range;
            }
            self.store(target, value);
        }
    }

    fn dimension(&mut self, declared: &syntax::Expr) {
        match &declared.kind {
            ExprKind::Element(name, row, column) => {
                let sizes = self.subscripts(row, column.as_deref());
                self.spend(cost::DIM[sizes.len()]);
                let service = if column.is_some() { Service::Dim2d } else { Service::Dim };
                let array = Expr::call(service, [vec![Expr::word(Word::Array(*name))], sizes].concat());
                self.act(Action::Dimension(*name, array));
            }
            ExprKind::Substring(name, size, _) => {
                self.spend(cost::DIM[0]);
                let size = self.expr(size);
                self.call(Service::DimString, [Expr::word(Word::String(*name)), size]);
            }
            _ => self.node().exit = Exit::error(ErrorCode::GARBAGE),
        }
    }
}
