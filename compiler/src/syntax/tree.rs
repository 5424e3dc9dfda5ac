//! A program as the original's tokenizer would understand it, whatever form it came in.

use std::collections::{BTreeMap, BTreeSet};

use tbc_runtime::shared::Number;

use super::{Binary, Comparison, Function, Keyword, Unary};
use crate::source::{Span, Stretch};

/// One program. The free-form dialect's extras (parameters, locals, `$define`) are already expanded.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// In the order of the variable table.
    pub names: Vec<Name>,
    /// In the order in which they run: sorted, with replaced lines gone.
    pub lines: Vec<Line>,
    /// Every string literal, once for each place where one is written.
    pub literals: Vec<Vec<u8>>,
    /// By its label, each PROC that the listing gave parameters or locals.
    pub procedures: BTreeMap<NameId, Procedure>,
    /// The name of each `@name`, as it was written, by the start of its span.
    pub definitions_used: BTreeMap<u32, String>,
    /// What `$options` has left turned on.
    pub optimizations: BTreeSet<Optimization>,
    /// Where the lines come from, if there are several files. [`Line::file_line`] then counts through all of them.
    pub stretches: Vec<Stretch>,
}

/// One of tbxl-parser's optimisations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimization {
    Commute,
    ConstFolding,
    ConstReplace,
    ConvertPercent,
    FixedVars,
    IfGoto,
    LineNumbers,
    ThenGoto,
}

impl Optimization {
    /// What `+optimize` turns on.
    pub const USUAL: [Self; 6] = [
        Self::Commute,
        Self::ConstFolding,
        Self::ConstReplace,
        Self::ConvertPercent,
        Self::LineNumbers,
        Self::ThenGoto,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "COMMUTE" => Self::Commute,
            "CONST_FOLDING" => Self::ConstFolding,
            "CONST_REPLACE" => Self::ConstReplace,
            "CONVERT_PERCENT" => Self::ConvertPercent,
            "FIXED_VARS" => Self::FixedVars,
            "IF_GOTO" => Self::IfGoto,
            "LINE_NUMBERS" => Self::LineNumbers,
            "THEN_GOTO" => Self::ThenGoto,
            _ => return None,
        })
    }
}

/// The variables that a PROC's line declares.
#[derive(Clone, Debug, Default)]
pub struct Procedure {
    pub parameters: Vec<NameId>,
    pub locals: Vec<NameId>,
}

/// An index into [`Program::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameId(pub u16);

/// An index into [`Program::literals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiteralId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// Upper case, without `$` or `(`. It matches `[A-Z_][A-Z0-9_]*`.
    pub text: String,
    pub kind: NameKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Number,
    Array,
    String,
    /// The name of a PROC or of a `#` label.
    Label,
}

/// One line of the source. The end of a line matters to `IF..THEN`, which skips to it.
#[derive(Clone, Debug)]
pub struct Line {
    /// The written line number; only these can be jumped to.
    pub number: Option<u16>,
    /// The line of the source file (of its listing, for a tokenized one), from 1.
    pub file_line: u32,
    /// The line as the author wrote it, with its number and remarks, in printable Unicode.
    pub text: String,
    /// Empty for a lone line number or a `'` comment.
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub keyword: Keyword,
    pub operands: Operands,
    pub span: Span,
    pub punctuation: Punctuation,
}

impl Statement {
    pub fn new(keyword: Keyword, operands: Operands, span: Span) -> Self {
        Self { keyword, operands, span, punctuation: Punctuation::default() }
    }

    /// One that has no channel.
    pub fn with_items(keyword: Keyword, items: Vec<Expr>, span: Span) -> Self {
        Self::new(keyword, Operands::List { channel: None, items }, span)
    }

    pub fn assignment(target: Expr, value: Expr, span: Span) -> Self {
        Self::new(Keyword::Assignment, Operands::Assign { target, value }, span)
    }
}

/// Marks that change a statement's tokens, but not what it does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Punctuation {
    pub semicolon_after_channel: bool,
    pub trailing_comma: bool,
}

/// What follows a keyword.
#[derive(Clone, Debug)]
pub enum Operands {
    /// An optional `#channel` and expressions between commas. This serves every statement that has no form of its
    /// own below, those with no operands included. What LOCATE, STATUS, NOTE, GET, %GET, READ and NEXT store into,
    /// and what DIM and COM declare, are expressions too: a variable, an element, or a substring for a string's DIM.
    List {
        channel: Option<Expr>,
        items: Vec<Expr>,
    },
    /// The raw ATASCII text of REM, `--`, DATA or a bad line.
    Raw(Vec<u8>),
    /// An assignment, with or without LET.
    Assign {
        target: Expr,
        value: Expr,
    },
    /// PRINT, `?` and LPRINT.
    Print {
        channel: Option<Expr>,
        items: Vec<PrintItem>,
    },
    Input {
        channel: Option<Expr>,
        prompt: Option<Prompt>,
        targets: Vec<Expr>,
    },
    If {
        condition: Expr,
        then: Then,
    },
    For {
        variable: NameId,
        start: Expr,
        limit: Expr,
        step: Option<Expr>,
    },
    /// ON with GOTO or GOSUB.
    OnLines {
        selector: Expr,
        jump: Keyword,
        lines: Vec<Expr>,
    },
    /// ON with GO# or EXEC.
    OnLabels {
        selector: Expr,
        jump: Keyword,
        labels: Vec<NameId>,
    },
    /// PROC, EXEC, GO#, `#`, and TRAP or RESTORE with a `#label`.
    Label(NameId),
    /// `*F`, `*L`, `*B` and TRACE: `Some(true)` for `+`, `Some(false)` for `-`.
    Switch(Option<bool>),
}

#[derive(Clone, Debug)]
pub enum Then {
    /// No THEN: a block that ends at ELSE or ENDIF.
    Block,
    /// THEN, followed by the line's further statements.
    Statements,
    /// THEN and a line number.
    Line(Number),
}

#[derive(Clone, Debug)]
pub enum PrintItem {
    Value(Expr),
    Comma,
    Semicolon,
}

#[derive(Clone, Debug)]
pub struct Prompt {
    pub text: LiteralId,
    /// A semicolon follows the text, and not a comma.
    pub question_mark: bool,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Expressions are well typed, and grouped by the original's precedence.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(Number, Notation),
    Literal(LiteralId),
    /// A numeric variable or a whole string.
    Variable(NameId),
    Element(NameId, Box<Expr>, Option<Box<Expr>>),
    Substring(NameId, Box<Expr>, Option<Box<Expr>>),
    /// Written brackets, which cost time.
    Brackets(Box<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    CompareStrings(Comparison, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Decimal,
    Hex,
    /// `%0` to `%3`.
    Short,
}
