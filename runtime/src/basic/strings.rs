//! String variables: DIM, substrings, assignment, comparison and searching.

use std::cmp::Ordering;

use super::math::{Number, Value};
use super::text::{AsText, StringName, Text};
use super::{heap, memory, text};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow, error};
use crate::fault::{self, Fault};
use crate::os::Kernel;
use crate::unlikely::aside;

/// The bits that UINSTR compares: all but those for lower case and inverse video.
const CASELESS: u8 = 0x5F;

/// So many bytes are compared or copied in one step.
const OCTET: u16 = 8;

/// The address and the length of positions `first` to `last`, in a string of which `size` bytes may be used.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn span(start: u16, first: impl Value, last: impl Value, size: u16) -> Flow<(u16, u16)> {
    let (offset, end) = (first.rounded_index().wrapping_sub(1), last.rounded_index());
    if offset < end && end <= size.into() {
        Ok((start.wrapping_add(offset as u16), (end - offset) as u16))
    } else {
        Err(span_error(start, first.number(), last.number(), size).into())
    }
}

/// The original looks at the last position first.
#[cold]
fn span_error(start: u16, first: Number, last: Number, size: u16) -> ErrorCode {
    fault::note(Fault::Substring { start, first, last, size });
    let code = |position: Number| {
        position.checked_word().map_or_else(Some, |word| (word == 0).then_some(ErrorCode::STRING_LENGTH))
    };
    code(last).or_else(|| code(first)).unwrap_or(ErrorCode::STRING_LENGTH)
}

/// How many bytes two texts have in common at their start.
#[inline]
fn common_start(a: &[u8], b: &[u8], mask: u8) -> usize {
    a.iter().zip(b).take_while(|&(a, b)| (a ^ b) & mask == 0).count()
}

/// `DIM A$(capacity)`.
pub fn dim_string(kernel: &mut Kernel, name: StringName, capacity: impl Value) -> Flow {
    match capacity.word()? {
        0 | 0x8000.. => error(ErrorCode::DIMENSION),
        capacity => heap::dimension(kernel, name.0, capacity, [0, capacity]),
    }
}

/// `A$(first)`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn tail(kernel: &Kernel, name: StringName, first: impl Value) -> Flow<Text> {
    // An empty string has no last position, but a bad first one is still error 3.
    slice(kernel, name, first, i64::from(name.len(kernel).max(1)))
}

/// `A$(first,last)`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn slice(kernel: &Kernel, name: StringName, first: impl Value, last: impl Value) -> Flow<Text> {
    let (address, len) = span(name.start(kernel), first, last, name.len(kernel))?;
    Ok(Text::Memory { address, len })
}

/// `A$=text`.
#[inline]
pub fn assign(kernel: &mut Kernel, name: StringName, text: impl AsText) -> Flow {
    let (text, start) = (text.text(kernel)?, name.address(kernel)?);
    let len = copy_into(kernel, (start, name.capacity(kernel)), text);
    name.set_len(len, kernel);
    Ok(())
}

/// `A$(first)=text`.
#[inline]
pub fn assign_tail(kernel: &mut Kernel, name: StringName, first: impl Value, text: impl AsText) -> Flow {
    let end = copy_to_span(kernel, name, first, i64::from(name.capacity(kernel).max(1)), text)?;
    name.set_len(end, kernel);
    Ok(())
}

/// `A$(first,last)=text`.
#[inline(always)]
pub fn assign_slice(
    kernel: &mut Kernel,
    name: StringName,
    first: impl Value,
    last: impl Value,
    text: impl AsText,
) -> Flow {
    let end = copy_to_span(kernel, name, first, last, text)?;
    if end > name.len(kernel) {
        name.set_len(end, kernel);
    }
    Ok(())
}

/// Returns the position at which the copy ends.
#[inline(always)]
fn copy_to_span(
    kernel: &mut Kernel,
    name: StringName,
    first: impl Value,
    last: impl Value,
    text: impl AsText,
) -> Flow<u16> {
    let (text, start) = (text.text(kernel)?, name.start(kernel));
    let (to, room) = span(start, first, last, name.capacity(kernel))?;
    Ok(to.wrapping_sub(start) + copy_into(kernel, (to, room), text))
}

/// Copies as much of the text as there is room for, and returns how much that is.
#[inline(always)]
fn copy_into(kernel: &mut Kernel, (to, room): (u16, u16), text: Text) -> u16 {
    let len = room.min(text.len());
    match text {
        Text::Memory { address, .. } => copy(kernel, address, to, len),
        Text::Fixed(bytes) => memory::store(kernel, to, &bytes[..len.into()]),
    }
    len
}

/// Unlike a [`Text`], these operands stay in registers if it is not inlined.
#[inline]
fn copy(kernel: &mut Kernel, from: u16, to: u16, len: u16) {
    copy_octet(kernel, from, to, len).unwrap_or_else(|| aside(|| memory::copy_up(kernel, from, to, len)))
}

/// Makes a short copy within plain RAM, if this is one.
#[inline(always)]
fn copy_octet(kernel: &mut Kernel, from: u16, to: u16, len: u16) -> Option<()> {
    if !(1..=OCTET).contains(&len) || to.wrapping_sub(from) < len {
        return None;
    }
    let memory = &mut kernel.machine.memory;
    let [octet, _] = memory.plain_octets([from, to])?;
    let (target, len) = (&mut memory.ram[to.into()..][..OCTET.into()], usize::from(len));
    let from_byte = |at: usize| octet >> (8 * at);
    // Stores of a fixed size, which may overlap, spare a call. In a program of several modules `copy_from_slice` is one.
    if len >= 4 {
        *target.first_chunk_mut()? = (octet as u32).to_le_bytes();
        *target[..len].last_chunk_mut()? = (from_byte(len - 4) as u32).to_le_bytes();
    } else {
        target[0] = octet as u8;
        target[len / 2] = from_byte(len / 2) as u8;
        target[len - 1] = from_byte(len - 1) as u8;
    }
    kernel.spend(cost::copy(len as u16));
    Some(())
}

