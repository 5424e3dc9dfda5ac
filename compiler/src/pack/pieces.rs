//! A program as a row of statements, each with what it asks of the line around it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use tbc_runtime::shared::Number;

use super::names::ShortNames;
use super::spelling::{self, Spelled};
use crate::limits::MAX_LINE_NUMBER;
use crate::rewrite::constants;
use crate::rewrite::jumps::{self, OpenIfs, Pin};
use crate::syntax::{Keyword, NameId, Operands, Program, Span, Statement, Then};

/// The original's parser has room for some more items of DIM or READ than this.
const LONGEST_LIST: usize = 16;

/// DATA ends its line, so it often costs a line less where nothing follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Data {
    InPlace,
    AtTheEnd,
}

/// A place that a statement names by the number of its line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// By its written number.
    Line(u16),
    /// A DATA statement, by how many come before it.
    Data(usize),
}

pub struct Piece {
    pub statement: Statement,
    pub begins_line: bool,
    /// The number that its line must have.
    pub number: Option<u16>,
    /// Whether a comma can add it to the list of the piece before it.
    pub joins: bool,
    pub closes: Option<Closer>,
    /// Whether it is ruled by a THEN that no ENDIF can stand in for, so that it cannot begin a line.
    pub is_bound: bool,
    anchors: Vec<Anchor>,
    /// For each line that it names: where that is, unless the operand stays as it is.
    links: Vec<Option<Anchor>>,
}

/// An ENDIF that can be left out at the end of a line, if its IF is in that line and takes THEN.
#[derive(Clone, Copy)]
pub struct Closer {
    pub opener: usize,
    /// Whether it only marks where the line of a THEN must end.
    pub must_vanish: bool,
    /// Whether no skip passes over its IF.
    pub is_outermost: bool,
}

/// An IF whose end has not come yet.
struct Open {
    piece: usize,
    has_then: bool,
    /// Whether what it rules has no part of any other IF, so that it can take either form.
    is_regular: bool,
    is_outermost: bool,
}

pub struct Pieces {
    pub list: Vec<Piece>,
}

/// Where the program's jumps and RESTOREs lead.
struct Places {
    /// For each written number and each label, how many DATA statements come before it.
    lines: BTreeMap<u16, usize>,
    labels: HashMap<NameId, Option<usize>>,
    data_count: usize,
}

impl Places {
    fn of(program: &Program) -> Self {
        let mut places = Self { lines: BTreeMap::new(), labels: HashMap::new(), data_count: 0 };
        for line in &program.lines {
            places.lines.extend(line.number.map(|number| (number, places.data_count)));
            for statement in &line.statements {
                if let (true, Operands::Label(label)) = (statement.keyword.names_its_line(), &statement.operands) {
                    let data = (statement.keyword == Keyword::Label).then_some(places.data_count);
                    places.labels.entry(*label).and_modify(|twice| *twice = None).or_insert(data);
                }
                places.data_count += usize::from(statement.keyword == Keyword::Data);
            }
        }
        places
    }

    /// The first DATA statement that READ finds after this RESTORE.
    fn restored(&self, statement: &Statement) -> Option<usize> {
        match (&statement.operands, statement.jump_operands()) {
            (Operands::Label(label), _) => *self.labels.get(label)?,
            (_, [line]) => {
                let next = self.lines.range(jumps::line_number(line.constant()?)?..).next();
                Some(next.map_or(self.data_count, |(_, &data)| data))
            }
            _ => Some(0),
        }
    }

    fn piece(&self, statement: &Statement) -> Piece {
        let (mut statement, span) = (statement.clone(), statement.span);
        let links = if statement.keyword == Keyword::Restore {
            let data = self.restored(&statement);
            if let Some(data) = data {
                let line = constants::number(Number::whole(MAX_LINE_NUMBER.into()), span);
                statement =
                    Statement::with_items(Keyword::Restore, (data > 0).then_some(line).into_iter().collect(), span);
            }
            vec![data.filter(|data| (1..self.data_count).contains(data)).map(Anchor::Data)]
        } else {
            let anchor = |line| jumps::line_number(line).filter(|line| self.lines.contains_key(line)).map(Anchor::Line);
            jumps::targets(&statement).into_iter().map(|line| anchor(line?)).collect()
        };
        Piece { links, ..Piece::new(statement) }
    }
}

impl Piece {
    fn new(statement: Statement) -> Self {
        let (begins_line, anchors, links) = (statement.keyword.names_its_line(), Vec::new(), Vec::new());
        Self { statement, begins_line, number: None, joins: false, closes: None, is_bound: false, anchors, links }
    }
}

