//! The cycles that operators and numeric functions take.
//!
//! The public constants are what the compiler spends: for an operator, what `X=A op 5` takes beyond `X=A`; for a
//! function, what `X=F(A)` takes beyond `X=A`. Where the operands matter much, the constant is the least cost and the
//! runtime meters the rest.

use crate::pairs::pair_count;

/// `+`.
pub const ADD: u32 = 690;
/// `-`.
pub const SUBTRACT: u32 = 705;
/// `*`, at least.
pub const MULTIPLY: u32 = 560;
/// `/`, at least.
pub const DIVIDE: u32 = 567;
/// DIV, at least.
pub const DIV: u32 = DIVIDE + 215;
/// MOD, at least.
pub const MOD: u32 = DIV + 790;
/// `^`, at least.
pub const POWER: u32 = 560;
/// `&`, `!` and EXOR.
pub const BITWISE: u32 = 1010;
/// The six comparisons of numbers.
pub const COMPARE: u32 = 468;
/// AND and OR.
pub const LOGICAL: u32 = 411;
/// Unary `-`.
pub const NEGATE: u32 = 154;
/// Unary `+`.
pub const PLUS: u32 = 138;
/// NOT.
pub const NOT: u32 = 206;
/// ABS.
pub const ABS: u32 = 400;
/// SGN.
pub const SGN: u32 = 457;
/// INT.
pub const INT: u32 = 622;
/// TRUNC.
pub const TRUNC: u32 = 610;
/// FRAC.
pub const FRAC: u32 = 640;
/// SQR, at least.
pub const SQR: u32 = 569;
/// EXP, at least.
pub const EXP: u32 = 1100;
/// LOG, at least.
pub const LOG: u32 = 2400;
/// CLOG, at least.
pub const CLOG: u32 = 2500;
/// SIN, at least.
pub const SIN: u32 = 1100;
/// COS, at least.
pub const COS: u32 = 1250;
/// ATN, at least.
pub const ATN: u32 = 1600;

/// A sum or difference within a function.
pub(crate) const INNER_SUM: u32 = 170;
/// Fetching the operands for a term of a series.
pub(crate) const SERIES_TERM: u32 = 170;
/// Moving operands in a round of SQR.
pub(crate) const ROOT_ROUND: u32 = 240;
/// Halving the correction in a round of SQR.
pub(crate) const HALVING: u32 = 480;
/// Setting out on a power with a whole exponent.
pub(crate) const WHOLE_POWER: u32 = 240;
/// Each squaring in such a power, beyond the product itself.
pub(crate) const POWER_SQUARE: u32 = 90;
/// Each other product in such a power, beyond the product itself.
pub(crate) const POWER_FACTOR: u32 = 230;

// The original multiplies and divides bit by bit through the BCD of the left operand or of the quotient, with a table
// of eight multiples of the right operand that it builds first.
const PRODUCT_START: u32 = 825;
const PRODUCT_SET_BIT: u32 = 76;
const PRODUCT_CLEAR_BIT: u32 = 14;
const QUOTIENT_START: u32 = 680;
const QUOTIENT_PAIR: u32 = 235;
const QUOTIENT_SET_BIT: u32 = 70;
/// Five pairs with the usual number of bits set.
const FULL_QUOTIENT: u32 = QUOTIENT_START + 5 * QUOTIENT_PAIR + 15 * QUOTIENT_SET_BIT;

/// For each pair, what its set bits and the clear ones below the highest cost.
const fn pair_costs(set_bit: u32, clear_bit: u32) -> [u16; 100] {
    let mut costs = [0; 100];
    let mut pair = 1;
    while pair < 100 {
        let bcd: usize = pair + pair / 10 * 6;
        costs[pair] = (bcd.count_ones() * set_bit + (bcd.ilog2() + 1 - bcd.count_ones()) * clear_bit) as u16;
        pair += 1;
    }
    costs
}

static PRODUCT_PAIRS: [u16; 100] = pair_costs(PRODUCT_SET_BIT, PRODUCT_CLEAR_BIT);
static QUOTIENT_PAIRS: [u16; 100] = pair_costs(QUOTIENT_SET_BIT, 0);

/// The usual cost of a product by the trailing zero bits of the left mantissa: each zero pair at its end makes two.
static PRODUCTS: [u16; 65] = {
    let by_pairs = [1310, 1300, 1280, 1280, 960, 960, 560, 560, 240];
    let mut costs = [0; 65];
    let mut zeros = 0;
    while zeros < costs.len() {
        costs[zeros] = PRODUCT_START as u16 + by_pairs[if zeros < 8 { zeros } else { 8 }];
        zeros += 1;
    }
    costs
};

