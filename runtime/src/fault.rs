//! What an error leaves behind for its message: the values at fault, and the calls through which it went back.
//!
//! Only failing code comes here, and much of that has no machine at hand, so the notes belong to the thread.

use std::cell::{Cell, RefCell};

use crate::error::{ErrorCode, Stop};
use crate::number::Number;

#[derive(Clone, Copy)]
pub enum Fault {
    /// A value that is not from 0 to the limit.
    Range {
        value: Number,
        limit: u16,
    },
    /// An element outside the array that begins at `start`.
    Element {
        start: u16,
        subscripts: [u16; 2],
        sizes: [u16; 2],
    },
    /// Positions outside the string that begins at `start`, of which `size` characters may be used.
    Substring {
        start: u16,
        first: Number,
        last: Number,
        size: u16,
    },
    /// Each by its entry in the value table.
    NoDim(u16),
    SecondDim(u16),
    /// A point that is off the screen.
    Cursor {
        column: u16,
        row: u8,
    },
    /// The target of the latest computed jump.
    Line(u16),
    /// A file's name, or what should have been a number.
    Text(Excerpt),
}

/// The start of a string.
#[derive(Clone, Copy)]
pub struct Excerpt {
    bytes: [u8; 22],
    len: u8,
    pub is_cut: bool,
}

impl Excerpt {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

thread_local! {
    static FAULT: Cell<Option<Fault>> = const { Cell::new(None) };
    static CALLERS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

#[inline]
pub fn note(fault: Fault) {
    FAULT.set(Some(fault));
}

#[cold]
#[inline(never)]
fn note_aside(fault: Fault) {
    note(fault);
}

#[cold]
#[inline(never)]
pub fn note_text(text: &[u8]) {
    let mut excerpt = Excerpt { bytes: Default::default(), len: 0, is_cut: false };
    let len = text.len().min(excerpt.bytes.len());
    excerpt.bytes[..len].copy_from_slice(&text[..len]);
    note(Fault::Text(Excerpt { len: len as u8, is_cut: len < text.len(), ..excerpt }));
}

/// Error 3.
#[inline]
pub fn out_of_range(value: Number, limit: u16) -> Stop {
    #[cold]
    #[inline(never)]
    fn note_range(value: Number, limit: u16) {
        note(Fault::Range { value, limit });
    }
    note_range(value, limit);
    ErrorCode::BAD_VALUE.into()
}

/// Error 9.
#[inline]
pub fn dimension(fault: Fault) -> Stop {
    note_aside(fault);
    ErrorCode::DIMENSION.into()
}

/// The fault and the calling lines, innermost first. Nothing is left for the next error.
pub fn take() -> (Option<Fault>, Vec<u32>) {
    (FAULT.take(), CALLERS.take())
}

/// A subroutine that this line called has stopped.
#[cold]
#[inline(never)]
pub fn note_caller(stop: Stop, line: u32) {
    if matches!(stop, Stop::Error(_) | Stop::Halt) {
        CALLERS.with_borrow_mut(|callers| callers.push(line));
    }
}
