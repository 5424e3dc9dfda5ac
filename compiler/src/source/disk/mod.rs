//! Takes the files out of ATR and XFD disk images.

mod dos2;
mod sectors;
mod sparta;

use sectors::Sectors;

/// How deep folders may lie in one another.
const FOLDER_DEPTH: usize = 16;

/// What is wrong with a file or an image.
type Damage = String;

pub struct DiskFile {
    /// As `NAME.EXT`, after its folders with `>` between.
    pub name: String,
    pub contents: Result<Vec<u8>, Damage>,
}

pub fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(sectors::ATR_MARK) || headerless(bytes).is_some()
}

/// An XFD image is bare sectors, so only a file system in them tells it from other files, and tells their size.
fn headerless(bytes: &[u8]) -> Option<Sectors<'_>> {
    // UTF-16 has zeros enough to pass for a sector map.
    if !bytes.len().is_multiple_of(128) || matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return None;
    }
    let sizes = if sectors::DOUBLE_DENSITY_SIZES.contains(&bytes.len()) { [256, 128] } else { [128, 256] };
    let mut readings = sizes.into_iter().map(|size| Sectors::new(bytes, size, bytes.len()));
    readings.find(|sectors| sparta::is_present(sectors) || dos2::is_present(sectors) && dos2::has_map(sectors))
}

/// The error says what is wrong, to follow the image's name.
pub fn read(bytes: &[u8]) -> Result<Vec<DiskFile>, Damage> {
    let mut sectors = match headerless(bytes) {
        Some(sectors) if !bytes.starts_with(sectors::ATR_MARK) => sectors,
        _ => Sectors::from_atr(bytes)?,
    };
    let files = if sparta::is_present(&sectors) {
        sparta::files(&mut sectors)
    } else if dos2::is_present(&sectors) {
        dos2::files(&mut sectors)
    } else if let Some(damage) = sectors.shortfall() {
        return Err(damage);
    } else {
        return Err(
            "has no DOS 2, MyDOS or SpartaDOS directory: it is corrupt, or a boot disk without files".to_owned()
        );
    };
    files.map_err(|damage| sectors.shortfall().unwrap_or_else(|| format!("is corrupt: in its directory, {damage}")))
}

/// Joins the eight and three characters of a directory entry. Entries that only decorate a directory give `None`.
fn file_name(folder: &str, entry: &[u8]) -> Option<String> {
    let part = |bytes: &[u8]| -> Option<String> {
        let length = bytes.iter().rposition(|&byte| byte != b' ' && byte != 0).map_or(0, |last| last + 1);
        let character = |&byte: &u8| byte.is_ascii_graphic().then(|| char::from(byte.to_ascii_uppercase()));
        bytes[..length].iter().map(character).collect()
    };
    let (stem, extension) = (part(&entry[..8])?, part(&entry[8..11])?);
    let dot = if extension.is_empty() { "" } else { "." };
    (!stem.is_empty()).then(|| format!("{folder}{stem}{dot}{extension}"))
}

fn word(bytes: &[u8], offset: usize) -> usize {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]]).into()
}
