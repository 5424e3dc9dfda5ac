//! What the hardware and the OS's interrupts take, in CPU cycles.

/// Machine cycles in a scan line.
pub const SCAN_LINE: u32 = 114;
/// Memory refresh, in every scan line.
pub const REFRESH: u32 = 9;
/// What ANTIC fetches for the missiles in each line of the picture.
pub const MISSILE_DMA: u32 = 1;
/// The same for the players, which bring the missiles with them.
pub const PLAYER_DMA: u32 = 5;

/// From the end of WSYNC to the start of the first load that finds the new line in VCOUNT.
pub const WSYNC_TO_VCOUNT: u32 = 4;
/// From the end of WSYNC to the end of the instruction during which a display-list interrupt comes, DMA included.
pub const WSYNC_TO_DLI: u32 = 22;

/// The processor's own answer to an interrupt.
pub const INTERRUPT: u32 = 7;
/// From there to the first instruction of a display-list interrupt.
pub const DLI_ENTRY: u32 = 11;
/// From there to the jump through VVBLKI, with the interpreter's switch of the ROM.
pub const VBI_ENTRY: u32 = 78;
/// The clock, attract mode and timer 1.
pub const VBI_STAGE_ONE: u32 = 88;
/// Shadows, the other timers, key repeat and the controllers.
pub const VBI_STAGE_TWO: u32 = 640;
/// XITVBV.
pub const VBI_EXIT: u32 = 22;
/// Finding the source of an IRQ.
pub const IRQ_DISPATCH: u32 = 110;
/// The keyboard's and the Break key's handlers.
pub const KEY_INTERRUPT: u32 = 110;
/// SETVBV, after its wait for the next scan line.
pub const SETVBV: u32 = 50;
/// A ROM routine of a few instructions.
pub const SHORT_ROUTINE: u32 = 12;

// The ROM's floating-point package, with typical operands.
/// Loading, storing, moving or clearing a number.
pub const FP_COPY: u32 = 95;
/// FADD and FSUB.
pub const FP_ADD: u32 = 450;
/// FMUL.
pub const FP_MULTIPLY: u32 = 5000;
/// FDIV.
pub const FP_DIVIDE: u32 = 9000;
/// Converting to or from text or an integer.
pub const FP_CONVERT: u32 = 1300;
/// The logarithms and powers.
pub const FP_FUNCTION: u32 = 140_000;
