//! Numeric arrays.

use std::cell::Cell;
use std::mem;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::heap;
use super::heap::DIMENSIONED;
use super::math::{Number, Value};
use super::numbers::{NUMBER_SIZE, NativeNumbers};
use crate::address::STARP;
use crate::error::{ErrorCode, Flow, error};
use crate::fault::{self, Fault};
use crate::machine::Memory;
use crate::os::Kernel;

/// No array may take this many bytes.
const TOO_LARGE: usize = 0x8000;

/// An array, by the address of its entry in the value table.
#[derive(Clone, Copy, Debug)]
pub struct ArrayName(pub u16);

/// What an entry of the value table says of an array.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Shape {
    start: u16,
    rows: u16,
    columns: u16,
}

impl ArrayName {
    pub(super) fn shape(self, memory: &Memory) -> Shape {
        if memory.byte(self.0) & DIMENSIONED == 0 {
            return Shape::default();
        }
        let [offset, rows, columns] = [2, 4, 6].map(|field| memory.word(self.0.wrapping_add(field)));
        Shape { start: memory.word(STARP).wrapping_add(offset), rows, columns }
    }
}

/// The elements of an array, row by row.
#[derive(Default)]
struct Grid {
    cells: Rc<[Cell<Number>]>,
    shape: Shape,
}

impl Grid {
    /// The element at whole subscripts within the bounds.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn plain_cell(&self, row: usize, column: usize) -> Option<&Cell<Number>> {
        let columns = usize::from(self.shape.columns);
        if row < self.shape.rows.into() && column < columns { self.cells.get(row * columns + column) } else { None }
    }

    /// Unlike a `Flow`, this result shows rustc that a failure leaves the caller's loop.
    fn cell(&self, row: Number, column: Number) -> Result<&Cell<Number>, ErrorCode> {
        let (row, column) = subscripts(row, column)?;
        let Shape { start, rows, columns } = self.shape;
        self.plain_cell(row.into(), column.into()).ok_or_else(|| {
            fault::note(Fault::Element { start, subscripts: [row, column], sizes: [rows, columns] });
            ErrorCode::DIMENSION
        })
    }

    #[cold]
    fn get(&self, row: Number, column: Number) -> Result<Number, ErrorCode> {
        self.cell(row, column).map(Cell::get)
    }

    #[cold]
    fn set(&self, row: Number, column: Number, value: Number) -> Result<(), ErrorCode> {
        self.cell(row, column).map(|cell| cell.set(value))
    }
}

#[derive(Clone, Default)]
struct Elements {
    grid: Rc<Grid>,
    /// The grid's cells if there is one column, which is the case to make fast; else none.
    column: Rc<[Cell<Number>]>,
}

/// An array, which has no elements until DIM.
///
/// Only inlined code gets its address. Any other would keep all the program's variables out of registers.
#[derive(Clone, Default)]
pub struct Array(ManuallyDrop<Elements>);

impl Drop for Array {
    /// An `Rc` that is dropped in place passes its address on, so the elements are moved out first.
    #[inline(always)]
    fn drop(&mut self) {
        discard(mem::replace(&mut *self.0, placeholder()));
    }
}

/// What stays behind in a dropped array. It is never freed, so a thread has only one.
fn placeholder() -> Elements {
    thread_local!(static PLACEHOLDER: ManuallyDrop<Elements> = ManuallyDrop::default());
    PLACEHOLDER.with(|elements| Elements::clone(elements))
}

#[inline(never)]
fn discard(_: Elements) {}

impl Array {
    pub(super) fn new(shape: Shape, memory: &mut Memory, numbers: &NativeNumbers) -> Self {
        let count = usize::from(shape.rows) * usize::from(shape.columns);
        let cells = numbers.cells_at(memory, shape.start, count.min(2 * TOO_LARGE / usize::from(NUMBER_SIZE)));
        let column = if shape.columns == 1 { cells.clone() } else { Rc::default() };
        Self(ManuallyDrop::new(Elements { column, grid: Rc::new(Grid { cells, shape }) }))
    }

    #[inline]
    pub(super) fn shape(&self) -> Shape {
        self.0.grid.shape
    }

    /// `A(index)`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn at(&self, index: impl Value) -> Flow<Number> {
        match self.0.column.get(index.index()) {
            Some(cell) => Ok(cell.get()),
            None => Ok(self.0.grid.get(index.number(), Number::ZERO)?),
        }
    }

    /// `A(row,column)`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn at_2d(&self, row: impl Value, column: impl Value) -> Flow<Number> {
        match self.0.grid.plain_cell(row.index(), column.index()) {
            Some(cell) => Ok(cell.get()),
            None => Ok(self.0.grid.get(row.number(), column.number())?),
        }
    }
}

/// `A(index)=value`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn set(array: &Array, index: impl Value, value: impl Value) -> Flow {
    match array.0.column.get(index.index()) {
        Some(cell) => cell.set(value.number()),
        None => array.0.grid.set(index.number(), Number::ZERO, value.number())?,
    }
    Ok(())
}

/// `A(row,column)=value`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn set_2d(array: &Array, row: impl Value, column: impl Value, value: impl Value) -> Flow {
    match array.0.grid.plain_cell(row.index(), column.index()) {
        Some(cell) => cell.set(value.number()),
        None => array.0.grid.set(row.number(), column.number(), value.number())?,
    }
    Ok(())
}

/// The original looks at the last subscript first, which decides between errors 3 and 9.
fn subscripts(row: Number, column: Number) -> Result<(u16, u16), ErrorCode> {
    let subscript = |value: Number| match value.checked_word()? {
        0x8000.. => Err(ErrorCode::DIMENSION),
        word => Ok(word),
    };
    let column = subscript(column)?;
    Ok((subscript(row)?, column))
}

/// `DIM A(last)`.
pub fn dim(kernel: &mut Kernel, numbers: &NativeNumbers, name: ArrayName, last: impl Value) -> Flow<Array> {
    dim_2d(kernel, numbers, name, last, 0)
}

/// `DIM A(last_row,last_column)`.
pub fn dim_2d(
    kernel: &mut Kernel,
    numbers: &NativeNumbers,
    name: ArrayName,
    last_row: impl Value,
    last_column: impl Value,
) -> Flow<Array> {
    dim_array(kernel, numbers, name, last_row.number(), last_column.number())
}

fn dim_array(
    kernel: &mut Kernel,
    numbers: &NativeNumbers,
    name: ArrayName,
    last_row: Number,
    last_column: Number,
) -> Flow<Array> {
    let (last_row, last_column) = subscripts(last_row, last_column)?;
    let (rows, columns) = (last_row + 1, last_column + 1);
    let bytes = u64::from(rows) * u64::from(columns) * u64::from(NUMBER_SIZE);
    if bytes >= TOO_LARGE as u64 {
        return error(ErrorCode::DIMENSION);
    }
    heap::dimension(kernel, name.0, bytes as u16, [rows, columns])?;
    let memory = &mut kernel.machine.memory;
    Ok(Array::new(name.shape(memory), memory, numbers))
}
