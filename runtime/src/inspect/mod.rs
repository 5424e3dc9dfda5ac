//! The game's side of `tbc profile` and `tbc debug`. It only counts, stops and tells; `tbc` knows the source.
//!
//! Nothing but the `main` of a program with probes leads here, so no other binary holds any of it.

mod debugger;
mod profiler;
mod tape;

pub use debugger::debug;
pub use profiler::profile;
