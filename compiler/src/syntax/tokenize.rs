//! From the tree to tokens.

use super::expression::Types;
use super::token::{self, Token};
use super::{
    Comparison, Expr, ExprKind, Function, Keyword, LiteralId, Notation, Operands, PrintItem, Program, Statement, Then,
};

/// The tokens between a statement's keyword and the colon or line end after it.
pub fn tokens<'a>(statement: &'a Statement, program: &'a Program) -> Vec<Token<'a>> {
    let mut tokenizer = Tokenizer { program, tokens: Vec::new() };
    tokenizer.statement(statement);
    tokenizer.tokens
}

struct Tokenizer<'a> {
    program: &'a Program,
    tokens: Vec<Token<'a>>,
}

impl<'a> Tokenizer<'a> {
    fn code(&mut self, code: u8) -> &mut Self {
        self.tokens.push(Token::Code(code));
        self
    }

    fn push(&mut self, token: Token<'a>) -> &mut Self {
        self.tokens.push(token);
        self
    }

    fn literal(&mut self, id: LiteralId) -> &mut Self {
        self.push(Token::Literal(id, &self.program.literals[id.0 as usize]))
    }

    fn statement(&mut self, statement: &'a Statement) -> &mut Self {
        match &statement.operands {
            Operands::List { channel, items } => self.list(statement, channel.as_ref(), items),
            Operands::Raw(text) => self.push(Token::Raw(text)),
            Operands::Assign { target, value } => {
                let is_string = Types(&self.program.names).is_string(target);
                self.expr(target).code(if is_string { token::ASSIGN_STRING } else { token::ASSIGN_NUMBER }).expr(value)
            }
            Operands::Print { channel, items } => {
                if let Some(channel) = channel {
                    self.code(token::HASH).expr(channel);
                }
                items.iter().fold(self, |this, item| match item {
                    PrintItem::Value(value) => this.expr(value),
                    PrintItem::Comma => this.code(token::COMMA),
                    PrintItem::Semicolon => this.code(token::SEMICOLON),
                })
            }
            Operands::Input { channel, prompt, targets } => {
                if let Some(prompt) = prompt {
                    self.literal(prompt.text).code(if prompt.question_mark { token::SEMICOLON } else { token::COMMA });
                }
                self.list(statement, channel.as_ref(), targets)
            }
            Operands::If { condition, then } => match then {
                Then::Block => self.expr(condition),
                Then::Statements => self.expr(condition).code(token::THEN),
                Then::Line(line) => self.expr(condition).code(token::THEN).push(Token::Decimal(*line)),
            },
            Operands::For { variable, start, limit, step } => {
                self.push(Token::Name(*variable)).code(token::ASSIGN_NUMBER).expr(start).code(token::TO).expr(limit);
                step.iter().fold(self, |this, step| this.code(token::STEP).expr(step))
            }
            Operands::OnLines { selector, jump, lines } => {
                let jump = if *jump == Keyword::Gosub { token::GOSUB } else { token::GOTO };
                self.expr(selector).code(jump).separated(lines, token::COMMA, Self::expr)
            }
            Operands::OnLabels { selector, jump, labels } => {
                let jump = if *jump == Keyword::Exec { token::EXEC } else { token::GO_LABEL };
                self.expr(selector)
                    .code(jump)
                    .separated(labels, token::COMMA, |this, label| this.push(Token::Name(*label)))
            }
            Operands::Label(label) => match statement.keyword {
                Keyword::Trap | Keyword::Restore | Keyword::Exit => self.code(token::HASH).push(Token::Name(*label)),
                _ => self.push(Token::Name(*label)),
            },
            Operands::Switch(None) => self,
            Operands::Switch(Some(on)) => self.code(if *on { token::PLUS } else { token::MINUS }),
        }
    }

    fn list(&mut self, statement: &Statement, channel: Option<&Expr>, mut items: &[Expr]) -> &mut Self {
        if let (Keyword::Xio, [command, rest @ ..]) = (statement.keyword, items) {
            self.expr(command).code(token::COMMA);
            items = rest;
        }
        if let Some(channel) = channel {
            self.code(token::HASH).expr(channel);
            if !items.is_empty() {
                self.code(if statement.punctuation.semicolon_after_channel { token::SEMICOLON } else { token::COMMA });
            }
        }
        let declares = matches!(statement.keyword, Keyword::Dim | Keyword::Com);
        self.separated(items, token::COMMA, if declares { Self::declaration } else { Self::expr });
        if statement.punctuation.trailing_comma { self.code(token::COMMA) } else { self }
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        comma: u8,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            write(if index > 0 { self.code(comma) } else { self }, item);
        }
        self
    }

    /// The parts of `expr` in brackets.
    fn bracketed(&mut self, open: u8, expr: &Expr) -> &mut Self {
        self.code(open).separated(expr.parts(), token::INNER_COMMA, Self::expr).code(token::CLOSE)
    }

    fn declaration(&mut self, expr: &Expr) -> &mut Self {
        match expr.kind {
            ExprKind::Element(name, ..) => self.push(Token::Name(name)).bracketed(token::OPEN_ARRAY_SIZE, expr),
            ExprKind::Substring(name, ..) => self.push(Token::Name(name)).bracketed(token::OPEN_STRING_SIZE, expr),
            _ => self.expr(expr),
        }
    }

    fn expr(&mut self, expr: &Expr) -> &mut Self {
        match &expr.kind {
            ExprKind::Constant(value, Notation::Decimal) => self.push(Token::Decimal(*value)),
            ExprKind::Constant(value, Notation::Hex) => self.push(Token::Hex(*value)),
            ExprKind::Constant(value, Notation::Short) => self.code(token::SHORT_ZERO + value.to_int() as u8),
            ExprKind::Literal(id) => self.literal(*id),
            ExprKind::Variable(name) => self.push(Token::Name(*name)),
            ExprKind::Element(name, ..) => self.push(Token::Name(*name)).bracketed(token::OPEN_ELEMENT, expr),
            ExprKind::Substring(name, ..) => self.push(Token::Name(*name)).bracketed(token::OPEN_SUBSTRING, expr),
            ExprKind::Brackets(_) => self.bracketed(token::OPEN, expr),
            ExprKind::Unary(operator, operand) => self.code(operator.code()).expr(operand),
            ExprKind::Binary(operator, left, right) => self.expr(left).code(operator.code()).expr(right),
            ExprKind::Compare(comparison, left, right) => self.expr(left).code(comparison.code()).expr(right),
            ExprKind::CompareStrings(comparison, left, right) => {
                self.expr(left).code(comparison.code() + Comparison::OF_STRINGS).expr(right)
            }
            ExprKind::Call(Function::Rnd, arguments) if arguments.is_empty() => self.code(token::BARE_RND),
            ExprKind::Call(function, arguments) if arguments.is_empty() => self.code(function.code()),
            ExprKind::Call(function, _) => self.code(function.code()).bracketed(token::OPEN_CALL, expr),
        }
    }
}
