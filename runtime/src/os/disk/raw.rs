//! Keeps the disk's sectors and the files on `D:` in agreement.
//!
//! The sectors are those of the program's own image, or of an empty disk. Over them lie those that the store has in
//! `.sectors`, and then the files are put in as DOS would have done. A write that changes a file changes it on `D:` too.

use std::io::ErrorKind;

use super::Embedded;
use super::image::{DiskFile, EMBEDDED_IMAGE, Sectors, dos2, word};
use super::name::FileName;
use super::volume::{Outcome, Volume, error_code};
use crate::error::ErrorCode;

/// After the signature come the sectors that differ from the image's: two bytes of number, two of length, and the bytes.
const WRITTEN: &str = ".sectors";
const SIGNATURE: &[u8] = b"tbc-sectors 1\n";

fn as_compiled(embedded: Embedded) -> Sectors<'static> {
    let image = embedded.iter().find(|(name, _)| *name == EMBEDDED_IMAGE);
    image.and_then(|(_, image)| Sectors::from_atr(image).ok()).unwrap_or_else(dos2::formatted)
}

/// The files of the main directory that `D:` can name. A disk of another DOS has none.
fn named_files(disk: &Sectors) -> Vec<(FileName, DiskFile)> {
    let files = dos2::is_present(disk).then(|| dos2::files(disk).ok()).flatten().unwrap_or_default();
    files.into_iter().filter_map(|file| Some((FileName::exactly(&file.name)?, file))).collect()
}

fn find(files: &[(FileName, DiskFile)], wanted: FileName) -> Option<&DiskFile> {
    files.iter().find(|(name, _)| *name == wanted).map(|(_, file)| file)
}

pub fn sectors(volume: &mut Volume, embedded: Embedded) -> Outcome<Sectors<'static>> {
    let mut disk = as_compiled(embedded);
    let original = named_files(&disk);
    let written = match volume.store().read(WRITTEN) {
        Err(error) if error.kind() == ErrorKind::NotFound => SIGNATURE.to_vec(),
        read => read.map_err(error_code)?,
    };
    let mut rest = written.strip_prefix(SIGNATURE).ok_or(ErrorCode::DEVICE_ERROR)?;
    while let Some((head, after)) = rest.split_at_checked(4) {
        let (bytes, after) = after.split_at_checked(word(head, 2)).ok_or(ErrorCode::DEVICE_ERROR)?;
        overwrite(&mut disk, word(head, 0), bytes);
        rest = after;
    }
    if dos2::has_map(&disk) {
        put_files_in(&mut disk, volume, &original, embedded)?;
    }
    Ok(disk)
}

fn overwrite(disk: &mut Sectors, number: usize, bytes: &[u8]) {
    disk.get_mut(number).into_iter().flatten().zip(bytes).for_each(|(old, &new)| *old = new);
}

fn put_files_in(
    disk: &mut Sectors,
    volume: &mut Volume,
    original: &[(FileName, DiskFile)],
    embedded: Embedded,
) -> Outcome {
    /// No DOS 2 disk has room for more.
    const LARGEST: u64 = 707 * 253;
    let (present, files) = (named_files(disk), volume.files());
    let is_on_d = |wanted| files.iter().any(|&(name, ..)| name == wanted);
    let is_embedded = |wanted| embedded.iter().any(|(name, _)| FileName::shortened(name) == Some(wanted));
    for (name, file) in &present {
        // The compiler leaves DOS and the interpreter off D:, and they stay in the directory.
        let was_left_out = find(original, *name).is_some() && !is_embedded(*name);
        if file.contents.is_ok() && !is_on_d(*name) && !was_left_out {
            dos2::remove(disk, file);
        }
    }
    // D: shows the files of folders too, which must not be put in a second time.
    let has_folders = dos2::files(disk).is_ok_and(|files| files.iter().any(|file| file.name.contains('>')));
    for (name, _, is_stored) in files.into_iter().filter(|&(_, length, _)| length <= LARGEST) {
        let (contents, file) = (volume.read(&name)?, find(&present, name));
        let slot = match file {
            // A program that is in the middle of changing a chain must find it as it left it.
            Some(file) if file.contents.as_ref().map_or(true, |present| *present == contents) => Some(file.slot),
            None if has_folders && !is_stored => None,
            _ => {
                file.into_iter().for_each(|file| dos2::remove(disk, file));
                dos2::add(disk, name.columns(), &contents)
            }
        };
        let is_locked =
            volume.check_unlocked(&name).is_err() || find(original, name).is_some_and(|file| file.is_locked);
        slot.into_iter().for_each(|slot| dos2::set_locked(disk, slot, is_locked));
    }
    Ok(())
}

pub fn write(disk: &mut Sectors, number: usize, bytes: &[u8], volume: &mut Volume, embedded: Embedded) -> Outcome {
    disk.get(number).ok_or(ErrorCode::DEVICE_ERROR)?;
    let before = named_files(disk);
    overwrite(disk, number, bytes);
    let after = named_files(disk);

    // The sectors first: they hold the data of any file that this write deletes.
    let original = as_compiled(embedded);
    let mut written = SIGNATURE.to_vec();
    for (number, sector) in (1..=u16::MAX).map_while(|number| Some((number, disk.get(number.into())?))) {
        if original.get(number.into()) != Some(sector) {
            written.extend([&number.to_le_bytes(), &(sector.len() as u16).to_le_bytes(), sector].concat());
        }
    }
    volume.store().write(WRITTEN, &written).map_err(error_code)?;

    for (name, file) in &after {
        let old = find(&before, *name);
        if let Ok(contents) = &file.contents
            && old.is_none_or(|old| old.contents != file.contents)
        {
            volume.write(name, contents)?;
        }
        if old.is_some_and(|old| old.is_locked) != file.is_locked {
            volume.set_lock_of(name, file.is_locked)?;
        }
    }
    before.iter().filter(|(name, _)| find(&after, *name).is_none()).try_for_each(|(name, _)| volume.remove(name))
}
