//! The 6502: the `mos6502` crate, with the NMOS chip's decimal flags and the opcodes that the crate leaves out.
//!
//! Not emulated: the extra reads and writes that some instructions make on the bus, and the ways in which the
//! unstable opcodes vary from chip to chip.

use mos6502::cpu::CPU;
use mos6502::instruction::{Instruction, Nmos6502, OpInput};
pub use mos6502::memory::Bus;
pub use mos6502::registers::{Registers, StackPointer, Status};

/// Whether this opcode stops the processor for good.
pub fn is_jam(opcode: u8) -> bool {
    opcode & 0x0F == 2 && !matches!(opcode, 0x82 | 0xA2 | 0xC2 | 0xE2)
}

/// Runs one instruction, and gives the registers after it and its cycles.
#[inline]
pub fn step(registers: Registers, bus: impl Bus) -> (Registers, u32) {
    let mut cpu = CPU::new(bus, Nmos6502);
    cpu.registers = registers;
    match cpu.fetch_next_and_decode() {
        Some((instruction @ (Instruction::ADC | Instruction::SBC | Instruction::USBC), mode, input))
            if registers.status.contains(Status::PS_DECIMAL_MODE) =>
        {
            let operand = match input {
                OpInput::UseAddress { address, .. } => cpu.memory.get_byte(address),
                OpInput::UseImmediate(value) => value,
                _ => 0,
            };
            // The chip takes Z, and all flags of a subtraction, from the binary result.
            cpu.registers.status.remove(Status::PS_DECIMAL_MODE);
            cpu.execute_instruction((instruction, mode, OpInput::UseImmediate(operand)));
            cpu.registers.status.insert(Status::PS_DECIMAL_MODE);
            let carry = registers.status.contains(Status::PS_CARRY);
            if matches!(instruction, Instruction::ADC) {
                add_decimal(&mut cpu.registers, registers.accumulator, operand, carry);
            } else {
                cpu.registers.accumulator = subtract_decimal(registers.accumulator, operand, carry);
            }
        }
        Some(decoded) => cpu.execute_instruction(decoded),
        None => cpu.cycles = unstable_instruction(&mut cpu.registers, &mut cpu.memory),
    }
    (cpu.registers, cpu.cycles as u32)
}

/// Sets N and Z as loading this value does.
pub fn set_flags_for(registers: &mut Registers, value: u8) {
    registers.status.set(Status::PS_NEGATIVE, value & 0x80 != 0);
    registers.status.set(Status::PS_ZERO, value == 0);
}

fn add_decimal(registers: &mut Registers, a: u8, b: u8, carry: bool) {
    let (a, b) = (u16::from(a), u16::from(b));
    let units = (a & 15) + (b & 15) + u16::from(carry);
    let units = if units > 9 { 0x10 + ((units + 6) & 15) } else { units };
    // N and V see the sum before its tens are corrected.
    let sum = (a & 0xF0) + (b & 0xF0) + units;
    registers.status.set(Status::PS_NEGATIVE, sum & 0x80 != 0);
    registers.status.set(Status::PS_OVERFLOW, (a ^ sum) & (b ^ sum) & 0x80 != 0);
    registers.status.set(Status::PS_CARRY, sum >= 0xA0);
    registers.accumulator = (if sum >= 0xA0 { sum + 0x60 } else { sum }) as u8;
}

fn subtract_decimal(a: u8, b: u8, carry: bool) -> u8 {
    let (a, b) = (i16::from(a), i16::from(b));
    let units = (a & 15) - (b & 15) - i16::from(!carry);
    let units = if units < 0 { ((units - 6) & 15) - 0x10 } else { units };
    let difference = (a & 0xF0) - (b & 0xF0) + units;
    (if difference < 0 { difference - 0x60 } else { difference }) as u8
}

/// LXA, and the stores that AND their value with the high byte of the address plus one.
fn unstable_instruction(registers: &mut Registers, bus: &mut impl Bus) -> u64 {
    const SHA_INDIRECT: u8 = 0x93;
    const TAS: u8 = 0x9B;
    const SHY: u8 = 0x9C;
    const SHX: u8 = 0x9E;
    const LXA: u8 = 0xAB;
    let Registers { accumulator: a, index_x: x, index_y: y, program_counter: start, .. } = *registers;
    let [opcode, low, high] = [0, 1, 2].map(|offset| bus.get_byte(start.wrapping_add(offset)));
    registers.program_counter = start.wrapping_add(if matches!(opcode, LXA | SHA_INDIRECT) { 2 } else { 3 });
    let (base, index, value, cycles) = match opcode {
        LXA => {
            (registers.accumulator, registers.index_x) = (a & low, a & low);
            set_flags_for(registers, a & low);
            return 2;
        }
        SHA_INDIRECT => ([low, low.wrapping_add(1)].map(|pointer| bus.get_byte(pointer.into())), y, a & x, 6),
        SHY => ([low, high], x, y, 5),
        SHX => ([low, high], y, x, 5),
        _ => ([low, high], y, a & x, 5),
    };
    if opcode == TAS {
        registers.stack_pointer = StackPointer(value);
    }
    let value = value & base[1].wrapping_add(1);
    let (low, crossed) = base[0].overflowing_add(index);
    bus.set_byte(u16::from_le_bytes([low, if crossed { value } else { base[1] }]), value);
    cycles
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Code<'a>(&'a [u8]);

    impl Bus for Code<'_> {
        fn get_byte(&mut self, address: u16) -> u8 {
            self.0.get(usize::from(address)).copied().unwrap_or(0xFF)
        }

        fn set_byte(&mut self, _: u16, _: u8) {}
    }

    fn run(code: &[u8], accumulator: u8, status: u8) -> (Registers, u32) {
        let status = Status::from_bits_truncate(status);
        step(Registers { accumulator, status, index_x: 0xFF, index_y: 0xFF, ..Registers::new() }, Code(code))
    }

    #[test]
    fn every_opcode_takes_time() {
        for opcode in (0..=255).filter(|&opcode| !is_jam(opcode)) {
            for fill in [0, 0x80, 0xFF] {
                let (_, cycles) = run(&[opcode, fill, fill], fill, fill);
                assert!((2..=9).contains(&cycles), "{opcode:02X} took {cycles}");
            }
        }
    }

    #[test]
    fn decimal_mode_has_the_nmos_flags() {
        const N: u8 = 0x80;
        const V: u8 = 0x40;
        const Z: u8 = 0x02;
        const C: u8 = 0x01;
        for (opcode, a, operand, carry, result, flags) in [
            (0x69, 0x15, 0x27, 0, 0x42, 0),
            (0x69, 0x99, 0x01, 0, 0x00, N | C),
            (0x69, 0x79, 0x00, C, 0x80, N | V),
            (0x69, 0x80, 0x80, 0, 0x60, V | Z | C),
            (0x69, 0x0F, 0x01, 0, 0x16, 0),
            (0xE9, 0x00, 0x01, C, 0x99, N),
            (0xE9, 0x40, 0x13, 0, 0x26, C),
            (0xE9, 0x00, 0x21, C, 0x79, N),
        ] {
            let (after, _) = run(&[opcode, operand], a, Status::PS_DECIMAL_MODE.bits() | carry);
            assert_eq!(
                (after.accumulator, after.status.bits() & (N | V | Z | C)),
                (result, flags),
                "{a:X}, {operand:X}"
            );
        }
    }
}
