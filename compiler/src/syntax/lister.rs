//! From tokens to text.

use std::collections::HashSet;
use std::ops::Range;

use tbc_runtime::shared::{Number, atascii};

use super::token::{self, Token};
use super::{Keyword, Line, Name, NameKind, Program, Statement, tokenize};

/// Blocks are indented this far at most, so that a listing grows in step with its program.
const MAX_INDENT: usize = 20;

/// Writes statements in ATASCII.
pub struct Lister {
    names: Vec<String>,
    /// Whether the text must read back as the same program. Otherwise it is as LIST shows it.
    exact: bool,
}

impl Lister {
    pub fn like_the_original(names: &[Name]) -> Self {
        Self { names: names.iter().map(Name::to_string).collect(), exact: false }
    }

    fn exact(names: &[Name]) -> Self {
        Self { names: readable(names).iter().map(Name::to_string).collect(), exact: true }
    }

    /// Returns where each token went.
    pub fn statement(&self, keyword: Keyword, tokens: &[Token], text: &mut Vec<u8>) -> Vec<Range<usize>> {
        let needs_let = match (keyword, tokens) {
            (Keyword::Assignment, [Token::Name(name), ..]) => {
                self.exact && Keyword::starting(&self.names[usize::from(name.0)]).is_some()
            }
            _ => false,
        };
        let keyword = if needs_let { Keyword::Let } else { keyword };
        text.extend(keyword.text().bytes());
        if keyword != Keyword::Assignment && !matches!(tokens, [] | [Token::Raw([])]) {
            text.push(b' ');
        }
        let write = |(index, &token): (usize, &Token)| {
            let word = match token {
                Token::Code(code) if token::function(code).is_none() => token::spelling(code),
                _ => None,
            };
            let is_word = word.is_some_and(|word| word.starts_with(|first: char| first.is_ascii_alphabetic()));
            if is_word && token != Token::Code(token::NOT) {
                text.push(b' ');
            }
            let start = text.len();
            match (index.checked_sub(1).map(|before| tokens[before]), token) {
                // No brackets may follow THEN.
                (Some(Token::Code(token::THEN)), Token::Decimal(line)) => text.extend(line.text().iter()),
                _ => self.token(token, text),
            }
            let range = start..text.len();
            if is_word {
                text.push(b' ');
            }
            range
        };
        tokens.iter().enumerate().map(write).collect()
    }

    fn token(&self, token: Token, text: &mut Vec<u8>) {
        match token {
            Token::Name(name) => text.extend(self.names[usize::from(name.0)].bytes()),
            Token::Decimal(value) if self.exact => text.extend(exact_number(value).bytes()),
            Token::Decimal(value) => text.extend(value.text().iter()),
            Token::Hex(value) => match value.as_whole() {
                Some(byte @ 0..=0xFF) => text.extend(format!("${byte:02X}").bytes()),
                Some(word @ 0..=0xFFFF) => text.extend(format!("${word:04X}").bytes()),
                _ => self.token(Token::Decimal(value), text),
            },
            Token::Literal(_, literal) => {
                text.push(b'"');
                for (index, &code) in literal.iter().enumerate() {
                    match code {
                        b'"' => text.extend(b"\"\""),
                        _ if self.exact && needs_escape(literal, index) => text.extend(format!("\\{code:02X}").bytes()),
                        _ => text.push(code),
                    }
                }
                text.push(b'"');
            }
            Token::Code(code) => text.extend(token::spelling(code).unwrap_or_default().bytes()),
            Token::Raw(raw) => text.extend(raw),
        }
    }
}

/// Renames what an expression would misread, such as the NOTE or TIME of an Atari BASIC program.
pub fn readable(names: &[Name]) -> Vec<Name> {
    let mut taken: HashSet<String> = names.iter().map(Name::to_string).collect();
    let mut names = names.to_vec();
    for name in names.iter_mut().filter(|name| name.kind != NameKind::Label) {
        let text = name.to_string();
        if token::is_reserved(&name.text) || token::is_reserved(&text) || token::bare_word_starting(&text).is_some() {
            while !taken.insert(name.to_string()) {
                name.text.insert(0, '_');
            }
        }
    }
    names
}

