//! How generated functions end, in a type of their own that tells rustc how seldom a `?` leaves.

use crate::error::{self, ErrorCode, Stop};
use crate::fault;
use crate::unlikely::unlikely;

/// A [`Stop`] on its way out of generated code.
pub struct Leaving(Stop);

/// Every `?` in generated code comes through here.
///
/// LLVM otherwise gives each an even chance, so that a loop after a few statements seems hardly ever to run, and
/// nothing is inlined into it. A page does without, for its size.
impl From<Stop> for Leaving {
    #[inline(always)]
    fn from(stop: Stop) -> Self {
        // A `#[cold]` on this function would be lost as it is inlined.
        if !cfg!(target_family = "wasm") {
            unlikely();
        }
        Self(stop)
    }
}

/// The result of a generated function.
pub type Flow<T = ()> = Result<T, Leaving>;

/// The same result as the runtime's functions give it.
#[inline(always)]
pub(super) fn returned<T>(outcome: Flow<T>) -> error::Flow<T> {
    outcome.map_err(|Leaving(stop)| stop)
}

/// END.
#[inline]
pub fn end<T>() -> Flow<T> {
    Err(Leaving(Stop::End))
}

/// Raises an error.
#[inline]
pub fn error<T>(code: ErrorCode) -> Flow<T> {
    Ok(error::error(code)?)
}

/// For the outcome of a subroutine that is a Rust function.
pub trait Called {
    /// Lets the message of an error in the subroutine name the line that called it.
    fn called_in(self, line: u32) -> error::Flow;
}

impl Called for Flow {
    #[inline(always)]
    fn called_in(self, line: u32) -> error::Flow {
        returned(self).inspect_err(|&stop| fault::note_caller(stop, line))
    }
}
