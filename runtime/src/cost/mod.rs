//! The cost model: how many CPU cycles the original takes.
//!
//! The whole project speaks of the clock in three words:
//!
//! - Code *spends* cycles: it adds to a count what the original would have taken. Nothing else happens yet.
//! - The machine *catches up*: it runs scan lines, interrupts and sound for the cycles that were spent. To *keep up* is
//!   to spend, and to catch up if a scan line's worth has come together.
//! - A *mark* is the call by which generated code does this, and tells which BASIC line it is in.

pub mod arithmetic;
pub mod devices;
pub mod machine;
pub mod statements;
