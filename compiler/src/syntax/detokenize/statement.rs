//! From one statement's tokens to the tree.

use tbc_runtime::shared::Number;

use crate::source::{Parsed, Problem};
use crate::syntax::expression::{Infix, Piece, Types};
use crate::syntax::operands::{self, Element};
use crate::syntax::token::{self, Token};
use crate::syntax::{
    Binary, Expr, ExprKind, Keyword, NameId, NameKind, Notation, Operands, Span, Statement, Then, Unary,
};

/// There are two statements when a computed line follows THEN, which tbxl-parser writes and no listing can.
pub fn read(keyword: Keyword, tokens: &[Token], spans: &[Span], whole: Span, types: Types) -> Parsed<Vec<Statement>> {
    let mut reader = Reader { tokens, spans, next: 0, whole, types };
    let mut statements = vec![reader.statement(keyword)?];
    if statements[0].ends_with_then() && reader.peek().is_some() {
        statements.push(reader.statement(Keyword::Goto)?);
    }
    if reader.peek().is_some() { reader.fail() } else { Ok(statements) }
}

struct Reader<'a> {
    tokens: &'a [Token<'a>],
    spans: &'a [Span],
    next: usize,
    whole: Span,
    types: Types<'a>,
}

impl<'a> Reader<'a> {
    fn fail<T>(&self) -> Parsed<T> {
        Err(Problem::error(self.whole, "these tokens make no statement"))
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.next).copied()
    }

    fn take(&mut self) -> Option<Token<'a>> {
        self.peek().inspect(|_| self.next += 1)
    }

    /// Takes the next token if it is a code that has a meaning here.
    fn take_meaning<T>(&mut self, meaning: impl FnOnce(u8) -> Option<T>) -> Option<T> {
        let Token::Code(code) = self.peek()? else { return None };
        meaning(code).inspect(|_| self.next += 1)
    }

    fn accept(&mut self, codes: &[u8]) -> bool {
        self.take_meaning(|code| codes.contains(&code).then_some(())).is_some()
    }

    fn expect(&mut self, codes: &[u8]) -> Parsed<()> {
        if self.accept(codes) { Ok(()) } else { self.fail() }
    }

    /// From the token at `first` to the last one taken.
    fn since(&self, first: usize) -> Span {
        self.spans[first].to(self.spans[self.next - 1])
    }

    fn name(&mut self, kind: NameKind) -> Parsed<NameId> {
        match self.take() {
            Some(Token::Name(name)) if self.types.kind(name) == kind => Ok(name),
            _ => self.fail(),
        }
    }

    fn separated<T>(&mut self, comma: u8, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(&[comma]) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn statement(&mut self, keyword: Keyword) -> Parsed<Statement> {
        use Keyword as K;
        let operands = match (keyword, self.peek()) {
            (_, Some(Token::Raw(text))) => {
                self.next += 1;
                Operands::Raw(text.to_vec())
            }
            (K::Let | K::Assignment, Some(Token::Name(_))) => {
                let target = self.operand()?;
                self.expect(&[token::ASSIGN_NUMBER, token::ASSIGN_STRING])?;
                Operands::Assign { value: self.types.like(&target, self.expr()?)?, target }
            }
            (K::Let | K::Assignment, _) => return self.fail(),
            (K::If, _) => Operands::If { condition: self.number()?, then: self.then() },
            (K::For, _) => self.for_loop()?,
            (K::On, _) => self.selection()?,
            (K::Proc | K::Exec | K::GoLabel | K::Label, _) => Operands::Label(self.name(NameKind::Label)?),
            (K::Trap | K::Restore | K::Exit, Some(Token::Code(token::HASH))) => {
                self.next += 1;
                Operands::Label(self.name(NameKind::Label)?)
            }
            (K::StarF | K::StarL | K::StarB | K::Trace, _) => Operands::Switch(self.take_meaning(|code| match code {
                token::PLUS => Some(true),
                token::MINUS => Some(false),
                _ => None,
            })),
            _ => return operands::statement(keyword, self.elements()?, self.whole, self.types),
        };
        Ok(Statement::new(keyword, operands, self.whole))
    }

    fn then(&mut self) -> Then {
        if !self.accept(&[token::THEN]) {
            return Then::Block;
        }
        let [Token::Decimal(line) | Token::Hex(line)] = self.tokens[self.next..] else { return Then::Statements };
        self.next += 1;
        Then::Line(line)
    }

    fn for_loop(&mut self) -> Parsed<Operands> {
        let variable = self.name(NameKind::Number)?;
        self.expect(&[token::ASSIGN_NUMBER])?;
        let start = self.number()?;
        self.expect(&[token::TO])?;
        let limit = self.number()?;
        let step = self.accept(&[token::STEP]).then(|| self.number()).transpose()?;
        Ok(Operands::For { variable, start, limit, step })
    }

    fn selection(&mut self) -> Parsed<Operands> {
        let selector = self.number()?;
        let jump = match self.take() {
            Some(Token::Code(token::GOTO)) => Keyword::Goto,
            Some(Token::Code(token::GOSUB)) => Keyword::Gosub,
            Some(Token::Code(token::EXEC)) => Keyword::Exec,
            Some(Token::Code(token::GO_LABEL)) => Keyword::GoLabel,
            _ => return self.fail(),
        };
        Ok(if matches!(jump, Keyword::Goto | Keyword::Gosub) {
            Operands::OnLines { selector, jump, lines: self.separated(token::COMMA, Self::number)? }
        } else {
            Operands::OnLabels {
                selector,
                jump,
                labels: self.separated(token::COMMA, |this| this.name(NameKind::Label))?,
            }
        })
    }

    fn elements(&mut self) -> Parsed<Vec<Element>> {
        let mut elements = Vec::new();
        while let Some(&span) = self.spans.get(self.next) {
            let element = if self.accept(&[token::COMMA]) {
                Element::Comma(span)
            } else if self.accept(&[token::SEMICOLON]) {
                Element::Semicolon(span)
            } else if matches!(elements.last(), Some(Element::Value(_) | Element::Channel(_))) {
                return self.fail();
            } else if self.accept(&[token::HASH]) {
                Element::Channel(self.expr()?)
            } else {
                Element::Value(self.expr()?)
            };
            elements.push(element);
        }
        Ok(elements)
    }

    fn number(&mut self) -> Parsed<Expr> {
        self.types.number(self.expr()?)
    }

    fn expr(&mut self) -> Parsed<Expr> {
        let infix = |code| {
            let comparison = token::comparison(code);
            comparison.map(Infix::Compare).or(Binary::with_code(code).map(Infix::Binary))
        };
        let first = self.next;
        let mut pieces = Vec::new();
        loop {
            while let Some(operator) = self.take_meaning(Unary::with_code) {
                pieces.push(Piece::Prefix(operator, self.spans[self.next - 1]));
            }
            pieces.push(Piece::Operand(self.operand()?));
            match self.take_meaning(infix) {
                Some(infix) => pieces.push(Piece::Infix(infix)),
                None => return self.types.group(pieces, self.since(first)),
            }
        }
    }

    /// What stands in brackets, if one of these opens them.
    fn arguments(&mut self, openers: &[u8]) -> Parsed<Vec<Expr>> {
        if !self.accept(openers) {
            return Ok(Vec::new());
        }
        let arguments = self.separated(token::INNER_COMMA, Self::expr)?;
        self.expect(&[token::CLOSE]).map(|()| arguments)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let first = self.next;
        let kind = match self.take() {
            Some(Token::Decimal(value)) => ExprKind::Constant(value, Notation::Decimal),
            Some(Token::Hex(value)) => ExprKind::Constant(value, Notation::Hex),
            Some(Token::Code(code @ token::SHORT_ZERO..=token::SHORT_THREE)) => {
                ExprKind::Constant(Number::whole((code - token::SHORT_ZERO).into()), Notation::Short)
            }
            Some(Token::Literal(id, _)) => ExprKind::Literal(id),
            Some(Token::Name(name)) => {
                let openers =
                    [token::OPEN_SUBSTRING, token::OPEN_STRING_SIZE, token::OPEN_ELEMENT, token::OPEN_ARRAY_SIZE];
                let subscripts = self.arguments(&openers)?;
                match (self.types.kind(name), subscripts.is_empty()) {
                    (NameKind::Number | NameKind::String, true) => ExprKind::Variable(name),
                    (NameKind::Array | NameKind::String, false) => {
                        return self.types.subscripted(name, subscripts, self.since(first));
                    }
                    _ => return self.fail(),
                }
            }
            Some(Token::Code(token::OPEN)) => {
                let inner = self.expr()?;
                self.expect(&[token::CLOSE])?;
                return self.types.brackets(inner, self.since(first));
            }
            Some(Token::Code(code)) => {
                let Some(function) = token::function(code) else { return self.fail() };
                let arguments = self.arguments(&[token::OPEN_CALL])?;
                return self.types.call(function, arguments, self.since(first));
            }
            Some(Token::Raw(_)) | None => return self.fail(),
        };
        Ok(Expr { kind, span: self.since(first) })
    }
}
