//! Numbers from text and to text, as the OS's floating-point package does it.

use std::fmt;
use std::ops::Deref;

use super::Number;
use super::float::{MANTISSA_START, UNITS_EXPONENT, WHOLE_EXPONENT};

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);

/// The text of a number.
#[derive(Clone, Copy, Default)]
pub struct NumberText {
    /// The longest text is like `-9.999999999E+97`.
    bytes: [u8; 16],
    length: u8,
}

impl NumberText {
    fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.bytes[usize::from(self.length)] = byte;
            self.length += 1;
        }
    }

    /// Appends the point and the digits after it, if there are any.
    fn push_fraction(&mut self, digits: &[u8]) {
        if !digits.is_empty() {
            self.push(b".");
            self.push(digits);
        }
    }

    #[inline]
    fn whole(value: i64) -> Self {
        if (0..100_000_000).contains(&value) { Self::eight_digits(value as u64) } else { Self::any_whole(value) }
    }

    #[inline]
    fn eight_digits(value: u64) -> Self {
        let digits = digits_of(value);
        let zeros = (digits | 1 << 56).trailing_zeros() / u8::BITS;
        let characters = (digits | ZEROS) >> (zeros * u8::BITS);
        Self { bytes: u128::from(characters).to_le_bytes(), length: 8 - zeros as u8 }
    }

    /// The characters are shifted into one integer, since loading bytes that were stored one at a time is slow.
    fn any_whole(value: i64) -> Self {
        let (mut size, mut characters, mut length) = (value.unsigned_abs(), 0_u128, 0);
        while size > 0 || length == 0 {
            characters = characters << 8 | u128::from(b'0' + (size % 10) as u8);
            (size, length) = (size / 10, length + 1);
        }
        if value < 0 {
            (characters, length) = (characters << 8 | u128::from(b'-'), length + 1);
        }
        Self { bytes: characters.to_le_bytes(), length }
    }

    /// The text with zeros after it, for a copy of a fixed size.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8; 16] {
        &self.bytes
    }
}

impl Deref for NumberText {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }
}

/// The eight digits of a number below 1E8, one in each byte and the first lowest. They are halved three times, with all
/// the halves side by side.
#[inline]
fn digits_of(value: u64) -> u64 {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let high = ((fours * 5243) >> 19) & 0x7F_0000_007F;
    let pairs = high | (fours - high * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (pairs - tens * 10) << 8
}

fn digit_at(text: &[u8], index: usize) -> Option<u8> {
    text.get(index).filter(|byte| byte.is_ascii_digit()).map(|byte| byte - b'0')
}

/// Whether there is a minus at `index`, and the index after any sign.
fn sign_at(text: &[u8], index: usize) -> (bool, usize) {
    let byte = text.get(index);
    (byte == Some(&b'-'), index + usize::from(matches!(byte, Some(b'+' | b'-'))))
}

/// An `E` with an optional sign and one or two digits, and the index after it.
fn exponent_at(text: &[u8], index: usize) -> Option<(i32, usize)> {
    text.get(index).filter(|&&byte| byte == b'E')?;
    let (negative, index) = sign_at(text, index + 1);
    let first = digit_at(text, index)?;
    let (size, end) = digit_at(text, index + 1).map_or((first, index + 1), |second| (first * 10 + second, index + 2));
    Some((if negative { -i32::from(size) } else { i32::from(size) }, end))
}

impl Number {
    /// Reads the number that the text starts with, after any spaces, and tells how many bytes that took.
    /// Only nine significant digits count. There is no number if it would be out of range.
    pub fn parse(text: &[u8]) -> Option<(Self, usize)> {
        let (negative, mut index) = sign_at(text, text.iter().take_while(|&&byte| byte == b' ').count());
        digit_at(text, index + usize::from(text.get(index) == Some(&b'.')))?;

        let (mut digits, mut power, mut decimals, mut after_point) = (0i64, 0i32, 0i32, false);
        loop {
            match digit_at(text, index) {
                Some(digit) if digits < 100_000_000 => {
                    digits = digits * 10 + i64::from(digit);
                    decimals = decimals.saturating_add(i32::from(after_point));
                }
                Some(_) => power = power.saturating_add(i32::from(!after_point)),
                None if !after_point && text.get(index) == Some(&b'.') => after_point = true,
                None => break,
            }
            index += 1;
        }
        if let Some((exponent, end)) = exponent_at(text, index) {
            power = power.saturating_add(exponent);
            // The original applies an exponent that leaves the power at zero, but does not move past it.
            if power != 0 {
                index = end;
            }
        }
        let (digits, power) = (if negative { -digits } else { digits }, power.saturating_sub(decimals));
        let number = if power == 0 { Self::small_whole(digits) } else { Self::decimal(digits, power) };
        Some((number.ok().ok()?, index))
    }

    /// The text that PRINT and STR$ give.
    #[inline]
    pub fn text(self) -> NumberText {
        self.as_whole().map_or_else(|| self.float_text(), NumberText::whole)
    }

    fn float_text(self) -> NumberText {
        let mut text = NumberText::default();
        let Some(float) = self.as_float() else {
            text.push(b"out of range");
            return text;
        };
        if float.is_negative() {
            text.push(b"-");
        }
        let (pair, rest) = ((float.mantissa() / MANTISSA_START) as u8, digits_of(float.mantissa() % MANTISSA_START));
        let mut digits = [b'0' + pair / 10, b'0' + pair % 10, 0, 0, 0, 0, 0, 0, 0, 0];
        digits[2..].copy_from_slice(&(rest | ZEROS).to_le_bytes());
        let digits = &digits[..10 - (rest.leading_zeros() / u8::BITS) as usize];
        let first = usize::from(digits[0] == b'0');
        let pairs_before_point = i32::from(float.exponent()) - i32::from(UNITS_EXPONENT) + 1;
        match float.exponent() {
            _ if pairs_before_point == 0 => {
                text.push(b"0");
                text.push_fraction(digits.strip_suffix(b"0").unwrap_or(digits));
            }
            UNITS_EXPONENT..WHOLE_EXPONENT => {
                let (whole, fraction) = digits.split_at(2 * pairs_before_point as usize);
                text.push(&whole[first..]);
                text.push_fraction(fraction);
            }
            _ => {
                let power = 2 * pairs_before_point - 1 - first as i32;
                let size = power.unsigned_abs() as u8;
                text.push(&digits[first..=first]);
                text.push_fraction(&digits[first + 1..]);
                text.push(&[b'E', if power < 0 { b'-' } else { b'+' }, b'0' + size / 10, b'0' + size % 10]);
            }
        }
        text
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&String::from_utf8_lossy(&self.text()))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
