//! The chips of an 800XL.

mod memory;
mod palette;

pub use memory::{Memory, Overlay, mark};

/// The chips and their memory.
pub struct Machine {
    /// The address space.
    pub memory: Memory,
}
