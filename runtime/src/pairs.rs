//! Pairs of digits, in which the original keeps its numbers and by which its arithmetic takes time.

pub const POWERS_OF_100: [u64; 6] = [1, 100, 10_000, 1_000_000, 100_000_000, 10_000_000_000];

/// How many pairs a whole number below 1E10 has; zero has one.
#[inline(always)]
pub const fn pair_count(size: u64) -> u32 {
    // Seven bits hold a little more than one pair.
    let surely = ((size | 1).ilog2() * 37) >> 8;
    surely + 1 + (size >= POWERS_OF_100[surely as usize + 1]) as u32
}