fn needs_escape(literal: &[u8], index: usize) -> bool {
    let is_shared = |code: u8| code != atascii::EOL && atascii::to_char(code) == char::from(code);
    match literal[index..] {
        [b'\\', next, ..] => matches!(next, b'\\' | b'0'..=b'9' | b'A'..=b'F') || !is_shared(next),
        _ => !is_shared(literal[index]),
    }
}

/// Text gives nine digits and no sign, but a saved program or a `$define` can hold ten and a sign.
fn exact_number(value: Number) -> String {
    let read_back = Number::parse(&value.text()).map_or(value, |(number, _)| number);
    if read_back != value {
        format!("({read_back}+{})", value - read_back)
    } else if value < Number::ZERO {
        format!("({value})")
    } else {
        value.to_string()
    }
}

/// How a statement changes the indentation of the lines after it.
pub fn indents(statement: &Statement) -> isize {
    use Keyword as K;
    match statement.keyword {
        K::For | K::While | K::Repeat | K::Do | K::Proc => 1,
        K::If if statement.is_block_if() => 1,
        K::Next | K::Wend | K::Until | K::Loop | K::Endproc | K::Endif => -1,
        _ => 0,
    }
}

/// Remarks and DATA have no escapes, so what has no look-alike goes to the private use area.
fn to_unicode(code: u8) -> char {
    let look_alike = atascii::to_char(code);
    if atascii::from_char(look_alike) == Some(code) { look_alike } else { private_use(code) }
}

fn private_use(code: u8) -> char {
    char::from_u32(0xE000 + u32::from(code)).unwrap_or_default()
}

/// A listing in UTF-8 that compiles to the same program.
pub fn listing(program: &Program) -> String {
    // A comment of this kind also keeps the escapes from drawing a warning.
    let has_escapes =
        program.literals.iter().any(|literal| (0..literal.len()).any(|index| needs_escape(literal, index)));
    has_escapes.then(|| ESCAPES_COMMENT.to_owned()).into_iter().chain(lines(program)).collect()
}

/// The text of each of the program's lines with its end, or nothing if it has none.
pub fn lines(program: &Program) -> Vec<String> {
    let lister = Lister::exact(&program.names);
    let mut depth: usize = 0;
    let text_of = |line: &Line| {
        let comment = Some(line.text.as_str())
            .filter(|text| text.starts_with(['\'', ';']) && *text != ESCAPES_COMMENT.trim_end());
        let steps_out =
            line.statements.first().is_some_and(|first| indents(first) < 0 || first.keyword == Keyword::Else);
        let mut text = line.number.map(|number| format!("{number} ")).unwrap_or_default();
        text.push_str(&"  ".repeat(depth.saturating_sub(steps_out.into()).min(MAX_INDENT)));
        for (index, statement) in line.statements.iter().enumerate() {
            if index > 0 && !line.statements[index - 1].ends_with_then() {
                text.push(':');
            }
            write_statement(&lister, statement, program, &mut text);
            depth = depth.saturating_add_signed(indents(statement));
        }
        text.extend(comment.filter(|_| line.statements.is_empty()));
        if text.trim().is_empty() { String::new() } else { format!("{}\n", text.trim_end_matches(' ')) }
    };
    program.lines.iter().map(text_of).collect()
}

const ESCAPES_COMMENT: &str = "' In strings, \\HH is the character with that code.\n";

fn write_statement(lister: &Lister, statement: &Statement, program: &Program, text: &mut String) {
    let mut codes = Vec::new();
    let tokens = tokenize::tokens(statement, program);
    let ranges = lister.statement(statement.keyword, &tokens, &mut codes);
    // Spaces at either end of DATA or a remark would be trimmed when the listing is read.
    let edges = ranges.first().filter(|_| statement.keyword.takes_raw_text()).map(|raw| [raw.start, raw.end - 1]);
    let is_edge = |index| edges.is_some_and(|edges| edges.contains(&index));
    let character = |(index, &code)| if code == b' ' && is_edge(index) { private_use(code) } else { to_unicode(code) };
    text.extend(codes.iter().enumerate().map(character));
}
