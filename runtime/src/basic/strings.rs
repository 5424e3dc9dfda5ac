//! String variables: DIM, substrings, assignment, comparison and searching.

use std::cmp::Ordering;

use super::math::Value;
use super::{AsText, Atari, StringName, Text, error};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow};

/// The bits that UINSTR compares: all but those for lower case and inverse video.
const CASELESS: u8 = 0x5F;

#[inline]
fn position(value: impl Value) -> Flow<u16> {
    match value.word()? {
        0 => error(ErrorCode::STRING_LENGTH),
        word => Ok(word),
    }
}

/// The offset and the length of positions `first` to `last`, in a string of which `size` bytes may be used.
#[inline]
fn span(first: u16, last: u16, size: u16) -> Flow<(u16, u16)> {
    if first > last || last > size { error(ErrorCode::STRING_LENGTH) } else { Ok((first - 1, last - first + 1)) }
}

/// How many bytes two texts have in common at their start.
#[inline]
fn common_start(a: &[u8], b: &[u8], mask: u8) -> usize {
    a.iter().zip(b).take_while(|&(a, b)| (a ^ b) & mask == 0).count()
}

impl Atari<'_> {
    /// `DIM A$(capacity)`.
    pub fn dim_string(&mut self, name: StringName, capacity: impl Value) -> Flow {
        match capacity.word()? {
            0 | 0x8000.. => error(ErrorCode::DIMENSION),
            capacity => self.dimension(name.0, capacity, [0, capacity]),
        }
    }

    /// `A$(first)`.
    #[inline]
    pub fn tail(&self, name: StringName, first: impl Value) -> Flow<Text> {
        self.part(name, position(first)?, name.len(self))
    }

    /// `A$(first,last)`.
    #[inline]
    pub fn slice(&self, name: StringName, first: impl Value, last: impl Value) -> Flow<Text> {
        let last = position(last)?;
        self.part(name, position(first)?, last)
    }

    #[inline]
    fn part(&self, name: StringName, first: u16, last: u16) -> Flow<Text> {
        let (offset, len) = span(first, last, name.len(self))?;
        Ok(Text::Memory { address: name.address(self)?.wrapping_add(offset), len })
    }

    /// `A$=text`.
    #[inline]
    pub fn assign(&mut self, name: StringName, text: impl AsText) -> Flow {
        let end = self.copy_into(name, (0, name.capacity(self)), text.text(self)?)?;
        name.set_len(end, self);
        Ok(())
    }

    /// `A$(first)=text`.
    #[inline]
    pub fn assign_tail(&mut self, name: StringName, first: impl Value, text: impl AsText) -> Flow {
        let (text, capacity) = (text.text(self)?, name.capacity(self));
        let end = self.copy_into(name, span(position(first)?, capacity, capacity)?, text)?;
        name.set_len(end, self);
        Ok(())
    }

    /// `A$(first,last)=text`.
    #[inline]
    pub fn assign_slice(&mut self, name: StringName, first: impl Value, last: impl Value, text: impl AsText) -> Flow {
        let (text, last) = (text.text(self)?, position(last)?);
        let end = self.copy_into(name, span(position(first)?, last, name.capacity(self))?, text)?;
        name.set_len(end.max(name.len(self)), self);
        Ok(())
    }

    /// Copies as much of the text as there is room for, and returns the offset at which it ends.
    #[inline]
    fn copy_into(&mut self, name: StringName, (offset, room): (u16, u16), text: Text) -> Flow<u16> {
        let (to, len) = (name.address(self)?.wrapping_add(offset), room.min(text.len()));
        match text {
            Text::Memory { address, .. } => self.copy_up(address, to, len),
            Text::Fixed(bytes) => self.store(to, &bytes[..len.into()]),
        }
        Ok(offset + len)
    }

    /// Compares two strings.
    #[inline]
    pub fn compare(&mut self, a: impl AsText, b: impl AsText) -> Flow<Ordering> {
        let (a, b) = (a.text(self)?, b.text(self)?);
        Ok(self.compare_texts(a, b))
    }

    fn compare_texts(&mut self, a: Text, b: Text) -> Ordering {
        let (common, ordering) = self.with_bytes(a, b, |a, b| {
            let common = common_start(a, b, u8::MAX);
            (common, a.get(common).cmp(&b.get(common)))
        });
        self.os.spend(cost::COMPARE_PER_BYTE * common as u32);
        ordering
    }

    /// INSTR, which skips some characters first.
    pub fn instr(&mut self, within: impl AsText, wanted: impl AsText, skip: impl Value) -> Flow<i64> {
        let skip = skip.word()?;
        Ok(self.find(within.text(self)?, wanted.text(self)?, skip.into(), u8::MAX))
    }

    /// UINSTR.
    pub fn uinstr(&mut self, within: impl AsText, wanted: impl AsText, skip: impl Value) -> Flow<i64> {
        let skip = skip.word()?;
        Ok(self.find(within.text(self)?, wanted.text(self)?, skip.into(), CASELESS))
    }

    fn find(&mut self, within: Text, wanted: Text, skip: usize, mask: u8) -> i64 {
        let (found, tried) = self.with_bytes(within, wanted, |within, wanted| {
            let mut places = within.get(skip..).unwrap_or_default().windows(wanted.len().max(1));
            let all = places.len();
            let matches = |place: &[u8]| !wanted.is_empty() && common_start(place, wanted, mask) == wanted.len();
            let found = places.position(matches);
            (found, found.unwrap_or(all))
        });
        self.os.spend(cost::instr(tried as u32, found.map(|_| wanted.len())));
        found.map_or(0, |offset| (skip + offset + 1) as i64)
    }

    /// LEN.
    #[inline]
    pub fn len(&self, text: impl AsText) -> Flow<i64> {
        Ok(text.text(self)?.len().into())
    }

    /// ADR. The compiler gives every literal whose address is taken a place in memory.
    #[inline]
    pub fn adr(&self, text: impl AsText) -> Flow<i64> {
        Ok(match text.text(self)? {
            Text::Memory { address, .. } => address.into(),
            Text::Fixed(_) => 0,
        })
    }

    /// ASC. Like the original, it reads a string variable's first byte even if the string is empty.
    #[inline]
    pub fn asc(&mut self, text: impl AsText) -> Flow<i64> {
        Ok(match text.text(self)? {
            Text::Memory { address, .. } => self.os.read(address).into(),
            Text::Fixed(bytes) => bytes.first().map_or(0, |&byte| byte.into()),
        })
    }
}
