//! The NMOS 6502, one instruction at a time.
//!
//! Not emulated: the extra reads and writes that some instructions make on the bus, ARR in decimal mode, and the ways in
//! which the unstable opcodes vary from chip to chip.

mod direct;
mod opcodes;
mod registers;
#[cfg(test)]
mod tests;

pub use direct::{may_start_at, run_directly};
use opcodes::{Addressing, OPCODES, Opcode, Operation};
pub use registers::{Registers, Status};

const STACK_PAGE: u16 = 0x100;
/// Where BRK and an IRQ find their handler.
pub const IRQ_VECTOR: u16 = 0xFFFE;

/// The processor with its bus. They are one, since an access can bring an interrupt, which needs the registers.
pub trait Processor {
    fn registers(&mut self) -> &mut Registers;
    fn read(&mut self, address: u16) -> u8;
    fn write(&mut self, address: u16, value: u8);

    #[inline(always)]
    fn push(&mut self, value: u8) {
        let top = self.registers().stack_pointer;
        self.write(STACK_PAGE + u16::from(top), value);
        self.registers().stack_pointer = top.wrapping_sub(1);
    }

    #[inline(always)]
    fn push_word(&mut self, value: u16) {
        value.to_be_bytes().into_iter().for_each(|byte| self.push(byte));
    }

    #[inline(always)]
    fn pull(&mut self) -> u8 {
        let value = self.peek_stack(1);
        self.registers().stack_pointer = self.registers().stack_pointer.wrapping_add(1);
        value
    }

    #[inline(always)]
    fn pull_word(&mut self) -> u16 {
        u16::from_le_bytes([self.pull(), self.pull()])
    }

    /// The byte that so many pulls would end with.
    #[inline(always)]
    fn peek_stack(&mut self, depth: u8) -> u8 {
        let place = self.registers().stack_pointer.wrapping_add(depth);
        self.read(STACK_PAGE + u16::from(place))
    }
}

/// Whether this opcode stops the processor for good.
#[cfg(test)]
pub fn is_jam(opcode: u8) -> bool {
    OPCODES[usize::from(opcode)].operation == Operation::Jam
}

