//! Rust literals for the program's numbers and strings.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tbc_runtime::shared::Number;

/// A long byte string goes on to another line after this many characters.
const WIDTH: usize = 96;

fn tokens(text: &str) -> TokenStream {
    text.parse().unwrap_or_default()
}

pub fn int(value: i64) -> TokenStream {
    let size = Literal::u64_unsuffixed(value.unsigned_abs());
    if value < 0 { quote!(-#size) } else { quote!(#size) }
}

pub fn hex(value: u16) -> TokenStream {
    tokens(&if value > 0xFF { format!("0x{value:04X}") } else { format!("0x{value:02X}") })
}

/// A number that is not a plain integer, digit for digit.
pub fn decimal(value: Number) -> TokenStream {
    let digits = tokens(&value.to_string());
    quote!(dec!(#digits))
}

fn push_escaped(text: &mut String, byte: u8) {
    let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
    match byte {
        b'"' | b'\\' => text.extend(['\\', byte.into()]),
        b' '..=b'~' => text.push(byte.into()),
        _ => text.extend(['\\', 'x', digit(byte >> 4), digit(byte & 0xF)]),
    }
}

/// A byte string on one line.
pub fn bytes(bytes: &[u8]) -> String {
    let mut text = String::from("b\"");
    bytes.iter().for_each(|&byte| push_escaped(&mut text, byte));
    text + "\""
}

/// A string if it is plain ASCII, else a byte string.
pub fn text(text: &[u8]) -> TokenStream {
    match std::str::from_utf8(text) {
        Ok(plain) if text.iter().all(|byte| matches!(byte, b' '..=b'~')) => {
            let literal = Literal::string(plain);
            quote!(#literal)
        }
        _ => tokens(&bytes(text)),
    }
}

/// A byte string, on several lines if it is long.
pub fn wrapped(all: &[u8]) -> String {
    let (mut text, mut line_start) = (String::from("b\""), 0);
    for &byte in all {
        // A continued line loses its leading spaces.
        if text.len() - line_start >= WIDTH && byte != b' ' {
            text += "\\\n    ";
            line_start = text.len();
        }
        push_escaped(&mut text, byte);
    }
    text + "\""
}
