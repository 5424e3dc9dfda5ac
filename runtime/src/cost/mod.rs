//! The cost model: how many CPU cycles the original takes.

pub mod arithmetic;
pub mod devices;
pub mod statements;
pub mod machine;
