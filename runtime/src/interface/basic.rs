//! What Rust may read and change of a running BASIC program.

use std::fmt;

use crate::address::STARP;
use crate::number::Number;

/// The memory and the registers, as the processor sees them.
pub(crate) trait Bus {
    fn read(&mut self, address: u16) -> u8;
    fn write(&mut self, address: u16, value: u8);
}

/// Each exposed name as LIST shows it, with any `$` or `(`, and the address of its entry in the value table.
pub(crate) type Exposed = &'static [(&'static str, u16)];

/// The running program's memory, and the variables that `Compiler::expose` has named.
///
/// Names go in any letter case, a string's with its `$`. Numbers are cut to the Atari's nine or ten digits.
pub struct Basic<'a> {
    pub(crate) bus: &'a mut dyn Bus,
    pub(crate) exposed: Exposed,
}

/// Why a variable could not be read or set. Returned from a hook or a bound function, it ends the run as a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BasicError(String);

impl fmt::Display for BasicError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for BasicError {}

/// What is called between frames, with the number of the frame that has just ended.
pub(crate) type Hook<'a> = dyn FnMut(u64, &mut Basic) -> Result<(), BasicError> + 'a;

// The fields of an entry.
const DIMENSIONED: u8 = 1;
const VALUE: u16 = 2;
const OFFSET: u16 = 2;
const LENGTH: u16 = 4;
const CAPACITY: u16 = 6;
const NUMBER_SIZE: u16 = 6;

impl Basic<'_> {
    /// PEEK.
    pub fn peek(&mut self, address: u16) -> u8 {
        self.bus.read(address)
    }

    /// POKE, at no cost in time.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.bus.write(address, value);
    }

    /// A numeric variable.
    pub fn number(&mut self, name: &str) -> Result<f64, BasicError> {
        Ok(self.load(self.entry(name, "")? + VALUE))
    }

    /// Sets a numeric variable.
    pub fn set_number(&mut self, name: &str, value: f64) -> Result<(), BasicError> {
        self.store(name, self.entry(name, "")? + VALUE, value)
    }

    /// An array's element, by one subscript or two.
    pub fn element(&mut self, name: &str, subscripts: &[usize]) -> Result<f64, BasicError> {
        self.element_address(name, subscripts).map(|address| self.load(address))
    }

    /// Sets an array's element.
    pub fn set_element(&mut self, name: &str, subscripts: &[usize], value: f64) -> Result<(), BasicError> {
        self.element_address(name, subscripts).and_then(|address| self.store(name, address, value))
    }

    /// A string's ATASCII characters.
    pub fn string(&mut self, name: &str) -> Result<Vec<u8>, BasicError> {
        let (entry, start) = self.space(name, "$")?;
        Ok((0..self.word(entry + LENGTH)).map(|index| self.peek(start.wrapping_add(index))).collect())
    }

    /// Sets a string. As in BASIC, what does not fit is cut off.
    pub fn set_string(&mut self, name: &str, text: &[u8]) -> Result<(), BasicError> {
        let (entry, start) = self.space(name, "$")?;
        let text = &text[..text.len().min(self.word(entry + CAPACITY).into())];
        self.write(start, text);
        self.write(entry + LENGTH, &(text.len() as u16).to_le_bytes());
        Ok(())
    }

    fn entry(&self, name: &str, suffix: &str) -> Result<u16, BasicError> {
        let bare = if suffix == "$" { name.trim_end_matches('$') } else { name };
        let is_it = |listed: &str| {
            listed.strip_suffix(suffix).is_some_and(|it| it.eq_ignore_ascii_case(bare) && !it.ends_with(['$', '(']))
        };
        self.exposed.iter().find(|(listed, _)| is_it(listed)).map(|&(_, entry)| entry).ok_or_else(|| {
            let kind = [("$", "string"), ("(", "array")]
                .iter()
                .find(|it| it.0 == suffix)
                .map_or("numeric variable", |it| it.1);
            BasicError(format!(
                "the program exposes no {kind} {name}; `Compiler::expose` in build.rs names those that it does"
            ))
        })
    }

    /// The entry of a string or an array, and where its contents start.
    fn space(&mut self, name: &str, suffix: &str) -> Result<(u16, u16), BasicError> {
        let entry = self.entry(name, suffix)?;
        if self.peek(entry) & DIMENSIONED == 0 {
            return Err(BasicError(format!("the program has not yet come to the DIM of {name}")));
        }
        Ok((entry, self.word(STARP).wrapping_add(self.word(entry + OFFSET))))
    }

    fn element_address(&mut self, name: &str, subscripts: &[usize]) -> Result<u16, BasicError> {
        let (entry, start) = self.space(name, "(")?;
        let [rows, columns] = [LENGTH, CAPACITY].map(|field| usize::from(self.word(entry + field)));
        let index = match *subscripts {
            [row] if row < rows => row * columns,
            [row, column] if row < rows && column < columns => row * columns + column,
            _ => {
                return Err(BasicError(format!("{name} has {rows} by {columns} elements, and none at {subscripts:?}")));
            }
        };
        Ok(start.wrapping_add((index as u16).wrapping_mul(NUMBER_SIZE)))
    }

    fn word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)])
    }

    fn write(&mut self, start: u16, bytes: &[u8]) {
        (0..).zip(bytes).for_each(|(offset, &byte)| self.poke(start.wrapping_add(offset), byte));
    }

    fn load(&mut self, start: u16) -> f64 {
        Number::from_bytes(std::array::from_fn(|offset| self.peek(start.wrapping_add(offset as u16)))).to_f64()
    }

    fn store(&mut self, name: &str, start: u16, value: f64) -> Result<(), BasicError> {
        let number = Number::from_f64(value).ok_or_else(|| BasicError(format!("{name} cannot hold {value:e}")))?;
        self.write(start, &number.to_bytes());
        Ok(())
    }
}
