//! Leaves an expression only the brackets that it needs.

use tbc_runtime::shared::Number;

use crate::syntax::{
    Binary, Comparison, Expr, ExprKind, Function, Level, Operands, PrintItem, Statement, Unary, token,
};

/// With `commute`, operands also change places where that saves a pair.
pub fn tidy(statement: &mut Statement, commute: bool) {
    for expr in statement.expressions_mut() {
        expr.change(&mut |expr| {
            if let ExprKind::Brackets(inner) | ExprKind::Unary(Unary::Plus, inner) = &mut expr.kind {
                *expr = take(inner);
            } else if commute {
                swap_if_shorter(expr);
            }
        });
        restore(expr);
    }
    if let Operands::Print { items, .. } = &mut statement.operands
        && let Some(PrintItem::Value(last)) = items.last_mut()
        && last_number(last).is_some_and(|number| looks_like_a_separator(number.to_bytes()[5]))
    {
        last.kind = ExprKind::Brackets(Box::new(take(last)));
    }
}

/// PRINT takes its last byte for a token, even that of a constant, and after these it does not end the line.
pub fn looks_like_a_separator(byte: u8) -> bool {
    matches!(byte, token::COMMA | token::SEMICOLON)
}

fn last_number(expr: &Expr) -> Option<Number> {
    if level(expr).is_some() { last_number(expr.parts().last()?) } else { expr.constant() }
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr { kind: ExprKind::Call(Function::Err, Vec::new()), span: expr.span })
}

/// NOT counts like any operator. The original gets `2*NOT A` wrong, so it needs its brackets there too.
fn level(expr: &Expr) -> Option<Level> {
    match expr.kind {
        ExprKind::Binary(operator, ..) => Some(operator.level()),
        ExprKind::Compare(comparison, ..) => Some(comparison.level()),
        ExprKind::Unary(operator, _) => Some(operator.level()),
        _ => None,
    }
}

/// `A*(B/C)` is `B/C*A`. One side must be a plain value that the other cannot change, so that the order does not show.
fn swap_if_shorter(expr: &mut Expr) {
    use {Binary as B, Comparison as C};
    let own = level(expr);
    let (ExprKind::Binary(_, left, right) | ExprKind::Compare(_, left, right)) = &expr.kind else { return };
    let is_plain = matches!(left.kind, ExprKind::Constant(..) | ExprKind::Variable(_));
    if level(right) != own || !is_plain || right.any(&|kind| matches!(kind, ExprKind::Call(Function::Usr, _))) {
        return;
    }
    match &mut expr.kind {
        ExprKind::Binary(B::Add | B::Multiply | B::And | B::Or | B::BitAnd | B::BitOr | B::BitXor, left, right) => {
            std::mem::swap(left, right);
        }
        ExprKind::Compare(comparison, left, right) => {
            std::mem::swap(left, right);
            *comparison = match *comparison {
                C::Less => C::Greater,
                C::Greater => C::Less,
                C::LessOrEqual => C::GreaterOrEqual,
                C::GreaterOrEqual => C::LessOrEqual,
                same @ (C::Equal | C::NotEqual) => same,
            };
        }
        _ => {}
    }
}

/// Puts brackets back into an expression that has none.
fn restore(expr: &mut Expr) {
    let own = level(expr);
    match (&mut expr.kind, own) {
        (ExprKind::Binary(_, left, right) | ExprKind::Compare(_, left, right), Some(own)) => {
            operand(left, level(left).is_some_and(|left| left < own));
            operand(right, level(right).is_some_and(|right| right <= own));
        }
        (ExprKind::Unary(_, inner), Some(own)) => {
            operand(inner, level(inner).is_some_and(|inner| inner <= own && inner != Level::Sign));
        }
        _ => expr.parts_mut().for_each(restore),
    }
}

fn operand(expr: &mut Expr, binds_loosely: bool) {
    restore(expr);
    if binds_loosely {
        expr.kind = ExprKind::Brackets(Box::new(take(expr)));
    }
}
