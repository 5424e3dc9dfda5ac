//! The display handler (`S:`), the screen editor (`E:`) and BASIC's drawing routines.
//!
//! All their state is in the OS's own variables, where programs read and change it. Any value may stand there, so
//! addresses wrap, and a loop that garbage can make endless lets time pass.

mod canvas;
mod circle;
mod cursor;
mod display;
mod editor;
mod glyphs;
mod inner;
mod line;
mod line_input;
mod mode;
mod open;
mod pace;
mod paint;
mod plotter;
mod rows;

pub(crate) use display::CLEAR;
pub(super) use editor::is_control;
pub(super) use inner::InnerRoutine;
pub(crate) use line::Stroke;
