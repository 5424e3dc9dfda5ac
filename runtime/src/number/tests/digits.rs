//! A slow model of the arithmetic that works digit by digit, as on paper.

pub type Bytes = [u8; 6];

/// Decimal digits, lowest first, times 100 to a power.
#[derive(Clone)]
struct Digits {
    negative: bool,
    digits: Vec<i32>,
    power: i32,
}

impl Digits {
    fn read(bytes: Bytes) -> Self {
        let digits = bytes[1..].iter().rev().flat_map(|pair| [pair & 15, pair >> 4]).map(i32::from).collect();
        Self { negative: bytes[0] >= 0x80, digits, power: i32::from(bytes[0] & 0x7F) - 0x44 }
    }

    /// Cuts to five pairs; nothing if that is too large.
    fn write(self) -> Option<Bytes> {
        let mut pairs: Vec<u8> = self.digits.chunks(2).map(|pair| (pair[0] + 16 * pair[1]) as u8).collect();
        while pairs.pop_if(|pair| *pair == 0).is_some() {}
        let exponent = self.power + pairs.len() as i32 + 0x3F;
        let mut bytes = [0; 6];
        if !pairs.is_empty() && exponent >= 0x0F {
            bytes[0] = exponent as u8 | u8::from(self.negative) << 7;
            bytes[1..].fill_with(|| pairs.pop().unwrap_or(0));
        }
        (exponent <= 0x70 || bytes[1] == 0).then_some(bytes)
    }
}

/// Adds a multiple of `other` at a place, unless the result would be negative.
fn add_at(digits: &mut Vec<i32>, other: &[i32], factor: i32, place: usize) -> bool {
    let mut sum = digits.clone();
    sum.resize(24, 0);
    let mut carry = 0;
    for (index, digit) in sum[place..].iter_mut().enumerate() {
        let total = *digit + factor * other.get(index).unwrap_or(&0) + carry;
        (*digit, carry) = (total.rem_euclid(10), total.div_euclid(10));
    }
    if carry == 0 {
        *digits = sum;
    }
    carry == 0
}

pub fn add(a: Bytes, b: Bytes) -> Option<Bytes> {
    let size = |bytes: &Bytes| (bytes[0] & 0x7F, bytes[1..].to_vec());
    let [mut large, small] = if size(&a) >= size(&b) { [a, b] } else { [b, a] }.map(Digits::read);
    let kept = small.digits.get(2 * (large.power - small.power) as usize..).unwrap_or(&[]);
    add_at(&mut large.digits, kept, if large.negative == small.negative { 1 } else { -1 }, 0);
    large.write()
}

pub fn subtract(a: Bytes, mut b: Bytes) -> Option<Bytes> {
    b[0] ^= 0x80;
    add(a, b)
}

pub fn multiply(a: Bytes, b: Bytes) -> Option<Bytes> {
    let (a, b) = (Digits::read(a), Digits::read(b));
    let mut digits = Vec::new();
    for (place, &digit) in a.digits.iter().enumerate() {
        add_at(&mut digits, &b.digits, digit, place);
    }
    Digits { negative: a.negative != b.negative, digits, power: a.power + b.power }.write()
}

pub fn divide(a: Bytes, b: Bytes) -> Option<Bytes> {
    if b[1] == 0 {
        return None;
    }
    let (a, b) = (Digits::read(a), Digits::read(b));
    let mut remainder = [vec![0; 10], a.digits].concat();
    let mut digits = vec![0; 12];
    for place in (0..12).rev() {
        while add_at(&mut remainder, &b.digits, -1, place) {
            digits[place] += 1;
        }
    }
    Digits { negative: a.negative != b.negative, digits, power: a.power - b.power - 5 }.write()
}

pub fn trunc(bytes: Bytes) -> Option<Bytes> {
    let mut number = Digits::read(bytes);
    number.digits.iter_mut().take((-2 * number.power).max(0) as usize).for_each(|digit| *digit = 0);
    number.write()
}
