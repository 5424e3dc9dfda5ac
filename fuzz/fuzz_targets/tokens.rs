//! Saved programs.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first bytes are put right, so that no time goes to the other forms.
    let mut saved = bytes.to_vec();
    if let [first, second, _, names_page, ..] = saved.as_mut_slice() {
        (*first, *second, *names_page) = (0, 0, 1);
        tbc_fuzz::check(&saved);
    }
});
