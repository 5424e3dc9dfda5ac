//! Where a program keeps its files by default.

use std::path::PathBuf;

use crate::host::native::file_name::file_name;

pub fn save_folder(program_name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_name(program_name)))
}

/// Beside the save folder, so that it does not show on `D:`.
pub fn printer_file(program_name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_name(program_name) + ".printer.txt"))
}

fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_dir().filter(|folder| folder.is_absolute())?.join("tbc"))
}
