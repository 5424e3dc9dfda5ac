//! The screen's memory and its cursor, which the display handler and the editor share.
//!
//! All their state is in the OS's own variables, where programs read and change it. Any value may stand there, so
//! addresses wrap, and a loop that garbage can make endless lets time pass.

mod characters;
pub mod controls;
mod cursor;
pub mod mode;
mod pen;
mod plotter;
mod rows;

pub use self::cursor::{Motion, Point};
pub use self::pen::Pen;
pub use self::plotter::Plotter;
pub use self::rows::{LineStart, TEXT_ROW, WINDOW_ROWS};

handler!(Screen);
