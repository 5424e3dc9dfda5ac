//! The functions between numbers and text.

use super::math::{Number, Value};
use super::{AsText, Atari, Text};
use crate::address::LBUFF;
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow};

/// Where CHR$ leaves its result.
const CHARACTER_BUFFER: u16 = LBUFF + 0x40;

impl Atari<'_> {
    /// CHR$.
    #[inline]
    pub fn chr(&mut self, code: impl Value) -> Flow<Text> {
        Ok(self.buffered(CHARACTER_BUFFER, &[code.word()? as u8]))
    }

    /// STR$.
    #[inline]
    pub fn str(&mut self, value: impl Value) -> Text {
        Text::Memory { address: LBUFF, len: self.buffer_number(value.number()) }
    }

    /// Returns the length of the text.
    fn buffer_number(&mut self, value: Number) -> u16 {
        let text = value.text();
        self.os.spend(cost::number_to_text(value.is_true(), text.len()));
        self.buffered(LBUFF, text.padded());
        text.len() as u16
    }

    /// HEX$.
    pub fn hex(&mut self, value: impl Value) -> Flow<Text> {
        let word = value.word()?;
        let digits = [12, 8, 4, 0].map(|shift| b"0123456789ABCDEF"[usize::from(word >> shift & 0xF)]);
        Ok(self.buffered(LBUFF, if word > 0xFF { &digits } else { &digits[2..] }))
    }

    /// VAL.
    pub fn val(&mut self, text: impl AsText) -> Flow<Number> {
        let parsed = self.with_bytes(text.text(self)?, Text::Fixed(&[]), |bytes, _| Number::parse(bytes));
        let (value, used) = parsed.ok_or(ErrorCode::NOT_A_NUMBER)?;
        self.os.spend(cost::text_to_number(used));
        Ok(value)
    }

    /// DEC.
    pub fn dec(&mut self, text: impl AsText) -> Flow<i64> {
        let bytes = self.bytes(text.text(self)?);
        let digit = |&byte: &u8| char::from(byte).to_digit(16).filter(|_| !byte.is_ascii_lowercase());
        let digits = bytes.iter().map_while(digit);
        self.os.spend(cost::DEC_PER_DIGIT * digits.clone().count() as u32);
        Ok(digits.fold(0_u16, |word, digit| word << 4 | digit as u16).into())
    }
}
