//! Disk images.
//!
//! An image is mostly sectors that nothing reads, so the input holds only those that matter: a byte that picks a
//! shape, the header, and then the first sectors, with the map and the directory of DOS 2 among them.

#![no_main]

const HEADER_SIZE: usize = 16;
const SECTOR_SIZE: usize = 128;

/// Where each 128 bytes of the input go, before the rest fills the sectors from 4 on.
const FIRST_SECTORS: [usize; 4] = [1, 360, 361, 362];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(([shape, header @ ..], rest)) = bytes.split_first_chunk::<{ 1 + HEADER_SIZE }>() else { return };
    let (is_double, is_headerless, is_cut) = (shape & 1 != 0, shape & 2 != 0, shape & 4 != 0);
    let offset = |sector: usize| match sector {
        4.. if is_double => (2 * sector - 5) * SECTOR_SIZE,
        _ => (sector - 1) * SECTOR_SIZE,
    };
    let mut disk = vec![0; offset(721)];
    let places = FIRST_SECTORS.into_iter().map(offset).chain((offset(4)..offset(360)).step_by(SECTOR_SIZE));
    for (place, sector) in places.zip(rest.chunks(SECTOR_SIZE)) {
        disk[place..][..sector.len()].copy_from_slice(sector);
    }
    if is_cut {
        disk.truncate(disk.len() * usize::from(shape >> 3) / 32);
    }
    let header = if is_headerless { Vec::new() } else { [&[0x96, 0x02], &header[2..]].concat() };
    tbc_fuzz::check(&[header, disk].concat());
});
