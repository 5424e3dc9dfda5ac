//! Lays a program out as it lies in the original's memory.

use tbc_runtime::shared::atascii::{EOL, INVERSE};

use super::saved::{self, VALUE_SIZE};
use super::token::{self, Token};
use super::{
    Expr, ExprKind, Function, Keyword, Line, LiteralId, NameId, Operands, Program, Span, Statement, names, tokenize,
};
use crate::limits::MAX_LINE_NUMBER;
use crate::source::{Parsed, Problem};

/// From the name table to the display list of GRAPHICS 0, less the direct-mode line and a little stack.
pub const ROOM: usize = 0xBC20 - 0x3729 - 64;

/// A line's number and length.
pub const LINE_HEADER_SIZE: usize = 3;
pub const MAX_LINE_SIZE: usize = 255;
pub const MAX_SAVED_NAMES: usize = 256;

/// The program as it lies in the original's memory.
pub struct Image {
    /// Whether there is room for the lines.
    pub is_whole: bool,
    /// The name table, without the zero that follows it.
    pub names: Vec<u8>,
    /// The tokenized lines, without the direct-mode line that follows them.
    pub lines: Vec<u8>,
    /// Where the tokenized line that holds each of the program's lines starts in `lines`.
    pub line_offsets: Vec<u16>,
    /// Where each literal's first character is in `lines`. When the lines do not fit, `lines` holds only the
    /// literals whose address the program takes, each after its length, and the others are `None`.
    pub literal_offsets: Vec<Option<u16>>,
}

/// A program's bytes, whether or not there is room for them.
#[derive(Default)]
pub struct Tokenized {
    pub names: Vec<u8>,
    pub lines: Vec<u8>,
    pub line_offsets: Vec<usize>,
    pub literal_offsets: Vec<Option<usize>>,
    /// The first reason why the original could not load these bytes.
    pub obstacle: Option<Problem>,
}

impl Tokenized {
    /// Numbered lines are tokenized as the original would. Statements without a number fill up the line before them.
    pub fn of(program: &Program) -> Self {
        let literal_offsets = vec![None; program.literals.len()];
        let tokenized = Self { names: names::table(&program.names), literal_offsets, ..Self::default() };
        let mut packer = Packer { program, tokenized, open: None, free_number: 0, last_span: Span::default() };
        program.lines.iter().for_each(|line| packer.line(line));
        // A program of unnumbered remarks still needs a line.
        if packer.open.is_none() {
            packer.start(0);
        }
        packer.close();
        packer.tokenized
    }

    fn size(&self, program: &Program) -> usize {
        self.names.len() + 1 + VALUE_SIZE * program.names.len() + self.lines.len()
    }

    /// The file that SAVE would write.
    pub fn saved(&self, program: &Program) -> Parsed<Vec<u8>> {
        let (size, count) = (self.size(program), program.names.len());
        if count > MAX_SAVED_NAMES {
            let message = format!("the program has {count} names, and the original takes {MAX_SAVED_NAMES}");
            return Err(Problem::error(first_span(program), message));
        }
        if size > ROOM {
            let message = format!("the program takes {size} bytes, and the original has room for {ROOM}");
            return Err(Problem::error(first_span(program), message));
        }
        match &self.obstacle {
            Some(problem) => Err(problem.clone()),
            None => Ok(saved::write(&self.names, program.names.iter().map(|name| name.kind), &self.lines)),
        }
    }

    /// Puts the program into memory, or only what it cannot do without.
    pub fn into_image(mut self, program: &Program, problems: &mut Vec<Problem>) -> Image {
        let size = self.size(program);
        let declared = declared_size(program);
        let crowds_out_its_data = size > ROOM / 2 && size + declared > ROOM && declared < ROOM;
        let is_whole = size <= ROOM && !crowds_out_its_data;
        if !is_whole {
            self.shrink(program);
            let problem = if self.size(program) > ROOM {
                self.literal_offsets.fill(None);
                Problem::error(first_span(program), "the program's names and literals do not fit in the Atari's memory")
                    .help(
                        "a literal whose address ADR takes stays in memory; read some from a file that `--embed` adds",
                    )
            } else {
                let total = size + if size > ROOM { 0 } else { declared };
                let message = format!("the program needs {total} bytes, and the original has room for {ROOM}");
                Problem::warning(first_span(program), message)
                    .help("its lines are left out of the Atari's memory, so FRE and the addresses of strings differ")
            };
            problems.push(problem);
        }
        Image {
            is_whole,
            names: self.names,
            lines: self.lines,
            line_offsets: self.line_offsets.into_iter().map(|offset| offset as u16).collect(),
            literal_offsets: self
                .literal_offsets
                .into_iter()
                .map(|offset| offset.map(|offset| offset as u16))
                .collect(),
        }
    }

