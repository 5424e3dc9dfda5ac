//! Numbers live natively, and show at their Atari addresses only when something looks there.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::arrays::Shape;
use super::listing::Listing;
use super::math::{Number, Value};
use super::{Array, ArrayName, Atari};
use crate::address::{BASIC_MEMTOP, MEMTOP, RUNSTK, STARP};
use crate::machine::{Memory, Overlay};

/// The bytes of a number in memory.
pub(super) const NUMBER_SIZE: u16 = 6;
/// The bytes of an entry of the value table before its value: type and index.
pub(super) const ENTRY_HEAD: u16 = 2;
/// The bit of an entry's type that DIM sets.
pub(super) const DIMENSIONED: u8 = 0x01;

/// A program's numeric variables and arrays, as generated code keeps them.
pub trait Native {
    /// Shows each of them to `table`.
    fn exchange(&mut self, table: &mut Exchange);
}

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
    are_lent: Cell<bool>,
}

fn stored_number(ram: &[u8; 0x10000], start: u16) -> Number {
    Number::from_bytes(std::array::from_fn(|offset| ram[usize::from(start.wrapping_add(offset as u16))]))
}

impl Overlay for NativeNumbers {
    fn before_access(&self, ram: &mut [u8; 0x10000], address: u16) {
        let blocks = self.blocks.borrow();
        let Some((start, cell)) = blocks.iter().rev().find_map(|block| block.number_at(address)) else { return };
        // Bytes that still mean the same number stay, so a program can poke a number in one byte at a time.
        if stored_number(ram, start) != cell.get() {
            for (offset, byte) in (0..).zip(cell.get().to_bytes()) {
                ram[usize::from(start.wrapping_add(offset))] = byte;
            }
        }
    }

    fn after_write(&self, ram: &[u8; 0x10000], address: u16) -> Result<(), String> {
        for (index, block) in self.blocks.borrow().iter().enumerate() {
            let Some((start, cell)) = block.number_at(address) else { continue };
            let has_changed = cell.replace(stored_number(ram, start)) != cell.get();
            if let Some(listing) = self.trusted.get().filter(|_| index == 0 && (has_changed || !self.are_lent.get())) {
                let name = listing.names().nth(usize::from(start.wrapping_sub(block.start) / block.stride));
                return Err(format!(
                    "the program has changed {} through the value table, which the compiler did not foresee; \
                     a line such as `0 X=PEEK(134)` tells it to expect that",
                    name.unwrap_or_default()
                ));
            }
        }
        Ok(())
    }
}

impl NativeNumbers {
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

/// Copies a program's variables to the value table, or back.
pub struct Exchange<'a> {
    /// The native side of the table.
    copies: Rc<[Cell<Number>]>,
    /// Set on the way back.
    source: Option<(&'a mut Memory, &'a NativeNumbers)>,
}

impl Exchange<'_> {
    /// Passes the numeric variable with this index.
    #[inline]
    pub fn number(&mut self, index: usize, value: &mut Number) {
        *value = self.pass(index, *value);
    }

    /// Passes a variable that the compiler found to be whole.
    #[inline]
    pub fn whole(&mut self, index: usize, value: &mut i64) {
        *value = self.pass(index, value.number()).to_int();
    }

    fn pass(&mut self, index: usize, value: Number) -> Number {
        match (self.copies.get(index), &self.source) {
            (Some(copy), Some(_)) => copy.get(),
            (Some(copy), None) => {
                copy.set(value);
                value
            }
            (None, _) => value,
        }
    }

    /// Passes an array, which follows its entry if the program has changed that.
    #[inline]
    pub fn array(&mut self, name: ArrayName, array: &mut Array) {
        if let Some(reshaped) = self.reshaped(name, array.shape()) {
            *array = reshaped;
        }
    }

    fn reshaped(&mut self, name: ArrayName, before: Shape) -> Option<Array> {
        let (memory, numbers) = self.source.as_mut()?;
        let shape = name.shape(memory);
        (shape != before).then(|| Array::new(shape, memory, numbers))
    }
}

impl Atari<'_> {
    /// CLR, apart from the native variables.
    pub fn clear(&mut self) {
        let values = self.listing.values_address();
        let memory = &mut self.os.machine.memory;
        memory.clear_overlaid();
        memory.set_bytes(values, self.listing.values);
        let entries = self.listing.values.chunks(Listing::ENTRY.into());
        let cells = entries.clone().map(|_| Cell::default()).collect();
        let start = values.wrapping_add(ENTRY_HEAD);
        for (index, _) in (0..).zip(entries).filter(|(_, entry)| entry[0] == 0) {
            memory.mark_overlaid(start.wrapping_add(Listing::ENTRY.wrapping_mul(index)), NUMBER_SIZE.into());
        }
        self.numbers.blocks.replace(vec![Block { start, stride: Listing::ENTRY, cells }]);
        self.numbers.trusted.set(self.listing.trusts_variables.then_some(self.listing));
        let bottom = memory.word(STARP);
        memory.set_word(RUNSTK, bottom);
        self.set_top(bottom);
        self.clear_stack();
        self.restore_to(0, 0);
    }

    /// Takes cleared space for a string or an array, and returns its address.
    pub(super) fn allocate(&mut self, bytes: u16) -> crate::error::Flow<u16> {
        self.reserve(bytes)?;
        let start = self.os.machine.memory.word(RUNSTK);
        self.os.machine.memory.set_word(RUNSTK, start.wrapping_add(bytes));
        for offset in 0..bytes {
            self.os.write(start.wrapping_add(offset), 0);
        }
        self.spend(crate::cost::statements::dim(bytes));
        Ok(start)
    }

    /// FRE.
    pub fn fre(&self, _ignored: impl Value) -> i64 {
        let memory = &self.os.machine.memory;
        memory.word(MEMTOP).wrapping_sub(memory.word(BASIC_MEMTOP)).into()
    }

    /// Whether some of these bytes are in the value table.
    #[inline]
    pub(super) fn touches_values(&self, start: u16, len: u16) -> bool {
        let values = self.listing.values_address();
        usize::from(start.wrapping_sub(values)) < self.listing.values.len() || values.wrapping_sub(start) < len
    }

    /// Brings the value table up to date with the variables.
    pub fn export(&mut self, variables: &mut impl Native) {
        variables.exchange(&mut self.exchange(false));
    }

    /// Takes over what has been written to the value table since [`Atari::export`].
    pub fn import(&mut self, variables: &mut impl Native) {
        variables.exchange(&mut self.exchange(true));
    }

    fn exchange(&mut self, back: bool) -> Exchange<'_> {
        let copies = self.numbers.blocks.borrow().first().map(|block| block.cells.clone()).unwrap_or_default();
        Exchange { copies, source: back.then_some((&mut self.os.machine.memory, &self.numbers)) }
    }

    /// Runs an access to memory, with the variables in it.
    #[cold]
    #[inline(never)]
    pub(super) fn sharing<T>(&mut self, variables: &mut impl Native, access: impl FnOnce(&mut Self) -> T) -> T {
        self.export(variables);
        self.numbers.are_lent.set(true);
        let result = access(self);
        self.numbers.are_lent.set(false);
        self.import(variables);
        result
    }
}
