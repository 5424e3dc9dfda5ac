//! Central input and output.

use super::Os;
use crate::error::Flow;

/// The state of the device handlers.
pub struct Devices;

impl Devices {
    /// Devices with these embedded files on `D:`.
    pub fn new(_settings: &crate::Settings, _files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self
    }
}

impl Os<'_> {
    /// Opens the screen editor in GRAPHICS 0.
    pub fn open_devices(&mut self) {}

    /// Closes every channel at the end of a run.
    pub fn close_devices(&mut self) {}

    /// CIO's entry point: takes X and A, gives A and Y.
    pub fn ciov(&mut self, _x: u8, a: u8) -> Flow<(u8, u8)> {
        Ok((a, 1))
    }

    /// A device handler's own routine, entered from machine code without CIO: takes X and A, gives A and Y.
    pub fn handler_routine(&mut self, _device: u8, _routine: super::HandlerRoutine, _x: u8, a: u8) -> Flow<(u8, u8)> {
        Ok((a, 1))
    }
}
