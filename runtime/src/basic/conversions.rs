//! The functions between numbers and text.

use super::math::{Number, Value};
use super::text;
use super::text::{AsText, Text};
use crate::address::LBUFF;
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::Kernel;

/// Where CHR$ leaves its result.
const CHARACTER_BUFFER: u16 = LBUFF + 0x40;

/// CHR$.
#[inline]
pub fn chr(kernel: &mut Kernel, code: impl Value) -> Flow<Text> {
    kernel.set_var(CHARACTER_BUFFER, code.word()? as u8);
    Ok(Text::Memory { address: CHARACTER_BUFFER, len: 1 })
}

/// STR$.
#[inline]
pub fn str(kernel: &mut Kernel, value: impl Value) -> Text {
    Text::Memory { address: LBUFF, len: buffer_number(kernel, value.number()) }
}

/// Returns the length of the text.
fn buffer_number(kernel: &mut Kernel, value: Number) -> u16 {
    let text = value.text();
    kernel.spend(cost::number_to_text(value.is_true(), text.len()));
    text::buffered(kernel, LBUFF, text.padded());
    text.len() as u16
}

/// HEX$.
pub fn hex(kernel: &mut Kernel, value: impl Value) -> Flow<Text> {
    let word = value.word()?;
    let digits = [12, 8, 4, 0].map(|shift| b"0123456789ABCDEF"[usize::from(word >> shift & 0xF)]);
    Ok(text::buffered(kernel, LBUFF, if word > 0xFF { &digits } else { &digits[2..] }))
}

/// VAL.
pub fn val(kernel: &mut Kernel, text: impl AsText) -> Flow<Number> {
    let parsed = text::with_bytes(kernel, text.text(kernel)?, Text::Fixed(&[]), |bytes, _| {
        Number::parse(bytes).ok_or(ErrorCode::NOT_A_NUMBER).inspect_err(|_| crate::fault::note_text(bytes))
    });
    let (value, used) = parsed?;
    kernel.spend(cost::text_to_number(used));
    Ok(value)
}

/// DEC.
pub fn dec(kernel: &mut Kernel, text: impl AsText) -> Flow<i64> {
    let bytes = text::bytes(kernel, text.text(kernel)?);
    let digit = |&byte: &u8| char::from(byte).to_digit(16).filter(|_| !byte.is_ascii_lowercase());
    let digits = bytes.iter().map_while(digit);
    kernel.spend(cost::DEC_PER_DIGIT * digits.clone().count() as u32);
    Ok(digits.fold(0_u16, |word, digit| word << 4 | digit as u16).into())
}
