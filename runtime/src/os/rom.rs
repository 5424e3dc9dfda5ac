//! What stands where the OS ROM would: its entry points, its tables and its character sets, but none of its code.

use super::floating_point::Operation;
use super::font;
use super::keymap::KEY_TABLE;
use super::screen::InnerRoutine;
use crate::Settings;
use crate::address::*;
use crate::machine::{Memory, ROM};

pub const NMI_VECTOR: u16 = 0xFFFA;
pub const IRQ_VECTOR: u16 = 0xFFFE;
pub const KEY_TABLE_ADDRESS: u16 = 0xFB51;
pub const FUNCTION_KEY_TABLE_ADDRESS: u16 = 0xFC11;
/// The table of DOS's handler for `D:`, which is in RAM.
pub const DISK_HANDLER: u16 = 0x07CB;

/// Addresses inside revision 2 of the XL's OS, and inside DOS 2.0S, that vectors hold and programs know.
pub mod entry {
    pub const NMI: u16 = 0xC018;
    pub const IRQ: u16 = 0xC02C;
    pub const IRQ_DISPATCH: u16 = 0xC030;
    pub const BREAK_INTERRUPT: u16 = 0xC092;
    /// The end of that routine. Programs turn Break off by pointing its vector here.
    pub const AFTER_BREAK: u16 = 0xC09E;
    pub const PULL_AND_RESUME: u16 = 0xC0CD;
    pub const RESUME: u16 = 0xC0CE;
    pub const STAGE_ONE: u16 = 0xC0E2;
    pub const AFTER_TIMER_1: u16 = 0xC114;
    pub const AFTER_TIMER_2: u16 = 0xC18B;
    pub const SET_VECTOR: u16 = 0xC272;
    pub const EXIT_BLANK: u16 = 0xC28A;
    pub const WARM_START: u16 = 0xC290;
    pub const RESET: u16 = 0xC2AA;
    pub const COLD_START: u16 = 0xC2C8;
    pub const DISK: u16 = 0xC6B3;
    pub const SERIAL: u16 = 0xC933;
    pub const CHANNEL_NOT_OPEN: u16 = 0xE4DC;
    pub const CIO: u16 = 0xE4DF;
    pub const INITIALIZE_SIO: u16 = 0xE95C;
    pub const SERIAL_OUTPUT_READY: u16 = 0xEAAD;
    pub const SERIAL_OUTPUT_DONE: u16 = 0xEAEC;
    pub const SERIAL_INPUT_READY: u16 = 0xEB2C;
    pub const SERIAL_TIMEOUT: u16 = 0xEC11;
    pub const SELF_TEST: u16 = 0xF223;
    pub const BELL: u16 = 0xF556;
    pub const CLICK: u16 = 0xF983;
    pub const KEY_INTERRUPT: u16 = 0xFC19;
    pub const FINE_SCROLL_DLI: u16 = 0xFCC4;
    pub const DOS_MENU: u16 = 0x179F;
    pub const INTERPRETER_RESET: u16 = 0x2080;

    /// Where a subroutine that BASIC called returns to. The ROM has nothing there.
    pub const END_OF_CALL: u16 = 0xCBF0;
    /// Where a handler that interrupted BASIC returns to.
    pub const END_OF_INTERRUPT: u16 = 0xCBF8;
}

/// The routines of a device handler, in the order of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerRoutine {
    /// Opens a channel.
    Open,
    /// Closes it.
    Close,
    /// Reads a byte.
    Get,
    /// Writes a byte.
    Put,
    /// Reports the status.
    Status,
    /// Any other command.
    Special,
}

/// A routine that is served natively.
#[derive(Clone, Copy)]
pub enum Routine {
    Nmi,
    Irq,
    IrqDispatch,
    KeyInterrupt,
    BreakInterrupt,
    PullAndResume,
    Resume,
    StageOne,
    AfterTimer1,
    AfterTimer2,
    ExitBlank,
    SetVector,
    Cio,
    ChannelNotOpen,
    Handler(u8, HandlerRoutine),
    Screen(InnerRoutine),
    Click,
    Bell,
    /// The display-list interrupt of the fine-scrolling editor.
    HideScrolledLine,
    InitializeSio,
    InitializeDisk,
    InitializeInterrupts,
    InitializeCio,
    /// DSKINV, which fills in the control block and goes on as SIOV.
    Disk,
    Serial,
    AddHandler,
    /// For a cassette or a loadable handler.
    NoAnswer,
    Return,
    FloatingPoint(Operation),
    EndRun,
}

