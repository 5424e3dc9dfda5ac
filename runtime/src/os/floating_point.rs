//! The ROM's floating-point package, for machine code that calls it.
//!
//! Not emulated: its scratch bytes, and the last digits in which its logarithms and powers differ from BASIC's.

use crate::address::*;
use crate::cost::machine as cost;
use crate::error::Flow;
use crate::machine::cpu::Status;
use crate::number::{Number, functions, meter};

const NUMBER_SIZE: u8 = 6;

/// One of the package's routines.
#[derive(Clone, Copy)]
pub enum Operation {
    Parse,
    Format,
    FromWord,
    ToWord,
    /// FR0 and FR1 give FR0, at this cost.
    Binary(fn(Number, Number) -> Number, u32),
    /// FR0 gives FR0.
    Function(fn(Number) -> Flow<Number>),
    Polynomial,
    Normalize,
    ClearFr0,
    /// Clears the number in page zero at X.
    ClearNumber,
    /// Clears Y bytes of page zero at X.
    ClearBytes,
    /// Loads FR0 or FR1.
    Load(u16, Pointer),
    Store(Pointer),
    CopyToFr1,
    PointAtBuffer,
    SkipSpaces,
}

/// Where a routine finds the address of a number.
#[derive(Clone, Copy)]
pub enum Pointer {
    InXAndY,
    InFlptr,
}

impl Operation {
    pub const ENTRIES: &[(u16, Self)] = &[
        (AFP, Self::Parse),
        (FASC, Self::Format),
        (IFP, Self::FromWord),
        (FPI, Self::ToWord),
        (ZFR0, Self::ClearFr0),
        (ZF1, Self::ClearNumber),
        (0xDA48, Self::ClearBytes),
        (0xDA51, Self::PointAtBuffer),
        (FSUB, Self::Binary(|a, b| a - b, cost::FP_ADD)),
        (FADD, Self::Binary(|a, b| a + b, cost::FP_ADD)),
        (FMUL, Self::Binary(|a, b| a * b, cost::FP_MULTIPLY)),
        (FDIV, Self::Binary(|a, b| a / b, cost::FP_DIVIDE)),
        (0xDBA1, Self::SkipSpaces),
        (0xDC00, Self::Normalize),
        (PLYEVL, Self::Polynomial),
        (FLD0R, Self::Load(FR0, Pointer::InXAndY)),
        (FLD0P, Self::Load(FR0, Pointer::InFlptr)),
        (FLD1R, Self::Load(FR1, Pointer::InXAndY)),
        (FLD1P, Self::Load(FR1, Pointer::InFlptr)),
        (FST0R, Self::Store(Pointer::InXAndY)),
        (FST0P, Self::Store(Pointer::InFlptr)),
        (FMOVE, Self::CopyToFr1),
        (EXP, Self::Function(functions::exp)),
        (EXP10, Self::Function(functions::exp10)),
        (LOG, Self::Function(functions::log)),
        (LOG10, Self::Function(functions::clog)),
    ];

    fn cycles(self, terms: u8) -> u32 {
        match self {
            Self::Parse | Self::Format | Self::FromWord | Self::ToWord => cost::FP_CONVERT,
            Self::Binary(_, cycles) => cycles,
            Self::Function(_) => cost::FP_FUNCTION,
            Self::Polynomial => u32::from(terms) * (cost::FP_MULTIPLY + cost::FP_ADD),
            _ => cost::FP_COPY,
        }
    }
}

handler!(FloatingPoint);

