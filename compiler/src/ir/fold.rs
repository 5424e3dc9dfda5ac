//! Works out operations on constants, with the runtime's own arithmetic.

use tbc_runtime::shared::math;
use tbc_runtime::shared::{Number, meter};

use super::{Math, Op};
use crate::syntax::{Binary, Comparison};

/// The result, and the cycles that the runtime would have metered. `None` if it is an error or needs the machine.
pub fn evaluate(op: &Op, operands: &[Number]) -> Option<(Number, u32)> {
    meter::take();
    let result = match (op, operands) {
        (Op::Negate, &[x]) => Some(-x),
        (Op::Not, &[x]) => Some(truth(!x.is_true())),
        (Op::Binary(op), &[a, b]) => binary(*op, a, b),
        (Op::Compare(comparison), &[a, b]) => Some(truth(holds(*comparison, a, b))),
        (Op::Math(function), &[x]) => apply(*function, x),
        _ => None,
    };
    let cycles = meter::take() as u32;
    Some((result?, cycles))
}

fn truth(holds: bool) -> Number {
    Number::whole(holds.into())
}

fn holds(comparison: Comparison, a: Number, b: Number) -> bool {
    match comparison {
        Comparison::Less => a < b,
        Comparison::LessOrEqual => a <= b,
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::GreaterOrEqual => a >= b,
        Comparison::Greater => a > b,
    }
}

fn binary(op: Binary, a: Number, b: Number) -> Option<Number> {
    let result = match op {
        Binary::Add => (a + b).ok(),
        Binary::Subtract => (a - b).ok(),
        Binary::Multiply => (a * b).ok(),
        Binary::Divide => (a / b).ok(),
        Binary::Div => math::quotient(a, b),
        Binary::Mod => math::modulo(a, b),
        Binary::Power => math::power(a, b),
        Binary::BitAnd => math::bit_and(a, b).map(Number::whole),
        Binary::BitOr => math::bit_or(a, b).map(Number::whole),
        Binary::BitXor => math::bit_xor(a, b).map(Number::whole),
        Binary::And => Ok(truth(math::and(a, b))),
        Binary::Or => Ok(truth(a.is_true() || b.is_true())),
    };
    result.ok()
}

fn apply(function: Math, x: Number) -> Option<Number> {
    match function {
        Math::Abs => Some(x.abs()),
        Math::Sgn => Some(Number::whole(x.signum())),
        Math::Int => Some(x.floor()),
        Math::Trunc => Some(x.trunc()),
        Math::Frac => Some(x.frac()),
        Math::Sqr => math::sqr(x).ok(),
        Math::Exp => math::exp(x).ok(),
        Math::Log => math::log(x).ok(),
        Math::Clog => math::clog(x).ok(),
    }
}
