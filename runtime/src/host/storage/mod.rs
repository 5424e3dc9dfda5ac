//! Where the files of `D:` are kept.

mod folder;

pub use folder::SaveFolder;
