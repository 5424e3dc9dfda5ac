//! The OS's routines as machine code sees them: what each takes from the registers and the stack, and leaves there.

use super::Os;
use super::rom::{Routine, entry};
use super::screen::InnerRoutine;
use crate::address::*;
use crate::cost::machine as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::machine::Nmi;
use crate::machine::cpu::{self, Status};

impl Os<'_> {
    /// Does a routine's work, moves the program counter on, and tells how many cycles that took.
    pub(super) fn serve_routine(&mut self, routine: Routine) -> Flow<u32> {
        let (a, x) = (self.cpu.accumulator, self.cpu.index_x);
        Ok(match routine {
            Routine::Nmi => self.dispatch_nmi(),
            Routine::StageOne => {
                self.tick_clock();
                self.run_timer(CDTMV1, CDTMA1, entry::AFTER_TIMER_1);
                cost::VBI_STAGE_ONE
            }
            Routine::AfterTimer1 => self.begin_stage_two(),
            Routine::AfterTimer2 => {
                self.finish_stage_two();
                self.jump_through(VVBLKD);
                cost::VBI_STAGE_TWO / 2
            }
            Routine::ExitBlank => {
                self.cpu.index_y = self.pull();
                self.cpu.index_x = self.pull();
                self.pull_and_resume(cost::VBI_EXIT)
            }
            Routine::Irq => {
                self.cpu.status.remove(Status::PS_DECIMAL_MODE);
                self.jump_through(VIMIRQ);
                cost::SHORT_ROUTINE
            }
            Routine::IrqDispatch => {
                self.dispatch_irq();
                cost::IRQ_DISPATCH
            }
            Routine::KeyInterrupt => {
                self.key_pressed();
                self.pull_and_resume(cost::KEY_INTERRUPT)
            }
            Routine::BreakInterrupt => {
                self.break_pressed();
                self.pull_and_resume(cost::KEY_INTERRUPT)
            }
            Routine::PullAndResume => self.pull_and_resume(cost::SHORT_ROUTINE),
            Routine::Resume => self.resume(cost::SHORT_ROUTINE),
            Routine::SetVector => self.set_vector()?,
            Routine::Cio => self.ciov(x, a).map(|result| self.return_from_io(result))?,
            Routine::Handler(device, which) => {
                self.handler_routine(device, which, x, a).map(|result| self.return_from_io(result))?
            }
            Routine::Screen(inner) => {
                let result = self.inner_routine(inner, a)?;
                let cycles = self.return_from_io(result);
                if matches!(inner, InnerRoutine::Read) {
                    cpu::set_flags_for(&mut self.cpu, result.0);
                }
                cycles
            }
            Routine::ChannelNotOpen => self.return_from_io((a, ErrorCode::NOT_OPEN.0)),
            Routine::Click => self.click().map(|()| self.return_after(cost::SHORT_ROUTINE))?,
            Routine::Bell => self.ring_bell().map(|()| self.return_after(cost::SHORT_ROUTINE))?,
            Routine::HideScrolledLine => {
                let byte = |shadow| self.machine.memory.byte(shadow);
                let background = (byte(COLOR2) ^ byte(COLRSH)) & byte(DRKMSK);
                self.wait_scan_lines(1)?;
                self.write(COLPF1, background);
                self.resume(cost::SHORT_ROUTINE)
            }
            Routine::InitializeSio => {
                for (address, value) in [(PACTL, 0x3C), (PBCTL, 0x3C), (SSKCTL, 3), (SOUNDR, 3), (SKCTL, 3)] {
                    self.write(address, value);
                }
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::InitializeDisk => {
                self.set_var(DSKTIM, 160);
                self.set_word_var(DSCTLN, 128);
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::InitializeInterrupts => {
                self.write(NMIEN, Nmi::VerticalBlank as u8);
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::InitializeCio => {
                self.free_channels();
                self.return_after(cost::SHORT_ROUTINE)
            }
            Routine::Disk => self.dskinv().map(|status| self.return_from_io((a, status)))?,
            Routine::Serial => self.siov().map(|status| self.return_from_io((a, status)))?,
            Routine::AddHandler => self.enter_handler(),
            Routine::NoAnswer => {
                self.cpu.status.insert(Status::PS_CARRY);
                self.return_from_io((a, ErrorCode::TIMEOUT.0))
            }
            Routine::Return => self.return_after(cost::SHORT_ROUTINE),
            Routine::FloatingPoint(operation) => {
                let cycles = self.calculate(operation);
                self.return_after(cycles)
            }
            Routine::EndRun => {
                self.cpu_has_stopped = true;
                return Err(Stop::End);
            }
        })
    }

    fn dispatch_nmi(&mut self) -> u32 {
        if self.machine.antic.read(NMIST) & Nmi::DisplayList as u8 != 0 {
            self.jump_through(VDSLST);
            return cost::DLI_ENTRY;
        }
        self.cpu.status.remove(Status::PS_DECIMAL_MODE);
        for register in [self.cpu.accumulator, self.cpu.index_x, self.cpu.index_y] {
            self.push(register);
        }
        self.machine.antic.write(NMIRES, 0);
        self.jump_through(VVBLKI);
        cost::VBI_ENTRY
    }

    /// Stage two is left out if the interrupted code had masked IRQs, or has set CRITIC.
    fn begin_stage_two(&mut self) -> u32 {
        let interrupted = Status::from_bits_truncate(self.peek_stack(4));
        if self.machine.memory.byte(CRITIC) != 0 || interrupted.contains(Status::PS_DISABLE_INTERRUPTS) {
            self.cpu.program_counter = entry::EXIT_BLANK;
            return 0;
        }
        self.copy_shadows();
        self.cpu.status.remove(Status::PS_DISABLE_INTERRUPTS);
        self.run_timer(CDTMV2, CDTMA2, entry::AFTER_TIMER_2);
        cost::VBI_STAGE_TWO / 2
    }

    /// Goes on at `next`, by way of the subroutine behind `vector` if the timer runs out.
    fn run_timer(&mut self, timer: u16, vector: u16, next: u16) {
        self.cpu.program_counter = next;
        if self.count_down(timer) {
            self.push_word(next - 1);
            self.jump_through(vector);
        }
    }

    /// SETVBV stores X and Y in the timer or vector that A names, at a moment when no interrupt can come between.
    fn set_vector(&mut self) -> Flow<u32> {
        self.wait_scan_lines(1)?;
        let offset = self.cpu.accumulator.wrapping_mul(2);
        self.write_word(CDTMV1 - 2 + u16::from(offset), u16::from_le_bytes([self.cpu.index_y, self.cpu.index_x]));
        (self.cpu.accumulator, self.cpu.index_x) = (self.cpu.index_y, offset);
        Ok(self.return_after(cost::SETVBV))
    }

    /// PHENTV takes the letter in X and the table in A and Y. Carry says that nothing was added, and the sign that HATABS
    /// is full. If the letter is there already, X is where its entry has the table.
    fn enter_handler(&mut self) -> u32 {
        let added = self.add_handler(self.cpu.index_x, u16::from_le_bytes([self.cpu.index_y, self.cpu.accumulator]));
        self.cpu.status.set(Status::PS_CARRY, added.is_err());
        self.cpu.status.set(Status::PS_NEGATIVE, added == Err(None));
        match added {
            Ok(entry) => self.cpu.index_x = entry,
            Err(Some(entry)) => self.cpu.index_x = entry + 1,
            Err(None) => self.cpu.index_y = 0xFF,
        }
        self.return_after(cost::SHORT_ROUTINE)
    }

    /// Callers branch on the sign of the status in Y.
    fn return_from_io(&mut self, (a, status): (u8, u8)) -> u32 {
        (self.cpu.accumulator, self.cpu.index_y) = (a, status);
        cpu::set_flags_for(&mut self.cpu, status);
        self.return_after(cost::SHORT_ROUTINE)
    }

    /// RTS.
    fn return_after(&mut self, cycles: u32) -> u32 {
        self.cpu.program_counter = self.pull_word().wrapping_add(1);
        cycles
    }

    /// PLA and RTI.
    fn pull_and_resume(&mut self, cycles: u32) -> u32 {
        self.cpu.accumulator = self.pull();
        self.resume(cycles)
    }

    /// RTI.
    fn resume(&mut self, cycles: u32) -> u32 {
        self.cpu.status = Status::from_bits_truncate(self.pull());
        self.cpu.program_counter = self.pull_word();
        cycles
    }
}
