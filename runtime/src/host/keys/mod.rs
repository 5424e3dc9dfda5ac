//! Keys, pad buttons and their roles, by name. The compiler reads an author's bindings with this too.
#![cfg_attr(not(any(feature = "window", target_family = "wasm")), allow(dead_code, reason = "nobody presses keys"))]

mod binding;
mod host_key;
mod role;
mod source;

pub use self::binding::{KeyBinding, ParseKeyBindingError};
#[allow(unused_imports, reason = "a build without a front end has no use for them")]
pub use self::{
    host_key::{HostKey, Side},
    role::{Direction, HotKey, Port, Role},
    source::{MouseAxis, PadButton, Source},
};
