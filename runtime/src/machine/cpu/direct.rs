//! Runs instructions that touch only plain RAM. Nothing can watch those, so the registers stay in the host's own.

use super::opcodes::{Addressing, OPCODES, Opcode};
use super::{Processor, Registers, STACK_PAGE, execute, find_operand};
use crate::machine::{Memory, mark};

struct Direct<'a> {
    registers: Registers,
    memory: &'a mut Memory,
    /// The marks of the bytes that the instruction has read.
    met: u8,
}

impl Processor for Direct<'_> {
    #[inline(always)]
    fn registers(&mut self) -> &mut Registers {
        &mut self.registers
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.met |= self.memory.marks(address);
        self.memory.byte(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory.set_byte(address, value);
    }
}

/// Lets a macro write an opcode as a pattern.
struct Digits<const HIGH: u8, const LOW: u8>;

impl<const HIGH: u8, const LOW: u8> Digits<HIGH, LOW> {
    const CODE: u8 = 16 * HIGH + LOW;
    const OPCODE: Opcode = OPCODES[Self::CODE as usize];
}

impl Direct<'_> {
    /// Like [`super::step`], but it leaves alone an instruction that needs the bus.
    #[inline(always)]
    fn step(&mut self) -> Option<u32> {
        let start = self.registers.program_counter;
        if !may_start_at(self.memory, start) {
            return None;
        }
        let code = self.memory.byte(start);
        macro_rules! by_opcode {
            ($($high:literal)*) => { by_opcode!($([$high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])*) };
            ($([$high:literal: $($low:literal)*])*) => {
                match code {$($(
                    Digits::<$high, $low>::CODE => self.execute(start, code, Digits::<$high, $low>::OPCODE),
                )*)*}
            };
        }
        // Each opcode gets a copy of the code to itself, but a page prefers the smaller code.
        if cfg!(target_family = "wasm") {
            return self.execute(start, code, OPCODES[usize::from(code)]);
        }
        by_opcode!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn execute(&mut self, start: u16, code: u8, opcode: Opcode) -> Option<u32> {
        if !opcode.operation.is_documented() {
            return None;
        }
        if opcode.addressing != Addressing::Implied {
            self.met = 0;
            let (base, index, _) = find_operand(self, start.wrapping_add(1), opcode.addressing);
            let slow = if opcode.operation.writes() { u8::MAX } else { mark::SLOW_TO_READ };
            if self.met & mark::SLOW_TO_READ | self.memory.marks(base.wrapping_add(index.into())) & slow != 0 {
                return None;
            }
        }
        execute(self, start, code, opcode)
    }
}

/// Whether an opcode at this address is in plain RAM.
#[inline(always)]
pub fn may_start_at(memory: &Memory, address: u16) -> bool {
    memory.marks(address) & (mark::SLOW_TO_READ | mark::ROM) == 0
}

/// Runs instructions until they have taken `allowed` cycles or more, or the next needs the bus. Gives their cycles.
#[inline(never)]
pub fn run_directly(registers: &mut Registers, memory: &mut Memory, allowed: u32) -> u32 {
    // With this, no push or pull need look at the marks.
    if !memory.is_plain_to_write(STACK_PAGE, 256) {
        return 0;
    }
    let (mut direct, mut spent) = (Direct { registers: *registers, memory, met: 0 }, 0);
    while spent < allowed
        && let Some(cycles) = direct.step()
    {
        spent += cycles;
    }
    *registers = direct.registers;
    spent
}
