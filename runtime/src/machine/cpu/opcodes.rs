//! What each of the 256 opcodes does, where it finds its operand, and how long it takes.

use self::{Addressing::*, Operation::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Operation {
    Adc, And, Asl, Bit, Brk, Clc, Cld, Cli, Clv, Cmp, Cpx, Cpy, Dec, Dex, Dey, Eor, Inc, Inx, Iny, Jmp, Jsr, Lda, Ldx, Ldy,
    Lsr, Nop, Ora, Pha, Php, Pla, Plp, Rol, Ror, Rti, Rts, Sbc, Sec, Sed, Sei, Sta, Stx, Sty, Tax, Tay, Tsx, Txa, Txs, Tya,
    /// Any branch. Its opcode names the flag, and the value that it must have.
    Bra,
    // The makers did not document these.
    Alr, Anc, Ane, Arr, Dcp, Isc, Jam, Las, Lax, Lxa, Rla, Rra, Sax, Sbx, Sha, Shx, Shy, Slo, Sre, Tas,
}

impl Operation {
    pub const fn is_documented(self) -> bool {
        self as u8 <= Bra as u8
    }

    /// Whether it is documented to write its operand.
    #[inline(always)]
    pub const fn writes(self) -> bool {
        matches!(self, Sta | Stx | Sty | Asl | Lsr | Rol | Ror | Inc | Dec)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addressing {
    /// No operand, or the accumulator.
    Implied,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Indirect,
    IndirectX,
    IndirectY,
}

#[derive(Clone, Copy)]
pub struct Opcode {
    pub operation: Operation,
    pub addressing: Addressing,
    pub cycles: u8,
    /// What an index that crosses a page adds.
    pub crossing_cycles: u8,
}

#[rustfmt::skip]
const OPERATIONS: [Operation; 256] = [
    Brk, Ora, Jam, Slo, Nop, Ora, Asl, Slo, Php, Ora, Asl, Anc, Nop, Ora, Asl, Slo,
    Bra, Ora, Jam, Slo, Nop, Ora, Asl, Slo, Clc, Ora, Nop, Slo, Nop, Ora, Asl, Slo,
    Jsr, And, Jam, Rla, Bit, And, Rol, Rla, Plp, And, Rol, Anc, Bit, And, Rol, Rla,
    Bra, And, Jam, Rla, Nop, And, Rol, Rla, Sec, And, Nop, Rla, Nop, And, Rol, Rla,
    Rti, Eor, Jam, Sre, Nop, Eor, Lsr, Sre, Pha, Eor, Lsr, Alr, Jmp, Eor, Lsr, Sre,
    Bra, Eor, Jam, Sre, Nop, Eor, Lsr, Sre, Cli, Eor, Nop, Sre, Nop, Eor, Lsr, Sre,
    Rts, Adc, Jam, Rra, Nop, Adc, Ror, Rra, Pla, Adc, Ror, Arr, Jmp, Adc, Ror, Rra,
    Bra, Adc, Jam, Rra, Nop, Adc, Ror, Rra, Sei, Adc, Nop, Rra, Nop, Adc, Ror, Rra,
    Nop, Sta, Nop, Sax, Sty, Sta, Stx, Sax, Dey, Nop, Txa, Ane, Sty, Sta, Stx, Sax,
    Bra, Sta, Jam, Sha, Sty, Sta, Stx, Sax, Tya, Sta, Txs, Tas, Shy, Sta, Shx, Sha,
    Ldy, Lda, Ldx, Lax, Ldy, Lda, Ldx, Lax, Tay, Lda, Tax, Lxa, Ldy, Lda, Ldx, Lax,
    Bra, Lda, Jam, Lax, Ldy, Lda, Ldx, Lax, Clv, Lda, Tsx, Las, Ldy, Lda, Ldx, Lax,
    Cpy, Cmp, Nop, Dcp, Cpy, Cmp, Dec, Dcp, Iny, Cmp, Dex, Sbx, Cpy, Cmp, Dec, Dcp,
    Bra, Cmp, Jam, Dcp, Nop, Cmp, Dec, Dcp, Cld, Cmp, Nop, Dcp, Nop, Cmp, Dec, Dcp,
    Cpx, Sbc, Nop, Isc, Cpx, Sbc, Inc, Isc, Inx, Sbc, Nop, Sbc, Cpx, Sbc, Inc, Isc,
    Bra, Sbc, Jam, Isc, Nop, Sbc, Inc, Isc, Sed, Sbc, Nop, Isc, Nop, Sbc, Inc, Isc,
];

pub static OPCODES: [Opcode; 256] = {
    let mut opcodes = [decode(0); 256];
    let mut code = 0;
    while code < opcodes.len() {
        opcodes[code] = decode(code as u8);
        code += 1;
    }
    opcodes
};

const fn addressing(code: u8, operation: Operation) -> Addressing {
    const JMP_INDIRECT: u8 = 0x6C;
    // What loads or stores X cannot be indexed by it.
    let moves_x = code & 0xC2 == 0x82;
    match (code & 0x1F, operation) {
        _ if code == JMP_INDIRECT => Indirect,
        (_, Brk | Rti | Rts | Jam) | (0x08 | 0x0A | 0x18 | 0x1A, _) => Implied,
        (_, Jsr) | (0x0C..=0x0F, _) => Absolute,
        (0x00 | 0x02 | 0x09 | 0x0B | 0x10, _) => Immediate,
        (0x01 | 0x03, _) => IndirectX,
        (0x11 | 0x13, _) => IndirectY,
        (0x04..=0x07, _) => ZeroPage,
        (0x14..=0x17, _) if moves_x => ZeroPageY,
        (0x14..=0x17, _) => ZeroPageX,
        (0x1C.., _) if !moves_x => AbsoluteX,
        _ => AbsoluteY,
    }
}

const fn decode(code: u8) -> Opcode {
    let operation = OPERATIONS[code as usize];
    let addressing = addressing(code, operation);
    let (reading, crossing) = match addressing {
        Implied | Immediate => (2, 0),
        ZeroPage => (3, 0),
        ZeroPageX | ZeroPageY | Absolute => (4, 0),
        AbsoluteX | AbsoluteY => (4, 1),
        IndirectY => (5, 1),
        Indirect | IndirectX => (6, 0),
    };
    // A write always waits for the carry into the page.
    let (cycles, crossing_cycles) = match (operation, addressing) {
        (Pha | Php, _) => (3, 0),
        (Pla | Plp, _) => (4, 0),
        (Jsr | Rts | Rti, _) => (6, 0),
        (Brk, _) => (7, 0),
        (Jmp, _) => (reading - 1, 0),
        (_, Implied) => (reading, 0),
        (Sta | Stx | Sty | Sax | Sha | Shx | Shy | Tas, _) => (reading + crossing, 0),
        (Asl | Lsr | Rol | Ror | Inc | Dec | Slo | Sre | Rla | Rra | Isc | Dcp, _) => (reading + crossing + 2, 0),
        _ => (reading, crossing),
    };
    Opcode { operation, addressing, cycles, crossing_cycles }
}
