//! The tokens that follow a statement's keyword.

use tbc_runtime::shared::Number;

use super::{Binary, Comparison, Function, LiteralId, NameId, Unary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Name(NameId),
    Decimal(Number),
    Hex(Number),
    Literal(LiteralId, &'a [u8]),
    /// An operator, a function or a mark of punctuation.
    Code(u8),
    /// The text of a remark, of DATA or of a bad line.
    Raw(&'a [u8]),
}

/// Comes before the number of a name from 128 up.
pub const HIGH_NAME: u8 = 0x00;
pub const HEX: u8 = 0x0D;
pub const DECIMAL: u8 = 0x0E;
pub const LITERAL: u8 = 0x0F;
pub const COMMA: u8 = 0x12;
pub const COLON: u8 = 0x14;
pub const SEMICOLON: u8 = 0x15;
pub const END_OF_LINE: u8 = 0x16;
pub const GOTO: u8 = 0x17;
pub const GOSUB: u8 = 0x18;
pub const TO: u8 = 0x19;
pub const STEP: u8 = 0x1A;
pub const THEN: u8 = 0x1B;
pub const HASH: u8 = 0x1C;
pub const PLUS: u8 = 0x25;
pub const MINUS: u8 = 0x26;
pub const NOT: u8 = 0x28;
pub const OPEN: u8 = 0x2B;
pub const CLOSE: u8 = 0x2C;
pub const ASSIGN_NUMBER: u8 = 0x2D;
pub const ASSIGN_STRING: u8 = 0x2E;
pub const OPEN_SUBSTRING: u8 = 0x37;
pub const OPEN_ELEMENT: u8 = 0x38;
pub const OPEN_ARRAY_SIZE: u8 = 0x39;
pub const OPEN_CALL: u8 = 0x3A;
pub const OPEN_STRING_SIZE: u8 = 0x3B;
pub const INNER_COMMA: u8 = 0x3C;
pub const EXEC: u8 = 0x62;
pub const BARE_RND: u8 = 0x63;
/// `%0`, which `%1` to `%3` follow.
pub const SHORT_ZERO: u8 = 0x66;
pub const SHORT_THREE: u8 = 0x69;
pub const GO_LABEL: u8 = 0x6A;
/// The first name's token.
pub const NAME: u8 = 0x80;

/// The spelling of each code from [`COMMA`] on.
const SPELLINGS: [&str; 92] = [
    ",", "$", ":", ";", "", "GOTO", "GOSUB", "TO", "STEP", "THEN", "#", "<=", "<>", ">=", "<", ">", "=", "^", "*", "+",
    "-", "/", "NOT", "OR", "AND", "(", ")", "=", "=", "<=", "<>", ">=", "<", ">", "=", "+", "-", "(", "(", "(", "(",
    "(", ",", "STR$", "CHR$", "USR", "ASC", "VAL", "LEN", "ADR", "ATN", "COS", "PEEK", "SIN", "RND", "FRE", "EXP",
    "LOG", "CLOG", "SQR", "SGN", "ABS", "INT", "PADDLE", "STICK", "PTRIG", "STRIG", "DPEEK", "&", "!", "INSTR",
    "INKEY$", "EXOR", "HEX$", "DEC", "DIV", "FRAC", "TIME$", "TIME", "MOD", "EXEC", "RND", "RAND", "TRUNC", "%0", "%1",
    "%2", "%3", "GO#", "UINSTR", "ERR", "ERL",
];

pub fn spelling(code: u8) -> Option<&'static str> {
    SPELLINGS.get(usize::from(code.checked_sub(COMMA)?)).copied()
}

/// Whether this is the name of a function or an operator.
pub fn is_reserved(word: &str) -> bool {
    word.len() > 1 && SPELLINGS.contains(&word)
}

/// The word without brackets that an expression sees at the start of a name, as it sees ERR in `ERROR1`.
pub fn bare_word_starting(name: &str) -> Option<&'static str> {
    ["NOT", "ERR", "ERL", "RND", "TIME"].into_iter().find(|word| name.starts_with(word))
}

