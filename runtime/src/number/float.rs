//! The four operations on normalized numbers, with the mantissa as one binary integer.
//!
//! Which choices are branches and which are selections was settled by measuring the `mandelbrot` benchmark.

use crate::pairs::{POWERS_OF_100, pair_count};
use std::hint::select_unpredictable;

use crate::cost::arithmetic as cost;
use crate::unlikely::unlikely;

/// The least mantissa: its first pair is not zero.
pub const MANTISSA_START: u64 = 100_000_000;
/// One more than the greatest mantissa.
pub const MANTISSA_END: u64 = 10_000_000_000;

/// The exponent of 1E-98.
pub const MIN_EXPONENT: u8 = 0x8F;
/// The exponent of the numbers from 1 to below 100.
pub const UNITS_EXPONENT: u8 = 0xC0;
/// The exponent at which the mantissa is the value.
pub const WHOLE_EXPONENT: u8 = 0xC4;
/// The exponent of the numbers just below 1E98.
pub const MAX_EXPONENT: u8 = 0xF0;
/// Exponents below this have wrapped around from above.
const WRAPPED_EXPONENT: u8 = 0x40;
/// Where the exponent starts in a `Float`. Its highest bit, which is always set, is then the highest below the sign.
const EXPONENT_SHIFT: u32 = 55;

const MANTISSA_BITS: u64 = (1 << EXPONENT_SHIFT) - 2;
/// 2^64 / 100, rounded up.
const HUNDREDTH: u64 = u64::MAX / 100 + 1;

/// 2^63 / 100^n rounded up, at index -n, for as long as that leaves anything of a mantissa.
static RECIPROCALS: [u64; 256] = {
    let mut reciprocals = [0; 256];
    let mut pairs = 0;
    while pairs < 5 {
        reciprocals[(256 - pairs) % 256] = (1u64 << 63).div_ceil(POWERS_OF_100[pairs]);
        pairs += 1;
    }
    reciprocals
};

#[inline]
const fn high_product(a: u64, b: u64) -> u64 {
    ((a as u128 * b as u128) >> 64) as u64
}

/// A number with its exponent at the top, its sign in the lowest bit and its mantissa above that, so that the
/// order of the bits is the order of the sizes. Zero has no bit set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Float(u64);

/// A number taken apart. Its exponent may be out of range.
#[derive(Clone, Copy)]
pub struct Parts {
    /// The power of 100 of the first pair, plus 192.
    pub exponent: u8,
    pub mantissa: u64,
    /// 1 if negative.
    pub sign: u64,
}

impl Parts {
    const ZERO: Self = Self { exponent: 0, mantissa: 0, sign: 0 };

    /// `digits` times ten to the given power, cut to five pairs.
    pub const fn decimal(digits: i64, power_of_ten: i32) -> Self {
        let mut mantissa = digits.unsigned_abs();
        let mut exponent = WHOLE_EXPONENT as i32 + (power_of_ten >> 1);
        if power_of_ten & 1 != 0 {
            (mantissa, exponent) =
                if mantissa < MANTISSA_END { (mantissa * 10, exponent) } else { (mantissa / 10, exponent + 1) };
        }
        while mantissa >= MANTISSA_END {
            mantissa /= 100;
            exponent += 1;
        }
        if exponent < MIN_EXPONENT as i32 {
            return Self::ZERO;
        }
        let exponent = if exponent < 0xFF { exponent as u8 } else { 0xFF };
        Self { exponent, mantissa, sign: (digits < 0) as u64 }.normalized()
    }

    /// Shifts out the leading zero pairs of a mantissa.
    #[inline(always)]
    pub const fn normalized(self) -> Self {
        if self.mantissa == 0 {
            return Self::ZERO;
        }
        let missing = 5 - pair_count(self.mantissa);
        let mantissa = self.mantissa * POWERS_OF_100[missing as usize];
        Self { exponent: self.exponent.wrapping_sub(missing as u8), mantissa, sign: self.sign }
    }

