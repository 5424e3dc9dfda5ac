//! From the tree to Rust.

use crate::project::Project;

pub fn rust(_project: &Project) -> String {
    String::new()
}
