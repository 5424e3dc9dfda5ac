//! For systems on which gamepads are not read.

pub struct Devices;

impl Devices {
    pub fn start() -> Self {
        Self
    }

    pub fn events(&mut self) -> Vec<(usize, crate::host::live::pads::Event)> {
        Vec::new()
    }
}
