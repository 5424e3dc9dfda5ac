//! Powers, roots and the transcendental functions.
//!
//! Their last digits are wrong in the original, and programs print them. So each takes the original's steps with the
//! original's coefficients, cutting after every one.

use super::float::{Float, MANTISSA_END, MANTISSA_START, Outcome, Parts, UNITS_EXPONENT, WHOLE_EXPONENT};
use super::{Number, meter, series};
use crate::cost::arithmetic as cost;
use crate::error::{ErrorCode, Flow};

/// The unit of angles, which DEG and RAD choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Angle {
    /// A right angle is 1.57079632.
    #[default]
    Radians,
    /// A right angle is 90.
    Degrees,
}

/// A constant in units of 1E-10.
const fn fixed(digits: i64) -> Float {
    Float::decimal(digits, -10)
}

const ONE: Float = Float::whole(1);
const HALF: Float = fixed(5_000_000_000);
const NEARLY_ONE: Float = fixed(9_999_999_999);
const LOG10_E: Float = fixed(4_342_944_819);
const ROOT_OF_TEN: Float = fixed(31_622_776_600);
const HALF_PI: Float = fixed(15_707_963_200);
const QUARTER_PI: Float = fixed(7_853_981_634);
const ONE_DEGREE: Float = fixed(174_532_925);

/// 10^(x/2) from 0 to 1. In all the series the highest power comes first.
const POWER_SERIES: [Float; 10] = [
    fixed(179_419),
    fixed(573_305),
    fixed(5_547_662),
    fixed(32_196_227),
    fixed(168_603_036),
    fixed(732_032_741),
    fixed(2_543_345_675),
    fixed(6_627_373_050),
    fixed(11_512_925_500),
    NEARLY_ONE,
];

const LOGARITHM_SERIES: [Float; 10] = [
    fixed(4_915_571_108),
    fixed(-5_170_494_708),
    fixed(3_920_576_195),
    fixed(-439_630_355),
    fixed(1_009_301_264),
    fixed(939_080_460),
    fixed(1_242_584_742),
    fixed(1_737_120_608),
    fixed(2_895_297_117),
    fixed(8_685_889_644),
];

const SINE_SERIES: [Float; 6] = [
    Float::decimal(-355_149_939, -14),
    Float::decimal(160_442_752, -12),
    Float::decimal(-4_681_754_355, -12),
    fixed(796_926_239),
    fixed(-6_459_640_867),
    HALF_PI,
];

const ARCTANGENT_SERIES: [Float; 11] = [
    fixed(16_054_449),
    fixed(-95_683_845),
    fixed(268_799_416),
    fixed(-492_789_080),
    fixed(703_152_000),
    fixed(-892_291_244),
    fixed(1_108_400_911),
    fixed(-1_428_315_604),
    fixed(1_999_987_744),
    fixed(-3_333_333_113),
    NEARLY_ONE,
];

/// Arithmetic that cannot overflow, with a count of the cycles that it takes the original.
#[derive(Default)]
struct Steps {
    cycles: u32,
}

impl Steps {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add(&mut self, a: Float, b: Float) -> Float {
        self.cycles += cost::INNER_SUM;
        a.plus(b).flushed()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn subtract(&mut self, a: Float, b: Float) -> Float {
        self.add(a, b.negated_if(true))
    }

    fn multiply(&mut self, a: Float, b: Float) -> Float {
        if a == Float::ZERO || b == Float::ZERO {
            return Float::ZERO;
        }
        self.cycles += a.product_cycles();
        a.times(b).flushed()
    }

    /// `b` must not be zero.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn divide(&mut self, a: Float, b: Float) -> Float {
        if a == Float::ZERO {
            return a;
        }
        let (ratio, cycles) = a.over(b);
        self.cycles += cycles;
        ratio.flushed()
    }

