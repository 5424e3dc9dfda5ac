//! The values of a FOR loop that no Rust range describes: it runs at least once, and may count in fractions.

use super::math::{Number, Value};

/// What a FOR loop can count with.
pub trait Counts: Value {
    /// The limit as the loop's variable meets it.
    fn limit(limit: impl Value, goes_down: bool) -> Self;
    fn plus(self, step: Self) -> Self;
    fn is_below(self, other: Self) -> bool;
    const ONE: Self;
}

impl Counts for i64 {
    const ONE: Self = 1;

    #[inline]
    fn limit(limit: impl Value, goes_down: bool) -> Self {
        limit.whole().unwrap_or_else(|| {
            let limit = limit.number();
            (if goes_down { -(-limit).floor() } else { limit.floor() }).to_int()
        })
    }

    #[inline]
    fn plus(self, step: Self) -> Self {
        self + step
    }

    #[inline]
    fn is_below(self, other: Self) -> bool {
        self < other
    }
}

impl Counts for Number {
    const ONE: Self = Self::small_whole(1);

    #[inline]
    fn limit(limit: impl Value, _: bool) -> Self {
        limit.number()
    }

    #[inline]
    fn plus(self, step: Self) -> Self {
        self + step
    }

    #[inline]
    fn is_below(self, other: Self) -> bool {
        self < other
    }
}

/// `FOR I=first TO last`.
#[inline]
pub fn from_to<T: Counts>(first: T, last: impl Value) -> impl Iterator<Item = T> {
    from_to_step(first, last, T::ONE)
}

/// `FOR I=first TO last STEP step`. The compiler has proved that the sums cannot overflow.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn from_to_step<T: Counts>(first: T, last: impl Value, step: T) -> impl Iterator<Item = T> {
    let goes_down = step.number() < 0;
    let last = T::limit(last, goes_down);
    let (mut value, mut has_begun) = (first, false);
    std::iter::from_fn(
        #[cfg_attr(not(target_family = "wasm"), inline(always))]
        move || {
            if std::mem::replace(&mut has_begun, true) {
                value = value.plus(step);
                if if goes_down { value.is_below(last) } else { last.is_below(value) } {
                    return None;
                }
            }
            Some(value)
        },
    )
}
