//! The OS's routines as machine code sees them: what each takes from the registers and the stack, and leaves there.

use super::cio::Cio;
use super::display::InnerRoutine;
use super::floating_point::FloatingPoint;
use super::interrupts::Interrupts;
use super::kernel::Kernel;
use super::keyboard::Keyboard;
use super::rom::{self, Routine};
use super::serial::Serial;
use super::{entry, vertical_blank};
use crate::address::*;
use crate::cost::machine as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::machine::Nmi;
use crate::machine::cpu::{Processor, Status};

/// The kernel's [`ServeRom`](super::kernel::ServeRom).
pub fn serve(kernel: &mut Kernel, address: u16) -> Option<Flow<u32>> {
    rom::routine_at(address).map(|routine| Routines::of(kernel).serve_routine(routine))
}

handler!(Routines);

impl Routines<'_, '_> {
    /// Does a routine's work, moves the program counter on, and tells how many cycles that took.
    fn serve_routine(&mut self, routine: Routine) -> Flow<u32> {
        let (a, x) = (self.kernel.cpu.accumulator, self.kernel.cpu.index_x);
        Ok(match routine {
            Routine::Nmi => self.dispatch_nmi(),
            Routine::StageOne => {
                vertical_blank::tick_clock(&mut self.kernel.machine);
                self.run_timer(CDTMV1, CDTMA1, entry::AFTER_TIMER_1);
                cost::VBI_STAGE_ONE
            }
            Routine::AfterTimer1 => self.begin_stage_two(),
            Routine::AfterTimer2 => {
                vertical_blank::finish_stage_two(&mut self.kernel.machine);
                self.kernel.jump_through(VVBLKD);
                cost::VBI_STAGE_TWO / 2
            }
            Routine::ExitBlank => {
                self.kernel.cpu.index_y = self.kernel.pull();
                self.kernel.cpu.index_x = self.kernel.pull();
                self.pull_and_resume(cost::VBI_EXIT)
            }
            Routine::Irq => {
                self.kernel.cpu.status.set(Status::DECIMAL, false);
                self.kernel.jump_through(VIMIRQ);
                cost::SHORT_ROUTINE
            }
            Routine::IrqDispatch => {
                self.dispatch_irq();
                cost::IRQ_DISPATCH
            }
            Routine::KeyInterrupt => {
                Interrupts::key_pressed(&mut self.kernel.machine);
                self.pull_and_resume(cost::KEY_INTERRUPT)
            }
            Routine::BreakInterrupt => {
                Interrupts::break_pressed(&mut self.kernel.machine);
                self.pull_and_resume(cost::KEY_INTERRUPT)
            }
            Routine::PullAndResume => self.pull_and_resume(cost::SHORT_ROUTINE),
            Routine::Resume => self.resume(cost::SHORT_ROUTINE),
            Routine::SetVector => self.set_vector()?,
            Routine::Cio => Cio::of(self.kernel).ciov(x, a).map(|result| self.return_from_io(result))?,
            Routine::Handler(device, which) => {
                Cio::of(self.kernel).handler_routine(device, which, x, a).map(|result| self.return_from_io(result))?
            }
            Routine::Screen(inner) => {
                let result = Cio::of(self.kernel).inner_routine(inner, a)?;
                let cycles = self.return_from_io(result);
                if matches!(inner, InnerRoutine::Read) {
                    self.kernel.cpu.status.test(result.0);
                }
                cycles
            }
            Routine::ChannelNotOpen => self.return_from_io((a, ErrorCode::NOT_OPEN.0)),
            Routine::Click => Keyboard::of(self.kernel).click().map(|()| self.return_after(cost::SHORT_ROUTINE))?,
            Routine::Bell => Keyboard::of(self.kernel).ring_bell().map(|()| self.return_after(cost::SHORT_ROUTINE))?,
            Routine::HideScrolledLine => {
                let byte = |shadow| self.kernel.machine.memory.byte(shadow);
                let background = (byte(COLOR2) ^ byte(COLRSH)) & byte(DRKMSK);
                self.kernel.wait_scan_lines(1)?;
                self.kernel.write(COLPF1, background);
                self.resume(cost::SHORT_ROUTINE)
            }
            Routine::InitializeSio => {
                for (address, value) in [(PACTL, 0x3C), (PBCTL, 0x3C), (SSKCTL, 3), (SOUNDR, 3), (SKCTL, 3)] {
                    self.kernel.write(address, value);
                }
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::InitializeDisk => {
                self.kernel.set_var(DSKTIM, 160);
                self.kernel.set_word_var(DSCTLN, 128);
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::InitializeInterrupts => {
                self.kernel.write(NMIEN, Nmi::VerticalBlank as u8);
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::InitializeCio => {
                Cio::of(self.kernel).free_channels();
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::Disk => Serial::of(self.kernel).dskinv().map(|status| self.return_from_io((a, status)))?,
            Routine::Serial => Serial::of(self.kernel).siov().map(|status| self.return_from_io((a, status)))?,
            Routine::AddHandler => self.enter_handler(),
            Routine::NoAnswer => {
                self.kernel.cpu.status.set(Status::CARRY, true);
                self.return_from_io((a, ErrorCode::TIMEOUT.0))
            }
            Routine::Return => self.return_after(cost::SHORT_ROUTINE),
            Routine::FloatingPoint(operation) => {
                let cycles = FloatingPoint::of(self.kernel).calculate(operation);
                self.return_after(cycles)
            }
            Routine::EndRun => {
                self.kernel.cpu_has_stopped = true;
                return Err(Stop::End);
            }
        })
    }

    /// The routine behind VIMIRQ: goes through the source's vector, with A on the stack.
    fn dispatch_irq(&mut self) {
        let is_brk = Status(self.kernel.peek_stack(1)).has(Status::BREAK);
        self.kernel.push(self.kernel.cpu.accumulator);
        match Interrupts::acknowledge(&mut self.kernel.machine).or(is_brk.then_some(VBREAK)) {
            Some(vector) => self.kernel.jump_through(vector),
            None => self.kernel.cpu.program_counter = entry::PULL_AND_RESUME,
        }
    }

    fn dispatch_nmi(&mut self) -> u32 {
        if self.kernel.machine.antic.read(NMIST) & Nmi::DisplayList as u8 != 0 {
            self.kernel.jump_through(VDSLST);
            return cost::DLI_ENTRY;
        }
        self.kernel.cpu.status.set(Status::DECIMAL, false);
        for register in [self.kernel.cpu.accumulator, self.kernel.cpu.index_x, self.kernel.cpu.index_y] {
            self.kernel.push(register);
        }
        self.kernel.machine.antic.write(NMIRES, 0);
        self.kernel.jump_through(VVBLKI);
        cost::VBI_ENTRY
    }

    /// Stage two is left out if the interrupted code had masked IRQs, or has set CRITIC.
    fn begin_stage_two(&mut self) -> u32 {
        let interrupted = Status(self.kernel.peek_stack(4));
        if self.kernel.machine.memory.byte(CRITIC) != 0 || interrupted.has(Status::MASKS_INTERRUPTS) {
            self.kernel.cpu.program_counter = entry::EXIT_BLANK;
            return 0;
        }
        vertical_blank::copy_shadows(&mut self.kernel.machine);
        self.kernel.cpu.status.set(Status::MASKS_INTERRUPTS, false);
        self.run_timer(CDTMV2, CDTMA2, entry::AFTER_TIMER_2);
        cost::VBI_STAGE_TWO / 2
    }

    /// Goes on at `next`, by way of the subroutine behind `vector` if the timer runs out.
    fn run_timer(&mut self, timer: u16, vector: u16, next: u16) {
        self.kernel.cpu.program_counter = next;
        if vertical_blank::count_down(&mut self.kernel.machine, timer) {
            self.kernel.push_word(next - 1);
            self.kernel.jump_through(vector);
        }
    }

    /// SETVBV stores X and Y in the timer or vector that A names, at a moment when no interrupt can come between.
    fn set_vector(&mut self) -> Flow<u32> {
        self.kernel.wait_scan_lines(1)?;
        let offset = self.kernel.cpu.accumulator.wrapping_mul(2);
        self.kernel.write_word(
            CDTMV1 - 2 + u16::from(offset),
            u16::from_le_bytes([self.kernel.cpu.index_y, self.kernel.cpu.index_x]),
        );
        (self.kernel.cpu.accumulator, self.kernel.cpu.index_x) = (self.kernel.cpu.index_y, offset);
        Ok(self.return_after(cost::SETVBV))
    }

    /// PHENTV takes the letter in X and the table in A and Y. Carry says that nothing was added, and the sign that HATABS
    /// is full. If the letter is there already, X is where its entry has the table.
    fn enter_handler(&mut self) -> u32 {
        let cpu = &self.kernel.cpu;
        let (letter, table) = (cpu.index_x, u16::from_le_bytes([cpu.index_y, cpu.accumulator]));
        let added = Cio::of(self.kernel).add_handler(letter, table);
        self.kernel.cpu.status.set(Status::CARRY, added.is_err());
        self.kernel.cpu.status.set(Status::NEGATIVE, added == Err(None));
        match added {
            Ok(entry) => self.kernel.cpu.index_x = entry,
            Err(Some(entry)) => self.kernel.cpu.index_x = entry + 1,
            Err(None) => self.kernel.cpu.index_y = 0xFF,
        }
        self.return_after(cost::SHORT_ROUTINE)
    }

    /// Callers branch on the sign of the status in Y.
    fn return_from_io(&mut self, (a, status): (u8, u8)) -> u32 {
        (self.kernel.cpu.accumulator, self.kernel.cpu.index_y) = (a, status);
        self.kernel.cpu.status.test(status);
        self.return_after(cost::SHORT_ROUTINE)
    }

    /// RTS.
    fn return_after(&mut self, cycles: u32) -> u32 {
        self.kernel.cpu.program_counter = self.kernel.pull_word().wrapping_add(1);
        cycles
    }

    /// PLA and RTI.
    fn pull_and_resume(&mut self, cycles: u32) -> u32 {
        self.kernel.cpu.accumulator = self.kernel.pull();
        self.resume(cycles)
    }

    /// RTI.
    fn resume(&mut self, cycles: u32) -> u32 {
        self.kernel.cpu.status = Status(self.kernel.pull());
        self.kernel.cpu.program_counter = self.kernel.pull_word();
        cycles
    }
}
