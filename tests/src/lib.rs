//! Whole programs, compiled by the build script and run against their expected results.
#![cfg(test)]

mod case;
mod differential;
mod examples;
mod player;

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