impl FloatingPoint<'_, '_> {
    /// Does the operation, and tells how many cycles it takes. Those that can fail say so in the carry.
    pub fn calculate(&mut self, operation: Operation) -> u32 {
        let (terms, x, y) = (self.kernel.cpu.accumulator, self.kernel.cpu.index_x, self.kernel.cpu.index_y);
        let (fr0, fr1) = (self.number_at(FR0), self.number_at(FR1));
        match operation {
            Operation::Parse => self.parse_number(),
            Operation::Format => self.format_number(fr0),
            Operation::FromWord => self.set_fr0(Some(Number::whole(self.kernel.machine.memory.word(FR0).into()))),
            Operation::ToWord => {
                let word = fr0.to_word();
                word.into_iter().for_each(|word| self.kernel.write_word(FR0, word));
                self.kernel.cpu.status.set(Status::CARRY, word.is_none());
            }
            Operation::Binary(operator, _) => self.set_fr0(meter::unmetered(|| operator(fr0, fr1)).ok().ok()),
            Operation::Function(function) => self.set_fr0(meter::unmetered(|| function(fr0)).ok()),
            Operation::Polynomial => self.evaluate_polynomial(fr0, u16::from_le_bytes([x, y]), terms),
            Operation::Normalize => self.set_fr0(fr0.ok().ok()),
            Operation::ClearFr0 => self.clear_zero_page(FR0 as u8, NUMBER_SIZE),
            Operation::ClearNumber => self.clear_zero_page(x, NUMBER_SIZE),
            Operation::ClearBytes => self.clear_zero_page(x, y),
            Operation::Load(register, pointer) => {
                let address = self.follow(pointer);
                self.copy_number(address, register);
            }
            Operation::Store(pointer) => {
                let address = self.follow(pointer);
                self.copy_number(FR0, address);
            }
            Operation::CopyToFr1 => self.copy_number(FR0, FR1),
            Operation::PointAtBuffer => self.kernel.write_word(INBUFF, LBUFF),
            Operation::SkipSpaces => {
                let spaces = self.input_text().iter().take_while(|&&byte| byte == b' ').count();
                self.kernel.cpu.index_y = self.skip_input(spaces);
            }
        }
        operation.cycles(terms)
    }

    fn number_at(&mut self, address: u16) -> Number {
        Number::from_bytes(std::array::from_fn(|offset| self.kernel.read(address.wrapping_add(offset as u16))))
    }

    fn set_fr0(&mut self, result: Option<Number>) {
        for (address, byte) in (FR0..).zip(result.into_iter().flat_map(Number::to_bytes)) {
            self.kernel.write(address, byte);
        }
        self.kernel.cpu.status.set(Status::CARRY, result.is_none());
    }

    fn copy_number(&mut self, from: u16, to: u16) {
        for offset in (0..NUMBER_SIZE.into()).rev() {
            self.kernel.cpu.accumulator = self.kernel.read(from.wrapping_add(offset));
            self.kernel.write(to.wrapping_add(offset), self.kernel.cpu.accumulator);
        }
    }

    fn follow(&mut self, pointer: Pointer) -> u16 {
        if let Pointer::InXAndY = pointer {
            self.kernel.write_word(FLPTR, u16::from_le_bytes([self.kernel.cpu.index_x, self.kernel.cpu.index_y]));
        }
        self.kernel.read_word(FLPTR)
    }

    /// A count of 0 means 256, here as in a polynomial.
    fn clear_zero_page(&mut self, start: u8, count: u8) {
        (0..=count.wrapping_sub(1)).for_each(|offset| self.kernel.write(start.wrapping_add(offset).into(), 0));
        (self.kernel.cpu.accumulator, self.kernel.cpu.index_x, self.kernel.cpu.index_y) =
            (0, start.wrapping_add(count), 0);
    }

    /// The coefficients come highest first.
    fn evaluate_polynomial(&mut self, x: Number, coefficients: u16, terms: u8) {
        let mut sum = Number::ZERO;
        for term in 0..=terms.wrapping_sub(1) {
            let coefficient = self.number_at(coefficients.wrapping_add(u16::from(term) * u16::from(NUMBER_SIZE)));
            sum = meter::unmetered(|| sum * x + coefficient);
        }
        self.set_fr0(sum.ok().ok());
    }

    /// What INBUFF points to, from the index CIX on. It is read without disturbing any register that it runs into.
    fn input_text(&mut self) -> Vec<u8> {
        let memory = &mut self.kernel.machine.memory;
        let (buffer, start) = (memory.word(INBUFF), memory.byte(CIX));
        (start..=u8::MAX).map(|index| memory.load(buffer.wrapping_add(index.into()))).collect()
    }

    fn skip_input(&mut self, length: usize) -> u8 {
        let index = self.kernel.read(CIX).wrapping_add(length as u8);
        self.kernel.write(CIX, index);
        index
    }

    fn parse_number(&mut self) {
        let parsed = Number::parse(&self.input_text());
        self.skip_input(parsed.map_or(0, |(_, length)| length));
        self.set_fr0(parsed.map(|(number, _)| number));
    }

    /// The last character has its top bit set.
    fn format_number(&mut self, number: Number) {
        let text = number.text();
        for (index, &character) in text.iter().enumerate() {
            self.kernel.write(LBUFF + index as u16, if index + 1 == text.len() { character | 0x80 } else { character });
        }
        self.kernel.write_word(INBUFF, LBUFF);
    }
}
