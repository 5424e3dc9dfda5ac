//! Bounds on the values that an expression can have.

use tbc_runtime::shared::Number;

use super::{Math, Op, Service, Yields};
use crate::syntax::{Binary, Comparison};

/// Whole numbers are exact below this.
const EXACT: f64 = 1e10;
/// No number reaches this.
const LIMIT: f64 = 1e98;
/// An operand below this is lost in a sum that is near the limit.
const NEGLIGIBLE: f64 = 1e87;
/// More than the share of its size that a result loses to being cut.
const CUT: f64 = 1e-6;
/// Where a growing bound rests before it is given up.
const RESTS: [f64; 6] = [0.0, 255.0, 65535.0, 16_777_215.0, 4_294_967_295.0, LIMIT];

/// The numbers from `low` to `high`, or only the whole ones among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub whole: bool,
}

impl Range {
    pub const ANY: Self = Self { low: -LIMIT, high: LIMIT, whole: false };
    pub const ZERO: Self = Self::whole(0.0, 0.0);
    const TRUTH: Self = Self::whole(0.0, 1.0);

    pub const fn whole(low: f64, high: f64) -> Self {
        Self { low, high, whole: true }
    }

    pub fn exactly(value: Number) -> Self {
        Self { low: value.to_f64(), high: value.to_f64(), whole: value.as_whole().is_some() }
    }

    /// Whether plain integer arithmetic is right for these values.
    pub fn is_int(self) -> bool {
        self.whole && self.size() < EXACT
    }

    pub fn is_word(self) -> bool {
        self.whole && self.low >= 0.0 && self.high <= u16::MAX.into()
    }

    pub fn overlaps(self, low: f64, high: f64) -> bool {
        self.low <= high && low <= self.high
    }

