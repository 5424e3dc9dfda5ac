//! What every handler works through: the bus, the clock and the processor.
//!
//! They are one type because each sets the others off. A read lets time catch up, time brings an interrupt, and its
//! handler reads.

mod bus;
mod processor;
mod time;

use super::clock::Clock;
use super::disk::Disk;
use super::interrupts::Interrupts;
use super::printer::Printer;
use crate::address::BRKKEY;
use crate::error::{ErrorCode, Flow, Stop};
use crate::interface::Exposed;
use crate::machine::Machine;
use crate::machine::cpu::Registers;
use crate::{Controls, Host, Settings};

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

/// Serves the OS's routine at an address, if there is one, and tells how many cycles it took.
pub type ServeRom = fn(&mut Kernel, u16) -> Option<Flow<u32>>;

/// The machine with its processor, its clock and its host.
pub struct Kernel<'h> {
    /// The chips and their memory.
    pub machine: Machine,
    /// The world outside.
    pub host: &'h mut dyn Host,
    pub disk: Disk,
    pub printer: Printer,
    pub clock: Clock,
    /// The variables that the running program lets Rust see.
    pub exposed: Exposed,
    interrupts: Interrupts,
    serve_rom: ServeRom,
    context: Context,
    pub cpu: Registers,
    /// How many calls of machine code are under way.
    call_depth: u8,
    /// As the host keeps them, and as the chips last got them.
    controls: Controls,
    presented_controls: Controls,
    /// Why the program may not go on.
    stop: Option<Stop>,
    failure: Option<String>,
    host_has_stopped: bool,
    /// Machine code has ended the run, so no more of it may run while the picture lingers.
    pub cpu_has_stopped: bool,
}

impl<'h> Kernel<'h> {
    pub fn new(settings: &Settings, disk: Disk, serve_rom: ServeRom, host: &'h mut dyn Host) -> Self {
        Self {
            machine: Machine::new(settings),
            host,
            disk,
            printer: Printer::default(),
            serve_rom,
            clock: Clock::new(settings),
            exposed: &[],
            context: Context::Starting,
            cpu: processor::initial_registers(),
            call_depth: 0,
            interrupts: Interrupts::default(),
            controls: Controls::default(),
            presented_controls: Controls::default(),
            stop: None,
            failure: None,
            host_has_stopped: false,
            cpu_has_stopped: false,
        }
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

    /// The reason given to [`Kernel::fail`].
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

    /// Fails, once, if Break was pressed.
    #[inline]
    pub fn check_break(&mut self) -> Flow {
        if self.var(BRKKEY) == 0 {
            self.set_var(BRKKEY, ErrorCode::BREAK.0);
            return Err(ErrorCode::BREAK.into());
        }
        Ok(())
    }
}

/// Short ways to the OS's and BASIC's own variables, which have no side effects.
impl Kernel<'_> {
    #[inline]
    pub fn var(&self, address: u16) -> u8 {
        self.machine.memory.byte(address)
    }

    #[inline]
    pub fn set_var(&mut self, address: u16, value: u8) {
        self.machine.memory.set_byte(address, value);
    }

    #[inline]
    pub fn word_var(&self, address: u16) -> u16 {
        self.machine.memory.word(address)
    }

    #[inline]
    pub fn set_word_var(&mut self, address: u16, value: u16) {
        self.machine.memory.set_word(address, value);
    }

    /// Adds to a variable, which wraps, and gives its new value.
    #[inline]
    pub fn step_var(&mut self, address: u16, step: i8) -> u8 {
        self.set_var(address, self.var(address).wrapping_add_signed(step));
        self.var(address)
    }
}
