//! Where Rust comes into a program: the variables that a host may see, and the functions that stand in for BASIC's.

use super::listing::{Source, UsrFunction};
use super::math::{Number, Value};
use super::numbers::ENTRY_HEAD;
use super::stack::{self, Counter, Place, Stack};
use super::text::{self, AsText};
use crate::error::Flow;
use crate::os::Kernel;
use crate::{Basic, BasicError};

/// A numeric variable that lives in the value table, by the address of its entry.
#[derive(Clone, Copy, Debug)]
pub struct Variable(pub u16);

pub fn variable(kernel: &mut Kernel, name: Variable) -> Number {
    Number::from_bytes(std::array::from_fn(|offset| kernel.var(name.0 + ENTRY_HEAD + offset as u16)))
}

pub fn set_variable(kernel: &mut Kernel, name: Variable, value: impl Value) {
    kernel.machine.memory.set_bytes(name.0 + ENTRY_HEAD, &value.number().to_bytes());
}

/// NEXT for such a variable.
pub fn next_variable(kernel: &mut Kernel, stack: &mut Stack, counter: Counter, name: Variable) -> Flow<Option<Place>> {
    let mut value = variable(kernel, name);
    let place = stack::next(kernel, stack, counter, &mut value);
    set_variable(kernel, name, value);
    place
}

/// A string as an argument.
pub fn to_bytes(kernel: &mut Kernel, text: impl AsText) -> Flow<Vec<u8>> {
    let text = text.text(kernel)?;
    Ok(text::bytes(kernel, text))
}

/// Runs a bound function.
pub fn call_rust(kernel: &mut Kernel, function: impl FnOnce(&mut Basic) -> Result<(), BasicError>) -> Flow {
    kernel.lend(function)
}

pub fn usr_function(source: &Source, address: u16) -> Option<UsrFunction> {
    source.listing.usr_functions.iter().find(|&&(bound, _)| bound == address).map(|&(_, function)| function)
}