    pub fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// The least size of any value but zero.
    fn least_divisor(self) -> f64 {
        let gap = if self.overlaps(0.0, 0.0) { 0.0 } else { self.low.abs().min(self.high.abs()) };
        gap.max(if self.whole { 1.0 } else { 1.0 / LIMIT })
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), whole: self.whole && other.whole }
    }

    /// Joins, and moves a bound that has grown on to its next rest, so that the analysis of a loop ends.
    pub fn widen(self, other: Self) -> Self {
        let rest = |bound: f64| RESTS.into_iter().find(|&rest| rest >= bound).unwrap_or(LIMIT);
        Self {
            low: if other.low < self.low { -rest(-other.low) } else { self.low },
            high: if other.high > self.high { rest(other.high) } else { self.high },
            whole: self.whole && other.whole,
        }
    }

    /// The values here that compare in this way with some value of `other`.
    pub fn such_that(self, comparison: Comparison, other: Self) -> Option<Self> {
        let strict =
            if self.is_int() { (other.high.ceil() - 1.0, other.low.floor() + 1.0) } else { (other.high, other.low) };
        let (low, high) = match comparison {
            Comparison::Less => (-LIMIT, strict.0),
            Comparison::LessOrEqual => (-LIMIT, other.high),
            Comparison::Equal => (other.low, other.high),
            Comparison::NotEqual => (-LIMIT, LIMIT),
            Comparison::GreaterOrEqual => (other.low, LIMIT),
            Comparison::Greater => (strict.1, LIMIT),
        };
        let (low, high) = if self.whole { (low.floor(), high.ceil()) } else { (low, high) };
        let range = Self { low: self.low.max(low), high: self.high.min(high), whole: self.whole };
        (range.low <= range.high).then_some(range)
    }

    /// The values of an operation on these operands. A variable can have any.
    pub fn of(op: &Op, operand: impl Fn(usize) -> Self) -> Self {
        match *op {
            Op::Constant(value, _) => Self::exactly(value),
            Op::Negate => operand(0).negated(),
            Op::Not | Op::Compare(_) | Op::Ordered(_) => Self::TRUTH,
            Op::Binary(op) => Self::of_binary(op, operand(0), operand(1)),
            Op::Math(function) => operand(0).through(function),
            Op::Call(Service::Rnd | Service::RndAfter) => Self { whole: false, ..Self::TRUTH },
            Op::Call(Service::Rand) => {
                Self::whole(operand(0).low.floor().min(0.0), (operand(0).high.ceil() - 1.0).max(0.0))
            }
            Op::Call(service) => match service.yields() {
                Yields::Whole(most) => Self::whole(0.0, most.into()),
                Yields::Truth => Self::TRUTH,
                _ => Self::ANY,
            },
            Op::Scalar(_) | Op::Element(_) | Op::SetElement(_) | Op::Word(_) => Self::ANY,
        }
    }

    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    fn through(self, function: Math) -> Self {
        match function {
            Math::Abs => Self { low: self.low.max(-self.high).max(0.0), high: self.size(), ..self },
            Math::Sgn => Self::whole(-1.0, 1.0),
            Math::Int => Self::whole(self.low.floor(), self.high.floor()),
            Math::Trunc => Self::whole(self.low.trunc(), self.high.trunc()),
            Math::Frac => Self { low: -1.0, high: 1.0, whole: false },
            Math::Sqr => Self { low: 0.0, high: (2.0 * self.size().sqrt()).ceil() + 1.0, whole: false },
            Math::Exp | Math::Log | Math::Clog => Self::ANY,
        }
    }

    fn of_binary(op: Binary, a: Self, b: Self) -> Self {
        let exact = a.is_int() && b.is_int();
        let whole = a.whole && b.whole;
        let spread = |[first, rest @ ..]: [f64; 4], whole| Self {
            low: rest.into_iter().fold(first, f64::min),
            high: rest.into_iter().fold(first, f64::max),
            whole,
        };
        let products = |b: Self| [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
        let most = 1.0 / b.least_divisor();
        let reciprocal =
            Self { low: if b.low < 0.0 { -most } else { 0.0 }, high: if b.high > 0.0 { most } else { 0.0 }, whole };
        match op {
            Binary::Add => Self { low: a.low + b.low, high: a.high + b.high, whole }.cut(exact, a.size() + b.size()),
            Binary::Subtract => Self::of_binary(Binary::Add, a, b.negated()),
            Binary::Multiply => spread(products(b), whole).cut(exact, 0.0),
            Binary::Divide => spread(products(reciprocal), false).cut(false, 0.0),
            Binary::Div => Self::of_binary(Binary::Divide, a, b).through(Math::Trunc),
            Binary::Mod if exact => {
                let most = (b.size() - 1.0).max(0.0);
                Self::whole(a.low.clamp(-most, 0.0), a.high.clamp(0.0, most))
            }
            Binary::Mod => Self { low: -a.size(), high: a.size(), whole }.cut(false, a.size()),
            Binary::Power => Self::ANY,
            Binary::BitAnd => Self::whole(0.0, a.high.min(b.high).ceil().clamp(0.0, 65535.0)),
            Binary::BitOr | Binary::BitXor => Self::whole(0.0, (a.high.ceil() + b.high.ceil()).clamp(0.0, 65535.0)),
            Binary::And | Binary::Or => Self::TRUTH,
        }
    }

    /// Allows for the digits that the original drops: from the result, and from operands of the given size.
    fn cut(self, exact_operands: bool, operand_size: f64) -> Self {
        if exact_operands && self.is_int() {
            return self;
        }
        // Dropping digits never takes a result across zero.
        let down = |bound: f64| {
            let moved = (bound - (bound.abs() + operand_size) * CUT).floor().clamp(-LIMIT, LIMIT);
            if bound >= 0.0 { moved.max(0.0) } else { moved }
        };
        Self { low: down(self.low), high: -down(-self.high), ..self }
    }

    /// Whether `+`, `-`, `*` or `/` can leave the range of numbers.
    pub fn can_overflow(op: Binary, a: Self, b: Self) -> bool {
        match op {
            Binary::Add | Binary::Subtract => a.size().min(b.size()) >= NEGLIGIBLE,
            Binary::Multiply => a.size().min(b.size()) > 1.0 && a.size() * b.size() >= NEGLIGIBLE,
            Binary::Divide => {
                b.overlaps(0.0, 0.0) || b.least_divisor() < 1.0 && a.size() / b.least_divisor() >= NEGLIGIBLE
            }
            _ => false,
        }
    }
}
