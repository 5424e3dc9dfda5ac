//! For systems on which gamepads are not read.

pub struct Devices;

impl Devices {
    pub fn start() -> Self {
        Self
    }

    pub(super) fn events(&mut self) -> Vec<(usize, super::Event)> {
        Vec::new()
    }
}
