//! The screen as PAINT and TEXT see it: rows of bits, taken 64 at a time, without the display handler.

use crate::address::SAVMSC;
use crate::os::Kernel;
use crate::os::screen::mode::Mode;

/// The screen that DINDEX and SAVMSC describe. In a word of it, the leftmost pixel is the highest.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub mode: &'static Mode,
    start: u16,
    is_plain: bool,
}

impl Canvas {
    #[inline]
    pub fn of(kernel: &Kernel) -> Self {
        let (mode, start) = (Mode::in_force(kernel), kernel.word_var(SAVMSC));
        Self { mode, start, is_plain: kernel.machine.memory.is_canvas_plain(start, mode.length()) }
    }

    /// The bits in a row.
    #[inline]
    pub fn width(&self) -> u32 {
        u32::from(self.mode.bytes_per_row) * 8
    }

    /// A word whose every pixel is what `colour` draws.
    pub fn pattern(&self, colour: u8) -> u64 {
        u64::from_ne_bytes([self.mode.pattern(colour); 8])
    }

    #[inline]
    fn address(&self, row: u8, byte: u32) -> u16 {
        self.start.wrapping_add(u16::from(row) * self.mode.bytes_per_row + byte as u16)
    }

    /// The word that begins at a byte of a row. What lies past the row's end means nothing.
    #[inline]
    pub fn load(&self, kernel: &mut Kernel, row: u8, byte: u32) -> u64 {
        let address = self.address(row, byte);
        match kernel.machine.memory.ram[address.into()..].first_chunk() {
            Some(bytes) if self.is_plain => u64::from_be_bytes(*bytes),
            _ => load_by_bus(kernel, address),
        }
    }

    /// Changes the bits of that word that `mask` has, all of which must be in the row.
    #[inline]
    pub fn store(&self, kernel: &mut Kernel, row: u8, byte: u32, mask: u64, bits: u64) {
        let address = self.address(row, byte);
        match kernel.machine.memory.ram[address.into()..].first_chunk_mut() {
            Some(bytes) if self.is_plain => *bytes = (u64::from_be_bytes(*bytes) & !mask | bits & mask).to_be_bytes(),
            _ => store_by_bus(kernel, address, mask, bits),
        }
    }
}

/// The bits of a word from the `first` from the left on; none if that is 64 or more.
#[inline]
pub fn bits_from(first: u32) -> u64 {
    u64::MAX.unbounded_shr(first)
}

#[cold]
fn load_by_bus(kernel: &mut Kernel, address: u16) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|offset| kernel.read(address.wrapping_add(offset as u16))))
}

#[cold]
fn store_by_bus(kernel: &mut Kernel, start: u16, mask: u64, bits: u64) {
    for ((offset, mask), bits) in (0..).zip(mask.to_be_bytes()).zip(bits.to_be_bytes()) {
        if mask != 0 {
            let address = start.wrapping_add(offset);
            let byte = kernel.read(address);
            kernel.write(address, byte & !mask | bits & mask);
        }
    }
}
