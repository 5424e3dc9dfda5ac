//! Takes the machine's interrupts, and serves the keyboard's.

use super::rom::{self, entry};
use super::{Context, Os};
use crate::address::{
    ATRACT, BRKKEY, BRKKY, CDTMV1, CDTMV2, CH, CH1, CRSINH, HELPFG, IRQEN, KEYDEL, KEYDIS, KRPDEL, POKMSK, SRTIMR,
    SSFLAG, VBREAK, VDSLST, VIMIRQ, VKEYBD, VTIMR1, VTIMR2, VTIMR4, VVBLKD, VVBLKI,
};
use crate::cost::machine::INTERRUPT;
use crate::machine::cpu::Status;
use crate::machine::{Nmi, irq};

/// The keyboard code of Control-1, which pauses the editor's output.
pub const PAUSE_KEY: u8 = 0x9F;
/// The keyboard code of Help, without Shift and Control.
pub const HELP_KEY: u8 = 0x11;
pub const WITHOUT_MODIFIERS: u8 = 0x3F;

/// The sources of an IRQ and their vectors, in the order in which the OS looks for them.
const IRQ_VECTORS: [(u8, u16); 5] =
    [(irq::TIMER_1, VTIMR1), (irq::TIMER_2, VTIMR2), (irq::TIMER_4, VTIMR4), (irq::KEY, VKEYBD), (irq::BREAK, BRKKY)];
/// The frames for which a released key cannot be pressed again.
const DEBOUNCE: u8 = 3;

/// An interrupt vector of which BASIC has just changed one byte.
///
/// On the original, an interrupt between two such POKEs crashes the program, and only luck keeps it away. Here the old
/// address stays in force for a moment, so that a program does not depend on having the same luck.
#[derive(Clone, Copy)]
pub struct HalfWrittenVector {
    poked: u16,
    old_address: u16,
    /// The scan line, counted from the start, at which the change is taken as meant.
    settles: u64,
}

impl Os<'_> {
    /// POKE is about to write this address.
    pub(super) fn note_poke_of_vector(&mut self, poked: u16) {
        const PATIENCE: u64 = 200;
        if matches!(poked & !1, VDSLST | VVBLKI | VVBLKD) && self.call_depth == 0 && self.context == Context::Program {
            self.catch_up();
            let now = self.machine.lines_passed();
            let completes = self.half_written.is_some_and(|half| half.poked == poked ^ 1 && now < half.settles);
            let old_address = self.machine.memory.word(poked & !1);
            self.half_written =
                (!completes).then_some(HalfWrittenVector { poked, old_address, settles: now + PATIENCE });
        }
    }

    pub(super) fn jump_through(&mut self, vector: u16) {
        self.cpu.program_counter = match self.half_written {
            Some(half) if half.poked & !1 == vector && self.machine.lines_passed() < half.settles => half.old_address,
            _ => self.machine.memory.word(vector),
        };
    }

    #[inline]
    pub(super) fn is_interrupt_pending(&self) -> bool {
        self.machine.antic.pending.is_some() || self.machine.pokey.pending != 0 && !self.masks_interrupts()
    }

    #[inline]
    pub(super) fn masks_interrupts(&self) -> bool {
        self.cpu.status.contains(Status::PS_DISABLE_INTERRUPTS)
    }

    /// Whether the program's own machine code is running, or an interrupt could lead to some.
    #[inline]
    pub(super) fn may_interrupt_machine_code(&self) -> bool {
        let word = |vector| self.machine.memory.word(vector);
        (self.call_depth > 0)
            | self.may_blank_run_machine_code()
            | (word(VIMIRQ) != entry::IRQ_DISPATCH)
            | (word(VKEYBD) != entry::KEY_INTERRUPT)
            | (word(BRKKY) != entry::BREAK_INTERRUPT)
            | (word(rom::IRQ_VECTOR) != entry::IRQ)
    }

    #[inline]
    fn may_blank_run_machine_code(&self) -> bool {
        let word = |vector| self.machine.memory.word(vector);
        (word(VVBLKI) != entry::STAGE_ONE)
            | (word(VVBLKD) != entry::EXIT_BLANK)
            | (word(CDTMV1) | word(CDTMV2) != 0)
            | (word(rom::NMI_VECTOR) != entry::NMI)
    }

    /// Serves a pending interrupt of the program, and tells how many of its cycles have yet to pass.
    #[inline]
    pub(super) fn serve_interrupt(&mut self) -> u32 {
        if self.machine.antic.pending == Some(Nmi::VerticalBlank)
            && (!self.may_blank_run_machine_code() || self.cpu_has_stopped)
        {
            self.machine.antic.pending = None;
            return self.whole_vertical_blank();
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
            Some(Nmi::VerticalBlank) => self.machine.memory.word(rom::NMI_VECTOR) == entry::NMI,
            None => self.machine.memory.word(rom::IRQ_VECTOR) == entry::IRQ,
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
    pub(super) fn enter_interrupt(&mut self) {
        if self.machine.antic.pending == Some(Nmi::DisplayList) {
            // By the time that the handler can write anything, the beam is well into the line.
            self.machine.draw_line();
        }
        let vector = if self.machine.antic.pending.take().is_some() { rom::NMI_VECTOR } else { rom::IRQ_VECTOR };
        self.push_word(self.cpu.program_counter);
        self.push(self.cpu.status.difference(Status::PS_BRK).union(Status::PS_UNUSED).bits());
        self.cpu.status.insert(Status::PS_DISABLE_INTERRUPTS);
        self.jump_through(vector);
        self.elapse_uninterrupted(INTERRUPT.into());
    }

    /// The routine behind VIMIRQ: acknowledges the source and goes through its vector, with A on the stack.
    pub(super) fn dispatch_irq(&mut self) {
        let is_brk = self.peek_stack(1) & Status::PS_BRK.bits() != 0;
        self.push(self.cpu.accumulator);
        match IRQ_VECTORS.into_iter().find(|(source, _)| self.machine.pokey.pending & source != 0) {
            Some((source, vector)) => {
                self.machine.write_register(IRQEN, !source);
                self.machine.write_register(IRQEN, self.machine.memory.byte(POKMSK));
                self.jump_through(vector);
            }
            None if is_brk => self.jump_through(VBREAK),
            None => self.cpu.program_counter = entry::PULL_AND_RESUME,
        }
    }

    /// The routine behind VKEYBD.
    pub(super) fn key_pressed(&mut self) {
        let (code, memory) = (self.machine.pokey.kbcode, &mut self.machine.memory);
        if memory.byte(KEYDIS) != 0 {
            return;
        }
        memory.set_byte(SRTIMR, memory.byte(KRPDEL));
        if code == memory.byte(CH1) && memory.byte(KEYDEL) != 0 {
            return;
        }
        if code == PAUSE_KEY {
            memory.set_byte(SSFLAG, !memory.byte(SSFLAG));
        } else if code & WITHOUT_MODIFIERS == HELP_KEY {
            memory.set_byte(HELPFG, code);
        } else {
            memory.set_byte(CH, code);
            memory.set_byte(CH1, code);
        }
        memory.set_byte(KEYDEL, DEBOUNCE);
        memory.set_byte(ATRACT, 0);
    }

    /// The routine behind BRKKY.
    pub(super) fn break_pressed(&mut self) {
        if self.machine.memory.byte(KEYDIS) == 0 {
            for flag in [BRKKEY, SSFLAG, CRSINH, ATRACT] {
                self.machine.memory.set_byte(flag, 0);
            }
        }
    }
}
