//! Whole programs, compiled by the build script and run against their expected results.
#![cfg(test)]

mod case;

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