    #[inline(always)]
    fn polynomial<const N: usize>(&mut self, x: Float, coefficients: &[Float; N]) -> Float {
        let Some((sum, cycles)) = series::evaluate(x, coefficients) else { return self.term_by_term(x, coefficients) };
        self.cycles += cycles;
        sum
    }

    #[cold]
    fn term_by_term(&mut self, x: Float, coefficients: &[Float]) -> Float {
        coefficients[1..].iter().fold(coefficients[0], |sum, &coefficient| {
            self.cycles += cost::SERIES_TERM;
            let product = self.multiply(sum, x);
            self.add(product, coefficient)
        })
    }

    /// A series in the odd powers of `x`.
    #[inline(always)]
    fn odd_polynomial<const N: usize>(&mut self, x: Float, coefficients: &[Float; N]) -> Float {
        let square = self.multiply(x, x);
        let sum = self.polynomial(square, coefficients);
        self.multiply(sum, x)
    }

    /// (x - centre) / (x + centre), which is small around the centre.
    fn around(&mut self, x: Float, centre: Float) -> Float {
        let (below, above) = (self.subtract(x, centre), self.add(x, centre));
        self.divide(below, above)
    }

    fn power_of_ten(&mut self, x: Float) -> Option<Float> {
        if x.exponent() > UNITS_EXPONENT {
            return None;
        }
        let (whole, fraction) = split(x.abs());
        let root = self.polynomial(fraction, &POWER_SERIES);
        let power = shifted(self.multiply(root, root), whole as i32);
        Some(if x.is_negative() { self.divide(ONE, power) } else { power })
    }

    fn common_logarithm(&mut self, x: Float) -> Option<Float> {
        if x == Float::ZERO || x.is_negative() {
            return None;
        }
        let pairs = i32::from(x.exponent()) - i32::from(UNITS_EXPONENT);
        let power = 2 * pairs + i32::from(x.mantissa() >= MANTISSA_END / 10);
        let reduced = self.around(shifted(x, -power), ROOT_OF_TEN);
        let series = self.odd_polynomial(reduced, &LOGARITHM_SERIES);
        let fraction = self.add(series, HALF);
        Some(self.add(fraction, Float::whole(power.into())))
    }

    /// The sine of the size of `x` plus a number of right angles.
    fn sine(&mut self, x: Float, angle: Angle, right_angles: u64) -> Option<Float> {
        let turned = self.divide(x.abs(), if angle == Angle::Degrees { Float::whole(90) } else { HALF_PI });
        if turned.exponent() >= WHOLE_EXPONENT {
            return None;
        }
        let (whole, fraction) = split(turned);
        let quadrant = whole + right_angles;
        let fraction = if quadrant & 1 == 0 { fraction } else { self.subtract(ONE, fraction) };
        Some(self.odd_polynomial(fraction, &SINE_SERIES).negated_if(quadrant & 2 != 0))
    }

    fn arctangent(&mut self, x: Float, angle: Angle) -> Float {
        let is_small = x.exponent() < UNITS_EXPONENT;
        let reduced = if is_small { x } else { self.around(x.abs(), NEARLY_ONE) };
        let series = self.odd_polynomial(reduced, &ARCTANGENT_SERIES);
        let radians = if is_small { series } else { self.add(series, QUARTER_PI).negated_if(x.is_negative()) };
        if angle == Angle::Degrees { self.divide(radians, ONE_DEGREE) } else { radians }
    }

