//! PEEK, POKE, MOVE and USR.
//!
//! Each comes in two forms. The one that ends in `_any` is for addresses that the compiler cannot tell from the value
//! table, and takes the variables along in case they are. The inlined forms take the numbers' `Rc` itself, so that only
//! their slow path loads its pointer.

use std::rc::Rc;

use super::listing::Source;
use super::math::{Number, Value};
use super::numbers::NativeNumbers;
use super::variables::Native;
use super::{bound, variables};
use crate::address::{FR0, PADDL0, PTRIG0, STICK0, STRIG0};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow, error};
use crate::machine::ROM;
use crate::os::Kernel;

/// A long copy lets the picture and the interrupts catch up after each stretch of this many bytes.
const STRETCH: u16 = 256;

/// PEEK.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn peek(kernel: &mut Kernel, address: impl Value) -> Flow<i64> {
    match kernel.machine.memory.plain_byte(address.index()) {
        Some(byte) => Ok(byte.into()),
        None => read(kernel, address.number()).map(i64::from),
    }
}

#[cold]
fn read(kernel: &mut Kernel, address: Number) -> Flow<u8> {
    Ok(kernel.read(address.word()?))
}

/// PEEK.
#[inline(always)]
pub fn peek_any(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &Rc<NativeNumbers>,
    address: impl Value,
    variables: &mut impl Native,
) -> Flow<i64> {
    match kernel.machine.memory.plain_byte(address.index()) {
        Some(byte) => Ok(byte.into()),
        None => read_shared(kernel, source, numbers, address.number(), variables),
    }
}

#[cold]
#[inline(never)]
fn read_shared(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    address: Number,
    variables: &mut impl Native,
) -> Flow<i64> {
    let address = address.word()?;
    if !variables::touches_values(source, address, 1) {
        return Ok(kernel.read(address).into());
    }
    variables::export(kernel, numbers, variables);
    let value = kernel.read(address).into();
    kernel.running().and(Ok(value))
}

/// DPEEK. Inlined, it tells rustc that the result is a word.
#[inline]
pub fn dpeek(kernel: &mut Kernel, address: impl Value) -> Flow<i64> {
    Ok(read_word(kernel, address.word()?).into())
}

fn read_word(kernel: &mut Kernel, address: u16) -> u16 {
    with_rom_over(kernel, address, 2, |kernel| kernel.read_word(address))
}

/// Unlike PEEK, DPEEK and the copies run with the ROM switched in.
#[inline]
fn with_rom_over<T>(kernel: &mut Kernel, start: u16, len: u16, access: impl FnOnce(&mut Kernel) -> T) -> T {
    let had_rom = (usize::from(start) + usize::from(len) > ROM[0].start).then(|| kernel.machine.switch_rom(true));
    let result = access(kernel);
    if let Some(had_rom) = had_rom {
        kernel.machine.switch_rom(had_rom);
    }
    result
}

/// DPEEK.
pub fn dpeek_any(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    address: impl Value,
    variables: &mut impl Native,
) -> Flow<i64> {
    if variables::touches_values(source, address.word()?, 2) {
        variables::export(kernel, numbers, variables);
        return dpeek(kernel, address).and_then(|value| kernel.running().and(Ok(value)));
    }
    dpeek(kernel, address)
}

/// POKE.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn poke(kernel: &mut Kernel, address: impl Value, value: impl Value) -> Flow {
    if try_poke(kernel, address, value) { Ok(()) } else { write(kernel, address.number(), value.number()) }
}

#[cold]
fn write(kernel: &mut Kernel, address: Number, value: Number) -> Flow {
    let (address, value) = (address.word()?, value.byte()?);
    kernel.keep_up_quietly(cost::POKE);
    kernel.poke(address, value);
    Ok(())
}

/// POKE.
#[inline(always)]
pub fn poke_any(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &Rc<NativeNumbers>,
    address: impl Value,
    value: impl Value,
    variables: &mut impl Native,
) -> Flow {
    if try_poke(kernel, address, value) {
        return Ok(());
    }
    write_shared(kernel, source, numbers, address.number(), value.number(), variables)
}

/// Pokes a whole byte into plain RAM, if that is what is asked and the clock does not come due.
#[inline(always)]
fn try_poke(kernel: &mut Kernel, address: impl Value, value: impl Value) -> bool {
    let has_time = kernel.clock.countdown() >= i64::from(cost::POKE);
    match (kernel.machine.memory.plain_byte_mut(address.index()), u8::try_from(value.index())) {
        (Some(byte), Ok(value)) if has_time => *byte = value,
        _ => return false,
    }
    kernel.spend(cost::POKE);
    true
}

