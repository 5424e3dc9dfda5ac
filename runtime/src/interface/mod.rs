//! What the machine and the world outside it know of each other.

mod basic;
mod controls;
mod failure;
mod host;
mod storage;

pub use basic::{Basic, BasicError};
pub(crate) use basic::{Bus, Exposed, Hook};
pub use controls::{Controls, Input, Key, Stick};
pub use failure::Failure;
pub(crate) use failure::Site;
pub use host::{Ending, Frame, Host, Next, Typed, Wanted};
pub use storage::Storage;
