//! Listings, in any encoding.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tbc_fuzz::check(bytes));
