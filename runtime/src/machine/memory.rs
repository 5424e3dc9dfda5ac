//! The 64 KB address space, and the marks that send an access down the slow path.
//!
//! Not emulated: the BASIC and self-test ROMs, cartridges and the 130XE's banks.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

/// The two stretches that the OS ROM covers.
pub const ROM: [Range<usize>; 2] = [0xC000..0xD000, 0xD800..SIZE];
/// The stretch that the chips answer for.
const REGISTERS: Range<usize> = 0xD000..0xD800;
const SIZE: usize = 0x10000;
/// A range up to this long is tested with a single load.
const SHORT: usize = 16;
/// So far past the end an access needs no bounds check. That covers any address plus an offset within a screen.
const OVERRUN: usize = 0x2400;
const HOLDS_ALL: &str = "RAM is longer than the address space";

/// Reasons why a byte is not plain RAM.
pub mod mark {
    /// A chip's register.
    pub const REGISTER: u8 = 0x01;
    /// Stands for a number that BASIC keeps elsewhere.
    pub const OVERLAID: u8 = 0x02;
    /// The OS's interrupts write it.
    pub const SET_BY_INTERRUPT: u8 = 0x04;
    /// The OS's interrupts read it.
    pub const USED_BY_INTERRUPT: u8 = 0x08;
    /// Part of the display list in force.
    pub const DISPLAY_LIST: u8 = 0x10;
    /// ROM, while that is switched in.
    pub const ROM: u8 = 0x20;
    /// RAM under the ROM that the program has written.
    pub const REPLACED: u8 = 0x40;

    /// The marks that matter to a read. All of them matter to a write.
    pub const SLOW_TO_READ: u8 = REGISTER | OVERLAID | SET_BY_INTERRUPT;
}

/// Keeps bytes of RAM in step with values that live outside it.
pub trait Overlay {
    /// Brings `ram` up to date at `address`, before that is read or written, or says why it cannot.
    fn before_access(&self, ram: &mut [u8; SIZE], address: u16) -> Result<(), String>;
    /// Takes over what was just written at `address`, or says why the run cannot go on after that.
    fn after_write(&self, ram: &[u8; SIZE], address: u16) -> Result<(), String>;
}

/// What the processor and ANTIC see.
pub struct Memory {
    /// RAM, with the ROM's bytes in place of the RAM under it while the ROM is switched in.
    /// The bytes past the end mean nothing.
    pub ram: [u8; SIZE + OVERRUN],
    /// The bytes past the end are all marked, so no range that wraps counts as plain.
    marks: [u8; SIZE + OVERRUN],
    /// For each page, the marks of all its bytes.
    page_marks: [u8; 256],
    /// The start and end of a stretch that has been found to have no marks.
    known_plain: Cell<[usize; 2]>,
    /// Whichever of the ROM and the RAM under it is switched out, from `$C000` up.
    hidden: Box<[u8]>,
    rom_enabled: bool,
    /// Until the program writes under the ROM, the two hold the same bytes and switching moves nothing.
    any_replaced: bool,
    overlay: Option<Rc<dyn Overlay>>,
    objection: Option<String>,
}

impl Memory {
    /// Cleared RAM with the ROM switched out.
    pub fn new() -> Self {
        let mut memory = Self {
            ram: [0; SIZE + OVERRUN],
            marks: [0; SIZE + OVERRUN],
            page_marks: [0; 256],
            known_plain: Cell::default(),
            hidden: vec![0; SIZE - ROM[0].start].into(),
            rom_enabled: false,
            any_replaced: false,
            overlay: None,
            objection: None,
        };
        memory.marks[SIZE..].fill(u8::MAX);
        memory.ram[REGISTERS].fill(0xFF);
        memory.mark(REGISTERS.start as u16, REGISTERS.len(), mark::REGISTER);
        for range in ROM {
            memory.mark(range.start as u16, range.len(), mark::ROM);
        }
        memory
    }

    /// A byte for each address.
    #[inline]
    pub fn image(&self) -> &[u8; SIZE] {
        self.ram.first_chunk().expect(HOLDS_ALL)
    }

