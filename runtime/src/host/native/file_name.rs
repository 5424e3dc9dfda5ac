//! A program's name as a file's.

use crate::SaveFolder;

/// The name as one part of a path, on any system.
pub fn file_name(program_name: &str) -> String {
    let is_unsafe = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let name = program_name.replace(is_unsafe, "_");
    let is_refused = cfg!(windows) && name.ends_with(['.', ' ']);
    if is_refused || name.trim_matches(['.', ' ']).is_empty() {
        format!("_{name}_")
    } else {
        SaveFolder::host_name(&name)
    }
}

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn a_name_cannot_lead_to_another_folder() {
        assert_eq!(["cheese", "../up", "..", "", "C:\\x"].map(file_name), ["cheese", ".._up", "_.._", "__", "C__x"]);
    }
}
