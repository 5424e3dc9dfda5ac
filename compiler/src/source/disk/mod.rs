//! Takes the files out of ATR and XFD disk images.

mod sparta;

pub use sparta::is_present as is_sparta;
pub use tbc_runtime::shared::image::DiskFile;
use tbc_runtime::shared::image::{ATR_MARK, DOUBLE_DENSITY_SIZES, Damage, Sectors, dos2};

pub struct Disk<'a> {
    pub sectors: Sectors<'a>,
    pub files: Vec<DiskFile>,
}

pub fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(ATR_MARK) || headerless(bytes).is_some()
}

/// An XFD image is bare sectors, so only a file system in them tells it from other files, and tells their size.
fn headerless(bytes: &[u8]) -> Option<Sectors<'_>> {
    // UTF-16 has zeros enough to pass for a sector map.
    if !bytes.len().is_multiple_of(128) || matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return None;
    }
    let sizes = if DOUBLE_DENSITY_SIZES.contains(&bytes.len()) { [256, 128] } else { [128, 256] };
    let mut readings = sizes.into_iter().map(|size| Sectors::new(bytes, size, bytes.len()));
    readings.find(|sectors| sparta::is_present(sectors) || dos2::is_present(sectors) && dos2::has_map(sectors))
}

/// The error says what is wrong, to follow the image's name.
pub fn read(bytes: &[u8]) -> Result<Disk<'_>, Damage> {
    let sectors = match headerless(bytes) {
        Some(sectors) if !bytes.starts_with(ATR_MARK) => sectors,
        _ => Sectors::from_atr(bytes)?,
    };
    let files = if sparta::is_present(&sectors) {
        sparta::files(&sectors)
    } else if dos2::is_present(&sectors) {
        dos2::files(&sectors)
    } else if let Some(damage) = sectors.shortfall() {
        return Err(damage);
    } else {
        return Err(
            "has no DOS 2, MyDOS or SpartaDOS directory: it is corrupt, or a boot disk without files".to_owned()
        );
    };
    match files {
        Ok(files) => Ok(Disk { sectors, files }),
        Err(damage) => Err(sectors.shortfall().unwrap_or_else(|| format!("is corrupt: in its directory, {damage}"))),
    }
}