    /// Keeps the literals whose address the program takes, and the names if they are not a burden.
    fn shrink(&mut self, program: &Program) {
        self.lines.clear();
        self.line_offsets.fill(0);
        self.literal_offsets.fill(None);
        for statement in program.statements() {
            statement.visit_expressions(&mut |expr| {
                if let ExprKind::Call(Function::Adr, arguments) = &expr.kind
                    && let [Expr { kind: ExprKind::Literal(id), .. }] = arguments.as_slice()
                {
                    self.push_literal(*id, &program.literals[id.0 as usize]);
                }
            });
        }
        if self.names.len() > ROOM / 8 {
            self.names = vec![b'V' | INVERSE; program.names.len()];
        }
    }

    fn push_literal(&mut self, id: LiteralId, text: &[u8]) {
        self.lines.push(saturated(text.len()));
        self.literal_offsets[id.0 as usize] = Some(self.lines.len());
        self.lines.extend(text);
    }

    fn push_token(&mut self, token: Token) {
        match token {
            Token::Name(name) if name.0 < token::NAME.into() => self.lines.push(token::NAME + name.0 as u8),
            Token::Name(name) => self.lines.extend([token::HIGH_NAME, name.0 as u8 ^ token::NAME]),
            Token::Decimal(value) => self.lines.extend([token::DECIMAL].into_iter().chain(value.to_bytes())),
            Token::Hex(value) => self.lines.extend([token::HEX].into_iter().chain(value.to_bytes())),
            Token::Literal(id, text) => {
                self.lines.push(token::LITERAL);
                self.push_literal(id, text);
            }
            Token::Code(code) => self.lines.push(code),
            Token::Raw(text) => self.lines.extend(text.iter().chain(&[EOL])),
        }
    }
}

/// The bytes that a line may take if it ends with this statement. Some look one byte further for more operands, and
/// in the longest line that offset wraps to 0: a true IF then jumps to line 0.
pub fn room_in_line(last: Keyword) -> usize {
    use Keyword as K;
    let looks_further = matches!(
        last,
        K::If | K::For | K::Circle | K::Put | K::PercentPut | K::Get | K::PercentGet | K::Input | K::Read | K::List
    );
    MAX_LINE_SIZE - usize::from(looks_further)
}

/// The bytes that tokens take, given which names have a number from 128 up.
pub fn size_of_tokens(tokens: &[Token], is_high: impl Fn(NameId) -> bool) -> usize {
    let size = |token: &Token| match *token {
        Token::Name(name) => 1 + usize::from(is_high(name)),
        Token::Decimal(value) | Token::Hex(value) => 1 + value.to_bytes().len(),
        Token::Literal(_, text) => 2 + text.len(),
        Token::Code(_) => 1,
        Token::Raw(text) => text.len() + 1,
    };
    tokens.iter().map(size).sum()
}

/// The bytes of a statement around those of its operands: its length, its keyword, and the colon or line end.
pub fn size_around_operands(statement: &Statement) -> usize {
    2 + usize::from(!statement.keyword.takes_raw_text() && !statement.ends_with_then())
}

fn saturated(size: usize) -> u8 {
    u8::try_from(size).unwrap_or(u8::MAX)
}

pub fn first_span(program: &Program) -> Span {
    program.statements().next().map(|statement| statement.span).unwrap_or_default()
}

/// The bytes that strings and arrays of constant size take, each counted once.
fn declared_size(program: &Program) -> usize {
    let constant = |expr: &Expr| match expr.kind {
        ExprKind::Constant(value, _) => value.to_word().map_or(0, usize::from),
        _ => 0,
    };
    let mut sizes = vec![0; program.names.len()];
    for statement in program.statements() {
        let (Keyword::Dim | Keyword::Com, Operands::List { items, .. }) = (statement.keyword, &statement.operands)
        else {
            continue;
        };
        for item in items {
            match &item.kind {
                ExprKind::Substring(name, size, _) => sizes[usize::from(name.0)] = constant(size),
                ExprKind::Element(name, ..) => {
                    let size = item.parts().fold(6, |size: usize, part| size.saturating_mul(constant(part) + 1));
                    sizes[usize::from(name.0)] = size.min(ROOM);
                }
                _ => {}
            }
        }
    }
    sizes.iter().sum()
}

/// The tokenized line that is being filled.
struct OpenLine {
    start: usize,
    /// Whether its last byte is a colon, which becomes the line's end.
    ends_with_colon: bool,
    /// Whether it holds THEN, DATA or a remark, which would swallow further statements.
    sealed: bool,
}

