//! Where a program keeps its files by default.

use std::path::PathBuf;

use super::file_name::file_name;
use crate::host::session::script::Files;
use crate::{SaveFolder, Storage};

pub fn save_folder(program_name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_name(program_name)))
}

/// Beside the save folder, so that it does not show on `D:`.
pub fn printer_file(program_name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_name(program_name) + ".printer.txt"))
}

/// For the player's keys and the game that was left.
pub fn shelf_folder(program_name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_name(program_name) + ".player"))
}

pub fn shelf(program_name: &str) -> Box<dyn Storage> {
    match shelf_folder(program_name) {
        Some(folder) => Box::new(SaveFolder::new(folder)),
        None => Box::new(Files::new()),
    }
}

fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_dir().filter(|folder| folder.is_absolute())?.join("tbc"))
}
