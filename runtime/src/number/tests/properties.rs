//! Every fast path equals the general one, and that equals the model.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::digits::{self, Bytes};
use crate::basic::math::*;
use crate::error::Flow;
use crate::number::meter;

/// Bytes that favour what goes wrong: runs of zeros and nines, close exponents, and the ends of the range.
fn bytes() -> impl Strategy<Value = Bytes> {
    let pair = prop_oneof![3 => 0..100u8, 2 => Just(0), 1 => Just(99), 1 => Just(1)];
    let exponent = prop_oneof![6 => 0x3E..0x47u8, 1 => 0x0F..=0x70u8, 1 => Just(0x0F), 1 => Just(0x70)];
    (any::<bool>(), exponent, [(); 5].map(|()| pair.clone())).prop_map(|(negative, exponent, pairs)| {
        let [a, b, c, d, e] = pairs.map(|pair| pair / 10 * 16 + pair % 10);
        if a + b.min(1) == 0 { [0; 6] } else { [exponent | u8::from(negative) << 7, a.max(1), b, c, d, e] }
    })
}

fn integer() -> impl Strategy<Value = i64> {
    let near = |centre: i64| centre - 2..centre + 2;
    let size = prop_oneof![
        0..300i64,
        (1..=10u32).prop_flat_map(|digits| 0..10i64.pow(digits)),
        (1..10u32).prop_flat_map(move |digits| near(10i64.pow(digits))),
        near(1 << 31),
        near(9_999_999_998),
    ];
    (size, any::<bool>()).prop_map(|(size, negative)| if negative { -size } else { size })
}

/// Also checks that the result is in the one form of its value.
fn written(result: Flow<Number>) -> Option<Bytes> {
    let number = result.and_then(Number::ok).ok()?;
    assert_eq!(Number::from_bytes(number.to_bytes()), number);
    assert_eq!(number.as_whole().is_some(), number.to_f64().fract() == 0.0 && number.to_f64().abs() < 1E10);
    Some(number.to_bytes())
}

fn metered<T>(operation: impl FnOnce() -> T) -> (T, u64) {
    meter::take();
    (operation(), meter::take())
}

fn check_against_model(a: Number, b: Number) {
    let (x, y) = (a.to_bytes(), b.to_bytes());
    assert_eq!(written(Ok(a + b)), digits::add(x, y), "{a} + {b}");
    assert_eq!(written(Ok(a - b)), digits::subtract(x, y), "{a} - {b}");
    assert_eq!(written(Ok(a * b)), digits::multiply(x, y), "{a} * {b}");
    let ratio = digits::divide(x, y);
    assert_eq!(written(Ok(a / b)), ratio, "{a} / {b}");
    let whole_ratio = ratio.and_then(digits::trunc);
    assert_eq!(written(quotient(a, b)), whole_ratio, "{a} DIV {b}");
    let rest = whole_ratio.and_then(|ratio| digits::subtract(x, digits::multiply(ratio, y)?));
    assert_eq!(written(modulo(a, b)), rest, "{a} MOD {b}");
    assert_eq!(a.partial_cmp(&b), a.to_f64().partial_cmp(&b.to_f64()), "{a} against {b}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(6502),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn decimals_follow_the_model(a in bytes(), b in bytes()) {
        prop_assert_eq!(written(Ok(Number::from_bytes(a))), Some(a));
        check_against_model(Number::from_bytes(a), Number::from_bytes(b));
    }

    #[test]
    fn whole_numbers_follow_the_model(a in integer(), b in integer(), other in bytes()) {
        prop_assert_eq!(num(a).to_string(), a.to_string());
        check_against_model(num(a), num(b));
        check_against_model(num(a), Number::from_bytes(other));
        check_against_model(Number::from_bytes(other), num(b));
    }

    #[test]
    fn integers_compute_and_meter_as_numbers_do(a in integer(), b in integer()) {
        let (x, y) = (num(a), num(b));
        prop_assert_eq!(metered(|| div(a, b).map(num)), metered(|| quotient(x, y)));
        prop_assert_eq!(metered(|| rem(a, b).map(num)), metered(|| modulo(x, y)));
        if (x * y).as_whole().is_some() {
            prop_assert_eq!(metered(|| num(times(a, b))), metered(|| x * y));
        }
        let expected = metered(|| [x + y, x - y, x * y, x / y]);
        prop_assert_eq!(metered(|| [a + y, a - y, a * y, a / y]), expected);
        prop_assert_eq!(metered(|| [x + b, x - b, x * b, x / b]), expected);
        prop_assert_eq!([a < y, x < b, a == y, x == b], [a < b, a < b, a == b, a == b]);
        prop_assert_eq!((a.word(), a.byte()), (x.word(), x.byte()));
    }

    #[test]
    fn parts_of_a_number_agree_with_binary(bytes in bytes()) {
        let number = Number::from_bytes(bytes);
        let binary = number.to_f64();
        prop_assert_eq!(number.floor().to_f64(), binary.floor());
        prop_assert_eq!(number.trunc().to_f64(), binary.trunc());
        prop_assert_eq!(number.trunc() + number.frac(), number);
        prop_assert_eq!((number.abs().to_f64(), (-number).to_f64()), (binary.abs(), -binary));
        prop_assert_eq!(number.signum() * number.abs(), number);
        prop_assert_eq!(number.word().ok(), (0.0..65535.5).contains(&binary).then(|| binary.round() as u16));
    }

    #[test]
    fn the_marker_is_passed_on(bytes in bytes()) {
        let (number, marker) = (Number::from_bytes(bytes), num(1) / 0);
        for (a, b) in [(number, marker), (marker, number), (marker, marker), (-marker, marker.abs())] {
            prop_assert!([a + b, a - b, a * b, a / b].iter().all(|result| result.ok().is_err()));
            prop_assert!([quotient(a, b), modulo(a, b), power(a, b)].iter().all(Result::is_err));
        }
    }

    #[test]
    fn functions_are_total(a in bytes(), b in bytes(), degrees: bool) {
        let (a, b) = (Number::from_bytes(a), Number::from_bytes(b));
        let angle = if degrees { Angle::Degrees } else { Angle::Radians };
        for result in [sqr(a), exp(a), log(a), clog(a), sin(a, angle), cos(a, angle), atn(a, angle), power(a, b)] {
            prop_assert_eq!(written(result).is_some(), result.is_ok());
        }
        let root = sqr(a.abs()).map_or(f64::NAN, Number::to_f64);
        prop_assert!((root - a.to_f64().abs().sqrt()).abs() <= root * 1E-7);
    }

    #[test]
    fn any_bytes_and_any_text_are_harmless(bytes: Bytes, text in "[-+ .E0-9]{0,24}") {
        prop_assert!(written(Ok(Number::from_bytes(bytes))).is_some());
        if let Some((number, used)) = Number::parse(text.as_bytes()) {
            prop_assert!(used <= text.len() && written(Ok(number)).is_some());
        }
    }
}

#[test]
fn whole_numbers_print_their_digits_in_every_place() {
    for group in 0..10_000_i64 {
        for value in [group, group * 10_000, group * 10_001, group * 1_000_001, -group] {
            assert_eq!(num(value).to_string(), value.to_string());
        }
    }
}
