//! The operators and functions: a row for each, with its token, its spelling, its operands, its cycles and what it does.

use tbc_runtime::shared::cost::arithmetic::*;
use tbc_runtime::shared::cost::statements as cost;

/// How tightly an operator binds, from the loosest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    None,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Bits,
    Power,
    Sign,
}

macro_rules! table {
    ($table:ident, $column:ident: $kind:ty { $($name:ident $code:literal $text:literal $operands:expr, $cycles:expr, $help:literal;)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table { $($name,)* }

        impl $table {
            /// Its token in a saved program.
            pub const fn code(self) -> u8 {
                match self { $(Self::$name => $code,)* }
            }

            pub const fn with_code(code: u8) -> Option<Self> {
                match code { $($code => Some(Self::$name),)* _ => None }
            }

            pub const fn text(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }

            pub fn spelled(text: &str) -> Option<Self> {
                match text { $($text => Some(Self::$name),)* _ => None }
            }

            pub const fn $column(self) -> $kind {
                match self { $(Self::$name => $operands,)* }
            }

            /// The least that it takes on the original. The runtime spends what depends on the values.
            pub const fn cycles(self) -> u32 {
                match self { $(Self::$name => $cycles,)* }
            }

            /// What it does, to follow its name in a sentence.
            pub const fn help(self) -> &'static str {
                match self { $(Self::$name => $help,)* }
            }
        }
    };
}

table! { Unary, level: Level {
    Not 0x28 "NOT" Level::Not, NOT, "gives 1 for the number 0, and 0 for any other";
    Plus 0x35 "+" Level::Sign, PLUS, "leaves a number as it is";
    Minus 0x36 "-" Level::Sign, NEGATE, "negates a number";
}}

table! { Binary, level: Level {
    Power 0x23 "^" Level::Power, POWER, "raises a number to a power";
    Multiply 0x24 "*" Level::Product, MULTIPLY, "multiplies numbers";
    Add 0x25 "+" Level::Sum, ADD, "adds numbers";
    Subtract 0x26 "-" Level::Sum, SUBTRACT, "subtracts numbers";
    Divide 0x27 "/" Level::Product, DIVIDE, "divides numbers";
    Or 0x29 "OR" Level::Or, LOGICAL, "gives 1 if either number is not 0";
    And 0x2A "AND" Level::And, LOGICAL, "gives 1 if neither number is 0";
    BitAnd 0x56 "&" Level::Bits, BITWISE, "keeps the bits that both numbers have";
    BitOr 0x57 "!" Level::Bits, BITWISE, "keeps the bits that either number has";
    BitXor 0x5A "EXOR" Level::Bits, BITWISE, "keeps the bits in which two numbers differ";
    Div 0x5D "DIV" Level::Product, DIV, "divides numbers and drops the fraction";
    Mod 0x61 "MOD" Level::Product, MOD, "gives what is left when numbers are divided";
}}

table! { Comparison, level: Level {
    LessOrEqual 0x1D "<=" Level::Comparison, COMPARE, "compares two numbers or two strings";
    NotEqual 0x1E "<>" Level::Comparison, COMPARE, "compares two numbers or two strings";
    GreaterOrEqual 0x1F ">=" Level::Comparison, COMPARE, "compares two numbers or two strings";
    Less 0x20 "<" Level::Comparison, COMPARE, "compares two numbers or two strings";
    Greater 0x21 ">" Level::Comparison, COMPARE, "compares two numbers or two strings";
    Equal 0x22 "=" Level::Comparison, COMPARE, "compares two numbers or two strings";
}}

// In the parameters `$` marks a string, `?` one that may be left out, and `...` any number of them.
table! { Function, parameters: &'static [&'static str] {
    Str 0x3D "STR$" &["number"], cost::STR, "writes a number as text";
    Chr 0x3E "CHR$" &["code"], cost::CHR, "gives the character with a code";
    Usr 0x3F "USR" &["address", "argument..."], cost::USR, "calls machine code";
    Asc 0x40 "ASC" &["text$"], cost::ASC, "gives the code of the first character";
    Val 0x41 "VAL" &["text$"], cost::VAL, "reads a number from text";
    Len 0x42 "LEN" &["text$"], cost::LEN, "counts characters";
    Adr 0x43 "ADR" &["text$"], cost::ADR, "tells where a string lies in memory";
    Atn 0x44 "ATN" &["number"], ATN, "gives the angle that has a tangent";
    Cos 0x45 "COS" &["angle"], COS, "gives the cosine";
    Peek 0x46 "PEEK" &["address"], cost::PEEK, "reads a byte";
    Sin 0x47 "SIN" &["angle"], SIN, "gives the sine";
    Rnd 0x48 "RND" &["ignored?"], cost::RND, "gives a random number from 0 to below 1";
    Fre 0x49 "FRE" &["ignored"], cost::FRE, "counts the free bytes";
    Exp 0x4A "EXP" &["number"], EXP, "raises e to a power";
    Log 0x4B "LOG" &["number"], LOG, "gives the natural logarithm";
    Clog 0x4C "CLOG" &["number"], CLOG, "gives the logarithm to base 10";
    Sqr 0x4D "SQR" &["number"], SQR, "gives the square root";
    Sgn 0x4E "SGN" &["number"], SGN, "gives -1, 0 or 1";
    Abs 0x4F "ABS" &["number"], ABS, "drops the sign";
    Int 0x50 "INT" &["number"], INT, "rounds down";
    Paddle 0x51 "PADDLE" &["port"], cost::CONTROLLER, "reads a paddle, from 1 to 228";
    Stick 0x52 "STICK" &["port"], cost::CONTROLLER, "reads a joystick; 15 is the middle";
    Ptrig 0x53 "PTRIG" &["port"], cost::CONTROLLER, "gives 0 while a paddle's button is pressed";
    Strig 0x54 "STRIG" &["port"], cost::CONTROLLER, "gives 0 while a joystick's button is pressed";
    Dpeek 0x55 "DPEEK" &["address"], cost::DPEEK, "reads a word";
    Instr 0x58 "INSTR" &["text$", "sought$", "skip?"], cost::INSTR, "finds text in a string";
    Inkey 0x59 "INKEY$" &[], 0, "gives the key that was pressed, if any";
    Hex 0x5B "HEX$" &["number"], cost::HEX, "writes a number in hexadecimal";
    Dec 0x5C "DEC" &["text$"], cost::DEC, "reads a number in hexadecimal";
    Frac 0x5E "FRAC" &["number"], FRAC, "keeps the fraction";
    TimeText 0x5F "TIME$" &[], cost::TIME_TEXT, "gives the clock as HHMMSS";
    Time 0x60 "TIME" &[], cost::TIME, "gives the clock in frames";
    Rand 0x64 "RAND" &["limit"], cost::RAND, "gives a random whole number below a limit";
    Trunc 0x65 "TRUNC" &["number"], TRUNC, "drops the fraction";
    Uinstr 0x6B "UINSTR" &["text$", "sought$", "skip?"], cost::INSTR, "finds text in any case or video";
    Err 0x6C "ERR" &[], cost::LAST_ERROR, "gives the last error's code";
    Erl 0x6D "ERL" &[], cost::LAST_ERROR, "gives the last error's line";
}}

impl Comparison {
    /// Between strings each has another token, this much further on.
    pub const OF_STRINGS: u8 = 0x12;
}

impl Function {
    pub fn gives_text(self) -> bool {
        self.text().ends_with('$')
    }
}
