//! An image as numbered sectors.

use super::{Damage, word};

pub const ATR_MARK: &[u8] = b"\x96\x02";
const ATR_HEADER_SIZE: usize = 16;

/// The first three sectors are short in double density too.
const BOOT_SECTORS: usize = 3;
const BOOT_SECTOR_SIZE: usize = 128;

/// A double-density floppy, with short and with padded boot sectors.
pub const DOUBLE_DENSITY_SIZES: [usize; 2] = [720 * 256 - 384, 720 * 256];

pub struct Sectors<'a> {
    bytes: &'a [u8],
    pub size: usize,
    /// The bytes that the image should have.
    stated_length: usize,
    /// How many more sectors may be read. It keeps files that share their sectors from multiplying the work.
    budget: usize,
}

impl<'a> Sectors<'a> {
    pub fn new(bytes: &'a [u8], size: usize, stated_length: usize) -> Self {
        Self { bytes, size, stated_length, budget: 4 * bytes.len() / size }
    }

    pub fn from_atr(image: &'a [u8]) -> Result<Self, Damage> {
        let (header, bytes) =
            image.split_at_checked(ATR_HEADER_SIZE).ok_or("is cut short: it ends inside the header of a disk image")?;
        match word(header, 4) {
            size @ (128 | 256 | 512) => {
                Ok(Self::new(bytes, size, (word(header, 2) + (usize::from(header[6]) << 16)) * 16))
            }
            size => Err(format!("is corrupt: its header says that sectors have {size} bytes")),
        }
    }

    /// Says so if the image is shorter than its header states.
    pub fn shortfall(&self) -> Option<Damage> {
        let (length, stated) = (self.bytes.len(), self.stated_length);
        (length < stated).then(|| format!("is cut short: it has {length} of the disk's {stated} bytes"))
    }

    pub fn get(&self, number: usize) -> Option<&'a [u8]> {
        let index = number.checked_sub(1)?;
        let short_boot = self.size == 256 && !self.stated_length.is_multiple_of(256);
        let (start, size) = match index.checked_sub(BOOT_SECTORS) {
            None if short_boot => (index * BOOT_SECTOR_SIZE, BOOT_SECTOR_SIZE),
            Some(rest) if short_boot => (BOOT_SECTORS * BOOT_SECTOR_SIZE + rest * self.size, self.size),
            _ => (index * self.size, self.size),
        };
        self.bytes.get(start..start + size)
    }

    /// A sector of a file or a directory, which always has the full size.
    pub fn read(&mut self, number: usize) -> Result<&'a [u8], Damage> {
        self.budget = self.budget.checked_sub(1).ok_or("files share their sectors")?;
        self.get(number).filter(|sector| sector.len() == self.size).ok_or_else(|| match self.shortfall() {
            Some(_) => format!("the image is cut short before sector {number}"),
            None => format!("a link leads to sector {number}, which the disk does not have"),
        })
    }
}
