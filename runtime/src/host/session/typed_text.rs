//! Standard input as what a person types.

use std::io::{BufRead, BufReader, Read};

use crate::atascii;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Gives ATASCII: any line end is RETURN, and every other byte is itself.
pub struct TypedText<R> {
    input: BufReader<R>,
    /// The byte before, once there has been one.
    previous: Option<u8>,
    is_used_up: bool,
}

impl<R: Read> TypedText<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::new(input), previous: None, is_used_up: false }
    }

    /// Whether the next character may have to be waited for.
    #[cfg(not(target_family = "wasm"))]
    pub fn may_block(&self) -> bool {
        !self.is_used_up && matches!(self.input.buffer(), [] | [b'\n'])
    }
}

impl<R: Read> Iterator for TypedText<R> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        if self.is_used_up {
            return None;
        }
        if self.previous.is_none() && self.input.fill_buf().is_ok_and(|start| start.starts_with(BYTE_ORDER_MARK)) {
            self.input.consume(BYTE_ORDER_MARK.len());
        }
        let byte = (&mut self.input).bytes().next().and_then(Result::ok);
        self.is_used_up = byte.is_none();
        match (self.previous.replace(byte?), byte?) {
            (Some(b'\r'), b'\n') => self.next(),
            (_, b'\r' | b'\n') => Some(atascii::EOL),
            (_, byte) => Some(byte),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_and_a_byte_order_mark_make_no_difference() {
        for text in ["1\n\n2\n", "1\r\n\r\n2\r\n", "1\r\r2\r", "\u{FEFF}1\n\r\n2\r"] {
            assert_eq!(TypedText::new(text.as_bytes()).collect::<Vec<_>>(), b"1\x9B\x9B2\x9B", "{text:?}");
        }
    }
}
