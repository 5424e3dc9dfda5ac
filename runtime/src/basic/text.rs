//! The values of string expressions.

use super::variables::DIMENSIONED;
use super::{Atari, error};
use crate::address::STARP;
use crate::error::{ErrorCode, Flow};

/// A string variable, by the address of its entry in the value table.
#[derive(Clone, Copy, Debug)]
pub struct StringName(pub u16);

/// Some characters.
#[derive(Clone, Copy, Debug)]
pub enum Text {
    /// In the Atari's memory.
    Memory {
        /// Where the first is.
        address: u16,
        /// How many there are.
        len: u16,
    },
    /// A literal that the program has no way to reach.
    Fixed(&'static [u8]),
}

/// A literal at its address in the tokenized program, where the program may have changed it.
#[inline]
pub fn literal_at(address: u16, written: impl AsRef<[u8]>) -> Text {
    Text::Memory { address, len: written.as_ref().len() as u16 }
}

impl Text {
    #[inline]
    pub(super) fn len(self) -> u16 {
        match self {
            Self::Memory { len, .. } => len,
            Self::Fixed(bytes) => bytes.len() as u16,
        }
    }
}

/// A string operand.
pub trait AsText: Copy {
    /// Its characters; error 9 for a string without DIM.
    fn text(self, atari: &Atari) -> Flow<Text>;
}

impl AsText for Text {
    #[inline]
    fn text(self, _: &Atari) -> Flow<Text> {
        Ok(self)
    }
}

impl AsText for &'static str {
    #[inline]
    fn text(self, _: &Atari) -> Flow<Text> {
        Ok(Text::Fixed(self.as_bytes()))
    }
}

impl<const LEN: usize> AsText for &'static [u8; LEN] {
    #[inline]
    fn text(self, _: &Atari) -> Flow<Text> {
        Ok(Text::Fixed(self))
    }
}

impl AsText for StringName {
    #[inline]
    fn text(self, atari: &Atari) -> Flow<Text> {
        Ok(Text::Memory { address: self.address(atari)?, len: self.len(atari) })
    }
}

impl StringName {
    const OFFSET: u16 = 2;
    const LENGTH: u16 = 4;
    const CAPACITY: u16 = 6;

    #[inline]
    fn field(self, field: u16, atari: &Atari) -> u16 {
        atari.os.machine.memory.word(self.0.wrapping_add(field))
    }

    #[inline]
    pub(super) fn address(self, atari: &Atari) -> Flow<u16> {
        if atari.os.machine.memory.byte(self.0) & DIMENSIONED == 0 {
            return error(ErrorCode::DIMENSION);
        }
        Ok(self.start(atari))
    }

    /// The address, which means nothing before DIM.
    #[inline]
    pub(super) fn start(self, atari: &Atari) -> u16 {
        atari.os.machine.memory.word(STARP).wrapping_add(self.field(Self::OFFSET, atari))
    }

    #[inline]
    pub(super) fn len(self, atari: &Atari) -> u16 {
        self.field(Self::LENGTH, atari)
    }

    #[inline]
    pub(super) fn capacity(self, atari: &Atari) -> u16 {
        self.field(Self::CAPACITY, atari)
    }

    #[inline]
    pub(super) fn set_len(self, len: u16, atari: &mut Atari) {
        atari.os.machine.memory.set_word(self.0.wrapping_add(Self::LENGTH), len);
    }
}

impl Atari<'_> {
    /// The characters in place, unless reading them has to go through the bus.
    #[inline]
    pub(super) fn plain(&self, text: Text) -> Option<&[u8]> {
        let memory = &self.os.machine.memory;
        match text {
            Text::Fixed(bytes) => Some(bytes),
            Text::Memory { address, len } if memory.is_plain_to_read(address, len.into()) => {
                memory.ram.get(address.into()..usize::from(address) + usize::from(len))
            }
            Text::Memory { .. } => None,
        }
    }

    /// A copy of the characters.
    pub(super) fn bytes(&mut self, text: Text) -> Vec<u8> {
        match (self.plain(text), text) {
            (Some(bytes), _) | (_, Text::Fixed(bytes)) => bytes.to_vec(),
            (None, Text::Memory { address, len }) => {
                (0..len).map(|offset| self.os.read(address.wrapping_add(offset))).collect()
            }
        }
    }

    /// Looks at the characters of two texts, without a copy where that is possible.
    #[inline]
    pub(super) fn with_bytes<T>(&mut self, a: Text, b: Text, look: impl Fn(&[u8], &[u8]) -> T) -> T {
        match (self.plain(a), self.plain(b)) {
            (Some(a), Some(b)) => look(a, b),
            _ => look(&self.bytes(a), &self.bytes(b)),
        }
    }

    /// Puts a function's result in one of the interpreter's buffers.
    #[inline]
    pub(super) fn buffered(&mut self, address: u16, bytes: &[u8]) -> Text {
        self.os.machine.memory.ram[address.into()..][..bytes.len()].copy_from_slice(bytes);
        Text::Memory { address, len: bytes.len() as u16 }
    }
}
