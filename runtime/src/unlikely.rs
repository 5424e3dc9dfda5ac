//! Tells rustc which paths are rare.

use std::hint::black_box;

/// Marks the path that calls it. That also keeps the compiler from computing both sides of a branch.
#[cold]
#[inline]
pub const fn unlikely() {}

/// Keeps a call out of the straight path, without having its callee optimised for size as `#[cold]` would.
#[inline(always)]
pub fn aside<T>(call: impl FnOnce() -> T) -> T {
    unlikely();
    call()
}

/// Marks a failure as rare.
///
/// LLVM otherwise gives each `?` an even chance, so that a loop after a few statements seems hardly ever to run, and
/// nothing is inlined into it.
#[inline(always)]
pub fn seldom_failing<T, E>(result: Result<T, E>) -> Result<T, E> {
    if result.is_err() && !cfg!(target_family = "wasm") {
        unlikely();
        // A branch with nothing in it would go, and its odds with it.
        black_box(());
    }
    result
}
