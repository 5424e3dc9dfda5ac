//! Where a program keeps its files by default.

use std::env;
use std::path::PathBuf;

pub fn save_folder(program_name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_name(program_name)))
}

/// Beside the save folder, so that it does not show on `D:`.
pub fn printer_file(program_name: &str) -> Option<PathBuf> {
    Some(data_folder()?.join(file_name(program_name) + ".printer.txt"))
}

/// The name as one part of a path, on any system.
pub fn file_name(program_name: &str) -> String {
    let is_unsafe = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let name = program_name.replace(is_unsafe, "_");
    if name.trim_matches(['.', ' ']).is_empty() { format!("_{name}_") } else { name }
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

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn a_name_cannot_lead_to_another_folder() {
        assert_eq!(["cheese", "../up", "..", "", "C:\\x"].map(file_name), ["cheese", ".._up", "_.._", "__", "C__x"]);
    }
}
