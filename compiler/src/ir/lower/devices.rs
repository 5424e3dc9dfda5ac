//! Lowers input, output, graphics and sound. The runtime charges these statements itself.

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
        self.charge(cost::PRINT_STATEMENT + if channel.is_some() { cost::PRINT_CHANNEL } else { 0 });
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

    /// Lowers the statement if it is one of these, and tells whether it was.
    pub(super) fn device(&mut self, keyword: Keyword, channel: Option<&syntax::Expr>, items: &[syntax::Expr]) -> bool {
        if let Some(service) = without_channel(keyword, channel.is_some(), items.len()) {
            let operands = self.exprs(items);
            self.call(service, operands);
            return true;
        }
        match (keyword, items) {
            (Keyword::Dir, []) => self.call(Service::Dir, [Expr::word(Word::Literal(b"D:*.*".into(), None))]),
            (Keyword::Get, _) if channel.is_none() => self.read_into(items, Service::GetKey, Service::GetKey),
            (Keyword::Get, _) => self.get_each(Service::Get, channel, items),
            (Keyword::PercentGet, _) => self.get_each(Service::GetNumber, channel, items),
            (Keyword::Status, _) => self.get_each(Service::Status, channel, items),
            (Keyword::Put, _) => self.put_each(Service::Put, channel, items),
            (Keyword::PercentPut, _) => self.put_each(Service::PutNumber, channel, items),
            (Keyword::Note, [sector, byte]) => {
                let channel = self.channel(channel);
                let channel = self.kept(channel);
                self.store(sector, Expr::call(Service::Note, [channel.clone()]));
                self.store(byte, Expr::call(Service::NotedByte, [channel]));
            }
            (Keyword::Locate, [position @ .., target]) => {
                let pixel = Expr::call(Service::Locate, self.exprs(position));
                self.store(target, pixel);
            }
            (Keyword::Xio, _) => self.on_channel(Service::Xio, 1, channel, items),
            (Keyword::Open, _) => self.on_channel(Service::Open, 0, channel, items),
            (Keyword::Close, _) => self.on_channel(Service::Close, 0, channel, items),
            (Keyword::Point, _) => self.on_channel(Service::Point, 0, channel, items),
            (Keyword::Bput, _) => self.on_channel(Service::Bput, 0, channel, items),
            (Keyword::Bget, _) => self.on_channel(Service::Bget, 0, channel, items),
            (Keyword::Cls, _) => self.on_channel(Service::Cls, 0, channel, items),
            _ => return false,
        }
        true
    }

    fn on_channel(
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

    fn get_each(&mut self, service: Service, channel: Option<&syntax::Expr>, targets: &[syntax::Expr]) {
        let channel = self.channel(channel);
        let channel = self.kept(channel);
        targets.iter().for_each(|target| self.store(target, Expr::call(service, [channel.clone()])));
    }

    fn put_each(&mut self, service: Service, channel: Option<&syntax::Expr>, values: &[syntax::Expr]) {
        let channel = self.channel(channel);
        let channel = self.kept(channel);
        for value in self.exprs(values) {
            self.call(service, [channel.clone(), value]);
        }
    }
}

/// The service for a statement that only passes its operands on.
fn without_channel(keyword: Keyword, has_channel: bool, operands: usize) -> Option<Service> {
    Some(match (keyword, operands) {
        (Keyword::Close, _) if !has_channel => Service::CloseAll,
        (Keyword::Dir, 1) => Service::Dir,
        (Keyword::Lock, _) => Service::Lock,
        (Keyword::Unlock, _) => Service::Unlock,
        (Keyword::Rename, _) => Service::Rename,
        (Keyword::Delete, _) => Service::Delete,
        (Keyword::Bload, _) => Service::Bload,
        (Keyword::Brun, _) => Service::Brun,
        (Keyword::Graphics, _) => Service::Graphics,
        (Keyword::Color, _) => Service::Color,
        (Keyword::Fcolor, _) => Service::Fcolor,
        (Keyword::Plot, _) => Service::Plot,
        (Keyword::Drawto, _) => Service::Drawto,
        (Keyword::Fillto, _) => Service::Fillto,
        (Keyword::Position, _) => Service::Position,
        (Keyword::Paint, _) => Service::Paint,
        (Keyword::Circle, 3) => Service::Circle,
        (Keyword::Circle, _) => Service::Ellipse,
        (Keyword::Text, _) => Service::Text,
        (Keyword::Setcolor, _) => Service::Setcolor,
        (Keyword::Sound | Keyword::Dsound, 0) => Service::Silence,
        (Keyword::Sound, _) => Service::Sound,
        (Keyword::Dsound, _) => Service::Dsound,
        _ => return None,
    })
}
