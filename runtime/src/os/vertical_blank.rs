//! The OS's work in each vertical blank, in the pieces between which the program's own routines can run.

use super::Os;
use super::interrupts::{HELP_KEY, PAUSE_KEY, WITHOUT_MODIFIERS};
use crate::address::*;
use crate::cost::machine::{INTERRUPT, VBI_ENTRY, VBI_EXIT, VBI_STAGE_ONE, VBI_STAGE_TWO};
use crate::machine::{Memory, mark};

/// The bytes, as starts and lengths, that the OS's interrupts write.
const SET_BY_INTERRUPTS: [(u16, usize); 13] = [
    (BRKKEY, 4),
    (ATRACT, 3),
    (CDTMV1, 10),
    (CDTMF3, 3),
    (CDTMF5, 1),
    (VSFLAG, 1),
    (PADDL0, 24),
    (HELPFG, 1),
    (CRSINH, 1),
    (KEYDEL, 1),
    (CH1, 1),
    (CH, 1),
    (SSFLAG, 1),
];
/// The bytes that they only read.
const USED_BY_INTERRUPTS: [(u16, usize); 11] = [
    (POKMSK, 1),
    (CRITIC, 1),
    (VDSLST, 24),
    (VVBLKI, 8),
    (SDMCTL, 3),
    (BRKKY, 2),
    (KEYDIS, 1),
    (GPRIOR, 1),
    (PCOLR0, 9),
    (KRPDEL, 2),
    (CHACT, 2),
];

/// Makes the program wait for the machine before it touches what interrupts touch.
pub fn mark_shared_variables(memory: &mut Memory) {
    SET_BY_INTERRUPTS.into_iter().for_each(|(start, len)| memory.mark(start, len, mark::SET_BY_INTERRUPT));
    USED_BY_INTERRUPTS.into_iter().for_each(|(start, len)| memory.mark(start, len, mark::USED_BY_INTERRUPT));
}

impl Os<'_> {
    /// A vertical blank in which none of the program's code runs. It gives the cycles taken.
    #[inline]
    pub(super) fn whole_vertical_blank(&mut self) -> u32 {
        let cycles = INTERRUPT + VBI_ENTRY + VBI_STAGE_ONE + VBI_EXIT;
        self.machine.antic.write(NMIRES, 0);
        self.tick_clock();
        if self.machine.memory.byte(CRITIC) != 0 || self.masks_interrupts() {
            return cycles;
        }
        self.copy_shadows();
        self.finish_stage_two();
        cycles + VBI_STAGE_TWO
    }

    /// The clock, and attract mode, which dims and cycles the colours after some minutes without a key.
    #[inline]
    pub(super) fn tick_clock(&mut self) {
        let memory = &mut self.machine.memory;
        if increment(memory, RTCLOK + 2) {
            increment(memory, ATRACT);
            if increment(memory, RTCLOK + 1) {
                increment(memory, RTCLOK);
            }
        }
        let (mut mask, mut shift) = (0xFE, 0);
        if memory.byte(ATRACT) >= 0x80 {
            memory.set_byte(ATRACT, 0xFE);
            (mask, shift) = (0xF6, memory.byte(RTCLOK + 1));
        }
        memory.set_byte(DRKMSK, mask);
        memory.set_byte(COLRSH, shift);
        self.machine.gtia.colours[usize::from(COLPF1 - COLPM0)] = (memory.byte(COLOR1) ^ shift) & mask;
    }

    /// Counts a timer down if it runs, and tells whether it has just run out.
    #[inline]
    pub(super) fn count_down(&mut self, timer: u16) -> bool {
        let count = self.machine.memory.word(timer);
        if count != 0 {
            self.machine.memory.set_word(timer, count - 1);
        }
        count == 1
    }

    /// Stage two, up to timer 2.
    #[inline]
    pub(super) fn copy_shadows(&mut self) {
        let machine = &mut self.machine;
        machine.set_display(machine.memory.word(SDLSTL), machine.memory.byte(SDMCTL));
        if let Some(left) = machine.memory.byte(VSFLAG).checked_sub(1) {
            machine.memory.set_byte(VSFLAG, left);
            machine.write_register(VSCROL, left.wrapping_neg() & 7);
        }
        machine.write_consol(8);
        let byte = |shadow| machine.memory.byte(shadow);
        machine.gtia.prior = byte(GPRIOR);
        machine.gtia.colours = std::array::from_fn(|n| (byte(PCOLR0 + n as u16) ^ byte(COLRSH)) & byte(DRKMSK));
        machine.antic.chbase = byte(CHBAS);
        machine.antic.chactl = byte(CHACT);
    }

    /// Stage two, after timer 2.
    #[inline]
    pub(super) fn finish_stage_two(&mut self) {
        for (timer, flag) in [(CDTMV3, CDTMF3), (CDTMV4, CDTMF4), (CDTMV5, CDTMF5)] {
            if self.machine.memory.word(timer) != 0 {
                let has_run_out = self.count_down(timer);
                self.machine.memory.set_byte(flag, if has_run_out { 0 } else { 0xFF });
            }
        }
        self.repeat_key();
        self.read_controllers();
        self.machine.pokey.scan_paddles(self.machine.lines_passed());
    }

    #[inline]
    fn repeat_key(&mut self) {
        let (pokey, memory) = (&self.machine.pokey, &mut self.machine.memory);
        if !pokey.is_key_down() {
            memory.set_byte(KEYDEL, memory.byte(KEYDEL).saturating_sub(1));
            memory.set_byte(SRTIMR, 0);
        } else if memory.byte(SRTIMR) == 1 && memory.byte(KEYDIS) == 0 {
            memory.set_byte(SRTIMR, memory.byte(KEYREP));
            if pokey.kbcode != PAUSE_KEY && pokey.kbcode & WITHOUT_MODIFIERS != HELP_KEY {
                memory.set_byte(CH, pokey.kbcode);
            }
        } else {
            memory.set_byte(SRTIMR, memory.byte(SRTIMR).saturating_sub(1));
        }
    }

    /// An XL has two ports, and the shadows of the missing two repeat them.
    #[inline]
    pub(super) fn read_controllers(&mut self) {
        let machine = &mut self.machine;
        let port = machine.pia.read(PORTA);
        let sticks = [port & 15, port >> 4];
        let triggers = [TRIG0, TRIG1].map(|trigger| machine.gtia.read(trigger));
        let paddle_buttons = [2, 3, 6, 7].map(|bit| port >> bit & 1);
        for repeat in 0..2 {
            machine.memory.set_bytes(STICK0 + 2 * repeat, &sticks);
            machine.memory.set_bytes(STRIG0 + 2 * repeat, &triggers);
            machine.memory.set_bytes(PADDL0 + 4 * repeat, &machine.pokey.paddles);
            machine.memory.set_bytes(PTRIG0 + 4 * repeat, &paddle_buttons);
        }
    }
}

/// Adds one to a byte, and tells whether it carried.
#[inline]
fn increment(memory: &mut Memory, address: u16) -> bool {
    let (value, carried) = memory.byte(address).overflowing_add(1);
    memory.set_byte(address, value);
    carried
}
