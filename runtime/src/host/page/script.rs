//! Calls to the page's script. `web/machine.js` is the other side.
#![allow(unsafe_code, reason = "imports can only be declared in an unsafe block")]

use std::time::Duration;

// SAFETY: `ask` only reads the three ranges, and `take` writes as many bytes as the `ask` before it announced.
// Neither calls back. While `wait` lets the page go on, nothing else runs in this instance.
#[link(wasm_import_module = "tbc")]
unsafe extern "C" {
    /// The answer's length, or less than zero for a refusal.
    #[link_name = "ask"]
    fn ask_script(service: *const u8, _: usize, key: *const u8, _: usize, data: *const u8, _: usize) -> isize;
    fn take(answer: *mut u8);
    #[link_name = "now"]
    safe fn milliseconds() -> f64;
    safe fn wait(until_milliseconds: f64);
}

/// Calls one of the script's services. `None` is its refusal.
pub fn ask(service: &str, key: &str, data: &[u8]) -> Option<Vec<u8>> {
    // SAFETY: each range is a whole slice.
    let length =
        unsafe { ask_script(service.as_ptr(), service.len(), key.as_ptr(), key.len(), data.as_ptr(), data.len()) };
    let mut answer = vec![0; length.try_into().ok()?];
    // SAFETY: there is room for the length that was announced.
    unsafe { take(answer.as_mut_ptr()) };
    Some(answer)
}

pub fn ask_text(service: &str, key: &str) -> Option<String> {
    String::from_utf8(ask(service, key, &[])?).ok()
}

pub fn tell(service: &str, key: &str, data: impl AsRef<[u8]>) {
    ask(service, key, data.as_ref());
}

pub fn now() -> Duration {
    Duration::from_micros((milliseconds() * 1000.0) as u64)
}

/// Lets the page go on until then. With a time that has passed, it does so only if it has waited too long.
pub fn sleep_until(time: Duration) {
    wait(time.as_secs_f64() * 1000.0);
}