impl Pieces {
    /// `None` if there is no DATA to move, or if the program could notice.
    pub fn of(program: &Program, pins: &BTreeMap<u16, Pin>, data: Data) -> Option<Self> {
        let places = Places::of(program);
        let lines: Vec<Vec<Piece>> =
            program.lines.iter().map(|line| line.statements.iter().map(|it| places.piece(it)).collect()).collect();
        let all = || lines.iter().flatten();
        let linked: HashSet<Anchor> = all().flat_map(|piece| piece.links.iter().flatten().copied()).collect();
        let labels: HashSet<NameId> = all().flat_map(|piece| labels_used(&piece.statement)).copied().collect();
        let restores_elsewhere = |it: &Statement| it.keyword == Keyword::Restore && places.restored(it).is_none();
        let holds_data = program.statements().any(restores_elsewhere) || jumps::sees_lines(program).is_some();
        if data == Data::AtTheEnd && (holds_data || places.data_count == 0) {
            return None;
        }

        let mut builder = Builder { splits_data: !holds_data, ..Builder::default() };
        let (mut data_count, mut waiting_data) = (0, Vec::new());
        for (line, pieces) in program.lines.iter().zip(lines) {
            if let Some(number) = line.number {
                builder.number(number, pins.contains_key(&number), linked.contains(&Anchor::Line(number)));
            }
            for mut piece in pieces {
                match (piece.statement.keyword, &piece.statement.operands) {
                    (Keyword::Label, Operands::Label(label)) if !labels.contains(label) => {}
                    (Keyword::Data, _) => {
                        piece.anchors.extend(linked.get(&Anchor::Data(data_count)));
                        data_count += 1;
                        if holds_data { builder.statement(piece) } else { waiting_data.push(piece) }
                    }
                    _ => builder.statement(piece),
                }
            }
            builder.end_line();
            if data == Data::InPlace {
                waiting_data.drain(..).for_each(|piece| builder.statement(piece));
            }
        }
        waiting_data.into_iter().for_each(|piece| builder.statement(piece));
        if builder.number.is_some() || !builder.anchors.is_empty() || builder.list.is_empty() {
            builder.remark();
        }
        Some(Self { list: builder.list })
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.list.iter().map(|piece| &piece.statement)
    }

    pub fn spell(&self, program: &Program, names: &ShortNames) -> Vec<Spelled> {
        let follows_if = [false].into_iter().chain(self.statements().map(|statement| statement.keyword == Keyword::If));
        self.statements()
            .zip(follows_if)
            .map(|(it, follows_if)| spelling::spell(it, program, names, follows_if))
            .collect()
    }

    /// Where each anchor is, given each line's number and pieces.
    pub fn numbers(&self, lines: impl Iterator<Item = (u16, Range<usize>)>) -> HashMap<Anchor, u16> {
        let anchors = |pieces: Range<usize>| self.list[pieces].iter().flat_map(|piece| &piece.anchors);
        lines.flat_map(|(number, pieces)| anchors(pieces).map(move |&anchor| (anchor, number))).collect()
    }

    /// Makes the statements name these numbers, or 0.
    pub fn link(&mut self, numbers: &HashMap<Anchor, u16>) {
        for Piece { statement, links, .. } in &mut self.list {
            for (index, anchor) in links.iter().enumerate().filter_map(|(index, link)| Some((index, (*link)?))) {
                let number = Number::whole(numbers.get(&anchor).map_or(0, |&number| number.into()));
                match &mut statement.operands {
                    Operands::If { then, .. } => *then = Then::Line(number),
                    _ => statement.jump_operands_mut()[index] = constants::number(number, statement.span),
                }
            }
        }
    }
}

fn labels_used(statement: &Statement) -> &[NameId] {
    match &statement.operands {
        Operands::Label(label) if statement.keyword != Keyword::Label => std::slice::from_ref(label),
        Operands::OnLabels { labels, .. } => labels,
        _ => &[],
    }
}

#[derive(Default)]
struct Builder {
    list: Vec<Piece>,
    splits_data: bool,
    /// What the next piece gets from the lines that have begun since the last.
    number: Option<u16>,
    anchors: Vec<Anchor>,
    open: Vec<Open>,
    skipped: OpenIfs,
}

impl Builder {
    fn number(&mut self, number: u16, is_pinned: bool, is_linked: bool) {
        if is_pinned && self.number.is_some() {
            self.remark();
        }
        self.number = is_pinned.then_some(number).or(self.number);
        self.anchors.extend(is_linked.then_some(Anchor::Line(number)));
    }

    /// Stands in a line that must be there and has no statements.
    fn remark(&mut self) {
        let span = self.list.last().map_or(Span::default(), |last| last.statement.span);
        self.push(Piece::new(Statement::new(Keyword::Rem, Operands::Raw(Vec::new()), span)));
    }

