//! Addresses inside revision 2 of the XL's OS, and inside DOS 2.0S, that vectors hold and programs know.

use crate::address::{CASETV, EDITRV, KEYBDV, PRINTV, SCRENV};

pub const NMI_VECTOR: u16 = 0xFFFA;
pub use crate::machine::cpu::IRQ_VECTOR;
pub const KEY_TABLE_ADDRESS: u16 = 0xFB51;
pub const FUNCTION_KEY_TABLE_ADDRESS: u16 = 0xFC11;
/// The table of DOS's handler for `D:`, which is in RAM.
pub const DISK_HANDLER: u16 = 0x07CB;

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

/// Each device, the address of its table and its routines. Some routines serve more than one table.
pub const HANDLERS: [(u8, u16, [u16; 6]); 6] = [
    (b'P', PRINTV, [0xFEC2, 0xFF07, 0xFEC1, 0xFECB, 0xFEA3, 0xFEC1]),
    (b'C', CASETV, [0xFCE6, 0xFDCF, 0xFD7A, 0xFDB4, 0xFDCC, 0xFCE5]),
    (b'E', EDITRV, [0xEF94, 0xF22E, 0xF24A, 0xF2B0, 0xF21E, 0xF22D]),
    (b'S', SCRENV, [0xEF8E, 0xF22E, 0xF180, 0xF1A4, 0xF21E, 0xF9AF]),
    (b'K', KEYBDV, [0xF21E, 0xF21E, 0xF2FD, 0xF22D, 0xF21E, 0xF22D]),
    (b'D', DISK_HANDLER, [0x08AB, 0x0B15, 0x0ABF, 0x09CC, 0x0B01, 0x0BA7]),
];
