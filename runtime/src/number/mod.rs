//! The Atari's decimal numbers: five pairs of digits and a power of 100, always cut and never rounded.

mod bytes;
mod float;
pub mod functions;
pub mod meter;
mod operators;
mod series;
#[cfg(test)]
mod tests;
mod text;
pub mod whole;

use crate::error::{ErrorCode, Flow};
use crate::unlikely::aside;
use float::{
    Float, MANTISSA_END, MANTISSA_START, MAX_EXPONENT, MIN_EXPONENT, Outcome, Parts, UNITS_EXPONENT, WHOLE_EXPONENT,
};
pub use functions::Angle;
pub use text::NumberText;

/// A number of TurboBASIC XL.
///
/// Each value has one form, so equality is that of the bits. A whole number below 1E10 in size is itself. Any other is
/// the bits of a `Float`, which lie above 2^62. So the sum of two forms is small only if both are whole, and overflows
/// only if both are `Float`s.
///
/// Arithmetic is total: overflow and division by zero give a marker that further arithmetic passes on, and that
/// [`Number::ok`] turns into error 11.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Number(i64);

/// For each exponent, a factor whose wrapping product with a mantissa is below [`PLAIN_PRODUCT`] exactly if the number
/// is whole, zero or out of range. It is the scaled reciprocal of the mantissa's unit, so the product is the fraction.
static FRACTION_FINDERS: [u64; 256] = {
    let mut factors = [0; 256];
    let mut exponent = MIN_EXPONENT;
    while exponent <= MAX_EXPONENT {
        factors[exponent as usize] = match exponent {
            UNITS_EXPONENT..WHOLE_EXPONENT => u64::MAX / 100u64.pow((WHOLE_EXPONENT - exponent) as u32) + 1,
            WHOLE_EXPONENT => 0,
            _ => 1 << 20,
        };
        exponent += 1;
    }
    factors
};
const FIRST_FLOAT: i64 = 1 << 62;
const PLAIN_PRODUCT: u64 = 1 << 35;

impl Number {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(1);
    /// The marker. Added to a `Float` or to itself, it neither overflows nor comes near zero.
    const OUT_OF_RANGE: Self = Self(-1 << 61);

    /// Any integer; from 1E10 up it is cut to five pairs.
    #[inline]
    pub const fn whole(value: i64) -> Self {
        if value.unsigned_abs() < MANTISSA_END { Self(value) } else { Self::decimal(value, 0) }
    }

    /// An integer that is known to be below 1E10 in size.
    #[inline]
    pub(crate) const fn small_whole(value: i64) -> Self {
        debug_assert!(value.unsigned_abs() < MANTISSA_END);
        Self(value)
    }

    /// `digits` times ten to the given power, cut to five pairs.
    pub const fn decimal(digits: i64, power_of_ten: i32) -> Self {
        Self::normalized(Parts::decimal(digits, power_of_ten))
    }

    /// Ten digits after the point.
    #[inline]
    pub(crate) fn fraction(digits: u64) -> Self {
        let parts = Parts { exponent: UNITS_EXPONENT - 1, mantissa: digits, sign: 0 };
        if digits >= MANTISSA_START { Self(parts.pack().bits() as i64) } else { Self::decimal(digits as i64, -10) }
    }

    /// Error 11 if the arithmetic that led here overflowed or divided by zero.
    #[inline]
    pub fn ok(self) -> Flow<Self> {
        if self == Self::OUT_OF_RANGE { Err(ErrorCode::OVERFLOW.into()) } else { Ok(self) }
    }

    /// The value, if it is whole and below 1E10 in size.
    #[inline]
    pub const fn as_whole(self) -> Option<i64> {
        if self.is_whole() { Some(self.0) } else { None }
    }