    /// The same, to be written past the marks.
    #[inline]
    pub fn image_mut(&mut self) -> &mut [u8; SIZE] {
        self.ram.first_chunk_mut().expect(HOLDS_ALL)
    }

    /// Makes ROM of what now stands in its address range. The RAM under it stays a copy.
    pub fn seal_rom(&mut self) {
        self.hidden.copy_from_slice(&self.ram[ROM[0].start..SIZE]);
    }

    /// Switches between the ROM and the RAM under it.
    pub fn enable_rom(&mut self, enabled: bool) {
        if enabled != self.rom_enabled && self.any_replaced {
            self.ram[ROM[0].start..SIZE].swap_with_slice(&mut self.hidden);
        }
        self.rom_enabled = enabled;
    }

    /// Whether ROM answers at this address now.
    #[inline]
    pub fn is_rom(&self, address: u16) -> bool {
        self.marks(address) & mark::ROM != 0 && self.rom_enabled
    }

    /// Whether this address shows the ROM, or the untouched copy of it.
    #[inline]
    pub fn shows_rom(&self, address: u16) -> bool {
        self.marks(address) & mark::ROM != 0 && (self.rom_enabled || self.marks(address) & mark::REPLACED == 0)
    }

    /// The [`mark`]s of one byte.
    #[inline]
    pub fn marks(&self, address: u16) -> u8 {
        self.marks[usize::from(address)]
    }

    /// Whether `ram[start..start + len]` exists and may be read directly.
    #[inline]
    pub fn is_plain_to_read(&self, start: u16, len: usize) -> bool {
        self.is_free_of(mark::SLOW_TO_READ, start, len)
    }

    /// Whether `ram[start..start + len]` exists and may be written (and read) directly.
    #[inline]
    pub fn is_plain_to_write(&self, start: u16, len: usize) -> bool {
        self.is_free_of(u8::MAX, start, len)
    }

    /// The same for a caller that asks about one stretch of memory again and again, as drawing does.
    #[inline]
    pub fn is_canvas_plain(&self, start: u16, len: usize) -> bool {
        let [known_start, known_end] = self.known_plain.get();
        known_start <= start.into() && usize::from(start) + len <= known_end || self.learn_if_plain(start, len)
    }

    #[cold]
    fn learn_if_plain(&self, start: u16, len: usize) -> bool {
        let is_plain = self.is_plain_to_write(start, len);
        if is_plain {
            let ([known_start, known_end], start) = (self.known_plain.get(), usize::from(start));
            let end = start + len;
            let touches = known_start <= end && start <= known_end;
            self.known_plain.set(if touches { [known_start.min(start), known_end.max(end)] } else { [start, end] });
        }
        is_plain
    }

    /// How many of these bytes may be written directly before one may not.
    pub fn plain_length(&self, start: u16, len: u16) -> u16 {
        let (start, end) = (usize::from(start), SIZE.min(usize::from(start) + usize::from(len)));
        let first_marked =
            self.marked_stretch(u8::MAX, start..end).and_then(|mut it| it.find(|&at| self.marks[at] != 0));
        (first_marked.unwrap_or(end) - start) as u16
    }

    /// The byte, if this is an address and it may be read directly.
    #[inline]
    pub fn plain_byte(&self, address: usize) -> Option<u8> {
        (self.marks.get(address)? & mark::SLOW_TO_READ == 0).then(|| self.ram[address])
    }

    /// The byte, if this is an address and it may be written directly.
    #[inline]
    pub fn plain_byte_mut(&mut self, address: usize) -> Option<&mut u8> {
        (*self.marks.get(address)? == 0).then(|| &mut self.ram[address])
    }

    /// The eight bytes of RAM from each start, the first in the lowest place, if all sixteen are plain.
    #[inline]
    pub fn plain_octets(&self, [a, b]: [u16; 2]) -> Option<[u64; 2]> {
        let octet = |bytes: &[u8], start: u16| {
            u64::from_le_bytes(*bytes[start.into()..].first_chunk().unwrap_or(&[u8::MAX; 8]))
        };
        (octet(&self.marks, a) | octet(&self.marks, b) == 0).then(|| [octet(&self.ram, a), octet(&self.ram, b)])
    }