struct Packer<'a> {
    program: &'a Program,
    tokenized: Tokenized,
    open: Option<OpenLine>,
    /// The number for a line that has none of its own.
    free_number: u16,
    last_span: Span,
}

impl Packer<'_> {
    fn line(&mut self, line: &Line) {
        if let Some(number) = line.number {
            if number < self.free_number {
                self.obstruct(|span| {
                    Problem::error(
                        span,
                        format!("the statements before line {number} need more line numbers than are free"),
                    )
                    .help("every line of a saved program has a number, so leave wider gaps")
                });
            }
            self.start(number);
        }
        let mut offset = self.open.as_ref().map(|open| open.start).filter(|_| line.number.is_some());
        let mut rest = line.statements.as_slice();
        while let [first, ..] = rest {
            let (group, later) = rest.split_at(if first.has_then() { rest.len() } else { 1 });
            rest = later;
            // Neither the original's ENTER nor tbxl-parser keeps a remark that has no number.
            if line.number.is_some() || !first.keyword.is_remark() {
                offset = offset.or(Some(self.group(group)));
            }
        }
        let current = self.open.as_ref().map_or(0, |open| open.start);
        self.tokenized.line_offsets.push(offset.unwrap_or(current));
    }

    /// Adds statements that must share a line, and says where that line starts.
    fn group(&mut self, group: &[Statement]) -> usize {
        self.last_span = group[0].span;
        if let Some(open) = &self.open {
            let (start, end) = (open.start, self.tokenized.lines.len());
            let (is_empty, ends_with_colon) = (end == start + LINE_HEADER_SIZE, open.ends_with_colon);
            if is_empty || !open.sealed && !group[0].keyword.names_its_line() {
                self.append(group, start);
                if is_empty || self.tokenized.lines.len() - start <= MAX_LINE_SIZE {
                    return start;
                }
                self.tokenized.lines.truncate(end);
                self.open = Some(OpenLine { start, ends_with_colon, sealed: true });
            }
        }
        if self.free_number > MAX_LINE_NUMBER {
            self.obstruct(|span| Problem::error(span, "no line number is free for this statement"));
        }
        let start = self.start(self.free_number.min(MAX_LINE_NUMBER));
        self.append(group, start);
        start
    }

    fn append(&mut self, group: &[Statement], start: usize) {
        let mut open = OpenLine { start, ends_with_colon: false, sealed: false };
        for statement in group {
            let offset = self.tokenized.lines.len();
            self.tokenized.lines.extend([0, statement.keyword as u8]);
            // The original drops what follows `--` at the start of a line.
            if statement.keyword != Keyword::Dashes || offset > start + LINE_HEADER_SIZE {
                tokenize::tokens(statement, self.program)
                    .into_iter()
                    .for_each(|token| self.tokenized.push_token(token));
            }
            open.ends_with_colon = !statement.keyword.takes_raw_text() && !statement.ends_with_then();
            open.sealed |= statement.keyword.takes_raw_text() || statement.has_then();
            if open.ends_with_colon {
                self.tokenized.lines.push(token::COLON);
            }
            self.tokenized.lines[offset] = saturated(self.tokenized.lines.len() - start);
            if matches!(&statement.operands, Operands::Raw(text) if text.contains(&EOL)) {
                self.obstruct(|span| Problem::error(span, "this holds the byte $9B, which would end a saved line"));
            }
        }
        self.open = Some(open);
    }

    fn start(&mut self, number: u16) -> usize {
        self.close();
        let start = self.tokenized.lines.len();
        self.tokenized.lines.extend(number.to_le_bytes().into_iter().chain([0]));
        self.open = Some(OpenLine { start, ends_with_colon: false, sealed: false });
        self.free_number = number + 1;
        start
    }

    fn close(&mut self) {
        let Some(OpenLine { start, ends_with_colon, .. }) = self.open.take() else { return };
        let lines = &mut self.tokenized.lines;
        if lines.len() == start + LINE_HEADER_SIZE {
            lines.extend([LINE_HEADER_SIZE as u8 + 2, Keyword::Dashes as u8]);
        } else if ends_with_colon {
            lines.pop();
            lines.push(token::END_OF_LINE);
        }
        let size = lines.len() - start;
        lines[start + LINE_HEADER_SIZE - 1] = saturated(size);
        if size > MAX_LINE_SIZE {
            self.obstruct(|span| {
                Problem::error(span, format!("this line takes {size} bytes, and a saved line holds {MAX_LINE_SIZE}"))
                    .help("split it into shorter statements")
            });
        }
    }

    fn obstruct(&mut self, problem: impl FnOnce(Span) -> Problem) {
        self.tokenized.obstacle.get_or_insert_with(|| problem(self.last_span));
    }
}
