//! Where a program keeps its files by default.

use std::env;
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
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let home = || env::home_dir().filter(|folder| folder.is_absolute());
    let of_the_user = if cfg!(windows) {
        variable("APPDATA")?
    } else if cfg!(target_os = "macos") {
        home()?.join("Library/Application Support")
    } else {
        variable("XDG_DATA_HOME").or_else(|| Some(home()?.join(".local/share")))?
    };
    Some(of_the_user.join("tbc"))
}
