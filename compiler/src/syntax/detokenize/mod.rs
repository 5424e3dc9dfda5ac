//! Reads a saved program's lines, and lists them for diagnostics to show.

mod statement;

use tbc_runtime::shared::Number;
use tbc_runtime::shared::atascii::EOL;

use super::expression::Types;
use super::image::{LINE_HEADER_SIZE, MAX_SAVED_NAMES, Tokenized};
use super::lister::Lister;
use super::names::Names;
use super::token::{self, Token};
use super::{Keyword, Line, LiteralId, NameId, Operands, Program, Span, Statement};
use crate::limits::MAX_LINE_NUMBER;
use crate::source::Problem;
use crate::source::Source;
use crate::syntax::saved::Saved;

pub struct Detokenized {
    pub source: Source,
    pub program: Program,
    /// The file's own bytes.
    pub tokenized: Tokenized,
    pub problems: Vec<Problem>,
}

/// The error says what is wrong, to follow the file's name.
pub fn read(name: &str, saved: &Saved) -> Result<Detokenized, String> {
    let kinds = &saved.kinds[..saved.kinds.len().min(MAX_SAVED_NAMES)];
    let names = Names::from_table(saved.names, kinds).list;
    let lister = Lister::like_the_original(&names);
    let mut result = Detokenized {
        source: Source::new(name, true),
        program: Program { names, ..Program::default() },
        tokenized: Tokenized { names: saved.names.to_vec(), ..Tokenized::default() },
        problems: Vec::new(),
    };
    let (mut offset, mut highest) = (0, None);
    while let Some(&[low, high, length]) = saved.lines[offset..].first_chunk() {
        let number = u16::from_le_bytes([low, high]);
        let rest = &saved.lines[offset..];
        if number > MAX_LINE_NUMBER {
            break;
        }
        // One protection gives its last line no length, so that LIST never ends.
        let length = if length == 0 { length_of_last_line(rest) } else { length.into() };
        let bytes = rest.get(..length).filter(|bytes| bytes.len() > LINE_HEADER_SIZE);
        let bytes = bytes.ok_or_else(|| format!("is corrupt: line {number} has an impossible length"))?;
        let can_be_found = Some(number) > highest;
        result
            .line(number, can_be_found, bytes, offset, &lister)
            .map_err(|fault| format!("is corrupt, or was saved by another BASIC: line {number} has {fault}"))?;
        highest = highest.max(Some(number));
        offset += bytes.len();
    }
    if highest.is_none() {
        return Err("is a saved program without any lines".to_owned());
    }
    result.tokenized.lines = saved.lines[..offset].to_vec();
    Ok(result)
}

/// Follows a line's statements up to the direct-mode line. It is 0 if they do not lead there.
fn length_of_last_line(rest: &[u8]) -> usize {
    let mut offset = LINE_HEADER_SIZE;
    while let Some(next) = rest.get(offset).map(|&next| usize::from(next)).filter(|&next| next > offset) {
        if rest[next.min(rest.len())..].starts_with(&(MAX_LINE_NUMBER + 1).to_le_bytes()) {
            return next;
        }
        offset = next;
    }
    0
}

impl Detokenized {
    fn line(
        &mut self,
        number: u16,
        can_be_found: bool,
        bytes: &[u8],
        offset: usize,
        lister: &Lister,
    ) -> Result<(), String> {
        let base = self.source.bytes.len();
        let span = |start: usize, end: usize| Span::new(base + start..base + end);
        let mut text = format!("{number} ").into_bytes();
        if !can_be_found {
            let problem =
                Problem::warning(span(0, text.len() - 1), "this line is out of order, so nothing can jump to it");
            self.problems.push(problem);
        }
        let mut statements = Vec::new();
        let mut start = LINE_HEADER_SIZE;
        while start < bytes.len() {
            let end = usize::from(bytes[start]);
            let Some([keyword, operands @ ..]) = bytes.get(start + 1..end) else {
                return Err("a statement of impossible length".to_owned());
            };
            let keyword =
                *Keyword::ALL.get(usize::from(*keyword)).ok_or(format!("the unknown statement ${keyword:02X}"))?;
            let tokens = self.tokens(keyword, operands, offset + start + 2)?;
            let first = text.len();
            let ranges = lister.statement(keyword, &tokens, &mut text);
            let whole = span(first, text.len());
            let spans: Vec<_> = ranges.into_iter().map(|range| span(range.start, range.end)).collect();
            match statement::read(keyword, &tokens, &spans, whole, Types(&self.program.names)) {
                Ok(read) => statements.extend(read),
                // It may never be reached, and the original would load it.
                Err(_) => {
                    statements.push(Statement::new(Keyword::BadLine, Operands::Raw(text[first..].to_vec()), whole))
                }
            }
            if keyword.takes_raw_text() {
                break;
            }
            if end < bytes.len() && tokens.last() != Some(&Token::Code(token::THEN)) {
                text.push(b':');
            }
            start = end;
        }
        self.source.push_atascii(&text);
        self.source.end_line();
        self.tokenized.line_offsets.push(offset);
        self.program.lines.push(Line {
            number: can_be_found.then_some(number),
            file_line: self.source.line_count() as u32,
            text: self.source.show(base..base + text.len()),
            statements,
        });
        Ok(())
    }

    /// Splits what follows a keyword, which starts at `offset` in the program's lines.
    fn tokens<'a>(&mut self, keyword: Keyword, bytes: &'a [u8], offset: usize) -> Result<Vec<Token<'a>>, String> {
        if keyword.takes_raw_text() {
            return Ok(vec![Token::Raw(bytes.split(|&byte| byte == EOL).next().unwrap_or_default())]);
        }
        let mut tokens = Vec::new();
        let mut rest = bytes;
        while let [first, after @ ..] = rest {
            let cut_short = "a constant that runs past its statement";
            let (token, remaining) = match (*first, after) {
                (token::COLON | token::END_OF_LINE, _) => break,
                (token::NAME.., _) => (self.name(first ^ token::NAME)?, after),
                (token::HIGH_NAME, [index, after @ ..]) => (self.name(index ^ token::NAME)?, after),
                (token::DECIMAL | token::HEX, _) => {
                    let (value, after) = after.split_first_chunk().ok_or(cut_short)?;
                    let value = Number::from_bytes(*value).ok().map_err(|_| "a number that is out of range")?;
                    (if *first == token::HEX { Token::Hex(value) } else { Token::Decimal(value) }, after)
                }
                (token::LITERAL, [length, after @ ..]) => {
                    self.tokenized.literal_offsets.push(Some(offset + bytes.len() - after.len()));
                    let (text, after) = after.split_at_checked(usize::from(*length)).ok_or(cut_short)?;
                    let id = LiteralId(self.program.literals.len() as u32);
                    self.program.literals.push(text.to_vec());
                    (Token::Literal(id, text), after)
                }
                (code, _) if token::spelling(code).is_some() => (Token::Code(code), after),
                (code, _) => return Err(format!("the unknown token ${code:02X}")),
            };
            tokens.push(token);
            rest = remaining;
        }
        Ok(tokens)
    }

    fn name(&self, index: u8) -> Result<Token<'static>, String> {
        let count = self.program.names.len();
        if usize::from(index) >= count {
            return Err(format!("variable {}, and there are only {count}", usize::from(index) + 1));
        }
        Ok(Token::Name(NameId(index.into())))
    }
}