    #[inline]
    fn is_free_of(&self, marks: u8, start: u16, len: usize) -> bool {
        /// From `SHORT - len` on, a mask of `len` bytes.
        const WINDOW: [[u8; SHORT]; 2] = [[u8::MAX; SHORT], [0; SHORT]];
        let load = |bytes: &[u8]| u128::from_ne_bytes(*bytes.first_chunk().unwrap_or(&[u8::MAX; SHORT]));
        if len > SHORT {
            return self.is_long_range_free_of(marks, start.into(), len);
        }
        let wanted = load(&WINDOW.as_flattened()[SHORT - len..]) & u128::from_ne_bytes([marks; SHORT]);
        load(&self.marks[start.into()..]) & wanted == 0
    }

    fn is_long_range_free_of(&self, marks: u8, start: usize, len: usize) -> bool {
        if len > SIZE - start {
            return false;
        }
        let end = start + len;
        union(&self.page_marks[start >> 8..=(end - 1) >> 8]) & marks == 0
            || self.marked_stretch(marks, start..end).is_none()
    }

    /// The part of a range that lies in the first page in which it has any of these marks.
    #[inline(never)]
    fn marked_stretch(&self, marks: u8, Range { start, end }: Range<usize>) -> Option<Range<usize>> {
        (start >> 8..end.div_ceil(256))
            .filter(|&page| self.page_marks[page] & marks != 0)
            .map(|page| start.max(page << 8)..end.min((page + 1) << 8))
            .find(|stretch| union(&self.marks[stretch.clone()]) & marks != 0)
    }

    /// Adds marks to `len` bytes, wrapping at the end of memory.
    pub fn mark(&mut self, start: u16, len: usize, marks: u8) {
        self.known_plain.take();
        let start = usize::from(start);
        let end = start + len.min(SIZE);
        for range in [start..end.min(SIZE), 0..end.saturating_sub(SIZE)] {
            if !range.is_empty() {
                self.page_marks[range.start >> 8..=(range.end - 1) >> 8].iter_mut().for_each(|page| *page |= marks);
                self.marks[range].iter_mut().for_each(|byte| *byte |= marks);
            }
        }
    }

    /// Adds marks to one byte.
    #[inline]
    pub fn mark_byte(&mut self, address: u16, marks: u8) {
        self.known_plain.take();
        self.marks[usize::from(address)] |= marks;
        self.page_marks[usize::from(address >> 8)] |= marks;
    }

    /// Takes marks off every byte that has them.
    pub fn unmark_all(&mut self, marks: u8) {
        for (page, bytes) in self.page_marks.iter_mut().zip(self.marks.chunks_exact_mut(256)) {
            if *page & marks != 0 {
                *page &= !marks;
                bytes.iter_mut().for_each(|byte| *byte &= !marks);
            }
        }
    }

    /// Sets what serves the overlaid bytes.
    pub fn set_overlay(&mut self, overlay: Rc<dyn Overlay>) {
        self.overlay = Some(overlay);
    }

    /// What the overlay has had against an access.
    #[inline]
    pub fn take_objection(&mut self) -> Option<String> {
        self.objection.take()
    }

    /// Sends every access to these bytes through the overlay.
    pub fn mark_overlaid(&mut self, start: u16, len: usize) {
        self.mark(start, len, mark::OVERLAID);
    }

    /// Makes all overlaid bytes plain again.
    pub fn clear_overlaid(&mut self) {
        self.unmark_all(mark::OVERLAID);
    }

    /// Reads RAM or ROM, through the overlay.
    #[inline]
    pub fn load(&mut self, address: u16) -> u8 {
        if self.marks(address) & mark::OVERLAID != 0
            && let Some(overlay) = &self.overlay
            && let Err(objection) = overlay.before_access(self.ram.first_chunk_mut().expect(HOLDS_ALL), address)
        {
            self.objection = Some(objection);
        }
        self.ram[usize::from(address)]
    }

