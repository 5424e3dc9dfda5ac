//! Lowers input, output, graphics and sound. The runtime spends their cycles itself.

use tbc_runtime::shared::cost::devices as cost;

use super::Lowering;
use crate::ir::{Action, Expr, Local, Service, Word};
use crate::syntax::{self, Keyword, PrintItem, Prompt};

const SCREEN_CHANNEL: i64 = 6;

impl Lowering<'_> {
    fn channel(&mut self, channel: Option<&syntax::Expr>) -> Expr {
        match channel.map(|channel| self.expr(channel)) {
            None => Expr::word(Word::Editor),
            Some(number) if number.constant().is_some_and(|it| it == SCREEN_CHANNEL) => Expr::word(Word::Screen),
            Some(number) => Expr::call(Service::Channel, [number]),
        }
    }

    /// A channel that several calls can name without working it out again.
    fn kept(&mut self, channel: Expr) -> Expr {
        if channel.operands.first().is_some_and(|number| number.constant().is_none()) {
            self.bound(channel)
        } else {
            channel
        }
    }

    fn bound(&mut self, channel: Expr) -> Expr {
        self.act(Action::Bind(Local::Stream, channel));
        Expr::word(Word::Local(Local::Stream))
    }

    pub(super) fn print(&mut self, keyword: Keyword, channel: Option<&syntax::Expr>, items: &[PrintItem]) {
        self.spend(if channel.is_some() { cost::PRINT_CHANNEL } else { 0 });
        let only_separators = !items.is_empty() && items.iter().all(|item| matches!(item, PrintItem::Semicolon));
        let channel =
            if keyword == Keyword::Lprint { Expr::call(Service::BeginLprint, []) } else { self.channel(channel) };
        let channel = match (only_separators, keyword) {
            (true, _) => {
                self.node().actions.extend(channel.can_fail().then(|| Action::Do(channel.clone())));
                channel
            }
            (false, Keyword::Lprint) => self.bound(channel),
            (false, _) => self.kept(channel),
        };
        if items.iter().any(|item| matches!(item, PrintItem::Comma)) {
            self.call(Service::ResetTabs, []);
        }
        if items.is_empty() {
            self.call(Service::NewLine, [channel.clone()]);
        }
        for (index, item) in items.iter().enumerate() {
            match item {
                PrintItem::Value(value) => {
                    let (value, ends_line) = (self.expr(value), index + 1 == items.len());
                    self.call(if ends_line { Service::PrintLine } else { Service::Print }, [channel.clone(), value]);
                }
                PrintItem::Comma => self.call(Service::Tab, [channel.clone()]),
                PrintItem::Semicolon => {}
            }
        }
        if keyword == Keyword::Lprint {
            self.call(Service::EndLprint, []);
        }
    }

    pub(super) fn input(&mut self, channel: Option<&syntax::Expr>, prompt: Option<&Prompt>, targets: &[syntax::Expr]) {
        if let Some(prompt) = prompt {
            self.call(Service::Print, [Expr::word(Word::Editor), self.literal(prompt.text)]);
        }
        let question_mark = Expr::word(Word::Flag(prompt.is_none_or(|prompt| prompt.question_mark)));
        let channel = self.channel(channel);
        self.call(Service::BeginInput, [channel, question_mark]);
        self.read_into(targets, Service::InputText, Service::InputNumber);
    }

    pub(super) fn note(&mut self, channel: Option<&syntax::Expr>, targets: &[syntax::Expr]) {
        let channel = self.channel(channel);
        let channel = self.kept(channel);
        for (target, service) in targets.iter().zip([Service::Note, Service::NotedByte]) {
            self.store(target, Expr::call(service, [channel.clone()]));
        }
    }

    pub(super) fn locate(&mut self, items: &[syntax::Expr]) {
        let Some((target, position)) = items.split_last() else { return };
        let pixel = Expr::call(Service::Locate, self.exprs(position));
        self.store(target, pixel);
    }

    /// The channel goes among the operands at `position`.
    pub(super) fn on_channel(
        &mut self,
        service: Service,
        position: usize,
        channel: Option<&syntax::Expr>,
        items: &[syntax::Expr],
    ) {
        let mut operands = self.exprs(items);
        operands.insert(position, self.channel(channel));
        self.call(service, operands);
    }

    pub(super) fn get_each(&mut self, service: Service, channel: Option<&syntax::Expr>, targets: &[syntax::Expr]) {
        let channel = self.channel(channel);
        let channel = self.kept(channel);
        targets.iter().for_each(|target| self.store(target, Expr::call(service, [channel.clone()])));
    }

    pub(super) fn put_each(&mut self, service: Service, channel: Option<&syntax::Expr>, values: &[syntax::Expr]) {
        let channel = self.channel(channel);
        let channel = self.kept(channel);
        for value in self.exprs(values) {
            self.call(service, [channel.clone(), value]);
        }
    }
}
