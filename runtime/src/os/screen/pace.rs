//! Work that lets the clock run as it goes.

use crate::address::{BRKKEY, SSFLAG};
use crate::error::{ErrorCode, Flow};
use crate::os::Os;

impl Os<'_> {
    /// Spends cycles and lets the machine catch up, so that what is done next is seen at its time.
    #[inline]
    pub(crate) fn pay(&mut self, cycles: u32) -> Flow {
        self.spend(cycles);
        if self.is_due() {
            self.catch_up();
            return self.running();
        }
        Ok(())
    }

    /// Spends for as many of `steps` as fit before the clock is due. Nothing can watch those, so they may be done at
    /// once.
    #[inline]
    pub(super) fn pay_for_batch(&mut self, steps: u16, cycles_each: u32) -> u16 {
        let left = u32::try_from(self.clock.countdown().max(0)).unwrap_or(u32::MAX);
        let batch = if u32::from(steps) * cycles_each <= left { steps } else { (left / cycles_each) as u16 };
        self.spend(u32::from(batch) * cycles_each);
        batch
    }

    /// Fails, once, if Break was pressed.
    #[inline]
    pub(in crate::os) fn check_break(&mut self) -> Flow {
        if self.var(BRKKEY) == 0 {
            self.set_var(BRKKEY, ErrorCode::BREAK.0);
            return Err(ErrorCode::BREAK.into());
        }
        Ok(())
    }

    /// Waits while Control-1 holds output back.
    #[inline]
    pub(super) fn wait_while_held(&mut self) -> Flow {
        while self.var(SSFLAG) != 0 {
            self.wait_frame()?;
        }
        Ok(())
    }

    /// Zeroes `length` bytes upwards.
    pub(super) fn clear_bytes(&mut self, mut address: u16, mut length: u16, cycles_each: u32) -> Flow {
        while length > 0 {
            if self.machine.memory.is_plain_to_write(address, length.into()) {
                let batch = self.pay_for_batch(length, cycles_each);
                self.machine.memory.ram[address.into()..][..batch.into()].fill(0);
                (address, length) = (address.wrapping_add(batch), length - batch);
            }
            if length > 0 {
                self.pay(cycles_each)?;
                self.poke(address, 0);
                (address, length) = (address.wrapping_add(1), length - 1);
            }
        }
        Ok(())
    }

    /// Copies `length` bytes, first byte first, to an address that is lower or does not overlap.
    pub(super) fn copy_bytes(&mut self, mut from: u16, mut to: u16, mut length: u16, cycles_each: u32) -> Flow {
        while length > 0 {
            let memory = &self.machine.memory;
            if memory.is_plain_to_read(from, length.into()) && memory.is_plain_to_write(to, length.into()) {
                let batch = self.pay_for_batch(length, cycles_each);
                let source = usize::from(from)..usize::from(from) + usize::from(batch);
                self.machine.memory.ram.copy_within(source, to.into());
                (from, to, length) = (from.wrapping_add(batch), to.wrapping_add(batch), length - batch);
            }
            if length > 0 {
                self.pay(cycles_each)?;
                let byte = self.read(from);
                self.poke(to, byte);
                (from, to, length) = (from.wrapping_add(1), to.wrapping_add(1), length - 1);
            }
        }
        Ok(())
    }
}