const ROUTINES: &[(u16, Routine)] = &[
    (entry::NMI, Routine::Nmi),
    (entry::STAGE_ONE, Routine::StageOne),
    (entry::AFTER_TIMER_1, Routine::AfterTimer1),
    (entry::AFTER_TIMER_2, Routine::AfterTimer2),
    (entry::EXIT_BLANK, Routine::ExitBlank),
    (entry::IRQ, Routine::Irq),
    (entry::IRQ_DISPATCH, Routine::IrqDispatch),
    (entry::KEY_INTERRUPT, Routine::KeyInterrupt),
    (entry::BREAK_INTERRUPT, Routine::BreakInterrupt),
    (entry::PULL_AND_RESUME, Routine::PullAndResume),
    (entry::AFTER_BREAK, Routine::PullAndResume),
    (entry::AFTER_BREAK + 1, Routine::Resume),
    (entry::DISK, Routine::Disk),
    (entry::SERIAL, Routine::Serial),
    (entry::SERIAL_OUTPUT_READY, Routine::PullAndResume),
    (entry::SERIAL_OUTPUT_DONE, Routine::PullAndResume),
    (entry::SERIAL_INPUT_READY, Routine::PullAndResume),
    (entry::RESUME, Routine::Resume),
    (entry::SET_VECTOR, Routine::SetVector),
    (entry::CIO, Routine::Cio),
    (entry::CHANNEL_NOT_OPEN, Routine::ChannelNotOpen),
    (entry::CLICK, Routine::Click),
    (entry::BELL, Routine::Bell),
    (entry::FINE_SCROLL_DLI, Routine::HideScrolledLine),
    (entry::INITIALIZE_SIO, Routine::InitializeSio),
    (entry::SERIAL_TIMEOUT, Routine::Return),
    (entry::WARM_START, Routine::EndRun),
    (entry::RESET, Routine::EndRun),
    (entry::COLD_START, Routine::EndRun),
    (entry::SELF_TEST, Routine::EndRun),
    (entry::DOS_MENU, Routine::EndRun),
    (entry::INTERPRETER_RESET, Routine::EndRun),
    // The RTS that Atari documents, for code that wants to learn its own address.
    (0xE4C0, Routine::Return),
    // Where the other documented entries lead.
    (0xC6A3, Routine::InitializeDisk),
    (0xC00C, Routine::InitializeInterrupts),
    (0xE4C1, Routine::InitializeCio),
    (0xEC17, Routine::Return),
    (0xEEBC, Routine::AddHandler),
    (0xFD8D, Routine::NoAnswer),
    (0xFCF7, Routine::NoAnswer),
    (0xE915, Routine::NoAnswer),
    (0xE898, Routine::NoAnswer),
    // The ends of the vertical blank's routine and of the keyboard's.
    (0xC28E, Routine::PullAndResume),
    (0xC28F, Routine::Resume),
    (0xFC8E, Routine::PullAndResume),
    (0xFC8F, Routine::Resume),
    // Later entries into the keyboard's Get, which programs use as well.
    (0xF2F8, Routine::Handler(b'K', HandlerRoutine::Get)),
    (0xF302, Routine::Handler(b'K', HandlerRoutine::Get)),
    (0xEF9C, Routine::Screen(InnerRoutine::Open)),
    (0xF18F, Routine::Screen(InnerRoutine::Read)),
    (0xF1CA, Routine::Screen(InnerRoutine::Plot)),
    (0xF1D8, Routine::Screen(InnerRoutine::Show)),
    (0xF420, Routine::Screen(InnerRoutine::Clear)),
    (0xF9C2, Routine::Screen(InnerRoutine::Line)),
];

/// The documented entry points, each a JMP.
const JUMPS: [(u16, u16); 22] = [
    (DISKIV, 0xC6A3),
    (DSKINV, entry::DISK),
    (SIOV, entry::SERIAL),
    (SENDEV, 0xEC17),
    (INTINV, 0xC00C),
    (CIOINV, 0xE4C1),
    (RBLOKV, 0xFD8D),
    (CSOPIV, 0xFCF7),
    (PHENTV, 0xEEBC),
    (PHUNLV, 0xE915),
    (PHINIV, 0xE898),
    (SYSVBV, entry::STAGE_ONE),
    (XITVBV, entry::EXIT_BLANK),
    (SETVBV, entry::SET_VECTOR),
    (CIOV, entry::CIO),
    (SIOINV, entry::INITIALIZE_SIO),
    (BLKBDV, entry::SELF_TEST),
    (WARMSV, entry::WARM_START),
    (COLDSV, entry::COLD_START),
    (0xE480, entry::SELF_TEST),
    (0xE483, entry::SELF_TEST),
    // Programs tell an XL from an 800 by this one.
    (0xFCD8, entry::CLICK),
];

