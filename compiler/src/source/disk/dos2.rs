//! The file system of DOS 2.0, DOS 2.5 and MyDOS, in which each sector ends with a link to the next.

use std::collections::HashSet;

use super::{Damage, DiskFile, FOLDER_DEPTH, Sectors, file_name, word};

const MAP_SECTOR: usize = 360;
const DIRECTORY_SECTOR: usize = 361;
const DIRECTORY_SECTORS: usize = 8;
const ENTRIES_PER_SECTOR: usize = 8;
const ENTRY_SIZE: usize = 16;
const LINK_SIZE: usize = 3;

const DELETED: u8 = 0x80;
const IN_USE: u8 = 0x40;
const LOCKED: u8 = 0x20;
const FOLDER: u8 = 0x10;
/// MyDOS gives the whole link to the sector's number, and none of it to the file's.
const LONG_LINKS: u8 = 0x04;
const BEING_WRITTEN: u8 = 0x01;
/// DOS 2.5 hides a file from DOS 2.0 with these flags when it uses sectors above 719.
const ENHANCED: u8 = 0x03;

fn is_file(flags: u8) -> bool {
    flags & (DELETED | IN_USE | BEING_WRITTEN) == IN_USE || flags & !LOCKED == ENHANCED
}

fn is_folder(flags: u8) -> bool {
    flags & !(LOCKED | LONG_LINKS | 0x02) == FOLDER
}

fn entries(sector: &[u8]) -> impl Iterator<Item = &[u8]> {
    sector.chunks_exact(ENTRY_SIZE).take(ENTRIES_PER_SECTOR)
}

/// Whether the sector map starts as every such DOS writes it. A text file never does.
pub fn has_map(sectors: &Sectors) -> bool {
    sectors.get(MAP_SECTOR).is_some_and(|map| {
        (1..=0x23).contains(&map[0]) && sectors.get(word(map, 1)).is_some() && map[5..10].contains(&0)
    })
}

pub fn is_present(sectors: &Sectors) -> bool {
    let is_named = |entry: &[u8]| is_file(entry[0]) && file_name("", &entry[5..]).is_some();
    sectors.get(DIRECTORY_SECTOR).is_some_and(|sector| has_map(sectors) || entries(sector).any(is_named))
}

pub fn files(sectors: &mut Sectors) -> Result<Vec<DiskFile>, Damage> {
    let mut files = Vec::new();
    read_folder(sectors, DIRECTORY_SECTOR, "", &mut Vec::new(), &mut files)?;
    Ok(files)
}

fn read_folder(
    sectors: &mut Sectors,
    first: usize,
    path: &str,
    parents: &mut Vec<usize>,
    files: &mut Vec<DiskFile>,
) -> Result<(), Damage> {
    if parents.contains(&first) || parents.len() > FOLDER_DEPTH {
        return Err("a folder holds itself".to_owned());
    }
    for index in 0..DIRECTORY_SECTORS {
        for (place, entry) in entries(sectors.read(first + index)?).enumerate() {
            let (flags, start) = (entry[0], word(entry, 3));
            if flags == 0 {
                return Ok(());
            }
            let Some(name) = file_name(path, &entry[5..]) else { continue };
            if is_folder(flags) {
                parents.push(first);
                if let Err(damage) = read_folder(sectors, start, &format!("{name}>"), parents, files) {
                    files.push(DiskFile { name, contents: Err(damage) });
                }
                parents.pop();
            } else if is_file(flags) {
                let number = Some(index * ENTRIES_PER_SECTOR + place);
                let contents = if flags & LONG_LINKS == 0 {
                    read_file(sectors, start, number)
                } else {
                    // Some tools set the flag and write short links all the same.
                    read_file(sectors, start, None).or_else(|damage| read_file(sectors, start, number).or(Err(damage)))
                };
                files.push(DiskFile { name, contents });
            }
        }
    }
    Ok(())
}

fn read_file(sectors: &mut Sectors, mut next: usize, file_number: Option<usize>) -> Result<Vec<u8>, Damage> {
    let mut contents = Vec::new();
    let mut seen = HashSet::new();
    while next != 0 {
        if !seen.insert(next) {
            return Err(format!("its chain of sectors loops back to sector {next}"));
        }
        let sector = sectors.read(next)?;
        let (data, link) = sector.split_at(sector.len() - LINK_SIZE);
        let target = usize::from(u16::from_be_bytes([link[0], link[1]]));
        if file_number.is_some_and(|number| number != target >> 10) {
            return Err(format!("sector {next} belongs to another file"));
        }
        // In single density the top bit of the count marks a sector that is not full.
        let count = usize::from(if sectors.size == 128 { link[2] & 0x7F } else { link[2] });
        contents.extend(data.get(..count).ok_or_else(|| format!("sector {next} claims more bytes than it has"))?);
        next = if file_number.is_some() { target & 0x3FF } else { target };
    }
    Ok(contents)
}