    /// Whether this is zero, or so small that it becomes zero.
    #[inline]
    pub const fn is_zero(self) -> bool {
        self.mantissa == 0 || matches!(self.exponent, WRAPPED_EXPONENT..MIN_EXPONENT)
    }

    /// The size of the whole part, and the mantissa without it. The number must be below 1E10 in size.
    #[inline]
    pub const fn split(self) -> (u64, u64) {
        let pairs = (WHOLE_EXPONENT - self.exponent) as usize;
        if pairs > 5 {
            return (0, self.mantissa);
        }
        // Rounding passes twice a mantissa, which can reach a sixth pair.
        let whole = match pairs {
            5 => (self.mantissa >= MANTISSA_END) as u64,
            _ => high_product(self.mantissa << 1, RECIPROCALS[(256 - pairs) % 256]),
        };
        (whole, self.mantissa - whole * POWERS_OF_100[pairs])
    }

    /// `size` with this number's sign.
    #[inline]
    pub const fn signed(self, size: u64) -> i64 {
        (size as i64 ^ -(self.sign as i64)) + self.sign as i64
    }

    /// Packs without a look at the range.
    #[inline]
    pub const fn pack(self) -> Float {
        Float(((self.exponent as u64) << EXPONENT_SHIFT) + self.sign + 2 * self.mantissa)
    }
}

impl Float {
    pub const ZERO: Self = Self(0);

    /// `digits` times ten to the given power, which must be in range.
    pub const fn decimal(digits: i64, power_of_ten: i32) -> Self {
        Parts::decimal(digits, power_of_ten).pack()
    }

    /// A whole number below 1E10 in size.
    #[inline]
    pub const fn whole(value: i64) -> Self {
        let (size, sign) = (value.unsigned_abs(), (value < 0) as u64);
        match size {
            1..100 => Parts { exponent: UNITS_EXPONENT, mantissa: size * MANTISSA_START, sign },
            100..10_000 => Parts { exponent: UNITS_EXPONENT + 1, mantissa: size * (MANTISSA_START / 100), sign },
            _ => Parts { exponent: WHOLE_EXPONENT, mantissa: size, sign }.normalized(),
        }
        .pack()
    }

    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub const fn exponent(self) -> u8 {
        (self.0 >> EXPONENT_SHIFT) as u8
    }

