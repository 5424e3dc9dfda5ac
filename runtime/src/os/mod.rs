//! The operating system, served natively, and the clock that drives the machine.

mod bus;
mod cio;
mod clock;
pub mod disk;
mod floating_point;
pub(crate) mod font;
mod interrupts;
mod keyboard;
mod keymap;
mod machine_code;
mod rom;
mod routines;
mod screen;
mod serial;
mod startup;
#[cfg(test)]
mod tests;
mod time;
mod variables;
mod vertical_blank;

pub(crate) use cio::{Iocb, SCREEN_NAME, access, command};
pub use rom::HandlerRoutine;
pub(crate) use screen::{CLEAR, Stroke};

use crate::address::BRKKEY;
use crate::error::{Flow, Stop};
use crate::machine::Machine;
use crate::machine::cpu::Registers;
use crate::{Controls, Host, Settings};
use clock::Clock;
use interrupts::HalfWrittenVector;

/// Whose time is passing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    /// Nobody's: the machine is being set up.
    Starting,
    /// The program's statements and the machine code that they call, at the chosen speed.
    Program,
    /// An interrupt handler's, at the machine's own speed.
    Interrupt,
}

/// The machine with its OS and its host.
pub struct Os<'h> {
    /// The chips and their memory.
    pub machine: Machine,
    /// The world outside.
    pub host: &'h mut dyn Host,
    devices: cio::Devices,
    clock: Clock,
    context: Context,
    cpu: Registers,
    /// How many calls of machine code are under way.
    call_depth: u8,
    half_written: Option<HalfWrittenVector>,
    /// As the host keeps them, and as the chips last got them.
    controls: Controls,
    presented_controls: Controls,
    /// Why the program may not go on.
    stop: Option<Stop>,
    failure: Option<String>,
    host_has_stopped: bool,
    /// Machine code has ended the run, so no more of it may run while the picture lingers.
    cpu_has_stopped: bool,
}

impl<'h> Os<'h> {
    /// The machine as a program finds it, at the start of frame 0.
    pub fn new(settings: &Settings, files: &'static [(&'static str, &'static [u8])], host: &'h mut dyn Host) -> Self {
        let mut os = Self {
            machine: Machine::new(settings),
            host,
            devices: cio::Devices::new(files),
            clock: Clock::new(settings),
            context: Context::Starting,
            cpu: machine_code::initial_registers(),
            call_depth: 0,
            half_written: None,
            controls: Controls::default(),
            presented_controls: Controls::default(),
            stop: None,
            failure: None,
            host_has_stopped: false,
            cpu_has_stopped: false,
        };
        os.start_up(settings);
        os
    }

    /// An error once the host has said stop, something has failed, or an interrupt handler has reset the machine.
    #[inline]
    pub fn running(&self) -> Flow {
        self.stop.map_or(Ok(()), Err)
    }

    /// Ends the run for a reason outside the language. The first reason is kept.
    #[cold]
    pub fn fail(&mut self, message: String) -> Stop {
        if !self.host_has_stopped {
            self.failure.get_or_insert(message);
        }
        self.halt(Stop::Halt)
    }

    /// The reason given to [`Os::fail`].
    pub fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }

    /// Whether Break has been pressed, with its interrupt enabled, since the last call.
    pub fn take_break(&mut self) -> bool {
        let is_pressed = self.machine.memory.byte(BRKKEY) == 0;
        if is_pressed {
            self.machine.memory.set_byte(BRKKEY, 0xFF);
        }
        is_pressed
    }

    fn halt(&mut self, stop: Stop) -> Stop {
        self.clock.expire();
        *self.stop.get_or_insert(stop)
    }
}
