//! The operating system, served natively.
//!
//! [`Kernel`] is the running machine. Each handler is a type of its own that borrows it and nothing else, since the
//! handlers keep their state in the Atari's memory, where programs read and change it. From the bottom up they are
//! [`Screen`], `Display` (`S:`), [`Keyboard`] (`K:`), [`Editor`] (`E:`) and [`Cio`]; `routines` lets machine code call them.

/// Declares a part of the OS that works through the kernel.
macro_rules! handler {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        pub struct $name<'a, 'h> {
            kernel: &'a mut $crate::os::kernel::Kernel<'h>,
        }

        impl<'a, 'h> $name<'a, 'h> {
            #[inline]
            pub fn of(kernel: &'a mut $crate::os::kernel::Kernel<'h>) -> Self {
                Self { kernel }
            }
        }
    };
}

mod cio;
mod clock;
pub mod disk;
mod display;
mod editor;
mod entry;
mod floating_point;
pub mod font;
mod interrupts;
mod iocb;
mod kernel;
mod keyboard;
mod keymap;
mod printer;
mod rom;
mod routines;
pub mod screen;
mod serial;
mod startup;
#[cfg(test)]
mod tests;
mod vertical_blank;

pub use cio::{Cio, SCREEN_NAME};
pub use clock::Position;
pub use display::Stroke;
pub use editor::{Editor, Following};
pub use iocb::{Iocb, access, command};
pub use kernel::Kernel;
pub use keyboard::Keyboard;
pub use screen::Screen;
pub use startup::start;
