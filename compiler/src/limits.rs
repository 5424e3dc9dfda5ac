//! What the compiler refuses. Each limit is far above real programs, and `docs/input-forms.md` lists them.

/// Bytes in the input file. The largest disk image has 65,535 sectors of 512 bytes.
pub const FILE_SIZE: usize = 32 << 20;

/// Bytes in a listing.
pub const LISTING_SIZE: usize = 4 << 20;

/// Bytes in all embedded files together.
pub const EMBEDDED_SIZE: usize = 32 << 20;

/// Bytes in one string, or in one `$incbin` or `$incdata`: the most that a string can be dimensioned to.
pub const STRING_SIZE: usize = 32767;

/// Bytes in all strings and included data together, which `$define` and `$incbin` could otherwise multiply.
pub const ALL_STRINGS_SIZE: usize = 16 << 20;

/// Brackets inside one another.
pub const BRACKETS: usize = 64;

/// Operations that each work on the result of the one before. The original's longest line has room for 124.
pub const EXPRESSION_DEPTH: usize = 200;

/// `IF..THEN`s on one line, each of which nests the rest.
pub const THENS: usize = 100;

/// Names. Each takes eight bytes of the Atari's memory.
pub const NAMES: usize = 3000;

/// Errors, and warnings, that are shown for one program.
pub const DIAGNOSTICS: usize = 100;

/// Different programs that ENTER can make of one.
pub const ENTERED_PROGRAMS: usize = 32;

/// Characters in a line that ENTER reads. Its buffer holds one more, for the line's end.
pub const ENTERED_LINE: usize = 254;

/// The original's highest line number.
pub const MAX_LINE_NUMBER: u16 = 32767;
