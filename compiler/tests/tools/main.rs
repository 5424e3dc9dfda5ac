//! The warnings of slips, and what an editor is told.

mod checks;
mod editor;