    /// The value if it is whole and not negative, else something beyond any array.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::try_from(self.0 as u64).unwrap_or(usize::MAX)
    }

    /// Whether the value is not zero.
    #[inline]
    pub const fn is_true(self) -> bool {
        self.0 != 0
    }

    /// The whole part, clamped to below 1E10 in size.
    #[inline]
    pub fn to_int(self) -> i64 {
        if self.is_whole() { self.0 } else { self.cut_and_clamp() }
    }

    /// The value rounded half up, if it is not negative and that is at most 65535.
    #[inline]
    pub fn to_word(self) -> Option<u16> {
        u16::try_from(self.0).ok().or_else(|| self.round_to_word())
    }

    /// The nearest binary floating-point number; NaN for the marker.
    pub fn to_f64(self) -> f64 {
        self.as_whole().map_or_else(|| self.to_string().parse().unwrap_or(f64::NAN), |whole| whole as f64)
    }

    /// ABS.
    #[inline]
    pub fn abs(self) -> Self {
        if operators::is_small(self.0) { Self(self.0.abs()) } else { aside(|| self.large_abs()) }
    }

    #[inline(never)]
    fn large_abs(self) -> Self {
        if self.is_whole() { Self(self.0.abs()) } else { Self(self.0 & !1) }
    }

    /// SGN.
    #[inline]
    pub fn signum(self) -> i64 {
        if self.is_whole() { self.0.signum() } else { 1 - 2 * (self.0 & 1) }
    }

    /// INT.
    #[inline]
    pub fn floor(self) -> Self {
        if self.is_whole() { self } else { self.without_fraction(self.0 & 1) }
    }

    /// TRUNC.
    #[inline]
    pub fn trunc(self) -> Self {
        if self.is_whole() { self } else { self.without_fraction(0) }
    }

    /// FRAC, which keeps the sign.
    pub fn frac(self) -> Self {
        self - self.trunc()
    }

    #[inline]
    const fn is_whole(self) -> bool {
        ((self.0 >> 56) + 1) as u64 <= 1
    }

    /// The `Float` that this is, unless it is whole or the marker.
    #[inline]
    fn as_float(self) -> Option<Float> {
        (self.0 >= FIRST_FLOAT).then_some(Float::from_bits(self.0 as u64))
    }

    #[inline]
    fn as_floats(self, other: Self) -> Option<(Float, Float)> {
        let (_, both) = self.0.overflowing_add(other.0);
        both.then_some((Float::from_bits(self.0 as u64), Float::from_bits(other.0 as u64)))
    }

    /// The value as a `Float`, unless it is the marker.
    #[inline]
    fn to_float(self) -> Option<Float> {
        self.as_float().or_else(|| (self != Self::OUT_OF_RANGE).then(|| Float::whole(self.0)))
    }

    /// The result as it stands, unless it is whole or out of range.
    #[inline(always)]
    fn plain(Outcome { float, exponent, mantissa }: Outcome) -> Option<Self> {
        let is_plain = mantissa.wrapping_mul(FRACTION_FINDERS[usize::from(exponent as u8)]) >= PLAIN_PRODUCT;
        is_plain.then_some(Self(float.bits() as i64))
    }

    #[cold]
    #[inline(never)]
    fn normalized_packed(float: Float) -> Self {
        Self::normalized(float.parts())
    }

    /// Finds the one form of any result.
    #[inline]
    const fn normalized(parts: Parts) -> Self {
        if parts.is_zero() {
            return Self::ZERO;
        }
        if parts.exponent > MAX_EXPONENT || parts.exponent < MIN_EXPONENT {
            return Self::OUT_OF_RANGE;
        }
        if parts.exponent <= WHOLE_EXPONENT {
            let (whole, fraction) = parts.split();
            if fraction == 0 {
                return Self(parts.signed(whole));
            }
        }
        Self(parts.pack().bits() as i64)
    }

    #[inline(never)]
    fn without_fraction(self, less: i64) -> Self {
        match self.as_float().map(Float::parts) {
            Some(parts) if parts.exponent < WHOLE_EXPONENT => Self(parts.signed(parts.split().0) - less),
            _ => self,
        }
    }

    #[cold]
    fn cut_and_clamp(self) -> i64 {
        self.trunc().as_whole().unwrap_or(self.signum() * (MANTISSA_END as i64 - 1))
    }

    #[inline(never)]
    fn round_to_word(self) -> Option<u16> {
        let parts = self.as_float()?.parts();
        if parts.sign != 0 || parts.exponent >= WHOLE_EXPONENT {
            return None;
        }
        let (halves, _) = Parts { mantissa: 2 * parts.mantissa, ..parts }.split();
        u16::try_from(halves.div_ceil(2)).ok()
    }
}

impl From<Outcome> for Number {
    #[inline(always)]
    fn from(outcome: Outcome) -> Self {
        Self::plain(outcome).unwrap_or_else(|| Self::normalized_packed(outcome.float))
    }
}
