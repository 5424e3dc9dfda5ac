//! The PIA: the sticks on port A and the ROM switch on port B.
//!
//! Not emulated: its interrupts, the cassette motor and serial command lines, and PORTB's other bits.

use crate::address::{PACTL, PORTA, PORTB};
use crate::{Controls, Stick};

/// The bit of a control register that puts the port's data, not its direction, at the port's address.
const SELECTS_DATA: u8 = 4;
/// The bit of PORTB that switches the OS ROM in.
const OS_ROM: u8 = 1;

#[derive(Default)]
struct Port {
    output: u8,
    /// A bit for each line that is an output.
    direction: u8,
    control: u8,
    /// A bit for each line that a switch pulls low.
    grounded: u8,
}

impl Port {
    #[inline]
    fn lines(&self) -> u8 {
        (self.output | !self.direction) & !self.grounded
    }
}

/// Two ports of eight lines.
#[derive(Default)]
pub struct Pia {
    ports: [Port; 2],
}

impl Pia {
    /// Reads a register.
    #[inline]
    pub fn read(&self, register: u16) -> u8 {
        let port = &self.ports[usize::from(register & 1)];
        match register {
            PACTL.. => port.control & 0x3F,
            _ if port.control & SELECTS_DATA != 0 => port.lines(),
            _ => port.direction,
        }
    }

    pub(super) fn write(&mut self, register: u16, value: u8) {
        let port = &mut self.ports[usize::from(register & 1)];
        match register {
            PORTA | PORTB if port.control & SELECTS_DATA != 0 => port.output = value,
            PORTA | PORTB => port.direction = value,
            _ => port.control = value,
        }
    }

    pub(super) fn enables_rom(&self) -> bool {
        self.ports[1].lines() & OS_ROM != 0
    }

    pub(super) fn enable_rom(&mut self, enabled: bool) {
        let port = &mut self.ports[1];
        port.direction |= OS_ROM;
        port.output = port.output & !OS_ROM | u8::from(enabled);
    }

    pub(super) fn set_controls(&mut self, controls: &Controls) {
        let switches = |stick: Stick| {
            u8::from(stick.up) | u8::from(stick.down) << 1 | u8::from(stick.left) << 2 | u8::from(stick.right) << 3
        };
        self.ports[0].grounded = switches(controls.sticks[0]) | switches(controls.sticks[1]) << 4;
    }
}