    /// Writes RAM, through the overlay, and tells whether the byte changed.
    pub fn store(&mut self, address: u16, value: u8) -> bool {
        if self.is_rom(address) {
            return false;
        }
        if self.shows_rom(address) {
            self.mark_byte(address, mark::REPLACED);
            self.any_replaced = true;
        }
        let old = self.load(address);
        self.ram[usize::from(address)] = value;
        if self.marks(address) & mark::OVERLAID != 0
            && let Some(overlay) = &self.overlay
            && let Err(objection) = overlay.after_write(self.image(), address)
        {
            self.objection = Some(objection);
        }
        old != value
    }

    /// One of the OS's variables, with no side effect.
    #[inline]
    pub fn byte(&self, address: u16) -> u8 {
        self.ram[usize::from(address)]
    }

    /// Sets one of the OS's variables, with no side effect.
    #[inline]
    pub fn set_byte(&mut self, address: u16, value: u8) {
        self.ram[usize::from(address)] = value;
    }

    /// One of the OS's two-byte variables, with no side effect.
    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    /// Sets one of the OS's two-byte variables, with no side effect.
    #[inline]
    pub fn set_word(&mut self, address: u16, value: u16) {
        self.set_bytes(address, &value.to_le_bytes());
    }

    /// Sets a run of the OS's variables, with no side effect.
    #[inline]
    pub fn set_bytes(&mut self, start: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.set_byte(start.wrapping_add(offset as u16), byte);
        }
    }
}

fn union(marks: &[u8]) -> u8 {
    marks.iter().fold(0, |all, byte| all | byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_plain_unless_it_holds_a_marked_byte() {
        let mut memory = Memory::new();
        memory.mark_overlaid(0x4000, 6);
        for len in [1, 7, 16, 17, 700] {
            assert!(memory.is_plain_to_read(0x4000 - len as u16, len));
            assert!(!memory.is_plain_to_read(0x4001 - len as u16, len));
            assert!(!memory.is_plain_to_write(0x4005, len));
            assert!(memory.is_plain_to_write(0x4006, len));
            assert_eq!(
                [0x3FF0, 0x4006].map(|start| memory.plain_length(start, len as u16)),
                [len.min(16) as u16, len as u16]
            );
        }
        memory.clear_overlaid();
        assert!(memory.is_plain_to_write(0x3F00, 0x200));
    }

    #[test]
    fn a_canvas_is_plain_only_until_it_is_marked_and_only_where_it_was_seen_to_be() {
        let mut memory = Memory::new();
        memory.mark_byte(0x5000, mark::DISPLAY_LIST);
        assert!(memory.is_canvas_plain(0x4000, 0x1000) && memory.is_canvas_plain(0x5001, 0x1000));
        assert!(!memory.is_canvas_plain(0x4FFF, 3) && !memory.is_canvas_plain(0x5000, 1));
        memory.mark_byte(0x5800, mark::DISPLAY_LIST);
        assert!(!memory.is_canvas_plain(0x5001, 0x1000) && memory.is_canvas_plain(0x4000, 0x1000));
        memory.mark_overlaid(0x4800, 6);
        assert!(!memory.is_canvas_plain(0x4000, 0x1000));
    }

    #[test]
    fn a_range_that_wraps_is_not_plain() {
        let memory = Memory::new();
        assert!(memory.is_plain_to_read(0xFFFE, 2) && memory.is_plain_to_read(0xFF00, 256));
        assert!(!memory.is_plain_to_read(0xFFFE, 3) && !memory.is_plain_to_read(0xFF00, 257));
        assert!(!memory.is_plain_to_read(1, usize::MAX));
    }

    #[test]
    fn the_rom_hides_the_ram_under_it() {
        let mut memory = Memory::new();
        memory.set_byte(0xE000, 1);
        memory.seal_rom();
        memory.store(0xE000, 2);
        memory.enable_rom(true);
        memory.store(0xE000, 3);
        assert_eq!(memory.load(0xE000), 1);
        memory.enable_rom(false);
        assert_eq!(memory.load(0xE000), 2);
    }
}
