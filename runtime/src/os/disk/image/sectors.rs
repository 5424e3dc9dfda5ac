//! An image as numbered sectors.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use super::{Damage, DiskFile, word};

pub const ATR_MARK: &[u8] = b"\x96\x02";
const ATR_HEADER_SIZE: usize = 16;

/// The first three sectors are short in double density too.
const BOOT_SECTORS: usize = 3;
const BOOT_SECTOR_SIZE: usize = 128;

/// A double-density floppy, with short and with padded boot sectors.
pub const DOUBLE_DENSITY_SIZES: [usize; 2] = [720 * 256 - 384, 720 * 256];

pub struct Sectors<'a> {
    bytes: Cow<'a, [u8]>,
    pub size: usize,
    /// The bytes that the image should have.
    stated_length: usize,
    /// The sectors that have been read as parts of files and directories.
    visited: RefCell<Vec<usize>>,
}

impl<'a> Sectors<'a> {
    pub fn new(bytes: impl Into<Cow<'a, [u8]>>, size: usize, stated_length: usize) -> Self {
        Self { bytes: bytes.into(), size, stated_length, visited: RefCell::default() }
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

    pub fn to_atr(&self) -> Vec<u8> {
        let [low, middle, high, _] = ((self.stated_length / 16) as u32).to_le_bytes();
        let mut image = [ATR_MARK, &[low, middle], &(self.size as u16).to_le_bytes(), &[high]].concat();
        image.resize(ATR_HEADER_SIZE, 0);
        [&image[..], &self.bytes].concat()
    }

    /// Says so if the image is shorter than its header states.
    pub fn shortfall(&self) -> Option<Damage> {
        let (length, stated) = (self.bytes.len(), self.stated_length);
        (length < stated).then(|| format!("is cut short: it has {length} of the disk's {stated} bytes"))
    }

    pub fn get(&self, number: usize) -> Option<&[u8]> {
        self.bytes.get(self.place(number)?)
    }

    pub fn get_mut(&mut self, number: usize) -> Option<&mut [u8]> {
        let place = self.place(number)?;
        self.bytes.to_mut().get_mut(place)
    }

    fn place(&self, number: usize) -> Option<Range<usize>> {
        let index = number.checked_sub(1)?;
        let short_boot = self.size == 256 && !self.stated_length.is_multiple_of(256);
        let (start, size) = match index.checked_sub(BOOT_SECTORS) {
            None if short_boot => (index * BOOT_SECTOR_SIZE, BOOT_SECTOR_SIZE),
            Some(rest) if short_boot => (BOOT_SECTORS * BOOT_SECTOR_SIZE + rest * self.size, self.size),
            _ => (index * self.size, self.size),
        };
        Some(start..start + size)
    }

    /// Begins a walk through the files.
    pub fn forget_visits(&self) {
        self.visited.take();
    }

    /// A file with the contents that `read` gives, and the sectors that it reads for them.
    pub fn file(&self, name: String, read: impl FnOnce() -> Result<Vec<u8>, Damage>) -> DiskFile {
        let before = self.visited.borrow().len();
        let contents = read();
        DiskFile { name, contents, sectors: self.visited.borrow()[before..].to_vec(), slot: 0, is_locked: false }
    }

    /// A sector of a file or a directory, which always has the full size.
    pub fn read(&self, number: usize) -> Result<&[u8], Damage> {
        // Files that share their sectors must not multiply the work.
        if self.visited.borrow().len() >= 4 * self.bytes.len() / self.size {
            return Err("files share their sectors".to_owned());
        }
        self.visited.borrow_mut().push(number);
        self.get(number).filter(|sector| sector.len() == self.size).ok_or_else(|| match self.shortfall() {
            Some(_) => format!("the image is cut short before sector {number}"),
            None => format!("a link leads to sector {number}, which the disk does not have"),
        })
    }
}
