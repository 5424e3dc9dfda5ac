//! The file system of SpartaDOS and BW-DOS, in which a chain of maps lists each file's sectors.

use std::collections::HashSet;

use tbc_runtime::shared::image::{Damage, DiskFile, FOLDER_DEPTH, Sectors, file_name, word};

// Offsets in the boot sector.
const MARK: usize = 7;
const ROOT_MAP: usize = 9;
const SECTOR_SIZE: usize = 31;
const VERSION: usize = 32;

const ENTRY_SIZE: usize = 23;
/// A map starts with links to the next and the one before.
const MAP_LINKS_SIZE: usize = 4;

const IN_USE: u8 = 0x08;
const DELETED: u8 = 0x10;
const FOLDER: u8 = 0x20;

pub fn is_present(sectors: &Sectors) -> bool {
    sectors.get(1).is_some_and(|boot| {
        let size = match boot[SECTOR_SIZE] {
            0x80 => 128,
            pages => (usize::from(pages) + 1) * 256,
        };
        boot[MARK - 1] == 0x4C
            && matches!(boot[MARK], 0x80 | 0x40)
            && matches!(boot[VERSION], 0x11 | 0x20 | 0x21)
            && size == sectors.size
    })
}

pub fn files(sectors: &Sectors) -> Result<Vec<DiskFile>, Damage> {
    let root = sectors.get(1).map_or(0, |boot| word(boot, ROOT_MAP));
    let mut files = Vec::new();
    read_folder(sectors, root, "", &mut Vec::new(), &mut files)?;
    Ok(files)
}

fn length(entry: &[u8]) -> usize {
    word(entry, 3) + (usize::from(entry[5]) << 16)
}

fn read_folder(
    sectors: &Sectors,
    map: usize,
    path: &str,
    parents: &mut Vec<usize>,
    files: &mut Vec<DiskFile>,
) -> Result<(), Damage> {
    if parents.contains(&map) || parents.len() > FOLDER_DEPTH {
        return Err("a folder holds itself".to_owned());
    }
    // A directory is a file whose first entry describes itself.
    let size = length(&read_file(sectors, map, ENTRY_SIZE)?);
    let directory = read_file(sectors, map, size)?;
    for entry in directory.chunks_exact(ENTRY_SIZE).skip(1).take_while(|entry| entry[0] != 0) {
        let (flags, start) = (entry[0], word(entry, 1));
        let Some(name) = file_name(path, &entry[6..]).filter(|_| flags & (IN_USE | DELETED) == IN_USE) else {
            continue;
        };
        if flags & FOLDER == 0 {
            files.push(sectors.file(name, || read_file(sectors, start, length(entry))));
            continue;
        }
        parents.push(map);
        if let Err(damage) = read_folder(sectors, start, &format!("{name}>"), parents, files) {
            files.push(sectors.file(name, || Err(damage)));
        }
        parents.pop();
    }
    Ok(())
}

fn read_file(sectors: &Sectors, mut next_map: usize, length: usize) -> Result<Vec<u8>, Damage> {
    let mut contents = Vec::new();
    let mut seen = HashSet::new();
    while contents.len() < length {
        if next_map == 0 {
            return Err("it has fewer sectors than its length needs".to_owned());
        }
        if !seen.insert(next_map) {
            return Err(format!("its chain of sectors loops back to sector {next_map}"));
        }
        let map = sectors.read(next_map)?;
        let wanted = (length - contents.len()).div_ceil(sectors.size);
        for link in map[MAP_LINKS_SIZE..].chunks_exact(2).take(wanted) {
            match word(link, 0) {
                0 => return Err("it has fewer sectors than its length needs".to_owned()),
                number => contents.extend(sectors.read(number)?),
            }
        }
        next_map = word(map, 0);
    }
    contents.truncate(length);
    Ok(contents)
}
