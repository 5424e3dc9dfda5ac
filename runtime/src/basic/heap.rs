//! The free memory above the program, from which strings, arrays and the run-time stack take their space.

use super::math::Value;
use crate::address::{APPMHI, BASIC_MEMTOP, MEMTOP, RUNSTK, STARP};
use crate::error::{ErrorCode, Flow};
use crate::fault::{self, Fault};
use crate::os::Kernel;

/// The bit of an entry's type that DIM sets.
pub(super) const DIMENSIONED: u8 = 0x01;

/// Takes bytes from the free memory above the stack.
#[inline]
pub fn reserve(kernel: &mut Kernel, bytes: u16) -> Flow {
    let memory = &kernel.machine.memory;
    let top = memory.word(BASIC_MEMTOP).checked_add(bytes).filter(|&top| top <= memory.word(MEMTOP));
    set_top(kernel, top.ok_or(ErrorCode::OUT_OF_MEMORY)?);
    Ok(())
}

#[inline]
pub fn set_top(kernel: &mut Kernel, top: u16) {
    kernel.machine.memory.set_word(BASIC_MEMTOP, top);
    kernel.machine.memory.set_word(APPMHI, top);
}

/// Takes cleared space for a string or an array, and returns its address.
pub fn allocate(kernel: &mut Kernel, bytes: u16) -> Flow<u16> {
    reserve(kernel, bytes)?;
    let start = kernel.machine.memory.word(RUNSTK);
    kernel.machine.memory.set_word(RUNSTK, start.wrapping_add(bytes));
    for offset in 0..bytes {
        kernel.write(start.wrapping_add(offset), 0);
    }
    kernel.keep_up_quietly(crate::cost::statements::dim(bytes));
    Ok(start)
}

/// FRE.
pub fn fre(kernel: &Kernel, _ignored: impl Value) -> i64 {
    let memory = &kernel.machine.memory;
    memory.word(MEMTOP).wrapping_sub(memory.word(BASIC_MEMTOP)).into()
}

/// Gives the string or array with this entry its space, and fills in the entry's last two words.
pub fn dimension(kernel: &mut Kernel, entry: u16, bytes: u16, sizes: [u16; 2]) -> Flow {
    let kind = kernel.machine.memory.byte(entry);
    if kind & DIMENSIONED != 0 {
        return Err(fault::dimension(Fault::SecondDim(entry)));
    }
    let start = allocate(kernel, bytes)?;
    let memory = &mut kernel.machine.memory;
    memory.set_byte(entry, kind | DIMENSIONED);
    for (field, word) in [(2, start.wrapping_sub(memory.word(STARP))), (4, sizes[0]), (6, sizes[1])] {
        memory.set_word(entry.wrapping_add(field), word);
    }
    Ok(())
}
