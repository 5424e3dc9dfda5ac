//! Tells what a file is by its content.

use crate::diagnostics::Diagnostic;
use crate::source::disk;
use crate::syntax::saved;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Listing,
    Saved,
    Disk,
}

/// Files that people may try, by how they start: what each is, and what to do instead.
const STRANGERS: [(&[u8], &str, &str); 11] = [
    (b"\xFF\xFF", "an Atari executable in machine code", "tbc needs the BASIC program that it was made from"),
    (b"PK\x03\x04", "a ZIP archive or an office document", "unpack it, or save the listing as plain text"),
    (b"\x1F\x8B", "compressed with gzip", "unpack it first"),
    (b"7z\xBC\xAF", "a 7-Zip archive", "unpack it first"),
    (b"AT8X", "an ATX disk image", "convert it to ATR"),
    (b"FUJI\0", "a cassette image", "CLOAD it in an emulator and SAVE it to a disk"),
    (b"%PDF", "a PDF document", "copy the listing into a text file"),
    (b"{\\rtf", "an RTF document", "save it as plain text"),
    (b"<!DOCTYPE", "a web page", "copy the listing into a text file, or download the raw file"),
    (b"\x89PNG", "a picture", "tbc takes a listing, a saved program or a disk image"),
    (b"\x7FELF", "an executable", "tbc takes a listing, a saved program or a disk image"),
];

impl Form {
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if saved::has_header(bytes) {
            return Ok(Self::Saved);
        }
        if disk::is_image(bytes) {
            return Ok(Self::Disk);
        }
        let start = bytes.trim_ascii_start();
        let starts_with = |mark: &[u8]| start.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
        match STRANGERS.iter().find(|(mark, ..)| starts_with(mark)) {
            Some((_, what, help)) => Err(Diagnostic::error(format!("{name} is {what}")).help(*help)),
            None => Ok(Self::Listing),
        }
    }
}
