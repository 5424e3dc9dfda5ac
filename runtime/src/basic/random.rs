//! RND and RAND.

use super::math::{Number, Value};
use crate::machine::Random;
use crate::os::Kernel;
use crate::pairs::POWERS_OF_100;

/// So many reads of RANDOM are looked at together. They hold ten digits about 99 times in 100.
const READS: usize = 24;

/// RND.
pub fn rnd(kernel: &mut Kernel) -> Number {
    Number::fraction(ten_digits(&mut kernel.machine.pokey.random))
}

/// The original takes the pairs lowest first. It reads until a high nibble is a digit, for the tens, and then until a
/// low one is, for the units.
#[inline]
fn ten_digits(random: &mut Random) -> u64 {
    let mut offers = digit_offers(random.coming());
    // A bit for each of the coming reads that no digit has used or passed.
    let mut unread = u32::MAX;
    let mut digit = |nibble: usize| {
        while offers[nibble] & unread == 0 {
            (offers, unread) = (pass_reads(random), u32::MAX);
        }
        let usable = offers[nibble] & unread;
        unread = usable ^ usable.wrapping_neg();
        u64::from(random.coming()[usable.trailing_zeros() as usize] >> (4 * nibble) & 0xF)
    };
    let digits = POWERS_OF_100[..5].iter().map(|worth| (10 * digit(1) + digit(0)) * worth).sum();
    random.skip(unread.trailing_zeros() as u8);
    digits
}

#[cold]
fn pass_reads(random: &mut Random) -> [u32; 2] {
    random.skip(READS as u8);
    digit_offers(random.coming())
}

/// For the low and the high nibble, a bit for each read in which it is below ten.
#[inline(always)]
fn digit_offers(reads: &[u8]) -> [u32; 2] {
    /// A product with this has the lowest bits of eight bytes side by side in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut offers = [0; 2];
    for &octet in reads[..READS].as_chunks().0.iter().rev() {
        let bits = u64::from_le_bytes(octet);
        let is_digit = !(bits >> 3 & (bits >> 2 | bits >> 1));
        for (nibble, offers) in offers.iter_mut().enumerate() {
            let flags = is_digit >> (4 * nibble) & u64::from_ne_bytes([1; 8]);
            *offers = *offers << 8 | (flags.wrapping_mul(GATHER) >> 56) as u32;
        }
    }
    offers
}

/// RND with an argument that has to be worked out, though it means nothing.
pub fn rnd_after(kernel: &mut Kernel, _ignored: impl Value) -> Number {
    rnd(kernel)
}

/// RAND.
pub fn rand(kernel: &mut Kernel, limit: impl Value) -> Number {
    (limit.number() * rnd(kernel)).floor()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;
    use crate::machine::Machine;

    #[test]
    fn rnd_takes_the_digits_that_single_reads_give() {
        let [mut together, mut singly] = [(); 2].map(|()| Machine::new(&Settings::default()).pokey.random);
        for _ in 0..20_000 {
            let mut digit = |shift: u8| std::iter::repeat_with(|| singly.read() >> shift & 0xF).find(|&it| it < 10);
            let pairs = [(); 5].map(|()| 10 * digit(4).unwrap() + digit(0).unwrap());
            let expected = pairs.iter().rev().fold(0, |digits, &pair| digits * 100 + i64::from(pair));
            assert_eq!(Number::fraction(ten_digits(&mut together)), Number::decimal(expected, -10));
        }
    }
}
