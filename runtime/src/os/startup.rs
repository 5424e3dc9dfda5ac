//! What the OS, DOS 2.0S and the interpreter have left in memory and in the chips when a program starts.

use super::cio::Cio;
use super::disk::{Disk, Embedded};
use super::kernel::Kernel;
use super::{entry, rom, routines, vertical_blank};
use crate::address::*;
use crate::machine::{Memory, Nmi, irq};
use crate::{Host, Settings, Video};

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
    (FKDEF, entry::FUNCTION_KEY_TABLE_ADDRESS),
    (KEYDEF, entry::KEY_TABLE_ADDRESS),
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

/// The machine as a program finds it, at the start of frame 0.
pub fn start<'h>(settings: &Settings, files: Embedded, host: &'h mut dyn Host) -> Kernel<'h> {
    let mut kernel = Kernel::new(settings, Disk::new(files), routines::serve, host);
    let machine = &mut kernel.machine;
    rom::install(&mut machine.memory, settings);
    set_variables(&mut machine.memory, settings.video);
    vertical_blank::mark_shared_variables(&mut machine.memory);
    REGISTERS.into_iter().for_each(|(register, value)| machine.write_register(register, value));
    Cio::of(&mut kernel).free_channels();
    Cio::of(&mut kernel).open_devices();
    vertical_blank::copy_shadows(&mut kernel.machine);
    vertical_blank::read_controllers(&mut kernel.machine);
    kernel.start_the_clock();
    kernel
}

fn set_variables(memory: &mut Memory, video: Video) {
    BYTES.iter().for_each(|&(address, value)| memory.set_byte(address, value));
    WORDS.iter().for_each(|&(address, value)| memory.set_word(address, value));
    let (is_pal, repeat_delay, repeat_interval) = if video == Video::Pal { (1, 40, 5) } else { (0, 48, 6) };
    memory.set_byte(PALNTS, is_pal);
    memory.set_byte(KRPDEL, repeat_delay);
    memory.set_byte(KEYREP, repeat_interval);
    for (address, (device, table, _)) in (HATABS..).step_by(3).zip(entry::HANDLERS) {
        memory.set_byte(address, device);
        memory.set_word(address + 1, table);
    }
}
