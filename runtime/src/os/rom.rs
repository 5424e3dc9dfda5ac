//! What stands where the OS ROM would: its entry points, its tables and its character sets, but none of its code.

use super::display::InnerRoutine;
use super::entry::{self, FUNCTION_KEY_TABLE_ADDRESS, HANDLERS, HandlerRoutine, KEY_TABLE_ADDRESS};
use super::floating_point::Operation;
use super::font;
use super::keymap::KEY_TABLE;
use crate::Settings;
use crate::address::*;
use crate::machine::{Memory, ROM};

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
