//! The OS's work in each vertical blank, in the pieces between which the program's own routines can run.

use super::interrupts::{HELP_KEY, PAUSE_KEY, WITHOUT_MODIFIERS};
use crate::address::*;
use crate::cost::machine::{INTERRUPT, VBI_ENTRY, VBI_EXIT, VBI_STAGE_ONE, VBI_STAGE_TWO};
use crate::machine::{Machine, Memory, mark};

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

/// A vertical blank in which none of the program's code runs. It gives the cycles taken.
#[inline]
pub fn whole(machine: &mut Machine, irqs_are_masked: bool) -> u32 {
    let cycles = INTERRUPT + VBI_ENTRY + VBI_STAGE_ONE + VBI_EXIT;
    machine.antic.write(NMIRES, 0);
    tick_clock(machine);
    if machine.memory.byte(CRITIC) != 0 || irqs_are_masked {
        return cycles;
    }
    copy_shadows(machine);
    finish_stage_two(machine);
    cycles + VBI_STAGE_TWO
}

/// The clock, and attract mode, which dims and cycles the colours after some minutes without a key.
#[inline]
pub fn tick_clock(machine: &mut Machine) {
    let memory = &mut machine.memory;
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
    machine.gtia.colours[usize::from(COLPF1 - COLPM0)] = (memory.byte(COLOR1) ^ shift) & mask;
}

/// Counts a timer down if it runs, and tells whether it has just run out.
#[inline]
pub fn count_down(machine: &mut Machine, timer: u16) -> bool {
    let count = machine.memory.word(timer);
    if count != 0 {
        machine.memory.set_word(timer, count - 1);
    }
    count == 1
}

/// Stage two, up to timer 2.
#[inline]
pub fn copy_shadows(machine: &mut Machine) {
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
pub fn finish_stage_two(machine: &mut Machine) {
    for (timer, flag) in [(CDTMV3, CDTMF3), (CDTMV4, CDTMF4), (CDTMV5, CDTMF5)] {
        if machine.memory.word(timer) != 0 {
            let has_run_out = count_down(machine, timer);
            machine.memory.set_byte(flag, if has_run_out { 0 } else { 0xFF });
        }
    }
    repeat_key(machine);
    read_controllers(machine);
    machine.pokey.scan_paddles(machine.lines_passed());
}

#[inline]
fn repeat_key(machine: &mut Machine) {
    let (pokey, memory) = (&machine.pokey, &mut machine.memory);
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
pub fn read_controllers(machine: &mut Machine) {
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

/// Adds one to a byte, and tells whether it carried.
#[inline]
fn increment(memory: &mut Memory, address: u16) -> bool {
    let (value, carried) = memory.byte(address).overflowing_add(1);
    memory.set_byte(address, value);
    carried
}
