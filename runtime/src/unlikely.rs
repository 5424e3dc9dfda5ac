//! Tells rustc which paths are rare.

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
