//! The vectors of the machine's interrupts, and the keyboard's two routines.

use super::entry;
use crate::address::*;
use crate::machine::{Machine, Memory, irq};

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
struct HalfWrittenVector {
    poked: u16,
    old_address: u16,
    /// The scan line, counted from the start, at which the change is taken as meant.
    counts_from: u64,
}

/// Where interrupts lead.
#[derive(Default)]
pub struct Interrupts {
    half_written: Option<HalfWrittenVector>,
}

impl Interrupts {
    /// Whether this is a byte of a vector that programs set with two POKEs.
    pub fn is_vector(address: u16) -> bool {
        matches!(address & !1, VDSLST | VVBLKI | VVBLKD)
    }

    /// POKE is about to write this byte of such a vector.
    pub fn note_poke(&mut self, poked: u16, machine: &Machine) {
        const PATIENCE: u64 = 200;
        let now = machine.lines_passed();
        let completes = self.half_written.is_some_and(|half| half.poked == poked ^ 1 && now < half.counts_from);
        let old_address = machine.memory.word(poked & !1);
        self.half_written =
            (!completes).then_some(HalfWrittenVector { poked, old_address, counts_from: now + PATIENCE });
    }

    pub fn address_behind(&self, vector: u16, machine: &Machine) -> u16 {
        match self.half_written {
            Some(half) if half.poked & !1 == vector && machine.lines_passed() < half.counts_from => half.old_address,
            _ => machine.memory.word(vector),
        }
    }

    /// Whether some interrupt could lead to the program's own machine code.
    #[inline]
    pub fn may_run_machine_code(memory: &Memory) -> bool {
        Self::may_blank_run_machine_code(memory)
            | (memory.word(VIMIRQ) != entry::IRQ_DISPATCH)
            | (memory.word(VKEYBD) != entry::KEY_INTERRUPT)
            | (memory.word(BRKKY) != entry::BREAK_INTERRUPT)
            | (memory.word(entry::IRQ_VECTOR) != entry::IRQ)
    }

    #[inline]
    pub fn may_blank_run_machine_code(memory: &Memory) -> bool {
        (memory.word(VVBLKI) != entry::STAGE_ONE)
            | (memory.word(VVBLKD) != entry::EXIT_BLANK)
            | (memory.word(CDTMV1) | memory.word(CDTMV2) != 0)
            | (memory.word(entry::NMI_VECTOR) != entry::NMI)
    }

    /// Acknowledges the first source that asks for an IRQ, and gives its vector.
    pub fn acknowledge(machine: &mut Machine) -> Option<u16> {
        let (source, vector) = IRQ_VECTORS.into_iter().find(|(source, _)| machine.pokey.pending & source != 0)?;
        machine.write_register(IRQEN, !source);
        machine.write_register(IRQEN, machine.memory.byte(POKMSK));
        Some(vector)
    }

    /// The routine behind VKEYBD.
    pub fn key_pressed(machine: &mut Machine) {
        let (code, memory) = (machine.pokey.kbcode, &mut machine.memory);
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
    pub fn break_pressed(machine: &mut Machine) {
        if machine.memory.byte(KEYDIS) == 0 {
            for flag in [BRKKEY, SSFLAG, CRSINH, ATRACT] {
                machine.memory.set_byte(flag, 0);
            }
        }
    }
}