/// Compares two strings.
#[inline(always)]
pub fn compare(kernel: &mut Kernel, a: impl AsText, b: impl AsText) -> Flow<Ordering> {
    if let Some(literal) = b.literal() {
        return compare_to_literal(kernel, a, literal);
    }
    Ok(match (a.text(kernel)?, b.text(kernel)?) {
        (Text::Memory { address: a, len: a_len }, Text::Memory { address: b, len: b_len }) => {
            compare_octets(kernel, a, b, a_len.min(b_len))
                .unwrap_or_else(|| aside(|| compare_long(kernel, a, a_len, b, b_len)))
        }
        (a, b) => compare_texts(kernel, a, b),
    })
}

/// The order of two strings in plain RAM, if they differ within their first bytes.
#[inline(always)]
fn compare_octets(kernel: &mut Kernel, a: u16, b: u16, len: u16) -> Option<Ordering> {
    let [a, b] = kernel.machine.memory.plain_octets([a, b])?;
    let common = (a ^ b).trailing_zeros() / u8::BITS;
    if common >= len.min(OCTET).into() {
        return None;
    }
    kernel.spend(cost::COMPARE_PER_BYTE * common);
    Some(if a.swap_bytes() < b.swap_bytes() { Ordering::Less } else { Ordering::Greater })
}

/// Here neither operand passes through memory as a [`Text`], which would stall.
#[inline(never)]
fn compare_long(kernel: &mut Kernel, a: u16, a_len: u16, b: u16, b_len: u16) -> Ordering {
    let (Some(a), Some(b)) = (text::plain_at(kernel, a, a_len), text::plain_at(kernel, b, b_len)) else {
        return compare_texts(kernel, Text::Memory { address: a, len: a_len }, Text::Memory { address: b, len: b_len });
    };
    let (cycles, ordering) = order(a, b);
    kernel.spend(cycles);
    ordering
}

/// The same for a comparison with a literal, as most are.
#[inline(never)]
fn compare_to_literal(kernel: &mut Kernel, text: impl AsText, literal: &'static [u8]) -> Flow<Ordering> {
    let text = text.text(kernel)?;
    let Some(bytes) = text::plain(kernel, text) else { return Ok(compare_texts(kernel, text, Text::Fixed(literal))) };
    let (cycles, ordering) = order(bytes, literal);
    kernel.spend(cycles);
    Ok(ordering)
}

#[inline(never)]
fn compare_texts(kernel: &mut Kernel, a: Text, b: Text) -> Ordering {
    let (cycles, ordering) = text::with_bytes(kernel, a, b, order);
    kernel.spend(cycles);
    ordering
}

/// The cycles of a comparison, and its result.
#[inline]
fn order(a: &[u8], b: &[u8]) -> (u32, Ordering) {
    let common = common_start(a, b, u8::MAX);
    (cost::COMPARE_PER_BYTE * common as u32, a.get(common).cmp(&b.get(common)))
}

/// INSTR, which skips some characters first.
pub fn instr(kernel: &mut Kernel, within: impl AsText, wanted: impl AsText, skip: impl Value) -> Flow<i64> {
    let skip = skip.word()?;
    Ok(find(kernel, within.text(kernel)?, wanted.text(kernel)?, skip.into(), u8::MAX))
}

/// UINSTR.
pub fn uinstr(kernel: &mut Kernel, within: impl AsText, wanted: impl AsText, skip: impl Value) -> Flow<i64> {
    let skip = skip.word()?;
    Ok(find(kernel, within.text(kernel)?, wanted.text(kernel)?, skip.into(), CASELESS))
}

fn find(kernel: &mut Kernel, within: Text, wanted: Text, skip: usize, mask: u8) -> i64 {
    let (found, tried, false_starts) = text::with_bytes(kernel, within, wanted, |within, wanted| {
        let mut places = within.get(skip..).unwrap_or_default().windows(wanted.len().max(1));
        let (all, mut false_starts) = (places.len(), 0_u32);
        let mut is_wanted = |place: &[u8]| {
            let common = common_start(place, wanted, mask);
            false_starts =
                false_starts.saturating_add(if common < wanted.len() { cost::false_start(common) } else { 0 });
            common == wanted.len()
        };
        let found = wanted
            .first()
            .and_then(|first| places.position(|place| (place[0] ^ first) & mask == 0 && is_wanted(place)));
        (found, found.unwrap_or(all), false_starts)
    });
    kernel.spend(cost::instr(tried as u32, found.map(|_| wanted.len())).saturating_add(false_starts));
    found.map_or(0, |offset| (skip + offset + 1) as i64)
}

/// LEN.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn len(kernel: &Kernel, text: impl AsText) -> Flow<i64> {
    Ok(text.text(kernel)?.len().into())
}

/// ADR. The compiler gives every literal whose address is taken a place in memory.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn adr(kernel: &Kernel, text: impl AsText) -> Flow<i64> {
    Ok(match text.text(kernel)? {
        Text::Memory { address, .. } => address.into(),
        Text::Fixed(_) => 0,
    })
}

/// ASC. Like the original, it reads a string variable's first byte even if the string is empty.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn asc(kernel: &mut Kernel, text: impl AsText) -> Flow<i64> {
    Ok(match text.text(kernel)? {
        Text::Memory { address, .. } => kernel.read(address).into(),
        Text::Fixed(bytes) => bytes.first().map_or(0, |&byte| byte.into()),
    })
}