/// Pairs the meanings of one kind with their codes.
pub struct Table<T: 'static>(&'static [(T, u8)]);

impl<T: Copy + PartialEq> Table<T> {
    pub fn code(&self, meaning: T) -> u8 {
        self.0.iter().find(|entry| entry.0 == meaning).expect("each table lists its whole enum").1
    }

    pub fn meaning(&self, code: u8) -> Option<T> {
        self.0.iter().find(|entry| entry.1 == code).map(|entry| entry.0)
    }

    pub fn spelled(&self, text: &str) -> Option<T> {
        self.0.iter().find(|entry| spelling(entry.1) == Some(text)).map(|entry| entry.0)
    }

    pub fn spelling(&self, meaning: T) -> &'static str {
        spelling(self.code(meaning)).unwrap_or_default()
    }
}

pub const UNARY: Table<Unary> = Table(&[(Unary::Not, NOT), (Unary::Plus, 0x35), (Unary::Minus, 0x36)]);

pub const BINARY: Table<Binary> = Table(&[
    (Binary::Power, 0x23),
    (Binary::Multiply, 0x24),
    (Binary::Add, PLUS),
    (Binary::Subtract, MINUS),
    (Binary::Divide, 0x27),
    (Binary::Or, 0x29),
    (Binary::And, 0x2A),
    (Binary::BitAnd, 0x56),
    (Binary::BitOr, 0x57),
    (Binary::BitXor, 0x5A),
    (Binary::Div, 0x5D),
    (Binary::Mod, 0x61),
]);

pub const NUMBER_COMPARISONS: Table<Comparison> = Table(&comparisons(0x1D));
pub const STRING_COMPARISONS: Table<Comparison> = Table(&comparisons(0x2F));

const fn comparisons(first: u8) -> [(Comparison, u8); 6] {
    [
        (Comparison::LessOrEqual, first),
        (Comparison::NotEqual, first + 1),
        (Comparison::GreaterOrEqual, first + 2),
        (Comparison::Less, first + 3),
        (Comparison::Greater, first + 4),
        (Comparison::Equal, first + 5),
    ]
}

pub const FUNCTIONS: Table<Function> = Table(&[
    (Function::Str, 0x3D),
    (Function::Chr, 0x3E),
    (Function::Usr, 0x3F),
    (Function::Asc, 0x40),
    (Function::Val, 0x41),
    (Function::Len, 0x42),
    (Function::Adr, 0x43),
    (Function::Atn, 0x44),
    (Function::Cos, 0x45),
    (Function::Peek, 0x46),
    (Function::Sin, 0x47),
    (Function::Rnd, 0x48),
    (Function::Fre, 0x49),
    (Function::Exp, 0x4A),
    (Function::Log, 0x4B),
    (Function::Clog, 0x4C),
    (Function::Sqr, 0x4D),
    (Function::Sgn, 0x4E),
    (Function::Abs, 0x4F),
    (Function::Int, 0x50),
    (Function::Paddle, 0x51),
    (Function::Stick, 0x52),
    (Function::Ptrig, 0x53),
    (Function::Strig, 0x54),
    (Function::Dpeek, 0x55),
    (Function::Instr, 0x58),
    (Function::Inkey, 0x59),
    (Function::Hex, 0x5B),
    (Function::Dec, 0x5C),
    (Function::Frac, 0x5E),
    (Function::TimeText, 0x5F),
    (Function::Time, 0x60),
    (Function::Rnd, BARE_RND),
    (Function::Rand, 0x64),
    (Function::Trunc, 0x65),
    (Function::Uinstr, 0x6B),
    (Function::Err, 0x6C),
    (Function::Erl, 0x6D),
]);