    fn push(&mut self, mut piece: Piece) {
        piece.begins_line |= self.number.is_some() || !self.anchors.is_empty();
        piece.number = self.number.take();
        piece.anchors.append(&mut self.anchors);
        self.list.push(piece);
    }

    fn statement(&mut self, mut piece: Piece) {
        let (index, is_outermost) = (self.list.len(), self.skipped.is_outside() && self.open.is_empty());
        self.skipped.pass(&piece.statement);
        match (piece.statement.keyword, &mut piece.statement.operands) {
            (Keyword::Dim | Keyword::Read | Keyword::Data, _) => return self.items(piece),
            (_, Operands::If { then, .. }) => {
                let (has_then, names_line) = (!matches!(then, Then::Block), matches!(then, Then::Line(_)));
                if names_line {
                    self.open.iter_mut().for_each(|open| open.is_regular = false);
                } else {
                    *then = Then::Block;
                }
                self.open.push(Open { piece: index, has_then, is_regular: !names_line, is_outermost });
            }
            (keyword @ (Keyword::Else | Keyword::Endif), _) => {
                let block = self.open.iter().rposition(|open| !open.has_then);
                if keyword == Keyword::Else || block.is_none_or(|block| block + 1 < self.open.len()) {
                    self.open[block.unwrap_or(0)..].iter_mut().for_each(|open| open.is_regular = false);
                }
                if let (Keyword::Endif, Some(block)) = (keyword, block) {
                    let Open { piece: opener, is_regular, is_outermost, .. } = self.open.remove(block);
                    piece.closes = is_regular.then_some(Closer { opener, must_vanish: false, is_outermost });
                }
            }
            _ => {}
        }
        self.push(piece);
    }

    /// A list may be split anywhere, and may go on in the one before it.
    fn items(&mut self, Piece { statement, mut anchors, .. }: Piece) {
        let parts = match &statement.operands {
            Operands::List { items, .. } => {
                items.iter().map(|item| Operands::List { channel: None, items: vec![item.clone()] }).collect()
            }
            Operands::Raw(text) if self.splits_data => data_items(text).into_iter().map(Operands::Raw).collect(),
            whole => vec![whole.clone()],
        };
        for part in parts {
            let has_room = match statement.keyword {
                Keyword::Data => self.splits_data && anchors.is_empty(),
                _ => self.list.iter().rev().take(LONGEST_LIST).any(|piece| !piece.joins),
            };
            let joins = has_room && self.list.last().is_some_and(|last| last.statement.keyword == statement.keyword);
            let anchors = std::mem::take(&mut anchors);
            self.push(Piece { joins, anchors, ..Piece::new(Statement::new(statement.keyword, part, statement.span)) });
        }
    }

    /// Ends what each THEN of the line rules.
    fn end_line(&mut self) {
        let Some(first) = self.open.iter().position(|open| open.has_then) else { return };
        // A block that goes on past the line, or DATA, leaves no place for an ENDIF.
        let ends_with_data = self.list.last().is_some_and(|last| last.statement.keyword == Keyword::Data);
        let must_vanish = ends_with_data || self.open[first..].iter().any(|open| !open.has_then || !open.is_regular);
        let (thens, mut blocks): (Vec<_>, Vec<_>) = self.open.drain(first..).partition(|open| open.has_then);
        blocks.iter_mut().for_each(|block| block.is_regular = false);
        self.open.append(&mut blocks);
        // THEN needs a statement after it.
        let is_last = |then: &Open| then.piece + 1 == self.list.len() && self.list[then.piece].statement.is_block_if();
        if must_vanish && thens.last().is_some_and(is_last) {
            self.remark();
        }
        for &Open { piece: opener, is_outermost, .. } in thens.iter().rev() {
            let endif = Statement::with_items(Keyword::Endif, Vec::new(), self.list[opener].statement.span);
            self.list.push(Piece { closes: Some(Closer { opener, must_vanish, is_outermost }), ..Piece::new(endif) });
        }
        self.list[thens[0].piece + 1..].iter_mut().for_each(|piece| piece.is_bound = must_vanish);
    }
}

/// Splits at the commas, but not before a space, which would be lost at the start of a statement.
fn data_items(text: &[u8]) -> Vec<Vec<u8>> {
    let mut items: Vec<Vec<u8>> = Vec::new();
    for item in text.split(|&code| code == b',') {
        match items.last_mut() {
            Some(last) if item.starts_with(b" ") => last.extend(b",".iter().chain(item)),
            _ => items.push(item.to_vec()),
        }
    }
    items
}
