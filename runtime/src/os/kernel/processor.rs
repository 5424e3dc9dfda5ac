//! Runs the program's own 6502 code, its interrupt handlers included.

use super::{Context, Kernel};
use crate::address;
use crate::cost::machine::INTERRUPT;
use crate::error::{Flow, Stop};
use crate::machine::Nmi;
use crate::machine::cpu::{self, Processor, Registers, Status};
use crate::number::meter;
use crate::os::interrupts::Interrupts;
use crate::os::{entry, vertical_blank};

/// The interpreter keeps a few return addresses above this.
const INITIAL_STACK_POINTER: u8 = 0xF7;
/// Machine code can call CIO, which can call machine code; the native stack must not follow that for ever.
const DEEPEST_CALL: u8 = 16;
const SHORTEST_INSTRUCTION: u32 = 2;

/// The processor's registers while BASIC runs.
pub fn initial_registers() -> Registers {
    Registers { stack_pointer: INITIAL_STACK_POINTER, ..Registers::default() }
}

impl Processor for Kernel<'_> {
    #[inline]
    fn registers(&mut self) -> &mut Registers {
        &mut self.cpu
    }

    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        Kernel::read(self, address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        Kernel::write(self, address, value);
    }
}

impl Kernel<'_> {
    /// Runs a subroutine as USR does: these bytes are pushed after the return address, and the last is also in A.
    pub fn call(&mut self, address: u16, stack: &[u8]) -> Flow {
        self.call_with(address, stack, [stack.last().copied().unwrap_or(0), 0, 0]).map(drop)
    }

    /// Runs a routine of a device handler that the program has installed, and gives A and Y.
    pub fn call_handler(&mut self, address: u16, a: u8, x: u8, y: u8) -> Flow<(u8, u8)> {
        self.call_with(address, &[], [a, x, y]).map(|[a, _, y]| (a, y))
    }

    /// Runs a subroutine with these bytes pushed after the return address. It takes and gives A, X and Y.
    pub fn call_with(&mut self, address: u16, stack: &[u8], [a, x, y]: [u8; 3]) -> Flow<[u8; 3]> {
        if self.call_depth == DEEPEST_CALL {
            return Err(self.crash(format!("machine code at ${address:04X} is called from within itself too often")));
        }
        self.catch_up();
        let (caller, had_rom) = (self.cpu, self.machine.switch_rom(true));
        self.call_depth += 1;
        self.set_deadline();
        self.push_word(entry::END_OF_CALL - 1);
        stack.iter().for_each(|&byte| self.push(byte));
        self.cpu = Registers { accumulator: a, index_x: x, index_y: y, program_counter: address, ..self.cpu };
        self.cpu.status.test(a);
        let outcome = self.run_machine_code(entry::END_OF_CALL);
        // The interrupts up to now must see the I flag that the routine had.
        self.catch_up();
        let after = std::mem::replace(&mut self.cpu, caller);
        self.cpu.status = after.status;
        self.cpu.status.set(Status::DECIMAL, false);
        self.call_depth -= 1;
        self.machine.switch_rom(had_rom);
        outcome.map(|()| [after.accumulator, after.index_x, after.index_y])
    }

    /// Runs instructions until the program counter comes to `end`.
    pub fn run_machine_code(&mut self, end: u16) -> Flow {
        while self.cpu.program_counter != end {
            self.running()?;
            if self.context == Context::Interrupt && self.is_interrupt_pending() && self.machine.cycles_until_nmi() == 0
            {
                self.enter_interrupt();
            }
            if cpu::may_start_at(&self.machine.memory, self.cpu.program_counter) {
                let allowed = self.unwatched_cycles();
                let cycles = cpu::run_directly(&mut self.cpu, &mut self.machine.memory, allowed);
                self.spend_on_machine_code(cycles);
                if cycles >= allowed || self.cpu.program_counter == end {
                    continue;
                }
            }
            let address = self.cpu.program_counter;
            let stepped = if self.machine.memory.shows_rom(address) { None } else { cpu::step(self) };
            let cycles = stepped.map_or_else(|| self.enter_os(address), Ok)?;
            self.spend_on_machine_code(cycles.max(SHORTEST_INSTRUCTION));
            if self.machine.take_wsync() {
                self.wait_scan_lines(1)?;
            }
        }
        self.running()
    }

    /// How many cycles machine code can take before anything else may happen; at least one.
    fn unwatched_cycles(&self) -> u32 {
        if self.context != Context::Interrupt {
            self.clock.machine_code_cycles_left()
        } else if self.machine.antic.pending.is_some() || self.machine.pokey.pending != 0 {
            1
        } else {
            self.cycles_left_in_line()
        }
    }

    fn spend_on_machine_code(&mut self, cycles: u32) {
        if self.context == Context::Interrupt {
            self.elapse_uninterrupted(cycles.into());
        } else {
            self.clock.spend_on_machine_code(cycles);
            if self.is_due() {
                self.catch_up();
            }
        }
    }

    /// Serves the OS's routine at this address, and tells how many cycles it took.
    #[inline(never)]
    fn enter_os(&mut self, address: u16) -> Flow<u32> {
        let Some(cycles) = (self.serve_rom)(self, address).transpose()? else {
            return Err(self.crash(self.describe_bad_jump(address)));
        };
        if self.context == Context::Interrupt {
            // What CIO spent is the handler's time, not the program's.
            let spent = self.clock.take_spent() + meter::take();
            self.elapse_uninterrupted(spent);
        }
        Ok(cycles)
    }

    fn describe_bad_jump(&self, address: u16) -> String {
        let code = if self.context == Context::Interrupt { "an interrupt handler" } else { "machine code" };
        if self.machine.memory.shows_rom(address) {
            let name = address::name(address).map(|name| format!(", {name}")).unwrap_or_default();
            format!("{code} jumped to ${address:04X} ({address}{name}) in the OS ROM, which is not emulated there")
        } else {
            let opcode = self.machine.memory.byte(address);
            format!("{code} stopped the processor with the JAM opcode ${opcode:02X} at ${address:04X} ({address})")
        }
    }

    fn crash(&mut self, message: String) -> Stop {
        self.cpu_has_stopped = true;
        self.fail(message)
    }

    #[inline]
    pub fn is_interrupt_pending(&self) -> bool {
        self.machine.antic.pending.is_some() || self.machine.pokey.pending != 0 && !self.masks_interrupts()
    }

    #[inline]
    pub fn masks_interrupts(&self) -> bool {
        self.cpu.status.has(Status::MASKS_INTERRUPTS)
    }

    /// Serves a pending interrupt of the program, and tells how many of its cycles have yet to pass.
    #[inline]
    pub fn serve_interrupt(&mut self) -> u32 {
        if self.machine.antic.pending == Some(Nmi::VerticalBlank)
            && (!Interrupts::may_blank_run_machine_code(&self.machine.memory) || self.cpu_has_stopped)
        {
            self.machine.antic.pending = None;
            let is_masked = self.masks_interrupts();
            return vertical_blank::whole(&mut self.machine, is_masked);
        }
        self.run_handler();
        0
    }

    /// Runs a handler on the 6502 until it returns, with any interrupts that come meanwhile.
    #[inline(never)]
    fn run_handler(&mut self) {
        if self.cpu_has_stopped {
            (self.machine.antic.pending, self.machine.pokey.pending) = (None, 0);
            return;
        }
        // The interpreter's own handlers switch the ROM in, for all but display-list interrupts.
        let switches_rom = match self.machine.antic.pending {
            Some(Nmi::DisplayList) => false,
            Some(Nmi::VerticalBlank) => self.machine.memory.word(entry::NMI_VECTOR) == entry::NMI,
            None => self.machine.memory.word(entry::IRQ_VECTOR) == entry::IRQ,
        };
        let had_rom = switches_rom.then(|| self.machine.switch_rom(true));
        let interrupted = self.cpu;
        self.context = Context::Interrupt;
        self.cpu.program_counter = entry::END_OF_INTERRUPT;
        self.enter_interrupt();
        if let Err(stop) = self.run_machine_code(entry::END_OF_INTERRUPT) {
            self.halt(stop);
        }
        self.context = Context::Program;
        self.cpu = interrupted;
        if let Some(had_rom) = had_rom {
            self.machine.switch_rom(had_rom);
        }
    }

    /// Does what the 6502 does when an interrupt is pending.
    pub fn enter_interrupt(&mut self) {
        if self.machine.antic.pending == Some(Nmi::DisplayList) {
            // By the time that the handler can write anything, the beam is well into the line.
            self.machine.draw_line();
        }
        let vector = if self.machine.antic.pending.take().is_some() { entry::NMI_VECTOR } else { entry::IRQ_VECTOR };
        self.push_word(self.cpu.program_counter);
        self.push(self.cpu.status.pushed(false));
        self.cpu.status.set(Status::MASKS_INTERRUPTS, true);
        self.jump_through(vector);
        self.elapse_uninterrupted(INTERRUPT.into());
    }

    pub fn jump_through(&mut self, vector: u16) {
        self.cpu.program_counter = self.interrupts.address_behind(vector, &self.machine);
    }
}