    /// At most seven rounds of Newton's method on the mantissa, taken as a fraction.
    fn square_root(&mut self, x: Float) -> Option<Float> {
        if x == Float::ZERO || x.is_negative() {
            return (x == Float::ZERO).then_some(x);
        }
        let fraction = Parts { exponent: UNITS_EXPONENT - 1, ..x.parts() }.pack();
        let slope = self.subtract(Float::whole(2), fraction);
        let mut root = self.multiply(slope, fraction);
        for _ in 0..7 {
            self.cycles += cost::ROOT_ROUND;
            let quotient = self.divide(fraction, root);
            self.cycles += cost::INNER_SUM;
            if quotient == root {
                break;
            }
            self.cycles += cost::HALVING + cost::INNER_SUM;
            root = if quotient.exponent() == root.exponent() {
                midway_alike(root, quotient)
            } else {
                midway(root, quotient)
            };
        }
        Some(shifted(root, i32::from(x.exponent()) - i32::from(fraction.exponent())))
    }
}

/// The whole part and the fraction of a number from 0 to below 1E10.
#[inline(always)]
fn split(x: Float) -> (u64, Float) {
    let (whole, mantissa) = x.parts().split();
    // These two usual cases are branches, so that what follows need not wait for a count of the pairs.
    let fraction = match x.parts() {
        parts if whole == 0 => parts,
        parts if (MANTISSA_START / 100..MANTISSA_START).contains(&mantissa) => {
            Parts { exponent: parts.exponent - 1, mantissa: 100 * mantissa, ..parts }
        }
        parts => Parts { mantissa, ..parts }.normalized(),
    };
    (whole, fraction.pack())
}

/// `x` times a power of ten, cut to five pairs.
fn shifted(x: Float, places: i32) -> Float {
    let Parts { exponent, mantissa, sign } = x.parts();
    let (mantissa, carry) = match places & 1 {
        0 => (mantissa, 0),
        _ if mantissa < MANTISSA_END / 10 => (mantissa * 10, 0),
        _ => (mantissa / 10, 1),
    };
    Parts { exponent: (i32::from(exponent) + (places >> 1) + carry) as u8, mantissa, sign }.pack()
}

#[cold]
fn midway(from: Float, to: Float) -> Float {
    halved(to.plus(from.negated_if(true)).flushed()).plus(from).flushed()
}

/// The same for positive numbers of one exponent, for which the cuts come to a single one.
fn midway_alike(from: Float, to: Float) -> Float {
    let gap = to.mantissa() as i64 - from.mantissa() as i64;
    let half = if 5 * gap.unsigned_abs() < MANTISSA_END { gap / 2 } else { gap / 20 * 10 };
    Parts { mantissa: from.mantissa().wrapping_add_signed(half), ..from.parts() }.pack()
}

/// Five times `x`, cut, and then a tenth of that, cut again.
fn halved(x: Float) -> Float {
    let parts = x.parts();
    let fivefold = match 5 * parts.mantissa {
        mantissa @ ..MANTISSA_END => Parts { mantissa, ..parts },
        long => Parts { mantissa: long / 100, exponent: parts.exponent + 1, ..parts },
    };
    shifted(fivefold.pack(), -1)
}

/// Meters a function, and gives the error if it has no result in range.
fn evaluate(x: Number, error: ErrorCode, function: impl FnOnce(&mut Steps, Float) -> Option<Float>) -> Flow<Number> {
    let mut steps = Steps::default();
    let result = function(&mut steps, x.to_float().ok_or(ErrorCode::OVERFLOW)?);
    meter::add(steps.cycles);
    result.and_then(|float| Number::from(Outcome::from(float)).ok().ok()).ok_or(error.into())
}

/// SQR.
pub fn sqr(x: Number) -> Flow<Number> {
    evaluate(x, ErrorCode::BAD_VALUE, Steps::square_root)
}

/// EXP.
pub fn exp(x: Number) -> Flow<Number> {
    evaluate(x, ErrorCode::BAD_VALUE, |steps, x| {
        let exponent = steps.multiply(x, LOG10_E);
        steps.power_of_ten(exponent)
    })
}

/// Ten to the power of `x`.
pub fn exp10(x: Number) -> Flow<Number> {
    evaluate(x, ErrorCode::OVERFLOW, Steps::power_of_ten)
}

