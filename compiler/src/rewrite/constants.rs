//! Works out operations on constants, with the original's arithmetic.

use tbc_runtime::shared::Number;
use tbc_runtime::shared::atascii::EOL;

use super::brackets::looks_like_a_separator;
use crate::ir::{self, Math, Op};
use crate::syntax::{Binary, Expr, ExprKind, Function, LiteralId, Notation, Operands, PrintItem, Program, Span, Unary};

/// Whether a listing can give this number. It has room for ten digits, but only nine are read.
pub fn can_be_typed(value: Number) -> bool {
    Number::parse(&value.abs().text()).is_some_and(|(read, _)| read == value.abs())
}

/// A number as a listing would give it, where a sign is an operator. Its place is an empty one, so that it is not
/// mistaken for a `@name` that stood there.
pub fn number(value: Number, span: Span) -> Expr {
    let at = |kind| Expr { kind, span: span.after() };
    let size = match Number::parse(&value.abs().text()) {
        Some((read, _)) if read != value.abs() => {
            let [first, rest] = [read, value.abs() - read].map(|part| at(ExprKind::Constant(part, Notation::Decimal)));
            at(ExprKind::Brackets(Box::new(at(ExprKind::Binary(Binary::Add, Box::new(first), Box::new(rest))))))
        }
        _ => at(ExprKind::Constant(value.abs(), Notation::Decimal)),
    };
    if value < Number::ZERO { at(ExprKind::Unary(Unary::Minus, Box::new(size))) } else { size }
}

/// What an expression gives for these values of its parts. `None` if that is an error, or depends on anything else.
pub fn apply(kind: &ExprKind, parts: &[Number]) -> Option<Number> {
    let op = match kind {
        ExprKind::Constant(value, _) => return Some(*value),
        ExprKind::Brackets(_) | ExprKind::Unary(Unary::Plus, _) => return parts.first().copied(),
        ExprKind::Unary(Unary::Minus, _) => Op::Negate,
        ExprKind::Unary(Unary::Not, _) => Op::Not,
        ExprKind::Binary(operator, ..) => Op::Binary(*operator),
        ExprKind::Compare(comparison, ..) => Op::Compare(*comparison),
        ExprKind::Call(function, _) => Op::Math(match function {
            Function::Abs => Math::Abs,
            Function::Sgn => Math::Sgn,
            Function::Int => Math::Int,
            Function::Trunc => Math::Trunc,
            Function::Frac => Math::Frac,
            Function::Sqr => Math::Sqr,
            Function::Exp => Math::Exp,
            Function::Log => Math::Log,
            Function::Clog => Math::Clog,
            _ => return None,
        }),
        _ => return None,
    };
    Some(ir::evaluate(&op, parts)?.0)
}

pub fn fold(program: &mut Program) {
    let literals = &mut program.literals;
    for statement in program.lines.iter_mut().flat_map(|line| &mut line.statements) {
        statement.expressions_mut().into_iter().for_each(|expr| _ = fold_number(expr, literals));
        // Elsewhere it can matter that every CHR$ gives the same address.
        match &mut statement.operands {
            Operands::Assign { value, .. } => fold_character(value, literals),
            Operands::Print { items, .. } => fold_printed(items, literals),
            _ => {}
        }
    }
}

/// Returns the value even where no number can be written for it, since an operation on it may give one that can.
fn fold_number(expr: &mut Expr, literals: &[Vec<u8>]) -> Option<Number> {
    let parts: Vec<_> = expr.parts_mut().map(|part| fold_number(part, literals)).collect();
    let value = match parts.iter().copied().collect::<Option<Vec<_>>>() {
        Some(parts) => apply(&expr.kind, &parts)?,
        None => of_literals(expr, literals).or_else(|| decided_by_one_side(expr, &parts))?,
    };
    if expr.constant().is_none() && can_be_typed(value) {
        *expr = number(value, expr.span);
    }
    Some(value)
}

