//! Short ways to the OS's and BASIC's own variables, which have no side effects.

use super::Os;

impl Os<'_> {
    #[inline]
    pub(crate) fn var(&self, address: u16) -> u8 {
        self.machine.memory.byte(address)
    }

    #[inline]
    pub(crate) fn set_var(&mut self, address: u16, value: u8) {
        self.machine.memory.set_byte(address, value);
    }

    #[inline]
    pub(crate) fn word_var(&self, address: u16) -> u16 {
        self.machine.memory.word(address)
    }

    #[inline]
    pub(crate) fn set_word_var(&mut self, address: u16, value: u16) {
        self.machine.memory.set_word(address, value);
    }

    /// Adds to a variable, which wraps, and gives its new value.
    #[inline]
    pub(crate) fn step_var(&mut self, address: u16, step: i8) -> u8 {
        self.set_var(address, self.var(address).wrapping_add_signed(step));
        self.var(address)
    }
}
