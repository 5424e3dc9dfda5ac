//! Whole programs, compiled by the build script and run against their expected results.
#![cfg(test)]

mod case;
mod differential;
mod examples;
mod garbage;
mod linked;
mod packing;
mod player;
mod statement_times;

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
