//! Stretches of one row of the screen, by the byte. Places count the bits of RAM, the highest of a byte first.

use std::ops::Range;

/// The bytes that a stretch touches, and its bits in the first and in the last of them. It must not be empty.
#[inline]
fn bytes_of(bits: &Range<u32>) -> (Range<usize>, u8, u8) {
    let last = bits.end - 1;
    (bits.start as usize / 8..last as usize / 8 + 1, 0xFF >> (bits.start % 8), 0xFF << (7 - last % 8))
}

/// Gives a stretch the bits that `pattern` has in each byte.
#[inline(always)]
pub fn fill(ram: &mut [u8], bits: Range<u32>, pattern: u8) {
    let (first, end) = (bits.start as usize / 8, bits.end - bits.start / 8 * 8);
    match ram.get_mut(first..first + 8).and_then(|bytes| bytes.first_chunk_mut()) {
        Some(bytes) if end < u64::BITS => {
            let (old, mask) = (u64::from_ne_bytes(*bytes), (u64::MAX >> (bits.start % 8) ^ u64::MAX >> end).to_be());
            *bytes = (old ^ (old ^ u64::from_ne_bytes([pattern; 8])) & mask).to_ne_bytes();
        }
        _ => fill_by_bytes(ram, bits, pattern),
    }
}

/// The same for fewer than eight bits, where the places within their bytes tell all.
#[inline(always)]
pub fn fill_short(ram: &mut [u8], bits: Range<u32>, pattern: u8) {
    static MASKS: [u32; 64] = {
        let mut masks = [0; 64];
        let mut index = 0;
        while index < 64 {
            let (start, length) = (index / 8, (index + 8 - index / 8) % 8);
            masks[index] = (!(u32::MAX >> length) >> start).to_be();
            index += 1;
        }
        masks
    };
    if let Some(bytes) = ram[usize::from((bits.start / 8) as u16)..].first_chunk_mut() {
        let (old, mask) = (u32::from_ne_bytes(*bytes), MASKS[(bits.start % 8 * 8 + bits.end % 8) as usize]);
        *bytes = (old ^ (old ^ u32::from_ne_bytes([pattern; 4])) & mask).to_ne_bytes();
    }
}

#[inline(never)]
fn fill_by_bytes(ram: &mut [u8], bits: Range<u32>, pattern: u8) {
    if bits.is_empty() {
        return;
    }
    let (bytes, first_mask, last_mask) = bytes_of(&bits);
    let blend = |byte: &mut u8, mask: u8| *byte = *byte & !mask | pattern & mask;
    match &mut ram[bytes] {
        [] => {}
        [only] => blend(only, first_mask & last_mask),
        [first, between @ .., last] => {
            blend(first, first_mask);
            between.fill(pattern);
            blend(last, last_mask);
        }
    }
}

/// The first bit of a stretch that is set, or else its end.
pub fn first_set(ram: &[u8], bits: Range<u32>) -> u32 {
    let (bytes, mut mask, _) = bytes_of(&bits);
    let masked = ram[bytes].iter().map(|byte| byte & std::mem::replace(&mut mask, 0xFF));
    let found = (bits.start / 8..).zip(masked).find(|&(_, byte)| byte != 0);
    found.map_or(bits.end, |(address, byte)| bits.end.min(address * 8 + byte.leading_zeros()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_changes_just_its_bits_up_to_the_end_of_ram() {
        for (start, end) in (0..=128).flat_map(|start| (start..=128).map(move |end| (start, end))) {
            let mut ram = [0x55; 16];
            fill(&mut ram, start..end, 0xAA);
            let changed = u128::from_be_bytes(ram) ^ u128::from_be_bytes([0x55; 16]);
            assert_eq!(changed, u128::MAX.unbounded_shr(start) ^ u128::MAX.unbounded_shr(end), "{start}..{end}");
        }
    }
}
