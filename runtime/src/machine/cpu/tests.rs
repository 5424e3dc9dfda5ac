use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::registers as theirs;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::machine::{Memory, mark};

/// Memory that is noise, but for what has been written.
#[derive(Clone)]
struct Bench {
    registers: Registers,
    noise: u32,
    written: Vec<(u16, u8)>,
}

impl Processor for Bench {
    fn registers(&mut self) -> &mut Registers {
        &mut self.registers
    }

    fn read(&mut self, address: u16) -> u8 {
        let written = self.written.iter().rfind(|written| written.0 == address);
        written.map_or(((u32::from(address) ^ self.noise).wrapping_mul(0x9E37_79B1) >> 24) as u8, |written| written.1)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.written.push((address, value));
    }
}

impl mos6502::memory::Bus for Bench {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.write(address, value);
    }
}

/// Runs one instruction at address 0, with both indices at 255.
fn run(code: &[u8], accumulator: u8, status: u8) -> (Registers, u32) {
    let registers =
        Registers { accumulator, status: Status(status), index_x: 255, index_y: 255, ..Registers::default() };
    let mut bench = Bench { registers, noise: 0, written: (0..).zip(code.iter().copied()).collect() };
    let cycles = step(&mut bench).expect("it is no JAM");
    (bench.registers, cycles)
}

/// The same step by the `mos6502` crate, unless that lacks the opcode.
fn step_by_crate(bench: Bench) -> Option<(Bench, u32)> {
    let Registers { accumulator, index_x, index_y, stack_pointer, program_counter, status } = bench.registers;
    let (stack_pointer, status) = (theirs::StackPointer(stack_pointer), theirs::Status::from_bits_truncate(status.0));
    let mut cpu = CPU::new(bench, Nmos6502);
    cpu.registers =
        theirs::Registers { accumulator, index_x, index_y, stack_pointer, program_counter, status, ..cpu.registers };
    let decoded = cpu.fetch_next_and_decode()?;
    cpu.execute_instruction(decoded);
    let theirs::Registers { accumulator, index_x, index_y, stack_pointer, program_counter, status, .. } = cpu.registers;
    let (stack_pointer, status) = (stack_pointer.0, Status(status.bits()));
    let registers = Registers { accumulator, index_x, index_y, stack_pointer, program_counter, status };
    Some((Bench { registers, ..cpu.memory }, cpu.cycles as u32))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(65), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_opcode_agrees_with_another_6502_in_binary_mode(
        [accumulator, index_x, index_y, stack_pointer, status]: [u8; 5],
        program_counter: u16,
        noise: u32,
    ) {
        let status = Status(status & !Status::DECIMAL.0);
        let registers = Registers { accumulator, index_x, index_y, stack_pointer, program_counter, status };
        for (code, opcode) in (0..=255).zip(OPCODES).filter(|(_, it)| !matches!(it.operation, Operation::Jam | Operation::Ane)) {
            let mut ours = Bench { registers, noise, written: vec![(program_counter, code)] };
            let Some((theirs, their_cycles)) = step_by_crate(ours.clone()) else { continue };
            let cycles = step(&mut ours).unwrap();
            let [ours, theirs] = [ours, theirs].map(|Bench { registers, written, .. }| {
                (Registers { status: Status(registers.status.pushed(true)), ..registers }, written)
            });
            prop_assert_eq!(ours, theirs, "{:02X}", code);
            // The crate wrongly adds a cycle when an instruction that modifies memory crosses a page.
            prop_assert!(cycles == their_cycles || opcode.cycles >= 7 && cycles + 1 == their_cycles, "{:02X}", code);
        }
    }
}

/// Plain RAM that notes whether an access would have taken the bus's slow path.
struct Watched {
    registers: Registers,
    memory: Memory,
    was_slow: bool,
}

impl Watched {
    /// Noise, in which one byte of eight is marked, except on the stack and in the vectors.
    fn new() -> Self {
        let mut memory = Memory::new();
        for address in 0..=u16::MAX {
            let [.., kind, byte] = u32::from(address).pow(2).wrapping_mul(0x9E37_79B1).to_le_bytes();
            memory.set_byte(address, byte);
            if kind < 32 && ![STACK_PAGE, 0xFF00].contains(&(address & 0xFF00)) {
                memory.mark_byte(address, [mark::SET_BY_INTERRUPT, mark::DISPLAY_LIST][usize::from(kind % 2)]);
            }
        }
        Self { registers: Registers::default(), memory, was_slow: false }
    }
}

impl Processor for Watched {
    fn registers(&mut self) -> &mut Registers {
        &mut self.registers
    }

    fn read(&mut self, address: u16) -> u8 {
        self.was_slow |= !self.memory.is_plain_to_read(address, 1);
        self.memory.byte(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.was_slow |= !self.memory.is_plain_to_write(address, 1);
        self.memory.set_byte(address, value);
    }
}

#[test]
fn running_directly_equals_stepping_and_stops_short_of_the_bus() {
    let (mut direct, mut stepped, mut opcodes_run) = (Watched::new(), Watched::new(), [false; 256]);
    for start in (0x200..0xC000).step_by(3) {
        for it in [&mut direct, &mut stepped] {
            it.registers.program_counter = start;
        }
        let mut cycles = run_directly(&mut direct.registers, &mut direct.memory, 20);
        while cycles > 0 {
            opcodes_run[usize::from(stepped.memory.byte(stepped.registers.program_counter))] = true;
            cycles -= step(&mut stepped).unwrap();
        }
        assert!(!stepped.was_slow && direct.memory.image() == stepped.memory.image(), "from {start:04X}");
        assert_eq!(direct.registers, stepped.registers, "from {start:04X}");
    }
    assert_eq!(opcodes_run, OPCODES.map(|opcode| opcode.operation.is_documented()));
}

#[test]
fn running_directly_ends_with_the_instruction_that_uses_up_the_cycles() {
    const NOP: u8 = 0xEA;
    let mut memory = Memory::new();
    memory.set_bytes(0, &[NOP; 8]);
    assert_eq!([1, 2, 3].map(|allowed| run_directly(&mut Registers::default(), &mut memory, allowed)), [2, 2, 4]);
    memory.mark_byte(STACK_PAGE, mark::DISPLAY_LIST);
    assert_eq!(run_directly(&mut Registers::default(), &mut memory, 3), 0);
}

#[test]
fn only_reading_takes_longer_across_a_page() {
    // LDA, STA and INC with an address plus X, and ADC in decimal mode.
    for (opcode, within, across) in [(0xBD, 4, 5), (0x9D, 5, 5), (0xFE, 7, 7), (0x7D, 4, 5)] {
        assert_eq!([0, 1].map(|low| run(&[opcode, low, 6], 0, Status::DECIMAL.0).1), [within, across], "{opcode:02X}");
    }
}

#[test]
fn the_unstable_stores_mix_in_the_page() {
    const SHX: u8 = 0x9E;
    for (low, address) in [(0, 0x06FF), (1, 0x0300)] {
        let registers = Registers { index_x: 0x1B, index_y: 255, ..Registers::default() };
        let mut bench = Bench { registers, noise: 0, written: vec![(0, SHX), (1, low), (2, 6)] };
        step(&mut bench);
        assert_eq!(bench.written[3..], [(address, 0x03)]);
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
        let (after, _) = run(&[opcode, operand], a, Status::DECIMAL.0 | carry);
        assert_eq!((after.accumulator, after.status.0 & (N | V | Z | C)), (result, flags), "{a:X}, {operand:X}");
    }
}
