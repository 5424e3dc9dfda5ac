mod digits;
mod properties;
mod recorded;

use crate::basic::math::{Number, Value, bit_and, bit_or, bit_xor, dec, num};
use crate::error::ErrorCode;
use crate::number::meter;

#[test]
fn literals_are_exact() {
    assert_eq!(dec!(0.1) + dec!(0.2), dec!(0.3));
    assert_eq!(dec!(-1.5E-20).to_bytes(), [0xB6, 0x01, 0x50, 0, 0, 0]);
    assert_eq!(dec!(9.999999999E+97).to_bytes(), [0x70, 0x99, 0x99, 0x99, 0x99, 0x99]);
    assert_eq!(dec!(0.0123456789).to_string(), "0.0123456789");
    assert_eq!(dec!(2.50e2), num(250));
    assert_eq!(dec(1, i32::MIN), Number::ZERO);
    assert!(dec(i64::MIN, i32::MAX).ok().is_err());
}

#[test]
fn large_integers_are_cut_to_five_pairs() {
    assert_eq!(Number::whole(12_345_678_999).to_string(), "1.23456789E+10");
    assert_eq!(Number::whole(i64::MIN).to_string(), "-9.22337203E+18");
}

#[test]
fn words_round_half_up() {
    let words = [dec!(0.49), dec!(0.5), dec!(1E-9), dec!(99.5), dec!(65535.49)].map(Value::word);
    assert_eq!(words, [Ok(0), Ok(1), Ok(0), Ok(100), Ok(65535)]);
    for outside in [dec!(-0.2), num(-1), dec!(65535.5), num(65536), dec!(1E20)] {
        assert_eq!(outside.word(), Err(ErrorCode::BAD_VALUE.into()));
    }
    assert_eq!([dec!(255.4).byte().ok(), dec!(255.5).byte().ok(), 256.byte().ok()], [Some(255), None, None]);
    assert_eq!([bit_and(dec!(5.5), 3), bit_or(6, 3), bit_xor(6, num(3))], [Ok(2), Ok(7), Ok(5)]);
}

#[test]
fn to_int_cuts_and_clamps() {
    assert_eq!([dec!(-2.7), dec!(0.9), dec!(-1E30)].map(Number::to_int), [-2, 0, -9_999_999_999]);
}

#[test]
fn parsing_stops_where_the_number_ends() {
    let cases = [("  -12.5,3", 7), ("1.2.3", 3), ("1E+", 1), ("1E0", 1), ("1E123", 4), ("5E-1X", 4), ("7.", 2)];
    for (text, used) in cases {
        assert_eq!(Number::parse(text.as_bytes()).map(|(_, used)| used), Some(used), "{text}");
    }
}

#[test]
fn the_runtimes_own_arithmetic_is_free() {
    meter::take();
    assert_eq!(meter::unmetered(|| num(1) / 4), dec!(0.25));
    assert_eq!(meter::take(), 0);
}
