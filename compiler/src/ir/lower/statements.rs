//! Sorts statements by kind, and lowers those that work on variables and memory.

use tbc_runtime::shared::ErrorCode;
use tbc_runtime::shared::cost::statements as cost;

use super::Lowering;
use crate::ir::graph::StackOp;
use crate::ir::{Action, Exit, Expr, Marking, Op, Service, Stop, Word};
use crate::syntax::{self, ExprKind, Keyword, Operands, Statement};

const LAST_LINE: i64 = 32767;

impl Lowering<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let keyword = statement.keyword;
        match &statement.operands {
            _ if keyword == Keyword::Exit => self.exit_loop(),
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
            Operands::List { channel, items } => {
                if !self.control(keyword, items) && !self.device(keyword, channel.as_ref(), items) {
                    self.plain(keyword, items);
                }
            }
        }
    }

    pub(super) fn do_nothing(&mut self) {
        self.charge(cost::NOTHING);
        self.node().marking = Marking::Silent;
    }

    fn plain(&mut self, keyword: Keyword, items: &[syntax::Expr]) {
        let (cycles, service) = match keyword {
            Keyword::Poke => (0, Service::Poke),
            Keyword::Dpoke => (0, Service::Dpoke),
            Keyword::Move => (0, Service::MoveUp),
            Keyword::MinusMove => (0, Service::MoveDown),
            Keyword::Pause => (0, Service::Pause),
            Keyword::SetTime => (cost::SET_TIME, Service::SetTime),
            Keyword::Deg => (cost::SWITCH, Service::Degrees),
            Keyword::Rad => (cost::SWITCH, Service::Radians),
            Keyword::Restore if items.is_empty() => {
                self.charge(cost::RESTORE);
                return self.call(Service::Restore, [Expr::int(0)]);
            }
            Keyword::Restore => (cost::SET_LINE, Service::Restore),
            Keyword::Read => {
                let (first, further) = items.split_at(items.len().min(1));
                self.read_into(first, Service::ReadText, Service::ReadNumber);
                return self.read_into(further, Service::ReadNextText, Service::ReadNextNumber);
            }
            Keyword::Dim | Keyword::Com => return items.iter().for_each(|item| self.dimension(item)),
            Keyword::Clr => {
                self.act(Action::ClearVariables);
                self.node().stack = Some(StackOp::Clear);
                (cost::CLR, Service::Clear)
            }
            Keyword::Save if self.layout.is_whole => (0, Service::Save),
            Keyword::Dump if self.layout.is_whole => {
                (0, if items.is_empty() { Service::Dump } else { Service::DumpTo })
            }
            Keyword::List => return self.list(items),
            // CONT does nothing within a program.
            Keyword::Cont | Keyword::Endif | Keyword::Rem | Keyword::Dashes | Keyword::Data => {
                return self.do_nothing();
            }
            _ => return self.unsupported(keyword),
        };
        self.charge(cycles);
        let operands = self.exprs(items);
        self.call(service, operands);
    }

    fn switch(&mut self, keyword: Keyword, on: bool) {
        self.charge(cost::SWITCH);
        match keyword {
            Keyword::StarF => self.call(Service::SetForTestsFirst, [Expr::word(Word::Flag(on))]),
            Keyword::StarB => self.call(Service::SetBreakIsError, [Expr::word(Word::Flag(on))]),
            Keyword::Trace if on => self.unsupported(keyword),
            _ => {}
        }
    }

    fn unsupported(&mut self, keyword: Keyword) {
        let name = Expr::word(Word::Literal(keyword.text().into(), None));
        self.node().exit = Exit::Stop(Stop::Because(Expr::call(Service::Unsupported, [name])));
    }

    fn list(&mut self, items: &[syntax::Expr]) {
        let has_file = items.first().is_some_and(|first| self.is_text(first));
        let mut operands = self.exprs(items);
        match &operands[usize::from(has_file)..] {
            [] => operands.extend([Expr::int(0), Expr::int(LAST_LINE)]),
            [only] => operands.push(only.clone()),
            _ => {}
        }
        self.call(if has_file { Service::ListTo } else { Service::List }, operands);
    }

    fn assignment(&mut self, target: &syntax::Expr, value: &syntax::Expr) {
        self.charge(match &target.kind {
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
            self.store(target, Expr::call(if self.is_text(target) { text } else { number }, []));
        }
    }

    fn dimension(&mut self, declared: &syntax::Expr) {
        match &declared.kind {
            ExprKind::Element(name, row, column) => {
                let sizes = self.subscripts(row, column.as_deref());
                self.charge(cost::DIM[sizes.len()]);
                let service = if column.is_some() { Service::Dim2d } else { Service::Dim };
                let array = Expr::call(service, [vec![Expr::word(Word::Array(*name))], sizes].concat());
                self.act(Action::Dimension(*name, array));
            }
            ExprKind::Substring(name, size, _) => {
                self.charge(cost::DIM[0]);
                let size = self.expr(size);
                self.call(Service::DimString, [Expr::word(Word::String(*name)), size]);
            }
            _ => self.node().exit = Exit::error(ErrorCode::GARBAGE),
        }
    }
}
