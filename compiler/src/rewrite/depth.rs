//! Whether the original's parser has room for a statement. It descends by rules, and each operator, list item and
//! bracket leaves some on a stack of fixed size. Past that, the line is error 14.

use crate::syntax::token::{self, Token};
use crate::syntax::{Binary, Comparison, Function, Keyword, NameKind, Program, Statement, Unary, tokenize};

const STACK_SIZE: usize = 63;

pub const TOO_DEEP: &str = "this statement has too many operators or items for the original's parser";
pub const TOO_DEEP_HELP: &str = "it takes about 29 operators in a row, or 19 items of PRINT; use several statements";

/// What an operand needs beyond its expression's own rule.
const OPERAND: usize = 3;

pub fn can_be_parsed(statement: &Statement, program: &Program) -> bool {
    use Keyword as K;
    // The depth of the first operand's expression, and what each further operand adds.
    let (first, step) = match statement.keyword {
        K::Print | K::QuestionMark | K::Lprint => (4, 3),
        K::Put | K::PercentPut | K::On => (2, 2),
        K::Read | K::Input | K::Get | K::PercentGet => (0, 2),
        _ => (1, 0),
    };
    let tokens = tokenize::tokens(statement, program);
    // For each open bracket: the depth after it, the depth at which its current part starts, and what a comma adds.
    let mut open: Vec<(usize, usize, usize)> = Vec::new();
    let (mut start, mut depth) = (first, first);
    for (index, &token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| tokens[before]);
        match token {
            Token::Code(code @ (token::OPEN | token::OPEN_SUBSTRING..=token::OPEN_STRING_SIZE)) => {
                let (inside, comma) = match before {
                    _ if code == token::OPEN => (1, 0),
                    Some(Token::Code(code)) if code == Function::Usr.code() => (5, 2),
                    Some(Token::Name(name)) if program.name(name).kind == NameKind::String => (3, 1),
                    _ => (4, 1),
                };
                open.push((depth, depth + inside, comma));
                depth += inside;
            }
            Token::Code(token::INNER_COMMA) => {
                if let Some((_, part, comma)) = open.last_mut() {
                    *part += *comma;
                    depth = *part;
                }
            }
            Token::Code(token::CLOSE) => depth = open.pop().map_or(depth, |(after, ..)| after),
            Token::Code(token::COMMA | token::SEMICOLON) => {
                start += step;
                depth = start;
            }
            Token::Code(token::ASSIGN_NUMBER | token::ASSIGN_STRING | token::GOTO..=token::HASH) => depth = start,
            Token::Code(code) if Unary::with_code(code).is_some() => depth += 1,
            Token::Code(code) if Binary::with_code(code).is_some() || Comparison::with_code(code).is_some() => {
                depth += 2
            }
            _ if depth + OPERAND > STACK_SIZE => return false,
            _ => {}
        }
    }
    true
}
