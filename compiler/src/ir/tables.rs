//! Where the program's tables and literals lie in the Atari's memory.

use tbc_runtime::shared::Listing;

use super::Outline;
use crate::project::Unit;
use crate::syntax::{Keyword, LiteralId, NameId, NameKind};

/// `GRAPHICS 0:RUN`, which follows the program as line 32768.
const DIRECT_LINE: [u8; 16] = [0, 0x80, 16, 13, 0x2B, 0x0E, 0, 0, 0, 0, 0, 0, 0x14, 16, 0x25, 0x16];

pub struct Tables {
    /// The name table, with the zero that ends it.
    pub names: Vec<u8>,
    /// The value table as RUN leaves it.
    pub values: Vec<u8>,
    /// The tokenized lines.
    pub tokens: Vec<u8>,
    /// Whether `tokens` has all the lines.
    pub is_whole: bool,
    /// See [`Unit::direct_lines`].
    pub direct_lines: usize,
    line_offsets: Vec<u16>,
    literal_offsets: Vec<Option<u16>>,
}

impl Tables {
    pub fn new(unit: &Unit, outline: &Outline) -> Self {
        let image = &unit.image;
        let mut tables = Self {
            names: [&image.names[..], &[0]].concat(),
            values: vec![0; unit.program.names.len() * usize::from(Listing::ENTRY)],
            tokens: [&image.lines[..], &DIRECT_LINE].concat(),
            is_whole: image.is_whole,
            direct_lines: unit.direct_lines,
            line_offsets: image.line_offsets.clone(),
            literal_offsets: image.literal_offsets.clone(),
        };
        let entries = (0..).zip(&unit.program.names).flat_map(|(index, name)| {
            let label = outline.labels.get(&NameId(index));
            let [low, high] = label.map_or(0, |&(_, at)| tables.line(outline.statements[at.0].0)).to_le_bytes();
            let kind = match (name.kind, label) {
                (NameKind::Number, _) => 0x00,
                (NameKind::Array, _) => 0x40,
                (NameKind::String, _) => 0x80,
                (NameKind::Label, None) => 0xC0,
                (NameKind::Label, Some((Keyword::Proc, _))) => 0xC1,
                (NameKind::Label, Some(_)) => 0xC2,
            };
            [kind, index as u8, low, high, 0, 0, 0, 0]
        });
        tables.values = entries.collect();
        tables
    }

    /// The addresses that the value table takes.
    pub fn value_table(&self) -> std::ops::Range<u16> {
        let start = Listing::NAMES.wrapping_add(self.names.len() as u16);
        start..start.wrapping_add(self.values.len() as u16)
    }

    pub fn entry(&self, name: NameId) -> u16 {
        self.value_table().start.wrapping_add(name.0.wrapping_mul(Listing::ENTRY))
    }

    pub fn line(&self, line: usize) -> u16 {
        self.value_table().end.wrapping_add(self.line_offsets.get(line).copied().unwrap_or(0))
    }

    pub fn literal(&self, literal: LiteralId) -> Option<u16> {
        Some(self.value_table().end.wrapping_add((*self.literal_offsets.get(literal.0 as usize)?)?))
    }
}
