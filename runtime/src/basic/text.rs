//! The values of string expressions.

use super::heap::DIMENSIONED;
use crate::address::STARP;
use crate::error::Flow;
use crate::fault::{self, Fault};
use crate::os::Kernel;

/// A string variable, by the address of its entry in the value table.
#[derive(Clone, Copy, Debug)]
pub struct StringName(pub u16);

/// Some characters.
///
/// With a narrower tag the fields are stored one by one and then loaded together, which stalls.
#[derive(Clone, Copy, Debug)]
#[repr(u64)]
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
    fn text(self, kernel: &Kernel) -> Flow<Text>;

    /// Its characters, if its type says that it is a literal.
    #[inline]
    fn literal(self) -> Option<&'static [u8]> {
        None
    }
}

impl AsText for Text {
    #[inline]
    fn text(self, _: &Kernel) -> Flow<Text> {
        Ok(self)
    }
}

impl AsText for &'static str {
    #[inline]
    fn text(self, _: &Kernel) -> Flow<Text> {
        Ok(Text::Fixed(self.as_bytes()))
    }

    #[inline]
    fn literal(self) -> Option<&'static [u8]> {
        Some(self.as_bytes())
    }
}

impl<const LEN: usize> AsText for &'static [u8; LEN] {
    #[inline]
    fn text(self, _: &Kernel) -> Flow<Text> {
        Ok(Text::Fixed(self))
    }
}

impl AsText for &'static [u8] {
    #[inline]
    fn text(self, _: &Kernel) -> Flow<Text> {
        Ok(Text::Fixed(self))
    }
}

impl AsText for StringName {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn text(self, kernel: &Kernel) -> Flow<Text> {
        Ok(Text::Memory { address: self.address(kernel)?, len: self.len(kernel) })
    }
}

impl StringName {
    const OFFSET: u16 = 2;
    const LENGTH: u16 = 4;
    const CAPACITY: u16 = 6;

    #[inline]
    fn field(self, field: u16, kernel: &Kernel) -> u16 {
        kernel.machine.memory.word(self.0.wrapping_add(field))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn address(self, kernel: &Kernel) -> Flow<u16> {
        if kernel.machine.memory.byte(self.0) & DIMENSIONED == 0 {
            return Err(fault::dimension(Fault::NoDim(self.0)));
        }
        Ok(self.start(kernel))
    }

    /// The address, which means nothing before DIM.
    #[inline]
    pub(super) fn start(self, kernel: &Kernel) -> u16 {
        kernel.machine.memory.word(STARP).wrapping_add(self.field(Self::OFFSET, kernel))
    }

    #[inline]
    pub(super) fn len(self, kernel: &Kernel) -> u16 {
        self.field(Self::LENGTH, kernel)
    }

    #[inline]
    pub(super) fn capacity(self, kernel: &Kernel) -> u16 {
        self.field(Self::CAPACITY, kernel)
    }

    #[inline]
    pub(super) fn set_len(self, len: u16, kernel: &mut Kernel) {
        kernel.machine.memory.set_word(self.0.wrapping_add(Self::LENGTH), len);
    }
}

/// The characters in place, unless reading them has to go through the bus.
#[inline]
pub fn plain<'a>(kernel: &'a Kernel, text: Text) -> Option<&'a [u8]> {
    match text {
        Text::Fixed(bytes) => Some(bytes),
        Text::Memory { address, len } => plain_at(kernel, address, len),
    }
}

#[inline]
pub fn plain_at<'a>(kernel: &'a Kernel, address: u16, len: u16) -> Option<&'a [u8]> {
    let memory = &kernel.machine.memory;
    memory.ram[address.into()..].get(..len.into()).filter(|_| memory.is_plain_to_read(address, len.into()))
}

/// A copy of the characters.
pub fn bytes(kernel: &mut Kernel, text: Text) -> Vec<u8> {
    match (plain(kernel, text), text) {
        (Some(bytes), _) | (_, Text::Fixed(bytes)) => bytes.to_vec(),
        (None, Text::Memory { address, len }) => {
            (0..len).map(|offset| kernel.read(address.wrapping_add(offset))).collect()
        }
    }
}

/// Looks at the characters of two texts, without a copy where that is possible.
#[inline]
pub fn with_bytes<T>(kernel: &mut Kernel, a: Text, b: Text, look: impl Fn(&[u8], &[u8]) -> T) -> T {
    match (plain(kernel, a), plain(kernel, b)) {
        (Some(a), Some(b)) => look(a, b),
        _ => look(&bytes(kernel, a), &bytes(kernel, b)),
    }
}

/// Puts a function's result in one of the interpreter's buffers.
#[inline]
pub fn buffered(kernel: &mut Kernel, address: u16, bytes: &[u8]) -> Text {
    kernel.machine.memory.ram[address.into()..][..bytes.len()].copy_from_slice(bytes);
    Text::Memory { address, len: bytes.len() as u16 }
}
