//! Disk images: their sectors, and the DOS 2 files in them. The compiler reads its input with this too.
#![allow(missing_docs, reason = "it is public only for the compiler")]

pub mod dos2;
mod sectors;

pub use sectors::{ATR_MARK, DOUBLE_DENSITY_SIZES, Sectors};

/// Among a program's embedded files, the ATR image that it came from. No program can spell this name.
pub const EMBEDDED_IMAGE: &str = ".image";

/// How deep folders may lie in one another.
pub const FOLDER_DEPTH: usize = 16;

/// What is wrong with a file or an image.
pub type Damage = String;

pub struct DiskFile {
    /// As `NAME.EXT`, after its folders with `>` between.
    pub name: String,
    pub contents: Result<Vec<u8>, Damage>,
    /// The numbers of its sectors.
    pub sectors: Vec<usize>,
    /// Its place in a DOS 2 directory.
    pub slot: usize,
    pub is_locked: bool,
}

/// Joins the eight and three characters of a directory entry. Entries that only decorate a directory give `None`.
pub fn file_name(folder: &str, entry: &[u8]) -> Option<String> {
    let part = |bytes: &[u8]| -> Option<String> {
        let length = bytes.iter().rposition(|&byte| byte != b' ' && byte != 0).map_or(0, |last| last + 1);
        let character = |&byte: &u8| byte.is_ascii_graphic().then(|| char::from(byte.to_ascii_uppercase()));
        bytes[..length].iter().map(character).collect()
    };
    let (stem, extension) = (part(&entry[..8])?, part(&entry[8..11])?);
    let dot = if extension.is_empty() { "" } else { "." };
    (!stem.is_empty()).then(|| format!("{folder}{stem}{dot}{extension}"))
}

pub fn word(bytes: &[u8], offset: usize) -> usize {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]]).into()
}
