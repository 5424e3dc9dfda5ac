//! The cost model: how many CPU cycles the original takes.

pub mod arithmetic;
pub mod devices;
pub mod machine;
pub mod statements;