fn of_literals(expr: &Expr, literals: &[Vec<u8>]) -> Option<Number> {
    let text = |part: &Expr| if let ExprKind::Literal(id) = part.kind { Some(&*literals[id.0 as usize]) } else { None };
    let whole = match (&expr.kind, &*expr.parts().map(text).collect::<Option<Vec<_>>>()?) {
        (ExprKind::Call(Function::Len, _), [text]) => text.len() as i64,
        (ExprKind::Call(Function::Asc, _), [[first, ..]]) => i64::from(*first),
        (ExprKind::Call(Function::Dec, _), [digits]) if digits.len() <= 4 => {
            let digit = |code: u8| char::from(code).to_digit(16).filter(|_| !code.is_ascii_lowercase());
            digits.iter().try_fold(0, |sum, &code| Some(sum * 16 + i64::from(digit(code)?)))?
        }
        (ExprKind::CompareStrings(comparison, ..), [left, right]) => {
            let order = Number::whole(left.cmp(right) as i64);
            return Some(ir::evaluate(&Op::Compare(*comparison), &[order, Number::ZERO])?.0);
        }
        _ => return None,
    };
    Some(Number::whole(whole))
}

/// `A AND 0` and `A OR 1`, if working out the other side can neither fail nor change anything.
fn decided_by_one_side(expr: &Expr, parts: &[Option<Number>]) -> Option<Number> {
    let deciding = match expr.kind {
        ExprKind::Binary(Binary::And, ..) => false,
        ExprKind::Binary(Binary::Or, ..) => true,
        _ => return None,
    };
    let may_matter = |kind: &ExprKind| {
        use ExprKind as E;
        !matches!(kind, E::Constant(..) | E::Variable(_) | E::Brackets(_) | E::Unary(..) | E::Compare(..))
    };
    let is_decided = parts.iter().flatten().any(|part| part.is_true() == deciding);
    (is_decided && !expr.parts().any(|part| part.any(&may_matter))).then(|| Number::whole(deciding.into()))
}

fn fold_character(expr: &mut Expr, literals: &mut Vec<Vec<u8>>) {
    if let ExprKind::Call(Function::Chr, arguments) = &expr.kind
        && let Some(code) = arguments[0].constant().and_then(Number::to_word)
        // No listing can hold the end of a line.
        && code as u8 != EOL
        && !looks_like_a_separator(code as u8)
    {
        expr.kind = ExprKind::Literal(add_literal(literals, vec![code as u8]));
    }
}

fn fold_printed(items: &mut Vec<PrintItem>, literals: &mut Vec<Vec<u8>>) {
    // Longer text would only have to be split again.
    const LONGEST: usize = 200;
    for mut item in std::mem::take(items) {
        if let PrintItem::Value(value) = &mut item {
            fold_character(value, literals);
            if let ExprKind::Literal(second) = value.kind
                && let [.., PrintItem::Value(Expr { kind: ExprKind::Literal(first), .. }), PrintItem::Semicolon] =
                    items[..]
                && literals[first.0 as usize].len() + literals[second.0 as usize].len() <= LONGEST
            {
                let second = literals[second.0 as usize].clone();
                literals[first.0 as usize].extend(second);
                items.pop();
                continue;
            }
        }
        items.push(item);
    }
}

pub fn add_literal(literals: &mut Vec<Vec<u8>>, text: Vec<u8>) -> LiteralId {
    literals.push(text);
    LiteralId(literals.len() as u32 - 1)
}

/// Whether a number is one of those that `%0` to `%3` stand for.
pub fn has_short_token(value: Number) -> bool {
    matches!(value.as_whole(), Some(0..=3))
}

pub fn use_short_tokens(program: &mut Program) {
    for expr in program.statements_mut().flat_map(|statement| statement.expressions_mut()) {
        expr.change(&mut |expr| {
            if let ExprKind::Constant(value, notation) = &mut expr.kind
                && has_short_token(*value)
            {
                *notation = Notation::Short;
            }
        });
    }
}

/// Spells out the numbers with a sign or ten digits that a `$define` or a saved program can hold.
pub fn make_typeable(program: &mut Program) {
    for expr in program.statements_mut().flat_map(|statement| statement.expressions_mut()) {
        expr.change(&mut |expr| {
            if let Some(value) = expr.constant().filter(|&value| value < Number::ZERO || !can_be_typed(value)) {
                *expr = number(value, expr.span);
            }
        });
    }
}
