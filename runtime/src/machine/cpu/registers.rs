//! The processor's registers, and the arithmetic that sets its flags.

/// The flags, or some of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status(pub u8);

impl Status {
    pub const CARRY: Self = Self(0x01);
    pub const ZERO: Self = Self(0x02);
    pub const MASKS_INTERRUPTS: Self = Self(0x04);
    pub const DECIMAL: Self = Self(0x08);
    /// This and the next exist only on the stack.
    pub const BREAK: Self = Self(0x10);
    const ALWAYS_SET: Self = Self(0x20);
    pub const OVERFLOW: Self = Self(0x40);
    pub const NEGATIVE: Self = Self(0x80);

    #[inline(always)]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flag: Self, value: bool) {
        self.0 = self.0 & !flag.0 | if value { flag.0 } else { 0 };
    }

    /// Sets N and Z as loading this value does, and gives it back.
    #[inline(always)]
    pub fn test(&mut self, value: u8) -> u8 {
        const FLAGS: &[u8; 256] = &{
            let mut flags = [0; 256];
            flags[0] = Status::ZERO.0;
            let mut value = 0x80;
            while value < flags.len() {
                flags[value] = Status::NEGATIVE.0;
                value += 1;
            }
            flags
        };
        self.0 = self.0 & !(Self::NEGATIVE.0 | Self::ZERO.0) | FLAGS[usize::from(value)];
        value
    }

    /// The byte that goes on the stack: for PHP and BRK with the break flag, and for an interrupt without.
    pub fn pushed(mut self, is_break: bool) -> u8 {
        self.set(Self::BREAK, is_break);
        self.0 | Self::ALWAYS_SET.0
    }

    #[inline(always)]
    pub(super) fn shift_left(&mut self, value: u8, incoming: bool) -> u8 {
        self.set(Self::CARRY, value & 0x80 != 0);
        self.test(value << 1 | u8::from(incoming))
    }

    #[inline(always)]
    pub(super) fn shift_right(&mut self, value: u8, incoming: bool) -> u8 {
        self.set(Self::CARRY, value & 1 != 0);
        self.test(value >> 1 | u8::from(incoming) << 7)
    }

    /// Gives the difference.
    #[inline(always)]
    pub(super) fn compare(&mut self, register: u8, operand: u8) -> u8 {
        self.set(Self::CARRY, register >= operand);
        self.test(register.wrapping_sub(operand))
    }
}

/// Were it to fit one word, a copy would make rustc keep it packed in one, and machine code would take twice as long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Registers {
    pub accumulator: u8,
    pub index_x: u8,
    pub index_y: u8,
    pub stack_pointer: u8,
    pub program_counter: u16,
    pub status: Status,
}

impl Registers {
    #[inline(always)]
    pub(super) fn load(&mut self, value: u8) {
        self.accumulator = self.status.test(value);
    }

    #[inline(always)]
    pub(super) fn load_x(&mut self, value: u8) {
        self.index_x = self.status.test(value);
    }

    #[inline(always)]
    pub(super) fn load_y(&mut self, value: u8) {
        self.index_y = self.status.test(value);
    }

    /// ADC. In decimal mode the chip still takes Z from the binary sum.
    #[inline(always)]
    pub(super) fn add(&mut self, operand: u8) {
        let (before, carry) = (self.accumulator, self.status.has(Status::CARRY));
        self.add_binary(operand);
        if self.status.has(Status::DECIMAL) {
            (self.accumulator, self.status) = add_decimal(before, operand, self.status, carry);
        }
    }

    /// SBC. In decimal mode the chip still takes all flags from the binary difference.
    #[inline(always)]
    pub(super) fn subtract(&mut self, operand: u8) {
        let (before, carry) = (self.accumulator, self.status.has(Status::CARRY));
        self.add_binary(!operand);
        if self.status.has(Status::DECIMAL) {
            self.accumulator = subtract_decimal(before, operand, carry);
        }
    }

    #[inline(always)]
    fn add_binary(&mut self, operand: u8) {
        let sum = u16::from(self.accumulator) + u16::from(operand) + u16::from(self.status.has(Status::CARRY));
        let [low, high] = sum.to_le_bytes();
        self.status.set(Status::CARRY, high != 0);
        self.status.set(Status::OVERFLOW, (self.accumulator ^ low) & (operand ^ low) & 0x80 != 0);
        self.load(low);
    }
}

fn add_decimal(a: u8, b: u8, mut status: Status, carry: bool) -> (u8, Status) {
    let (a, b) = (u16::from(a), u16::from(b));
    let units = (a & 15) + (b & 15) + u16::from(carry);
    let units = if units > 9 { 0x10 + ((units + 6) & 15) } else { units };
    // N and V see the sum before its tens are corrected.
    let sum = (a & 0xF0) + (b & 0xF0) + units;
    status.set(Status::NEGATIVE, sum & 0x80 != 0);
    status.set(Status::OVERFLOW, (a ^ sum) & (b ^ sum) & 0x80 != 0);
    status.set(Status::CARRY, sum >= 0xA0);
    ((if sum >= 0xA0 { sum + 0x60 } else { sum }) as u8, status)
}

fn subtract_decimal(a: u8, b: u8, carry: bool) -> u8 {
    let (a, b) = (i16::from(a), i16::from(b));
    let units = (a & 15) - (b & 15) - i16::from(!carry);
    let units = if units < 0 { ((units - 6) & 15) - 0x10 } else { units };
    let difference = (a & 0xF0) - (b & 0xF0) + units;
    (if difference < 0 { difference - 0x60 } else { difference }) as u8
}
