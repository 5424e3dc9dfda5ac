//! The system's gamepads.

#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "gilrs.rs")]
#[cfg_attr(not(any(windows, target_os = "macos", target_os = "linux")), path = "none.rs")]
mod system;

pub use self::system::Devices;
