//! Numbers live natively, and show at their Atari addresses only when something looks there.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::listing::Listing;
use super::math::Number;
use crate::machine::{Memory, Overlay};

/// The bytes of a number in memory.
pub(super) const NUMBER_SIZE: u16 = 6;
/// The bytes of an entry of the value table before its value: type and index.
pub(super) const ENTRY_HEAD: u16 = 2;

/// Evenly spaced numbers in memory, and the native cells that stand for them.
struct Block {
    start: u16,
    stride: u16,
    cells: Rc<[Cell<Number>]>,
}

impl Block {
    /// The address and the cell of the number that has a byte at `address`.
    fn number_at(&self, address: u16) -> Option<(u16, &Cell<Number>)> {
        let offset = address.wrapping_sub(self.start);
        let cell = self.cells.get(usize::from(offset / self.stride))?;
        Some((address.wrapping_sub(offset % self.stride), cell))
    }
}

/// The arrays, and a copy of the numeric variables that is made before each access that may need it.
#[derive(Default)]
pub(super) struct NativeNumbers {
    /// The first is the copy of the variables.
    blocks: RefCell<Vec<Block>>,
    /// The program, if its code relies on nothing else changing its variables.
    trusted: Cell<Option<&'static Listing>>,
    /// Whether the copy is up to date.
    pub are_lent: Cell<bool>,
}

fn stored_number(ram: &[u8; 0x10000], start: u16) -> Number {
    Number::from_bytes(std::array::from_fn(|offset| ram[usize::from(start.wrapping_add(offset as u16))]))
}

fn unforeseen(listing: &Listing, index: u16, deed: &str) -> String {
    format!(
        "the program has {deed} {} in the value table, which the compiler did not foresee; \
         a line such as `0 X=PEEK(134)` tells it to expect that",
        listing.names().nth(index.into()).unwrap_or_default()
    )
}

impl Overlay for NativeNumbers {
    fn before_access(&self, ram: &mut [u8; 0x10000], address: u16) -> Result<(), String> {
        let blocks = self.blocks.borrow();
        let Some((start, cell)) = blocks.iter().rev().find_map(|block| block.number_at(address)) else { return Ok(()) };
        let index = start.wrapping_sub(blocks[0].start) / Listing::ENTRY;
        if let Some(listing) = self.trusted.get().filter(|listing| listing.unlisted.contains(&index)) {
            return Err(unforeseen(listing, index, "looked for"));
        }
        // Bytes that still mean the same number stay, so a program can poke a number in one byte at a time.
        if stored_number(ram, start) != cell.get() {
            for (offset, byte) in (0..).zip(cell.get().to_bytes()) {
                ram[usize::from(start.wrapping_add(offset))] = byte;
            }
        }
        Ok(())
    }

    fn after_write(&self, ram: &[u8; 0x10000], address: u16) -> Result<(), String> {
        for (index, block) in self.blocks.borrow().iter().enumerate() {
            let Some((start, cell)) = block.number_at(address) else { continue };
            let has_changed = cell.replace(stored_number(ram, start)) != cell.get();
            if let Some(listing) = self.trusted.get().filter(|_| index == 0 && (has_changed || !self.are_lent.get())) {
                return Err(unforeseen(listing, start.wrapping_sub(block.start) / block.stride, "changed"));
            }
        }
        Ok(())
    }
}

impl NativeNumbers {
    /// Lays the value table out as RUN and CLR leave it.
    pub(super) fn clear(&self, memory: &mut Memory, listing: &'static Listing) {
        let values = listing.values_address();
        memory.clear_overlaid();
        memory.set_bytes(values, listing.values);
        let entries = listing.values.chunks(Listing::ENTRY.into());
        let cells = entries.clone().map(|_| Cell::default()).collect();
        let start = values.wrapping_add(ENTRY_HEAD);
        for (index, _) in (0..).zip(entries).filter(|(_, entry)| entry[0] == 0) {
            let entry = values.wrapping_add(Listing::ENTRY.wrapping_mul(index));
            if listing.exposed.iter().all(|&(_, exposed)| exposed != entry) {
                memory.mark_overlaid(entry.wrapping_add(ENTRY_HEAD), NUMBER_SIZE.into());
            }
        }
        self.blocks.replace(vec![Block { start, stride: Listing::ENTRY, cells }]);
        self.trusted.set(listing.trusts_variables.then_some(listing));
    }

    /// The native side of the value table.
    pub(super) fn copies(&self) -> Rc<[Cell<Number>]> {
        self.blocks.borrow().first().map(|block| block.cells.clone()).unwrap_or_default()
    }

    /// The cells for an array at `start`. They are those of the array that is already there, if one is.
    pub(super) fn cells_at(&self, memory: &mut Memory, start: u16, count: usize) -> Rc<[Cell<Number>]> {
        let same = |block: &&Block| block.start == start && block.cells.len() == count;
        if let Some(block) = self.blocks.borrow().iter().skip(1).find(same) {
            return block.cells.clone();
        }
        let mut bytes = (0..).map(|offset: usize| memory.load(start.wrapping_add(offset as u16)));
        let mut number = || Number::from_bytes(std::array::from_fn(|_| bytes.next().unwrap_or(0)));
        let cells: Rc<[_]> = (0..count).map(|_| Cell::new(number())).collect();
        memory.mark_overlaid(start, count * usize::from(NUMBER_SIZE));
        self.blocks.borrow_mut().push(Block { start, stride: NUMBER_SIZE, cells: cells.clone() });
        cells
    }
}
