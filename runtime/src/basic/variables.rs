//! Lending the program's variables to what may look for them in the value table.

use std::cell::Cell;
use std::rc::Rc;

use super::arrays::{Array, ArrayName, Shape};
use super::listing::Source;
use super::math::{Number, Value};
use super::numbers::NativeNumbers;
use crate::machine::Memory;
use crate::os::Kernel;

/// A program's numeric variables and arrays, as generated code keeps them.
pub trait Native {
    /// Shows each of them to `table`.
    fn exchange(&mut self, table: &mut Exchange);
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

/// Whether some of these bytes are in the value table.
#[inline]
pub fn touches_values(source: &Source, start: u16, len: u16) -> bool {
    let values = source.listing.values_address();
    usize::from(start.wrapping_sub(values)) < source.listing.values.len() || values.wrapping_sub(start) < len
}

/// Brings the value table up to date with the variables.
pub fn export(kernel: &mut Kernel, numbers: &NativeNumbers, variables: &mut impl Native) {
    variables.exchange(&mut exchange(kernel, numbers, false));
}

/// Takes over what has been written to the value table since [`export`].
pub fn import(kernel: &mut Kernel, numbers: &NativeNumbers, variables: &mut impl Native) {
    variables.exchange(&mut exchange(kernel, numbers, true));
}

fn exchange<'a>(kernel: &'a mut Kernel, numbers: &'a NativeNumbers, back: bool) -> Exchange<'a> {
    let copies = numbers.copies();
    Exchange { copies, source: back.then_some((&mut kernel.machine.memory, numbers)) }
}

/// Runs an access to memory, with the variables in it.
#[cold]
#[inline(never)]
pub fn sharing<T>(
    kernel: &mut Kernel,
    numbers: &NativeNumbers,
    variables: &mut impl Native,
    access: impl FnOnce(&mut Kernel) -> T,
) -> T {
    export(kernel, numbers, variables);
    numbers.are_lent.set(true);
    let result = access(kernel);
    numbers.are_lent.set(false);
    import(kernel, numbers, variables);
    result
}