/// LOG.
pub fn log(x: Number) -> Flow<Number> {
    evaluate(x, ErrorCode::BAD_VALUE, |steps, x| steps.common_logarithm(x).map(|common| steps.divide(common, LOG10_E)))
}

/// CLOG.
pub fn clog(x: Number) -> Flow<Number> {
    evaluate(x, ErrorCode::BAD_VALUE, Steps::common_logarithm)
}

/// SIN.
pub fn sin(x: Number, angle: Angle) -> Flow<Number> {
    evaluate(x, ErrorCode::BAD_VALUE, |steps, x| steps.sine(x, angle, if x.is_negative() { 2 } else { 0 }))
}

/// COS.
pub fn cos(x: Number, angle: Angle) -> Flow<Number> {
    evaluate(x, ErrorCode::BAD_VALUE, |steps, x| steps.sine(x, angle, 1))
}

/// ATN.
pub fn atn(x: Number, angle: Angle) -> Flow<Number> {
    evaluate(x, ErrorCode::BAD_VALUE, |steps, x| Some(steps.arctangent(x, angle)))
}

/// `^`.
pub fn power(base: Number, exponent: Number) -> Flow<Number> {
    let (base, exponent) = (base.ok()?, exponent.ok()?);
    match (base.signum(), exponent.signum()) {
        (_, 0) => return Ok(Number::ONE),
        (0, 1) => return Ok(Number::ZERO),
        (0, _) => return Err(ErrorCode::BAD_VALUE.into()),
        (-1, _) if exponent.trunc() != exponent => return Err(ErrorCode::BAD_VALUE.into()),
        _ => {}
    }
    let size = match exponent.as_whole() {
        Some(count @ 1..100) => repeated_product(base.abs(), count).ok()?,
        _ => exp10(clog(base.abs())? * exponent)?,
    };
    let odd = exponent.as_whole().is_some_and(|count| count & 1 != 0);
    Ok(if odd && base.signum() < 0 { -size } else { size })
}

/// Squares and multiplies, from the lowest bit of the count up.
fn repeated_product(mut square: Number, count: i64) -> Number {
    meter::add(cost::POWER_FACTOR * (count >> 1).count_ones() + cost::WHOLE_POWER);
    let mut product = if count & 1 == 0 { Number::ONE } else { square };
    for bit in 1..=count.ilog2() {
        meter::add(cost::POWER_SQUARE);
        square = square * square;
        if count >> bit & 1 != 0 {
            product = square * product;
        }
    }
    product
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Many end in zeros, or lie at the ends of the range.
    fn mantissa() -> impl Strategy<Value = u64> {
        let round = (MANTISSA_START..MANTISSA_END, 0..9_u32).prop_map(|(all, zeros)| all - all % 10_u64.pow(zeros));
        prop_oneof![4 => MANTISSA_START..MANTISSA_END, 2 => round, 1 => MANTISSA_END - 300..MANTISSA_END]
    }

    fn check_series<const N: usize>(x: Float, coefficients: &[Float; N]) {
        let [mut short, mut long] = [Steps::default(), Steps::default()];
        let sums = [short.polynomial(x, coefficients), long.term_by_term(x, coefficients)];
        assert_eq!((sums[0].bits(), short.cycles), (sums[1].bits(), long.cycles));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn the_short_ways_equal_the_long(mantissa in mantissa(), other in mantissa(), pairs in 0..5_u8) {
            let exponent = UNITS_EXPONENT - 1 - pairs.saturating_sub(1);
            let [x, y] = [mantissa, other].map(|mantissa| Parts { exponent, mantissa, sign: 0 }.pack());
            check_series(x, &POWER_SERIES);
            check_series(x, &LOGARITHM_SERIES);
            check_series(x, &SINE_SERIES);
            check_series(x, &ARCTANGENT_SERIES);
            prop_assert!(x == y || midway_alike(x, y) == midway(x, y));
        }
    }
}
