//! What the OS, DOS 2.0S and the interpreter have left in memory and in the chips when a program starts.

use super::rom::{self, entry};
use super::{Context, Os, vertical_blank};
use crate::address::*;
use crate::machine::{Memory, Nmi, irq};
use crate::number::meter;
use crate::{Settings, Video};

const ENABLED_IRQS: u8 = irq::KEY | irq::BREAK;
const FIRST_PAGE_OF_ROM: u8 = 0xC0;
/// The first byte above DOS and the part of the interpreter that is not under the ROM.
const LOWEST_FREE_ADDRESS: u16 = 0x3629;

// DOS's settings, which programs read and change.
const OPEN_FILES_ALLOWED: u16 = 0x0709;
const DRIVES_PRESENT: u16 = 0x070A;
const DISK_WRITE_COMMAND: u16 = 0x0779;

const BYTES: &[(u16, u8)] = &[
    (BOOT, 1),
    (POKMSK, ENABLED_IRQS),
    (BRKKEY, 0xFF),
    (SOUNDR, 3),
    (DRKMSK, 0xFE),
    (LMARGN, 2),
    (RMARGN, 39),
    (RAMTOP, FIRST_PAGE_OF_ROM),
    (PTABW, 10),
    (SSKCTL, 3),
    (DSKTIM, 1),
    (CHSALT, (INTERNATIONAL_FONT >> 8) as u8),
    (SHFLOK, 0x40),
    (RAMSIZ, FIRST_PAGE_OF_ROM),
    (CH, 0xFF),
    (DDEVIC, b'1'),
    (DUNIT, 1),
    (DCOMND, b'R'),
    (DSTATS, 1),
    (DTIMLO, 15),
    (DVSTAT + 2, 1),
    (ATACHR, crate::atascii::EOL),
    (TRAPLN, 1),
    (PTIMOT, 30),
    (PUPBT1, 0x5C),
    (PUPBT1 + 1, 0x93),
    (PUPBT1 + 2, 0x25),
    (BASICF, 1),
    (OPEN_FILES_ALLOWED, 3),
    (DRIVES_PRESENT, 0b11),
    (DISK_WRITE_COMMAND, b'W'),
];

const WORDS: &[(u16, u16)] = &[
    (DOSVEC, entry::DOS_MENU),
    (DOSINI, entry::INTERPRETER_RESET),
    (FKDEF, rom::FUNCTION_KEY_TABLE_ADDRESS),
    (KEYDEF, rom::KEY_TABLE_ADDRESS),
    (VDSLST, entry::RESUME),
    (VPRCED, entry::PULL_AND_RESUME),
    (VINTER, entry::PULL_AND_RESUME),
    (VBREAK, entry::PULL_AND_RESUME),
    (VKEYBD, entry::KEY_INTERRUPT),
    (VSERIN, entry::SERIAL_INPUT_READY),
    (VSEROR, entry::SERIAL_OUTPUT_READY),
    (VSEROC, entry::SERIAL_OUTPUT_DONE),
    (VTIMR1, entry::PULL_AND_RESUME),
    (VTIMR2, entry::PULL_AND_RESUME),
    (VTIMR4, entry::PULL_AND_RESUME),
    (VIMIRQ, entry::IRQ_DISPATCH),
    (VVBLKI, entry::STAGE_ONE),
    (VVBLKD, entry::EXIT_BLANK),
    (CDTMA1, entry::SERIAL_TIMEOUT),
    (BRKKY, entry::BREAK_INTERRUPT),
    (DSCTLN, 128),
    (DBYTLO, 128),
    (MEMLO, LOWEST_FREE_ADDRESS),
];

/// In this order: port B's lines become outputs, and the interpreter then switches the ROM out.
const REGISTERS: [(u16, u8); 7] = [
    (PORTB, 0xFF),
    (PACTL, 0x3C),
    (PBCTL, 0x3C),
    (PORTB, 0xFE),
    (SKCTL, 3),
    (IRQEN, ENABLED_IRQS),
    (NMIEN, Nmi::VerticalBlank as u8),
];

impl Os<'_> {
    pub(super) fn start_up(&mut self, settings: &Settings) {
        rom::install(&mut self.machine.memory, settings);
        set_variables(&mut self.machine.memory, settings.video);
        vertical_blank::mark_shared_variables(&mut self.machine.memory);
        REGISTERS.into_iter().for_each(|(register, value)| self.machine.write_register(register, value));
        self.free_channels();
        self.open_devices();
        self.copy_shadows();
        self.read_controllers();

        // Nothing spent so far is this program's, not even what an earlier run on this thread left on the meter.
        self.clock.expire();
        meter::take();
        self.context = Context::Program;
        self.ask_host_about_frame();
        self.set_deadline();
    }
}

fn set_variables(memory: &mut Memory, video: Video) {
    BYTES.iter().for_each(|&(address, value)| memory.set_byte(address, value));
    WORDS.iter().for_each(|&(address, value)| memory.set_word(address, value));
    let (is_pal, repeat_delay, repeat_interval) = if video == Video::Pal { (1, 40, 5) } else { (0, 48, 6) };
    memory.set_byte(PALNTS, is_pal);
    memory.set_byte(KRPDEL, repeat_delay);
    memory.set_byte(KEYREP, repeat_interval);
    for (address, (device, table, _)) in (HATABS..).step_by(3).zip(rom::HANDLERS) {
        memory.set_byte(address, device);
        memory.set_word(address + 1, table);
    }
}
