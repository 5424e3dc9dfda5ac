//! The file system of DOS 2.0, DOS 2.5 and MyDOS, in which each sector ends with a link to the next.

use super::{Damage, DiskFile, FOLDER_DEPTH, Sectors, file_name, word};

const MAP_SECTOR: usize = 360;
const DIRECTORY_SECTOR: usize = 361;
const DIRECTORY_SECTORS: usize = 8;
const ENTRIES_PER_SECTOR: usize = 8;
const ENTRY_SIZE: usize = 16;
pub const LINK_SIZE: usize = 3;

const DELETED: u8 = 0x80;
const IN_USE: u8 = 0x40;
const LOCKED: u8 = 0x20;
const FOLDER: u8 = 0x10;
/// MyDOS gives the whole link to the sector's number, and none of it to the file's.
const LONG_LINKS: u8 = 0x04;
const BY_DOS_2: u8 = 0x02;
const BEING_WRITTEN: u8 = 0x01;
/// DOS 2.5 hides a file from DOS 2.0 with these flags when it uses sectors above 719.
const ENHANCED: u8 = 0x03;

fn is_file(flags: u8) -> bool {
    flags & (DELETED | IN_USE | BEING_WRITTEN) == IN_USE || flags & !LOCKED == ENHANCED
}

fn is_folder(flags: u8) -> bool {
    flags & !(LOCKED | LONG_LINKS | BY_DOS_2) == FOLDER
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

pub fn files(sectors: &Sectors) -> Result<Vec<DiskFile>, Damage> {
    sectors.forget_visits();
    let mut files = Vec::new();
    read_folder(sectors, DIRECTORY_SECTOR, "", &mut Vec::new(), &mut files)?;
    Ok(files)
}

fn read_folder(
    sectors: &Sectors,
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
                    files.push(sectors.file(name, || Err(damage)));
                }
                parents.pop();
            } else if is_file(flags) {
                let slot = index * ENTRIES_PER_SECTOR + place;
                let number = Some(slot);
                let read = || {
                    if flags & LONG_LINKS == 0 {
                        read_file(sectors, start, number)
                    } else {
                        // Some tools set the flag and write short links all the same.
                        read_file(sectors, start, None)
                            .or_else(|damage| read_file(sectors, start, number).or(Err(damage)))
                    }
                };
                files.push(DiskFile { slot, is_locked: flags & LOCKED != 0, ..sectors.file(name, read) });
            }
        }
    }
    Ok(())
}

