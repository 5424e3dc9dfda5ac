//! `tbc disk`: showing and unpacking an image.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tbc_compiler::disk_files;

use crate::error::{Error, Result};
use crate::files;

pub fn list(image: &Path) -> Result {
    let mut text = String::new();
    for file in disk_files(image)? {
        let about = file
            .contents
            .map_or_else(|damage| format!("corrupt: {damage}"), |bytes| format!("{:7} bytes", bytes.len()));
        text += &format!("{:13} {about}{}\n", file.name, if file.is_locked { ", locked" } else { "" });
    }
    files::print(text.as_bytes())
}

pub fn extract(image: &Path, folder: Option<PathBuf>) -> Result {
    let folder = folder.unwrap_or_else(|| image.file_stem().unwrap_or_default().into());
    let (mut whole, mut left_out) = (BTreeMap::new(), vec![]);
    for file in disk_files(image)? {
        let path: PathBuf = [folder.clone()].into_iter().chain(file.name.split('>').map(host_name)).collect();
        match file.contents {
            Ok(_) if whole.contains_key(&path) => {
                left_out.push(format!("{}: an earlier file has this name", file.name))
            }
            Ok(bytes) => drop(whole.insert(path, bytes)),
            Err(damage) => left_out.push(format!("{}: {damage}", file.name)),
        }
    }
    let is_taken = |(path, bytes): &(&PathBuf, &Vec<u8>)| {
        path.symlink_metadata().is_ok() && fs::read(path).ok().as_ref() != Some(bytes)
    };
    if let Some((path, _)) = whole.iter().find(is_taken) {
        return Err(Error::new(format!("{} exists, and differs", path.display())).help("name another folder with -o"));
    }
    fs::create_dir_all(&folder).map_err(Error::at("create", &folder))?;
    whole.iter().try_for_each(|(path, bytes)| files::update(path, bytes))?;
    if left_out.is_empty() {
        return Ok(());
    }
    let message = format!(
        "{} of the image's files could not be unpacked; the others are in {}",
        left_out.len(),
        folder.display()
    );
    Err(Error::new(message).details(&left_out.join("\n")))
}

/// A directory's entry can hold any signs, and none of them may lead out of the folder.
fn host_name(name: &str) -> PathBuf {
    let plain = name.replace(|sign: char| !sign.is_ascii_alphanumeric() && !"._-@".contains(sign), "_");
    if plain.trim_matches('.').is_empty() { format!("_{plain}_") } else { tbc_runtime::SaveFolder::host_name(&plain) }
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder() {
        assert_eq!(
            ["A.BAS", "../A", "..", "", "C:\\X"].map(host_name),
            ["A.BAS", ".._A", "_.._", "__", "C__X"].map(PathBuf::from)
        );
    }
}
