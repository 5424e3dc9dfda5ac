//! Reads and writes that the program makes: plain RAM at once, all else after the machine has caught up.

use super::{Context, Kernel};
use crate::address::{PORTB, RANDOM};
use crate::error::Flow;
use crate::interface::Bus;
use crate::machine::{Machine, mark};
use crate::os::interrupts::Interrupts;
use crate::{Basic, BasicError};

impl Bus for Machine {
    fn read(&mut self, address: u16) -> u8 {
        if self.memory.marks(address) & mark::REGISTER != 0 {
            self.read_register(address)
        } else {
            self.memory.load(address)
        }
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        let marks = self.memory.marks(address);
        if marks & mark::REGISTER != 0 {
            self.write_register(address, value);
        } else if self.memory.store(address, value) && marks & mark::DISPLAY_LIST != 0 {
            self.antic.discard_plan();
        }
    }
}

impl Kernel<'_> {
    /// Reads a byte.
    #[inline]
    pub fn read(&mut self, address: u16) -> u8 {
        if self.machine.memory.marks(address) & mark::SLOW_TO_READ == 0 {
            self.machine.memory.byte(address)
        } else {
            self.read_marked(address)
        }
    }

    /// Writes a byte. While the ROM is switched out, this reaches the RAM under it.
    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        if self.machine.memory.marks(address) == 0 {
            self.machine.memory.set_byte(address, value);
        } else {
            self.write_marked(address, value);
        }
    }

    /// Writes a byte as POKE and the OS do: with the ROM switched in, and switched back afterwards.
    #[inline]
    pub fn poke(&mut self, address: u16, value: u8) {
        if self.machine.memory.marks(address) == 0 {
            self.machine.memory.set_byte(address, value);
        } else {
            self.poke_marked(address, value);
        }
    }

    /// Reads two bytes, low first.
    #[inline]
    pub fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Writes two bytes, low first, as DPOKE does.
    #[inline]
    pub fn write_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(address, low);
        self.poke(address.wrapping_add(1), high);
    }

    #[cold]
    #[inline(never)]
    fn read_marked(&mut self, address: u16) -> u8 {
        let marks = self.machine.memory.marks(address);
        if marks & (mark::REGISTER | mark::SET_BY_INTERRUPT) != 0 && address != RANDOM {
            self.poll();
        }
        let value = self.machine.read(address);
        self.heed_overlay();
        value
    }

    #[cold]
    #[inline(never)]
    fn write_marked(&mut self, address: u16, value: u8) {
        if self.machine.memory.marks(address) == mark::OVERLAID {
            self.machine.memory.store(address, value);
            return self.heed_overlay();
        }
        self.run_to_present();
        self.machine.write(address, value);
        self.heed_overlay();
        // Machine code waits once the instruction is over.
        if self.call_depth == 0 && self.context == Context::Program && self.machine.take_wsync() {
            // A stop during the wait leaves the clock due, so the program will see it.
            let _ = self.wait_until(self.machine.lines_passed() + 1);
        }
        self.set_deadline();
    }

    /// Writes some of POKEY's registers at one moment. None of them may be able to raise an interrupt.
    pub fn write_sound(&mut self, writes: &[(u16, u8)]) {
        self.run_to_present();
        writes.iter().for_each(|&(register, value)| self.machine.write_register(register, value));
        self.set_deadline();
    }

    /// Lets a bound function at the variables and the memory.
    pub fn lend<T>(&mut self, function: impl FnOnce(&mut Basic) -> Result<T, BasicError>) -> Flow<T> {
        self.catch_up();
        let outcome = function(&mut Basic { bus: &mut self.machine, exposed: self.exposed });
        let result = self.heed_rust(outcome);
        self.set_deadline();
        self.running().and(result)
    }

    #[inline]
    pub(super) fn heed_rust<T>(&mut self, outcome: Result<T, BasicError>) -> Flow<T> {
        self.heed_overlay();
        outcome.map_err(|error| self.fail(error.to_string()))
    }

    #[inline]
    fn heed_overlay(&mut self) {
        if let Some(objection) = self.machine.memory.take_objection() {
            self.fail(objection);
        }
    }

    #[cold]
    #[inline(never)]
    fn poke_marked(&mut self, address: u16, value: u8) {
        const ROM_SWITCHES: u8 = 0x03;
        if address & 0xFF03 == PORTB {
            let switches = self.machine.read_register(PORTB) & ROM_SWITCHES;
            self.write_marked(address, value & !ROM_SWITCHES | switches);
        } else if self.machine.memory.marks(address) & mark::ROM == 0 {
            if Interrupts::is_vector(address) && self.call_depth == 0 && self.context == Context::Program {
                self.catch_up();
                self.interrupts.note_poke(address, &self.machine);
            }
            self.write_marked(address, value);
        }
    }

    /// Zeroes `length` bytes upwards.
    pub fn clear_bytes(&mut self, mut address: u16, mut length: u16, cycles_each: u32) -> Flow {
        while length > 0 {
            let batch = self.spend_on_batch(self.machine.memory.plain_length(address, length), cycles_each);
            self.machine.memory.ram[address.into()..][..batch.into()].fill(0);
            (address, length) = (address.wrapping_add(batch), length - batch);
            if length > 0 {
                self.keep_up(cycles_each)?;
                self.poke(address, 0);
                (address, length) = (address.wrapping_add(1), length - 1);
            }
        }
        Ok(())
    }

    /// Copies `length` bytes, first byte first, to an address that is lower or does not overlap.
    pub fn copy_bytes(&mut self, mut from: u16, mut to: u16, mut length: u16, cycles_each: u32) -> Flow {
        while length > 0 {
            let memory = &self.machine.memory;
            let batch = self.spend_on_batch(memory.plain_length(to, memory.plain_length(from, length)), cycles_each);
            let source = usize::from(from)..usize::from(from) + usize::from(batch);
            self.machine.memory.ram.copy_within(source, to.into());
            (from, to, length) = (from.wrapping_add(batch), to.wrapping_add(batch), length - batch);
            if length > 0 {
                self.keep_up(cycles_each)?;
                let byte = self.read(from);
                self.poke(to, byte);
                (from, to, length) = (from.wrapping_add(1), to.wrapping_add(1), length - 1);
            }
        }
        Ok(())
    }
}