fn read_file(sectors: &Sectors, mut next: usize, file_number: Option<usize>) -> Result<Vec<u8>, Damage> {
    let mut contents = Vec::new();
    let mut seen = vec![false; 1 << 16];
    while next != 0 {
        if std::mem::replace(&mut seen[next], true) {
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

/// The sectors that DOS 2.0 gives to files and to its directory.
const MAPPED: std::ops::RangeInclusive<usize> = 4..=719;
/// Where in the map's sector the count of free sectors is, and where a bit for each begins.
const FREE_COUNT: usize = 3;
const BITMAP: usize = 10;

/// A freshly formatted single-density disk.
pub fn formatted() -> Sectors<'static> {
    const LENGTH: usize = 720 * 128;
    let mut disk = Sectors::new(vec![0; LENGTH], 128, LENGTH);
    let own = MAP_SECTOR..DIRECTORY_SECTOR + DIRECTORY_SECTORS;
    MAPPED.filter(|number| !own.contains(number)).for_each(|number| set_free(&mut disk, number, true));
    if let Some(map) = disk.get_mut(MAP_SECTOR) {
        // DOS's version, and the count of sectors in all.
        map[0] = 2;
        map.copy_within(FREE_COUNT..FREE_COUNT + 2, 1);
    }
    disk
}

fn is_free(disk: &Sectors, number: usize) -> bool {
    disk.get(MAP_SECTOR).is_some_and(|map| map[BITMAP + number / 8] & 0x80 >> (number % 8) != 0)
}

/// How many sectors [`add`] can use.
pub fn free_sectors(disk: &Sectors) -> usize {
    MAPPED.filter(|&number| is_free(disk, number) && disk.get(number).is_some()).count()
}

/// DOS 2.5 keeps a second map in sector 1024, which starts with a copy of the first from sector 48 on.
pub fn copy_map_for_enhanced_density(disk: &mut Sectors) {
    const SECOND_MAP_SECTOR: usize = 1024;
    let is_enhanced = disk.size == 128 && disk.get(1040).is_some() && disk.get(1041).is_none();
    let Some(map) = disk.get(MAP_SECTOR).filter(|map| is_enhanced && map[0] == 2) else { return };
    let shared = map[BITMAP + 48 / 8..=BITMAP + MAPPED.end() / 8].to_vec();
    if let Some(second) = disk.get_mut(SECOND_MAP_SECTOR) {
        second[..shared.len()].copy_from_slice(&shared);
    }
}

fn set_free(disk: &mut Sectors, number: usize, free: bool) {
    if MAPPED.contains(&number)
        && is_free(disk, number) != free
        && let Some(map) = disk.get_mut(MAP_SECTOR)
    {
        map[BITMAP + number / 8] ^= 0x80 >> (number % 8);
        let count = (word(map, FREE_COUNT) as u16).wrapping_add_signed(if free { 1 } else { -1 });
        map[FREE_COUNT..][..2].copy_from_slice(&count.to_le_bytes());
    }
}

fn entry_mut<'a>(disk: &'a mut Sectors, slot: usize) -> Option<&'a mut [u8]> {
    let sector = disk.get_mut(DIRECTORY_SECTOR + slot / ENTRIES_PER_SECTOR)?;
    sector.chunks_exact_mut(ENTRY_SIZE).nth(slot % ENTRIES_PER_SECTOR)
}

/// Deletes a file of the main directory.
pub fn remove(disk: &mut Sectors, file: &DiskFile) {
    file.sectors.iter().for_each(|&number| set_free(disk, number, true));
    if let Some(entry) = entry_mut(disk, file.slot) {
        entry[0] = DELETED;
    }
}

pub fn set_locked(disk: &mut Sectors, slot: usize, is_locked: bool) {
    if let Some(entry) = entry_mut(disk, slot) {
        entry[0] = entry[0] & !LOCKED | if is_locked { LOCKED } else { 0 };
    }
}

/// Adds a file to the main directory as DOS would, and gives its slot. If there is no room, nothing changes.
pub fn add(disk: &mut Sectors, columns: &[u8], contents: &[u8]) -> Option<usize> {
    let mut slots = 0..DIRECTORY_SECTORS * ENTRIES_PER_SECTOR;
    let slot =
        slots.find(|&slot| entry_mut(disk, slot).is_some_and(|entry| entry[0] == 0 || entry[0] & DELETED != 0))?;
    let room = disk.size - LINK_SIZE;
    let count = contents.len().div_ceil(room).max(1);
    let chain: Vec<_> =
        MAPPED.filter(|&number| is_free(disk, number) && disk.get(number).is_some()).take(count).collect();
    if chain.len() < count {
        return None;
    }
    let mut parts = contents.chunks(room);
    for (index, &number) in chain.iter().enumerate() {
        let (part, next) = (parts.next().unwrap_or_default(), chain.get(index + 1).copied().unwrap_or(0));
        let sector = disk.get_mut(number)?;
        sector[..part.len()].copy_from_slice(part);
        sector[room..].copy_from_slice(&[(slot << 2 | next >> 8) as u8, next as u8, part.len() as u8]);
        set_free(disk, number, false);
    }
    let entry =
        [&[IN_USE | BY_DOS_2][..], &(count as u16).to_le_bytes(), &(chain[0] as u16).to_le_bytes(), columns].concat();
    entry_mut(disk, slot)?.copy_from_slice(&entry);
    Some(slot)
}