#[inline]
fn over_pairs(costs: &[u16; 100], size: u64) -> u32 {
    if size < 100 { costs[size as usize].into() } else { over_many_pairs(costs, size) }
}

fn over_many_pairs(costs: &[u16; 100], mut size: u64) -> u32 {
    let mut cycles = 0;
    while size >= 100 {
        cycles += u32::from(costs[(size % 100) as usize]);
        size /= 100;
    }
    cycles + u32::from(costs[size as usize])
}

/// A product whose left operand is not whole, by the trailing zero bits of its mantissa.
#[inline]
pub(crate) fn product(zero_bits: u32) -> u32 {
    PRODUCTS[zero_bits as usize].into()
}

/// A product whose left operand is from 1 to 99, and whose right one is not zero.
#[inline]
pub(crate) fn pair_product(pair: usize) -> u32 {
    PRODUCT_START + PRODUCT_PAIRS.get(pair).map_or(0, |&cycles| u32::from(cycles))
}

/// A product whose left operand is whole.
#[inline]
pub(crate) fn whole_product(a: i64, b: i64) -> u32 {
    if a == 0 || b == 0 { 0 } else { PRODUCT_START + over_pairs(&PRODUCT_PAIRS, a.unsigned_abs()) }
}

/// A division with this mantissa as its result. It starts with a zero pair if the dividend's mantissa is the smaller
/// one, and ends early if nothing remains.
#[inline]
pub(crate) fn quotient(mantissa: u64, leading_zero: bool, exact: bool) -> u32 {
    u32::from(leading_zero) * QUOTIENT_PAIR + if exact { exact_quotient(mantissa) } else { FULL_QUOTIENT }
}

#[inline]
fn exact_quotient(mantissa: u64) -> u32 {
    QUOTIENT_START + pairs_to_the_last::<100_000_000>(mantissa)
}

/// What a quotient's pairs take, from the one that is worth `UNIT` to the last that is not zero.
#[inline(always)]
fn pairs_to_the_last<const UNIT: u64>(mut digits: u64) -> u32 {
    let mut cycles = 0;
    while digits != 0 {
        cycles += QUOTIENT_PAIR + QUOTIENT_PAIRS.get((digits / UNIT) as usize).map_or(0, |&bits| u32::from(bits));
        digits = digits % UNIT * 100;
    }
    cycles
}

/// The division within DIV or MOD of whole numbers. One that goes on for over two pairs after the point counts as full.
#[inline(always)]
pub(crate) fn whole_quotient(a: u64, b: u64) -> u32 {
    let scaled_remainder = a % b * 10_000;
    if scaled_remainder.is_multiple_of(b) {
        short_quotient(a, b, a / b, scaled_remainder / b)
    } else {
        FULL_QUOTIENT + QUOTIENT_PAIR / 2
    }
}

fn short_quotient(a: u64, b: u64, whole: u64, fraction: u64) -> u32 {
    if a == 0 {
        return 0;
    }
    let pairs = match (a, b) {
        (..100, _) => 1,
        (_, ..100) => pair_count(a),
        _ => 1 + pair_count(a).saturating_sub(pair_count(b)),
    };
    QUOTIENT_START + pairs * QUOTIENT_PAIR + over_pairs(&QUOTIENT_PAIRS, whole) + pairs_to_the_last::<100>(fraction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_quotient_takes_time_for_its_pairs_up_to_the_last_that_is_not_zero() {
        let cycles = |pairs: u32, set_bits: u32| QUOTIENT_START + pairs * QUOTIENT_PAIR + set_bits * QUOTIENT_SET_BIT;
        assert_eq!(quotient(700_000_000, false, true), cycles(1, 3));
        assert_eq!(quotient(5_000_000_000, true, true), cycles(2, 2));
        assert_eq!(quotient(100_250_000, false, true), cycles(3, 4));
        assert_eq!(quotient(9_900_000_001, false, true), cycles(5, 5));
        // 12.5, 0.0625, and 00 50 from 100 / 2.
        assert_eq!(whole_quotient(25, 2), cycles(2, 4));
        assert_eq!(whole_quotient(1, 16), cycles(3, 5));
        assert_eq!(whole_quotient(100, 2), cycles(2, 2));
    }
}