/// Each device, the address of its table and its routines. Some routines serve more than one table.
pub const HANDLERS: [(u8, u16, [u16; 6]); 6] = [
    (b'P', PRINTV, [0xFEC2, 0xFF07, 0xFEC1, 0xFECB, 0xFEA3, 0xFEC1]),
    (b'C', CASETV, [0xFCE6, 0xFDCF, 0xFD7A, 0xFDB4, 0xFDCC, 0xFCE5]),
    (b'E', EDITRV, [0xEF94, 0xF22E, 0xF24A, 0xF2B0, 0xF21E, 0xF22D]),
    (b'S', SCRENV, [0xEF8E, 0xF22E, 0xF180, 0xF1A4, 0xF21E, 0xF9AF]),
    (b'K', KEYBDV, [0xF21E, 0xF21E, 0xF2FD, 0xF22D, 0xF21E, 0xF22D]),
    (b'D', DISK_HANDLER, [0x08AB, 0x0B15, 0x0ABF, 0x09CC, 0x0B01, 0x0BA7]),
];

/// The ROM's date, processor, part number and revision, at `$C002` and `$FFEE`.
const IDENTITY: [u8; 10] = [0x10, 0x05, 0x83, 0x02, b'B', b'B', 0x00, 0x00, 0x01, 0x02];
/// What the 1200XL's F1 to F4 mean, alone and with Shift.
const FUNCTION_KEYS: [u8; 8] = [0x1C, 0x1D, 0x1E, 0x1F, 0x8E, 0x8F, 0x90, 0x91];
const JMP: u8 = 0x4C;
/// The opcode at each entry point, so that a copy of the ROM in RAM, and DOS, can be served too.
const JAM: u8 = 0x02;

fn all_routines() -> impl Iterator<Item = (u16, Routine)> {
    use HandlerRoutine::{Close, Get, Open, Put, Special, Status};
    let handlers = HANDLERS.iter().flat_map(|&(device, _, addresses)| {
        addresses.into_iter().zip([Open, Close, Get, Put, Status, Special].map(|which| Routine::Handler(device, which)))
    });
    let arithmetic = Operation::ENTRIES.iter().map(|&(address, which)| (address, Routine::FloatingPoint(which)));
    ROUTINES.iter().copied().chain(arithmetic).chain(handlers)
}

/// The routine that starts at an address.
pub fn routine_at(address: u16) -> Option<Routine> {
    let address = JUMPS.iter().find(|(from, _)| *from == address).map_or(address, |&(_, to)| to);
    all_routines().find(|(start, _)| *start == address).map(|(_, routine)| routine)
}

/// Fills the ROM, and the little of DOS that there is.
pub fn install(memory: &mut Memory, settings: &Settings) {
    // Programs show the ROM as static and take it for random numbers, so noise is a better stand-in than zeros.
    let mut noise = 1_u32;
    for address in ROM.into_iter().flatten() {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        memory.ram[address] = (noise >> 24) as u8;
    }
    all_routines().for_each(|(address, _)| memory.set_byte(address, JAM));
    for (from, to) in JUMPS {
        memory.set_byte(from, JMP);
        memory.set_word(from + 1, to);
    }
    for (_, table, routines) in HANDLERS {
        // The routines are entered by RTS, so the table holds their addresses less one.
        memory.set_bytes(table, routines.map(|address| (address - 1).to_le_bytes()).as_flattened());
        memory.set_byte(table + 15, 0);
    }
    memory.set_bytes(KEY_TABLE_ADDRESS, &KEY_TABLE);
    memory.set_bytes(FUNCTION_KEY_TABLE_ADDRESS, &FUNCTION_KEYS);
    memory.set_bytes(FONT, settings.font.as_deref().unwrap_or(&font::STANDARD));
    memory.set_bytes(INTERNATIONAL_FONT, settings.international_font.as_deref().unwrap_or(&font::INTERNATIONAL));
    memory.set_bytes(0xC002, &IDENTITY);
    memory.set_byte(0xC005, 0);
    memory.set_bytes(0xFFEE, &IDENTITY);
    // The checksum, by which programs tell revisions apart, and the processor's vectors.
    memory.set_bytes(0xFFF8, [0x6C8C, entry::NMI, entry::RESET, entry::IRQ].map(u16::to_le_bytes).as_flattened());
    memory.seal_rom();
}
