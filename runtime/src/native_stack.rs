//! Room for subroutines, which recurse as Rust functions until the Atari's memory is full: some 12,000 calls deep.

/// Runs a whole program.
pub fn with_room<T>(program: impl FnOnce() -> T) -> T {
    // Natively the pages are only reserved. A browser may have to find them all, so there `recurse` adds more.
    const SIZE: usize = if cfg!(all(target_family = "wasm", feature = "player")) { 2 << 20 } else { 256 << 20 };
    stacker::grow(SIZE, program)
}

/// Makes a call that may lead back to its caller.
#[cfg(not(all(target_family = "wasm", feature = "player")))]
#[inline(always)]
pub fn recurse<T>(call: impl FnOnce() -> T) -> T {
    call()
}

#[cfg(all(target_family = "wasm", feature = "player"))]
pub use in_a_page::recurse;

/// A browser's stack holds a few thousand calls and cannot grow. So after every few calls the page's script puts the
/// stack aside, makes the next call on an empty one, and brings the old one back when that returns.
#[cfg(all(target_family = "wasm", feature = "player"))]
#[allow(unsafe_code, reason = "a call has to pass through the page's script")]
mod in_a_page {
    use std::cell::Cell;

    const CALLS_ON_ONE_STACK: u32 = 64;
    /// For the part of those calls' frames that lies in linear memory.
    const ROOM_FOR_THEM: usize = 128 << 10;

    thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });

    struct Call<'a>(&'a mut dyn FnMut());

    // SAFETY: the script passes the reference to `tbc_call` unchanged, and returns only after that has returned.
    #[link(wasm_import_module = "tbc")]
    #[allow(improper_ctypes, reason = "the script does not look into it")]
    unsafe extern "C" {
        safe fn call_on_empty_stack(call: &mut Call);
    }

    #[unsafe(no_mangle)]
    extern "C" fn tbc_call(call: &mut Call) {
        stacker::grow(ROOM_FOR_THEM, &mut call.0);
    }

    /// Makes a call that may lead back to its caller.
    pub fn recurse<T>(call: impl FnOnce() -> T) -> T {
        let depth = DEPTH.replace(DEPTH.get() + 1);
        let (mut call, mut result) = (Some(call), None);
        let mut make = || result = call.take().map(|call| call());
        if depth % CALLS_ON_ONE_STACK == CALLS_ON_ONE_STACK - 1 {
            call_on_empty_stack(&mut Call(&mut make));
        } else {
            make();
        }
        DEPTH.set(depth);
        result.expect("the call was made")
    }
}
