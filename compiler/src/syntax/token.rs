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
const DOLLAR: u8 = 0x13;
pub const COLON: u8 = 0x14;
pub const SEMICOLON: u8 = 0x15;
pub const END_OF_LINE: u8 = 0x16;
pub const GOTO: u8 = 0x17;
pub const GOSUB: u8 = 0x18;
pub const TO: u8 = 0x19;
pub const STEP: u8 = 0x1A;
pub const THEN: u8 = 0x1B;
pub const HASH: u8 = 0x1C;
pub const PLUS: u8 = Binary::Add.code();
pub const MINUS: u8 = Binary::Subtract.code();
pub const NOT: u8 = Unary::Not.code();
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

/// The spelling of an operator, a function or a mark of punctuation.
pub fn spelling(code: u8) -> Option<&'static str> {
    let operator = Unary::with_code(code).map(Unary::text).or(Binary::with_code(code).map(Binary::text));
    let word = operator.or(comparison(code).map(Comparison::text)).or(function(code).map(Function::text));
    word.or(Some(match code {
        COMMA | INNER_COMMA => ",",
        DOLLAR => "$",
        COLON => ":",
        SEMICOLON => ";",
        END_OF_LINE => "",
        GOTO => "GOTO",
        GOSUB => "GOSUB",
        TO => "TO",
        STEP => "STEP",
        THEN => "THEN",
        HASH => "#",
        OPEN | OPEN_SUBSTRING..=OPEN_STRING_SIZE => "(",
        CLOSE => ")",
        ASSIGN_NUMBER | ASSIGN_STRING => "=",
        EXEC => "EXEC",
        SHORT_ZERO..=SHORT_THREE => ["%0", "%1", "%2", "%3"][usize::from(code - SHORT_ZERO)],
        GO_LABEL => "GO#",
        _ => return word,
    }))
}

/// The comparison, of numbers or of strings, that a code stands for.
pub fn comparison(code: u8) -> Option<Comparison> {
    Comparison::with_code(code).or(Comparison::with_code(code.wrapping_sub(Comparison::OF_STRINGS)))
}

pub fn function(code: u8) -> Option<Function> {
    if code == BARE_RND { Some(Function::Rnd) } else { Function::with_code(code) }
}

/// Whether this is the name of a function or an operator.
pub fn is_reserved(word: &str) -> bool {
    word.len() > 1 && (COMMA..NAME).any(|code| spelling(code) == Some(word))
}

/// The word without brackets that an expression sees at the start of a name, as it sees ERR in `ERROR1`.
pub fn bare_word_starting(name: &str) -> Option<&'static str> {
    ["NOT", "ERR", "ERL", "RND", "TIME"].into_iter().find(|word| name.starts_with(word))
}