/// Runs the instruction at the program counter, and gives its cycles. None if it is a JAM.
pub fn step(cpu: &mut impl Processor) -> Option<u32> {
    let start = cpu.registers().program_counter;
    let code = cpu.read(start);
    execute(cpu, start, code, OPCODES[usize::from(code)])
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn execute(cpu: &mut impl Processor, start: u16, code: u8, opcode: Opcode) -> Option<u32> {
    let Opcode { operation, addressing, cycles, crossing_cycles } = opcode;
    let (base, index, length) = find_operand(cpu, start.wrapping_add(1), addressing);
    let address = base.wrapping_add(index.into());
    let mut next = start.wrapping_add(length);
    let mut cycles = cycles + if base >> 8 == address >> 8 { 0 } else { crossing_cycles };
    let Registers { accumulator: a, index_x: x, index_y: y, stack_pointer, status, .. } = *cpu.registers();
    let (carry, on_a) = (status.has(Status::CARRY), addressing == Addressing::Implied);

    /// Reads the operand, and then works on the registers.
    macro_rules! with_operand {
        (|$registers:ident, $operand:ident| $work:expr) => {{
            let $operand = cpu.read(address);
            let $registers = cpu.registers();
            $work;
        }};
    }
    /// Replaces the operand, and gives its new value.
    macro_rules! modify {
        (|$status:ident, $operand:ident| $new:expr) => {{
            let $operand = if on_a { a } else { cpu.read(address) };
            let $status = &mut cpu.registers().status;
            let new = $new;
            if on_a {
                cpu.registers().accumulator = new
            } else {
                cpu.write(address, new)
            }
            new
        }};
    }

    use Operation::*;
    match operation {
        Lda => with_operand!(|it, operand| it.load(operand)),
        Ldx => with_operand!(|it, operand| it.load_x(operand)),
        Ldy => with_operand!(|it, operand| it.load_y(operand)),
        Ora => with_operand!(|it, operand| it.load(a | operand)),
        And => with_operand!(|it, operand| it.load(a & operand)),
        Eor => with_operand!(|it, operand| it.load(a ^ operand)),
        Adc => with_operand!(|it, operand| it.add(operand)),
        Sbc => with_operand!(|it, operand| it.subtract(operand)),
        Cmp => with_operand!(|it, operand| it.status.compare(a, operand)),
        Cpx => with_operand!(|it, operand| it.status.compare(x, operand)),
        Cpy => with_operand!(|it, operand| it.status.compare(y, operand)),
        Bit => with_operand!(|it, operand| {
            it.status.test(operand);
            it.status.set(Status::ZERO, a & operand == 0);
            it.status.set(Status::OVERFLOW, operand & 0x40 != 0);
        }),
        Sta => cpu.write(address, a),
        Stx => cpu.write(address, x),
        Sty => cpu.write(address, y),
        Sax => cpu.write(address, a & x),

        Asl | Rol | Slo | Rla => {
            let new = modify!(|status, old| status.shift_left(old, carry && matches!(operation, Rol | Rla)));
            match operation {
                Slo => cpu.registers().load(a | new),
                Rla => cpu.registers().load(a & new),
                _ => {}
            }
        }
        Lsr | Ror | Sre | Rra => {
            let new = modify!(|status, old| status.shift_right(old, carry && matches!(operation, Ror | Rra)));
            match operation {
                Sre => cpu.registers().load(a ^ new),
                Rra => cpu.registers().add(new),
                _ => {}
            }
        }
        Inc | Dec | Isc | Dcp => {
            let change = if matches!(operation, Inc | Isc) { 1 } else { -1 };
            let new = modify!(|status, old| status.test(old.wrapping_add_signed(change)));
            match operation {
                Isc => cpu.registers().subtract(new),
                Dcp => _ = cpu.registers().status.compare(a, new),
                _ => {}
            }
        }

        Inx => cpu.registers().load_x(x.wrapping_add(1)),
        Dex => cpu.registers().load_x(x.wrapping_sub(1)),
        Iny => cpu.registers().load_y(y.wrapping_add(1)),
        Dey => cpu.registers().load_y(y.wrapping_sub(1)),
        Tax => cpu.registers().load_x(a),
        Tay => cpu.registers().load_y(a),
        Txa => cpu.registers().load(x),
        Tya => cpu.registers().load(y),
        Tsx => cpu.registers().load_x(stack_pointer),
        Txs => cpu.registers().stack_pointer = x,
        Clc | Sec => cpu.registers().status.set(Status::CARRY, operation == Sec),
        Cli | Sei => cpu.registers().status.set(Status::MASKS_INTERRUPTS, operation == Sei),
        Cld | Sed => cpu.registers().status.set(Status::DECIMAL, operation == Sed),
        Clv => cpu.registers().status.set(Status::OVERFLOW, false),
        Nop => {}

        Pha => cpu.push(a),
        Php => cpu.push(status.pushed(true)),
        Pla => {
            let value = cpu.pull();
            cpu.registers().load(value);
        }
        Plp => cpu.registers().status = Status(cpu.pull()),

        Bra => {
            let flag = [Status::NEGATIVE, Status::OVERFLOW, Status::CARRY, Status::ZERO][usize::from(code >> 6)];
            if status.has(flag) == (code & 0x20 != 0) {
                let target = next.wrapping_add_signed(cpu.read(address).cast_signed().into());
                (cycles, next) = (cycles + 1 + u8::from(target >> 8 != next >> 8), target);
            }
        }
        Jmp => next = address,
        Jsr => {
            cpu.push_word(next.wrapping_sub(1));
            next = address;
        }
        Rts => next = cpu.pull_word().wrapping_add(1),
        Rti => {
            cpu.registers().status = Status(cpu.pull());
            next = cpu.pull_word();
        }
        Brk => {
            cpu.push_word(next.wrapping_add(1));
            cpu.push(status.pushed(true));
            cpu.registers().status.set(Status::MASKS_INTERRUPTS, true);
            next = read_in_page(cpu, IRQ_VECTOR);
        }
        Jam => return None,

        Lax | Lxa | Las | Ane | Anc | Alr | Arr | Sbx => with_operand!(|it, operand| mix(it, operation, operand)),
        Sha | Shx | Shy | Tas => store_unstably(cpu, operation, base, address),
    }
    cpu.registers().program_counter = next;
    Some(cycles.into())
}

/// The operand's address as a base and an index that may carry into its page, and the instruction's length.
#[inline(always)]
fn find_operand(cpu: &mut impl Processor, after_opcode: u16, addressing: Addressing) -> (u16, u8, u16) {
    use Addressing::*;
    if matches!(addressing, Implied | Immediate) {
        return (after_opcode, 0, 1 + u16::from(addressing == Immediate));
    }
    let Registers { index_x: x, index_y: y, .. } = *cpu.registers();
    let low = cpu.read(after_opcode);
    let mut word = || u16::from_le_bytes([low, cpu.read(after_opcode.wrapping_add(1))]);
    match addressing {
        Absolute => (word(), 0, 3),
        AbsoluteX => (word(), x, 3),
        AbsoluteY => (word(), y, 3),
        Indirect => {
            let pointer = word();
            (read_in_page(cpu, pointer), 0, 3)
        }
        IndirectX => (read_in_page(cpu, low.wrapping_add(x).into()), 0, 2),
        IndirectY => (read_in_page(cpu, low.into()), y, 2),
        ZeroPageX => (low.wrapping_add(x).into(), 0, 2),
        ZeroPageY => (low.wrapping_add(y).into(), 0, 2),
        _ => (low.into(), 0, 2),
    }
}

/// A pointer. One at the end of a page has its high byte at that page's start.
#[inline(always)]
fn read_in_page(cpu: &mut impl Processor, address: u16) -> u16 {
    let [low, page] = address.to_le_bytes();
    u16::from_le_bytes([cpu.read(address), cpu.read(u16::from_le_bytes([low.wrapping_add(1), page]))])
}

/// The undocumented opcodes that read.
#[inline(never)]
fn mix(registers: &mut Registers, operation: Operation, operand: u8) {
    let Registers { accumulator: a, index_x: x, stack_pointer, status: before, .. } = *registers;
    let status = &mut registers.status;
    let value = match operation {
        Operation::Lax => operand,
        Operation::Las => stack_pointer & operand,
        Operation::Ane => {
            // The flags see all of the operand, and the result only this bit of it.
            status.test(a & x & operand);
            return registers.accumulator = a & x & (operand | !0x10);
        }
        Operation::Alr => status.shift_right(a & operand, false),
        Operation::Arr => status.shift_right(a & operand, before.has(Status::CARRY)),
        Operation::Sbx => return registers.index_x = status.compare(a & x, operand),
        _ => a & operand,
    };
    match operation {
        Operation::Lax | Operation::Lxa => registers.index_x = value,
        Operation::Las => (registers.index_x, registers.stack_pointer) = (value, value),
        Operation::Anc => status.set(Status::CARRY, value & 0x80 != 0),
        Operation::Arr => {
            status.set(Status::CARRY, value & 0x40 != 0);
            status.set(Status::OVERFLOW, (value ^ value << 1) & 0x40 != 0);
        }
        _ => {}
    }
    registers.load(value);
}

/// The stores that AND their value with the page of the base plus one. If the index crosses a page, that is the page too.
#[inline(never)]
fn store_unstably(cpu: &mut impl Processor, operation: Operation, base: u16, address: u16) {
    let registers = cpu.registers();
    let value = match operation {
        Operation::Shx => registers.index_x,
        Operation::Shy => registers.index_y,
        _ => registers.accumulator & registers.index_x,
    };
    if operation == Operation::Tas {
        registers.stack_pointer = value;
    }
    let ([_, base_page], [low, page]) = (base.to_le_bytes(), address.to_le_bytes());
    let value = value & base_page.wrapping_add(1);
    cpu.write(u16::from_le_bytes([low, if page == base_page { page } else { value }]), value);
}
