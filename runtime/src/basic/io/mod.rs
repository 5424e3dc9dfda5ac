//! The statements for input, output, graphics and sound. Each spends its whole cost, as if its operands were constants.

pub mod channel;
pub mod files;
pub mod graphics;
pub mod input;
pub mod print;
pub mod sound;