#[cold]
#[inline(never)]
fn write_shared(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    address: Number,
    value: Number,
    variables: &mut impl Native,
) -> Flow {
    let (address, value) = (address.word()?, value.byte()?);
    kernel.keep_up_quietly(cost::POKE);
    sharing_if(kernel, numbers, variables::touches_values(source, address, 1), variables, |kernel| {
        kernel.poke(address, value)
    });
    kernel.running()
}

/// DPOKE.
#[inline(never)]
pub fn dpoke(kernel: &mut Kernel, address: impl Value, value: impl Value) -> Flow {
    let (address, value) = (address.word()?, value.word()?);
    kernel.keep_up_quietly(cost::DPOKE);
    kernel.write_word(address, value);
    Ok(())
}

/// DPOKE.
pub fn dpoke_any(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    address: impl Value,
    value: impl Value,
    variables: &mut impl Native,
) -> Flow {
    sharing_if(kernel, numbers, variables::touches_values(source, address.word()?, 2), variables, |kernel| {
        dpoke(kernel, address, value)
    })?;
    kernel.running()
}

#[inline]
fn sharing_if<T>(
    kernel: &mut Kernel,
    numbers: &NativeNumbers,
    needed: bool,
    variables: &mut impl Native,
    access: impl FnOnce(&mut Kernel) -> T,
) -> T {
    if needed { variables::sharing(kernel, numbers, variables, access) } else { access(kernel) }
}

/// MOVE.
#[inline(never)]
pub fn move_up(kernel: &mut Kernel, from: impl Value, to: impl Value, len: impl Value) -> Flow {
    let (from, to, len) = (from.word()?, to.word()?, len.word()?);
    kernel.keep_up_quietly(cost::MOVE);
    with_rom_over(kernel, from, len, |kernel| copy_up(kernel, from, to, len));
    kernel.running()
}

/// MOVE.
pub fn move_up_any(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    from: impl Value,
    to: impl Value,
    len: impl Value,
    v: &mut impl Native,
) -> Flow {
    let needed = move_touches_values(source, [from.word()?, to.word()?], len.word()?);
    sharing_if(kernel, numbers, needed, v, |kernel| move_up(kernel, from, to, len))
}

/// -MOVE.
pub fn move_down(kernel: &mut Kernel, from: impl Value, to: impl Value, len: impl Value) -> Flow {
    let (from, to, len) = (from.word()?, to.word()?, len.word()?);
    kernel.keep_up_quietly(cost::MOVE);
    with_rom_over(kernel, from, len, |kernel| copy_down(kernel, from, to, len));
    kernel.running()
}

/// -MOVE.
pub fn move_down_any(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    from: impl Value,
    to: impl Value,
    len: impl Value,
    v: &mut impl Native,
) -> Flow {
    let needed = move_touches_values(source, [from.word()?, to.word()?], len.word()?);
    sharing_if(kernel, numbers, needed, v, |kernel| move_down(kernel, from, to, len))
}

fn move_touches_values(source: &Source, starts: [u16; 2], len: u16) -> bool {
    starts.iter().any(|&start| variables::touches_values(source, start, len))
}

#[inline(always)]
fn is_plain_copy(kernel: &Kernel, from: u16, to: u16, len: u16) -> bool {
    let memory = &kernel.machine.memory;
    memory.is_plain_to_read(from, len.into()) && memory.is_plain_to_write(to, len.into())
}

/// Copies as if a byte at a time from the lowest, so a copy to just above its source repeats the bytes between.
#[inline(never)]
pub fn copy_up(kernel: &mut Kernel, from: u16, to: u16, len: u16) {
    if len < STRETCH && to.wrapping_sub(from) >= len && is_plain_copy(kernel, from, to, len) {
        kernel.machine.memory.ram.copy_within(from.into()..usize::from(from) + usize::from(len), to.into());
        kernel.spend(cost::copy(len));
    } else {
        copy_up_in_stretches(kernel, from, to, len);
    }
}

