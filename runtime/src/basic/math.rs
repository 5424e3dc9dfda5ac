//! Arithmetic as generated code writes it. An `i64` here is a whole number that the compiler has proved to be below
//! 1E10 in size.

pub use crate::__dec as dec;
use crate::error::{ErrorCode, Flow};
use crate::fault::{self, Fault, out_of_range};
pub use crate::number::whole::{div, rem, times};
pub use crate::number::{Angle, Number};
use crate::number::{functions, whole};

/// A numeric operand: an `i64` or a [`Number`].
pub trait Value: Copy {
    /// The value as a [`Number`].
    fn number(self) -> Number;

    /// The value rounded half up; error 3 unless that is from 0 to 65535, or error 11 if it has overflowed.
    fn word(self) -> Flow<u16>;

    /// The value if it is whole.
    #[inline]
    fn whole(self) -> Option<i64> {
        self.number().as_whole()
    }

    /// The value if it is whole and not negative, else something beyond any array.
    #[inline]
    fn index(self) -> usize {
        self.number().index()
    }

    /// The value rounded half up if that is a word, else something beyond any string.
    #[inline]
    fn rounded_index(self) -> usize {
        self.number().to_word().map_or(usize::MAX, usize::from)
    }

    /// The value rounded half up; error 3 unless that is from 0 to 255.
    #[inline]
    fn byte(self) -> Flow<u8> {
        u8::try_from(self.word()?).map_err(|_| out_of_range(self.number(), u8::MAX.into()))
    }
}

impl Value for i64 {
    #[inline]
    fn number(self) -> Number {
        num(self)
    }

    #[inline]
    fn whole(self) -> Option<i64> {
        Some(self)
    }

    #[inline]
    fn rounded_index(self) -> usize {
        self.index()
    }

    #[inline]
    fn word(self) -> Flow<u16> {
        u16::try_from(self).map_err(|_| out_of_range(num(self), u16::MAX))
    }
}

impl Value for Number {
    #[inline]
    fn number(self) -> Number {
        self
    }

    #[inline]
    fn word(self) -> Flow<u16> {
        #[inline(never)]
        fn rounded(number: Number) -> Flow<u16> {
            Ok(number.checked_word()?)
        }
        u16::try_from(self.index()).or_else(|_| rounded(self))
    }
}

impl Number {
    /// [`Value::word`], for callers that have no use for a whole `Flow`.
    pub(super) fn checked_word(self) -> Result<u16, ErrorCode> {
        self.to_word().ok_or_else(|| {
            if self.ok().is_err() {
                return ErrorCode::OVERFLOW;
            }
            fault::note(Fault::Range { value: self, limit: u16::MAX });
            ErrorCode::BAD_VALUE
        })
    }
}

/// A whole number as a [`Number`].
#[inline]
pub const fn num(value: i64) -> Number {
    Number::small_whole(value)
}

/// `digits` times ten to the given power.
pub const fn dec(digits: i64, power_of_ten: i32) -> Number {
    Number::decimal(digits, power_of_ten)
}

/// The exact value of a literal such as `0.25` or `-1.5E-20`, made at compile time.
#[doc(hidden)]
#[macro_export]
macro_rules! __dec {
    ($literal:literal) => {
        const { $crate::basic::math::literal(stringify!($literal)) }
    };
}

/// What `dec!` makes of the text of a Rust literal with at most 18 significant digits.
pub const fn literal(text: &str) -> Number {
    let (mut digits, mut sign, mut decimals, mut after_point) = (0, 1, 0, false);
    let (mut exponent, mut exponent_sign, mut in_exponent) = (0, 1, false);
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        match *byte {
            b'0'..=b'9' if in_exponent => exponent = exponent * 10 + (*byte - b'0') as i32,
            b'0'..=b'9' => {
                digits = digits * 10 + (*byte - b'0') as i64;
                decimals += after_point as i32;
            }
            b'-' if in_exponent => exponent_sign = -1,
            b'-' => sign = -1,
            b'.' => after_point = true,
            b'E' | b'e' => in_exponent = true,
            _ => {}
        }
        rest = tail;
    }
    dec(sign * digits, exponent_sign * exponent - decimals)
}

macro_rules! on_values {
    ($($(#[$doc:meta])* $module:ident::$name:ident($($operand:ident),+ $(; $angle:ident)?);)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name($($operand: impl Value),+ $(, $angle: Angle)?) -> Flow<Number> {
            $module::$name($($operand.number()),+ $(, $angle)?)
        }
    )*};
}

on_values! {
    /// DIV.
    whole::quotient(a, b);
    /// MOD.
    whole::modulo(a, b);
    /// `^`.
    functions::power(base, exponent);
    /// SQR.
    functions::sqr(x);
    /// EXP.
    functions::exp(x);
    /// LOG.
    functions::log(x);
    /// CLOG.
    functions::clog(x);
    /// SIN.
    functions::sin(x; angle);
    /// COS.
    functions::cos(x; angle);
    /// ATN.
    functions::atn(x; angle);
}

/// AND. The original combines the bits of the exponents, so some small fractions count as false beside other numbers.
#[inline]
pub fn and(a: impl Value, b: impl Value) -> bool {
    let (a, b) = (a.number(), b.number());
    match (a.as_whole(), b.as_whole()) {
        (Some(a), Some(b)) => a != 0 && b != 0,
        _ => exponents_meet(a, b),
    }
}

fn exponents_meet(a: Number, b: Number) -> bool {
    a.to_bytes()[0] & b.to_bytes()[0] & 0x7F != 0
}

/// `&`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn bit_and(a: impl Value, b: impl Value) -> Flow<i64> {
    Ok((a.word()? & b.word()?).into())
}

/// `!`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn bit_or(a: impl Value, b: impl Value) -> Flow<i64> {
    Ok((a.word()? | b.word()?).into())
}

/// EXOR.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn bit_xor(a: impl Value, b: impl Value) -> Flow<i64> {
    Ok((a.word()? ^ b.word()?).into())
}