    #[inline]
    pub const fn mantissa(self) -> u64 {
        (self.0 & MANTISSA_BITS) >> 1
    }

    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub const fn parts(self) -> Parts {
        Parts { exponent: self.exponent(), mantissa: self.mantissa(), sign: self.0 & 1 }
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0 & !1)
    }

    #[inline]
    pub const fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ (negate && self.0 != 0) as u64)
    }

    /// An integer that is ordered as the numbers are.
    #[inline]
    pub const fn rank(self) -> i64 {
        self.parts().signed(self.0)
    }

    /// The same sign with another mantissa, and the exponent moved by some pairs.
    #[inline(always)]
    const fn with(self, mantissa: u64, pairs: i64) -> Outcome {
        let exponent = (self.0 >> EXPONENT_SHIFT).wrapping_add_signed(pairs);
        Outcome { float: Self(((exponent << EXPONENT_SHIFT) | (self.0 & 1)) + 2 * mantissa), exponent, mantissa }
    }

    /// The sum, for which the smaller operand first loses the pairs beyond the larger one's last.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Outcome {
        let large = select_unpredictable(self.0 > other.0, self.0, other.0);
        let small = select_unpredictable(self.0 > other.0, other.0, self.0);
        let exponent = large >> EXPONENT_SHIFT;
        let aligned = match (small >> EXPONENT_SHIFT).wrapping_sub(exponent) {
            0 => (small & MANTISSA_BITS) >> 1,
            pairs => high_product(small & MANTISSA_BITS, RECIPROCALS[usize::from(pairs as u8)]),
        };
        let same_sign = self.0.wrapping_add(other.0) & 1 == 0;
        let change = select_unpredictable(same_sign, aligned, aligned.wrapping_neg());
        let sum = large.wrapping_add(change.wrapping_mul(2));
        let mantissa = (sum & MANTISSA_BITS) >> 1;
        if mantissa < MANTISSA_START {
            unlikely();
            if mantissa < MANTISSA_START / 100 {
                return Self(sum).parts().normalized().pack().into();
            }
            return Self(large).with(mantissa * 100, -1);
        }
        if mantissa >= MANTISSA_END {
            unlikely();
            return Self(large).with(high_product(mantissa, HUNDREDTH), 1);
        }
        Outcome { float: Self(sum), exponent, mantissa }
    }

    /// What the original takes for a product with this on the left.
    #[inline]
    pub fn product_cycles(self) -> u32 {
        cost::product(self.abs().0.trailing_zeros() - 1)
    }

    /// The product with a number from 1 to 99.
    #[inline(always)]
    pub fn times_pair(self, pair: u64) -> Outcome {
        let product = self.mantissa() * pair;
        if product >= MANTISSA_END { self.with(high_product(product, HUNDREDTH), 1) } else { self.with(product, 0) }
    }

    /// The product of two numbers that are not zero.
    #[inline(always)]
    pub fn times(self, other: Self) -> Outcome {
        // The product has up to 67 bits. Its lowest eight cannot matter, since 2^8 divides what it is divided by.
        let mut product = high_product((self.0 & !1) << 27, (other.0 & !1) << 27);
        let mut pairs = 1 - i64::from(UNITS_EXPONENT);
        if product < (MANTISSA_START * MANTISSA_END) >> 8 {
            unlikely();
            product *= 100;
            pairs -= 1;
        }
        let mantissa = high_product(product, (1u128 << 89).div_ceil(MANTISSA_END as u128 >> 8) as u64) >> 25;
        // Exponents and signs add up side by side.
        Self(self.0.wrapping_add(other.0)).with(mantissa, pairs)
    }

    /// The quotient of two numbers that are not zero, and what the original takes for it.
    #[inline(always)]
    pub fn over(self, other: Self) -> (Outcome, u32) {
        let (dividend, divisor) = (self.mantissa(), other.mantissa());
        let short = dividend < divisor;
        let scaled = u128::from(dividend) * u128::from(select_unpredictable(short, MANTISSA_END, MANTISSA_START));
        let quotient = (scaled / u128::from(divisor)) as u64;
        let remainder = (scaled as u64).wrapping_sub(quotient.wrapping_mul(divisor));
        let pairs = i64::from(UNITS_EXPONENT) - i64::from(other.exponent()) - i64::from(short);
        (Self(self.0 ^ (other.0 & 1)).with(quotient, pairs), cost::quotient(quotient, short, remainder == 0))
    }

    /// The same by a whole number from 1 to 9999, for which one word holds the dividend.
    #[inline(always)]
    pub fn over_two_pairs(self, divisor: u64) -> (Outcome, u32) {
        let (dividend, pairs) = if divisor < 100 { (self.mantissa(), 0) } else { (self.mantissa() * 100, -1) };
        let short = dividend < divisor * MANTISSA_START;
        let scaled = select_unpredictable(short, dividend * 100, dividend);
        let (quotient, remainder) = (scaled / divisor, scaled % divisor);
        (self.with(quotient, pairs - i64::from(short)), cost::quotient(quotient, short, remainder == 0))
    }
}

/// The result of an operation, not yet checked for range. Its parts come along so that the check need not unpack them.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub float: Float,
    pub exponent: u64,
    pub mantissa: u64,
}

impl From<Float> for Outcome {
    #[inline]
    fn from(float: Float) -> Self {
        Self { float, exponent: float.0 >> EXPONENT_SHIFT, mantissa: float.mantissa() }
    }
}

impl Outcome {
    /// The result, or zero if it is too small. It must not be too large.
    #[inline]
    pub const fn flushed(self) -> Float {
        if self.exponent >= MIN_EXPONENT as u64 { self.float } else { Float::ZERO }
    }
}
