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
#[cold]
fn digits_read_singly(random: &mut Random) -> u64 {
    let mut digit = |shift: u8| loop {
        if let nibble @ ..10 = random.read() >> shift & 0xF {
            return u64::from(nibble);
        }
    };
    POWERS_OF_100[..5].iter().map(|worth| (10 * digit(4) + digit(0)) * worth).sum()
}

/// The same without a branch for each read.
#[inline]
fn ten_digits(random: &mut Random) -> u64 {
    let (reads, mut digits) = (random.coming(), 0);
    let [units, tens] = digit_offers(reads);
    // The bit of the first read that no digit has used or passed, or none if the offers have run out.
    let mut unread = 1_u32;
    let mut take = |offers: u32| {
        // The carry runs on to the next offer.
        let taken = (!offers).wrapping_add(unread) & offers;
        unread = taken << 1;
        u64::from(reads[taken.trailing_zeros() as usize])
    };
    for worth in &POWERS_OF_100[..5] {
        digits += (10 * (take(tens) >> 4) + (take(units) & 0xF)) * worth;
    }
    if unread == 0 {
        return digits_read_singly(random);
    }
    random.skip(unread.trailing_zeros() as u8);
    digits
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
            let expected = Number::decimal(digits_read_singly(&mut singly) as i64, -10);
            assert_eq!(Number::fraction(ten_digits(&mut together)), expected);
        }
    }
}