#[inline(never)]
fn copy_up_in_stretches(kernel: &mut Kernel, from: u16, to: u16, len: u16) {
    for done in (0..len).step_by(STRETCH.into()) {
        let (from, to, len) = (from.wrapping_add(done), to.wrapping_add(done), STRETCH.min(len - done));
        if is_plain_copy(kernel, from, to, len) {
            copy_repeating(&mut kernel.machine.memory.ram, from.into(), to.into(), len.into());
        } else {
            (0..len).for_each(|offset| copy_byte(kernel, from.wrapping_add(offset), to.wrapping_add(offset)));
        }
        kernel.keep_up_quietly(cost::copy(len));
    }
}

fn copy_down(kernel: &mut Kernel, from: u16, to: u16, len: u16) {
    for left in (0..len).step_by(STRETCH.into()).rev() {
        let (from, to, len) = (from.wrapping_add(left), to.wrapping_add(left), STRETCH.min(len - left));
        if from.wrapping_sub(to) >= len && is_plain_copy(kernel, from, to, len) {
            kernel.machine.memory.ram.copy_within(from.into()..usize::from(from) + usize::from(len), to.into());
        } else {
            (0..len).rev().for_each(|offset| copy_byte(kernel, from.wrapping_add(offset), to.wrapping_add(offset)));
        }
        kernel.keep_up_quietly(cost::copy(len));
    }
}

fn copy_byte(kernel: &mut Kernel, from: u16, to: u16) {
    let byte = kernel.read(from);
    kernel.poke(to, byte);
}

/// Copies bytes from outside the Atari's memory, at the cost of a copy within it.
pub fn store(kernel: &mut Kernel, to: u16, bytes: &[u8]) {
    if kernel.machine.memory.is_plain_to_write(to, bytes.len()) {
        kernel.machine.memory.ram[to.into()..][..bytes.len()].copy_from_slice(bytes);
    } else {
        (0..).zip(bytes).for_each(|(offset, &byte)| kernel.poke(to.wrapping_add(offset), byte));
    }
    kernel.spend(cost::copy(bytes.len() as u16));
}

/// USR, with the routine's address first.
pub fn usr(
    kernel: &mut Kernel,
    source: &Source,
    numbers: &NativeNumbers,
    arguments: &[Number],
    variables: &mut impl Native,
) -> Flow<i64> {
    variables::sharing(kernel, numbers, variables, |kernel| call(kernel, source, arguments))
}

fn call(kernel: &mut Kernel, source: &Source, operands: &[Number]) -> Flow<i64> {
    let (address, arguments) = operands.split_first().ok_or(ErrorCode::BAD_VALUE)?;
    let mut stack = Vec::with_capacity(2 * arguments.len() + 1);
    for argument in arguments.iter().rev() {
        stack.extend(argument.word()?.to_le_bytes());
    }
    stack.push(arguments.len() as u8);
    let address = address.word()?;
    if let Some(function) = bound::usr_function(source, address) {
        let words = arguments.iter().map(|argument| argument.word()).collect::<Flow<Vec<_>>>()?;
        return kernel.lend(|basic| function(basic, &words)).map(i64::from);
    }
    kernel.machine.memory.set_word(FR0, address);
    kernel.call(address, &stack)?;
    Ok(kernel.machine.memory.word(FR0).into())
}

/// STICK.
#[inline(never)]
pub fn stick(kernel: &mut Kernel, index: impl Value) -> Flow<i64> {
    controller(kernel, STICK0, index.word()?)
}

/// STRIG.
#[inline(never)]
pub fn strig(kernel: &mut Kernel, index: impl Value) -> Flow<i64> {
    controller(kernel, STRIG0, index.word()?)
}

/// PADDLE.
pub fn paddle(kernel: &mut Kernel, index: impl Value) -> Flow<i64> {
    controller(kernel, PADDL0, index.word()?)
}

/// PTRIG.
pub fn ptrig(kernel: &mut Kernel, index: impl Value) -> Flow<i64> {
    controller(kernel, PTRIG0, index.word()?)
}

fn controller(kernel: &mut Kernel, shadows: u16, index: u16) -> Flow<i64> {
    if index < 8 { Ok(kernel.read(shadows + index).into()) } else { error(ErrorCode::BAD_VALUE) }
}

/// An upward copy within RAM, in blocks that double in size where the target overlaps its source.
fn copy_repeating(ram: &mut [u8], from: usize, to: usize, len: usize) {
    let period = if to > from { to - from } else { len };
    if period == 1 {
        // This is how programs fill a string.
        let byte = ram[from];
        return ram[to..to + len].fill(byte);
    }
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
