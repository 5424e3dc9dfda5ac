//! PEEK, POKE, MOVE and USR.
//!
//! Each comes in two forms. The one that ends in `_any` is for addresses that the compiler cannot tell from the value
//! table, and takes the variables along in case they are.

use super::math::Value;
use super::{Atari, Native};
use crate::address::{FR0, PADDL0, PTRIG0, STICK0, STRIG0};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow};
use crate::machine::ROM;

/// A long copy lets the picture and the interrupts catch up after each stretch of this many bytes.
const STRETCH: u16 = 256;

impl Atari<'_> {
    /// PEEK.
    #[inline]
    pub fn peek(&mut self, address: impl Value) -> Flow<i64> {
        Ok(self.os.read(address.word()?).into())
    }

    /// PEEK.
    #[inline]
    pub fn peek_any(&mut self, address: impl Value, variables: &mut impl Native) -> Flow<i64> {
        let address = address.word()?;
        let memory = &self.os.machine.memory;
        let plain = memory.is_plain_to_read(address, 1);
        Ok(if plain { memory.byte(address) } else { self.read_shared(address, variables) }.into())
    }

    #[cold]
    #[inline(never)]
    fn read_shared(&mut self, address: u16, variables: &mut impl Native) -> u8 {
        if self.touches_values(address, 1) {
            self.export(variables);
        }
        self.os.read(address)
    }

    /// DPEEK.
    pub fn dpeek(&mut self, address: impl Value) -> Flow<i64> {
        let address = address.word()?;
        Ok(self.with_rom_over(address, 2, |atari| atari.os.read_word(address)).into())
    }

    /// Unlike PEEK, DPEEK and the copies run with the ROM switched in.
    #[inline]
    fn with_rom_over<T>(&mut self, start: u16, len: u16, access: impl FnOnce(&mut Self) -> T) -> T {
        let had_rom = (usize::from(start) + usize::from(len) > ROM[0].start).then(|| self.os.machine.switch_rom(true));
        let result = access(self);
        if let Some(had_rom) = had_rom {
            self.os.machine.switch_rom(had_rom);
        }
        result
    }

    /// DPEEK.
    pub fn dpeek_any(&mut self, address: impl Value, variables: &mut impl Native) -> Flow<i64> {
        if self.touches_values(address.word()?, 2) {
            self.export(variables);
        }
        self.dpeek(address)
    }

    /// POKE.
    #[inline]
    pub fn poke(&mut self, address: impl Value, value: impl Value) -> Flow {
        self.write_byte(address.word()?, value.byte()?);
        Ok(())
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        self.spend(cost::POKE);
        self.os.poke(address, value);
    }

    /// POKE.
    #[inline]
    pub fn poke_any(&mut self, address: impl Value, value: impl Value, variables: &mut impl Native) -> Flow {
        let (address, value) = (address.word()?, value.byte()?);
        self.os.spend(cost::POKE);
        if !self.os.is_due() && self.os.machine.memory.is_plain_to_write(address, 1) {
            self.os.machine.memory.set_byte(address, value);
        } else {
            self.write_shared(address, value, variables)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn write_shared(&mut self, address: u16, value: u8, variables: &mut impl Native) -> Flow {
        self.spend(0);
        self.sharing_if(self.touches_values(address, 1), variables, |atari| atari.os.poke(address, value));
        self.os.running()
    }

    /// DPOKE.
    pub fn dpoke(&mut self, address: impl Value, value: impl Value) -> Flow {
        let (address, value) = (address.word()?, value.word()?);
        self.spend(cost::DPOKE);
        self.os.write_word(address, value);
        Ok(())
    }

    /// DPOKE.
    pub fn dpoke_any(&mut self, address: impl Value, value: impl Value, variables: &mut impl Native) -> Flow {
        self.sharing_if(self.touches_values(address.word()?, 2), variables, |atari| atari.dpoke(address, value))?;
        self.os.running()
    }

    #[inline]
    fn sharing_if<T>(&mut self, needed: bool, variables: &mut impl Native, access: impl FnOnce(&mut Self) -> T) -> T {
        if needed { self.sharing(variables, access) } else { access(self) }
    }

    /// MOVE.
    pub fn move_up(&mut self, from: impl Value, to: impl Value, len: impl Value) -> Flow {
        let (from, to, len) = (from.word()?, to.word()?, len.word()?);
        self.spend(cost::MOVE);
        self.with_rom_over(from, len, |atari| atari.copy_up(from, to, len));
        self.os.running()
    }

    /// MOVE.
    pub fn move_up_any(&mut self, from: impl Value, to: impl Value, len: impl Value, v: &mut impl Native) -> Flow {
        let needed = self.move_touches_values([from.word()?, to.word()?], len.word()?);
        self.sharing_if(needed, v, |atari| atari.move_up(from, to, len))
    }

    /// -MOVE.
    pub fn move_down(&mut self, from: impl Value, to: impl Value, len: impl Value) -> Flow {
        let (from, to, len) = (from.word()?, to.word()?, len.word()?);
        self.spend(cost::MOVE);
        self.with_rom_over(from, len, |atari| atari.copy_down(from, to, len));
        self.os.running()
    }

    /// -MOVE.
    pub fn move_down_any(&mut self, from: impl Value, to: impl Value, len: impl Value, v: &mut impl Native) -> Flow {
        let needed = self.move_touches_values([from.word()?, to.word()?], len.word()?);
        self.sharing_if(needed, v, |atari| atari.move_down(from, to, len))
    }

    fn move_touches_values(&self, starts: [u16; 2], len: u16) -> bool {
        starts.iter().any(|&start| self.touches_values(start, len))
    }

    #[inline]
    fn is_plain_copy(&self, from: u16, to: u16, len: u16) -> bool {
        let memory = &self.os.machine.memory;
        memory.is_plain_to_read(from, len.into()) && memory.is_plain_to_write(to, len.into())
    }

    /// Copies as if a byte at a time from the lowest, so a copy to just above its source repeats the bytes between.
    #[inline(never)]
    pub(super) fn copy_up(&mut self, from: u16, to: u16, len: u16) {
        if len < STRETCH && to.wrapping_sub(from) >= len && self.is_plain_copy(from, to, len) {
            self.os.machine.memory.ram.copy_within(from.into()..usize::from(from) + usize::from(len), to.into());
            self.os.spend(cost::copy(len));
        } else {
            self.copy_up_in_stretches(from, to, len);
        }
    }

    #[inline(never)]
    fn copy_up_in_stretches(&mut self, from: u16, to: u16, len: u16) {
        for done in (0..len).step_by(STRETCH.into()) {
            let (from, to, len) = (from.wrapping_add(done), to.wrapping_add(done), STRETCH.min(len - done));
            if self.is_plain_copy(from, to, len) {
                copy_repeating(&mut self.os.machine.memory.ram, from.into(), to.into(), len.into());
            } else {
                (0..len).for_each(|offset| self.copy_byte(from.wrapping_add(offset), to.wrapping_add(offset)));
            }
            self.spend(cost::copy(len));
        }
    }

    fn copy_down(&mut self, from: u16, to: u16, len: u16) {
        for left in (0..len).step_by(STRETCH.into()).rev() {
            let (from, to, len) = (from.wrapping_add(left), to.wrapping_add(left), STRETCH.min(len - left));
            if from.wrapping_sub(to) >= len && self.is_plain_copy(from, to, len) {
                self.os.machine.memory.ram.copy_within(from.into()..usize::from(from) + usize::from(len), to.into());
            } else {
                (0..len).rev().for_each(|offset| self.copy_byte(from.wrapping_add(offset), to.wrapping_add(offset)));
            }
            self.spend(cost::copy(len));
        }
    }

    fn copy_byte(&mut self, from: u16, to: u16) {
        let byte = self.os.read(from);
        self.os.poke(to, byte);
    }

    /// Copies bytes from outside the Atari's memory, at the cost of a copy within it.
    pub(super) fn store(&mut self, to: u16, bytes: &[u8]) {
        if self.os.machine.memory.is_plain_to_write(to, bytes.len()) {
            self.os.machine.memory.ram[to.into()..][..bytes.len()].copy_from_slice(bytes);
        } else {
            (0..).zip(bytes).for_each(|(offset, &byte)| self.os.poke(to.wrapping_add(offset), byte));
        }
        self.os.spend(cost::copy(bytes.len() as u16));
    }

    /// USR, with the routine's address first.
    pub fn usr(&mut self, arguments: &[super::Number], variables: &mut impl Native) -> Flow<i64> {
        self.sharing(variables, |atari| atari.call(arguments))
    }

    fn call(&mut self, operands: &[super::Number]) -> Flow<i64> {
        let (address, arguments) = operands.split_first().ok_or(ErrorCode::BAD_VALUE)?;
        let mut stack = Vec::with_capacity(2 * arguments.len() + 1);
        for argument in arguments.iter().rev() {
            stack.extend(argument.word()?.to_le_bytes());
        }
        stack.push(arguments.len() as u8);
        let address = address.word()?;
        self.os.machine.memory.set_word(FR0, address);
        self.os.call(address, &stack)?;
        Ok(self.os.machine.memory.word(FR0).into())
    }

    /// STICK.
    pub fn stick(&mut self, index: impl Value) -> Flow<i64> {
        self.controller(STICK0, index.word()?)
    }

    /// STRIG.
    pub fn strig(&mut self, index: impl Value) -> Flow<i64> {
        self.controller(STRIG0, index.word()?)
    }

    /// PADDLE.
    pub fn paddle(&mut self, index: impl Value) -> Flow<i64> {
        self.controller(PADDL0, index.word()?)
    }

    /// PTRIG.
    pub fn ptrig(&mut self, index: impl Value) -> Flow<i64> {
        self.controller(PTRIG0, index.word()?)
    }

    fn controller(&mut self, shadows: u16, index: u16) -> Flow<i64> {
        if index < 8 { Ok(self.os.read(shadows + index).into()) } else { super::error(ErrorCode::BAD_VALUE) }
    }
}

/// An upward copy within RAM, in blocks that double in size where the target overlaps its source.
fn copy_repeating(ram: &mut [u8], from: usize, to: usize, len: usize) {
    let period = if to > from { to - from } else { len };
    let mut done = 0;
    while done < len {
        let block = (period + done).min(len - done);
        ram.copy_within(from..from + block, to + done);
        done += block;
    }
}

#[cfg(test)]
mod tests {
    use super::copy_repeating;

    #[test]
    fn a_block_copy_equals_a_copy_byte_by_byte() {
        for (from, to, len) in
            (0..12).flat_map(|from| (0..12).flat_map(move |to| (0..20).map(move |len| (from, to, len))))
        {
            let mut expected: Vec<u8> = (0..32).collect();
            let mut actual = expected.clone();
            (0..len).for_each(|offset| expected[to + offset] = expected[from + offset]);
            copy_repeating(&mut actual, from, to, len);
            assert_eq!(actual, expected, "{len} bytes from {from} to {to}");
        }
    }
}
