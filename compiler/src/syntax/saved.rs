//! The file that SAVE writes: seven pointers, then the name table, the value table and the lines.

use super::{Keyword, NameKind};

const HEADER_SIZE: usize = 14;

/// The pointers count from LOMEM, and a buffer of this size lies before the names.
const BUFFER_SIZE: usize = 0x100;

/// The size of an entry of the value table.
pub const VALUE_SIZE: usize = 8;

/// Ends every saved program, as the line that was typed to save it.
const DIRECT_LINE: [u8; 6] = [0x00, 0x80, 6, 6, Keyword::End as u8, 0x16];

pub struct Saved<'a> {
    /// Without the zero that follows it. A protected program has anything here.
    pub names: &'a [u8],
    pub kinds: Vec<NameKind>,
    /// With the direct-mode line.
    pub lines: &'a [u8],
}

fn word(bytes: &[u8], index: usize) -> Option<usize> {
    bytes.get(2 * index..)?.first_chunk().map(|&word| u16::from_le_bytes(word).into())
}

pub fn has_header(bytes: &[u8]) -> bool {
    word(bytes, 0) == Some(0) && word(bytes, 1).is_some_and(|names| (BUFFER_SIZE..0x2000).contains(&names))
}

/// The error says what is wrong, to follow the file's name.
pub fn read(bytes: &[u8]) -> Result<Saved<'_>, String> {
    let pointer = |index| word(bytes, index).ok_or("is cut short: it ends inside the header of a saved program");
    // Pointer 5, to the current line, is left out: protected programs spoil it.
    let [names, names_end, values, lines, end] = [pointer(1)?, pointer(2)?, pointer(3)?, pointer(4)?, pointer(6)?];
    if ![names, values, lines, end].is_sorted() || !(lines - values).is_multiple_of(VALUE_SIZE) {
        return Err("is corrupt: the header of the saved program contradicts itself".to_owned());
    }
    let offset = |pointer: usize| pointer - names + HEADER_SIZE;
    if bytes.len() < offset(end) {
        return Err(format!("is cut short: it has {} of the saved program's {} bytes", bytes.len(), offset(end)));
    }
    let kind = |entry: &[u8]| match entry[0] >> 6 {
        0 => NameKind::Number,
        1 => NameKind::Array,
        2 => NameKind::String,
        _ => NameKind::Label,
    };
    Ok(Saved {
        names: &bytes[HEADER_SIZE..offset(names_end.clamp(names, values))],
        kinds: bytes[offset(values)..offset(lines)].chunks_exact(VALUE_SIZE).map(kind).collect(),
        lines: &bytes[offset(lines)..offset(end)],
    })
}

/// The program must fit in the Atari's memory, and `lines` has no direct-mode line.
pub fn write(names: &[u8], kinds: impl Iterator<Item = NameKind>, lines: &[u8]) -> Vec<u8> {
    let mut values = Vec::new();
    for (index, kind) in (0..=u8::MAX).zip(kinds) {
        let kind = match kind {
            NameKind::Number => 0x00,
            NameKind::Array => 0x40,
            NameKind::String => 0x80,
            NameKind::Label => 0xC0,
        };
        values.extend([kind, index, 0, 0, 0, 0, 0, 0]);
    }
    let parts = [names, &[0], &values, lines, &DIRECT_LINE];
    let mut pointers = vec![0, BUFFER_SIZE];
    for part in parts {
        pointers.push(pointers[pointers.len() - 1] + part.len());
    }
    pointers.into_iter().flat_map(|pointer| (pointer as u16).to_le_bytes()).chain(parts.concat()).collect()
}
