//! The interpreter's own drawing routines, which the OS does not have.

mod canvas;
mod circle;
mod glyphs;
mod paint;

pub use circle::draw_ellipse;
pub use glyphs::draw_text;
pub use paint::flood_fill;
