//! The `tbc` command.

fn main() {}
