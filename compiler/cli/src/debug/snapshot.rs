//! A stopped program: where it is, and its memory with BASIC's variables in it.

use tbc_runtime::shared::address::STARP;
use tbc_runtime::shared::{Listing, Number};

/// A line by its program's index and its own.
pub type LineId = (usize, usize);

pub const NUMBER_SIZE: u16 = 6;

// In the first byte of an entry of the value table.
const KIND: u8 = 0xC0;
const ARRAY: u8 = 0x40;
const STRING: u8 = 0x80;
const DIMENSIONED: u8 = 1;

pub struct Snapshot {
    pub reason: String,
    pub frame: u64,
    /// The present line, and then those of the open calls.
    pub lines: Vec<LineId>,
    /// As LIST shows them, with any `$` or `(`.
    pub names: Vec<String>,
    pub memory: Vec<u8>,
    /// What went wrong, if anything.
    pub message: String,
    value_table: u16,
}

#[derive(Clone, Copy)]
pub enum Variable {
    Number(Number),
    String { start: u16, len: u16, capacity: u16 },
    Array { start: u16, rows: u16, columns: u16 },
    WithoutDim,
}

impl Snapshot {
    /// Reads a line of `tbc_runtime::inspect::debug`.
    pub fn parse(line: &str) -> Option<Self> {
        let [reason, frame, lines, value_table, names, memory, message] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let id =
            |word: &str| word.split_once(':').and_then(|(program, line)| program.parse().ok().zip(line.parse().ok()));
        let byte = |address: usize| u8::from_str_radix(memory.get(2 * address..2 * address + 2)?, 16).ok();
        Some(Self {
            reason: reason.to_owned(),
            frame: frame.parse().ok()?,
            lines: lines.split(' ').map(id).collect::<Option<_>>()?,
            names: names.split_whitespace().map(str::to_owned).collect(),
            memory: (0..=u16::MAX.into()).map(byte).collect::<Option<_>>()?,
            message: message.to_owned(),
            value_table: value_table.parse().ok()?,
        })
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub fn number(&self, address: u16) -> Number {
        Number::from_bytes(std::array::from_fn(|offset| self.byte(address.wrapping_add(offset as u16))))
    }

    /// The name with this index, unless it is a label.
    pub fn variable(&self, index: usize) -> Option<Variable> {
        self.names.get(index)?;
        let entry = self.value_table.wrapping_add(Listing::ENTRY.wrapping_mul(index as u16));
        let [offset, first, second] = [2, 4, 6].map(|field| self.word(entry.wrapping_add(field)));
        let (head, start) = (self.byte(entry), self.word(STARP).wrapping_add(offset));
        Some(match head & KIND {
            0 => Variable::Number(self.number(entry.wrapping_add(2))),
            KIND => return None,
            ARRAY if head & DIMENSIONED != 0 => Variable::Array { start, rows: first, columns: second },
            STRING if head & DIMENSIONED != 0 => Variable::String { start, len: first, capacity: second },
            _ => Variable::WithoutDim,
        })
    }
}
