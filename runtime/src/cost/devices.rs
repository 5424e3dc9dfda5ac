//! Cycles for input, output, graphics and sound.
//!
//! A statement's constant is its own part, with constant operands. The handlers add theirs as they work, so the total
//! follows the mode, the text and the pixels.

/// Every PRINT and LPRINT, before its items. The compiler spends this.
pub const PRINT_STATEMENT: u32 = 109;
/// The `#6;` of a PRINT. The compiler spends this.
pub const PRINT_CHANNEL: u32 = 540;

pub(crate) use parts::*;

mod parts {
    // Statements
    pub const CHANNEL: u32 = 464;
    pub const PRINT_ITEM: u32 = 600;
    pub const NUMBER_TO_TEXT: u32 = 980;
    pub const TAB: u32 = 60;
    pub const TAB_SPACE: u32 = 24;
    pub const PUT_CHARACTER: u32 = 120;
    pub const PUT: u32 = 575;
    pub const GET: u32 = 835;
    pub const GET_KEY: u32 = 1007;
    /// Beyond the fetching of a literal.
    pub const INKEY: u32 = 66;
    pub const INKEY_FOUND: u32 = 396;
    pub const PUT_NUMBER: u32 = 690;
    pub const GET_NUMBER: u32 = 800;
    pub const BLOCK: u32 = 1200;
    pub const INPUT: u32 = 300;
    pub const INPUT_ITEM: u32 = 1500;
    pub const OPEN: u32 = 1900;
    pub const XIO: u32 = 2400;
    pub const NAME_ONLY: u32 = 900;
    pub const CLOSE: u32 = 190;
    pub const CLOSE_EACH: u32 = 87;
    pub const STATUS: u32 = 850;
    pub const NOTE: u32 = 1600;
    pub const POINT: u32 = 1200;
    pub const GRAPHICS: u32 = 1050;
    pub const COLOR: u32 = 522;
    pub const POSITION: u32 = 1005;
    /// A coordinate from 100 up has a second pair of digits to convert.
    pub const LARGE_COORDINATE: u32 = 45;
    pub const PLOT: u32 = 90;
    pub const LOCATE: u32 = 720;
    pub const DRAWTO: u32 = 70;
    pub const CLS: u32 = 200;
    pub const CIRCLE: u32 = 2440;
    pub const SECOND_RADIUS: u32 = 460;
    pub const PAINT: u32 = 1354;
    pub const TEXT: u32 = 1352;
    pub const SETCOLOR: u32 = 1497;
    pub const SOUND: u32 = 2027;
    pub const DSOUND: u32 = 2066;
    pub const SILENCE: u32 = 148;

    // CIO, and the devices other than the screen
    pub const CIO_COMMAND: u32 = 575;
    pub const CIO_HANDLER: u32 = 111;
    pub const CIO_OPEN: u32 = 140;
    pub const CIO_TRANSFER: u32 = 110;
    pub const CIO_BYTE: u32 = 130;
    pub const KEY: u32 = 330;
    pub const PRINTER_BYTE: u32 = 60;
    // The disk is a drive that never has to wait: these are DOS's own work.
    pub const DISK_DIRECTORY: u32 = 6000;
    pub const DISK_BYTE: u32 = 110;
    pub const DISK_BURST_BYTE: u32 = 10;

    // The display handler
    pub const SCREEN_PUT: u32 = 95;
    pub const SCREEN_GET: u32 = 135;
    pub const DECODE_CHARACTER: u32 = 65;
    pub const DRAW: u32 = 72;
    pub const ADVANCE: u32 = 82;
    pub const MARGIN_TEST: u32 = 16;
    pub const READ_PIXEL: u32 = 33;
    pub const WRITE_PIXEL: u32 = 53;
    /// For each bit between a pixel and the low end of its byte.
    pub const PIXEL_SHIFT: u32 = 12;
    pub const NEXT_ROW: u32 = 70;
    pub const CLEAR_BYTE: u32 = 11;
    pub const DISPLAY_LIST_BYTE: u32 = 70;

    /// Clearing the screen, besides the bytes themselves.
    pub const fn clear_screen(bytes: u16) -> u32 {
        30 + bytes as u32 / 21
    }

    /// The address of a pixel, which is worked out by shifting.
    pub const fn locate_pixel(bytes_per_row: u16, bits_per_pixel: u8) -> u32 {
        127 + 15 * (bytes_per_row / 5).ilog2() + 12 * (8 / bits_per_pixel).ilog2()
    }

    /// Opening the screen, which counts down from RAMTOP in steps of 40 bytes.
    pub const fn reserve_screen(bytes: u16) -> u32 {
        700 + 50 * (bytes as u32 / 40)
    }

    // The editor
    pub const EDITOR_ENTRY: u32 = 270;
    pub const SWAP_CURSORS: u32 = 354;
    pub const CONTROL_TRIED: u32 = 17;
    pub const CONTROL: u32 = 70;
    pub const CHANGE_ROW: u32 = 40;
    pub const LOGICAL_ROW: u32 = 110;
    pub const WRAP: u32 = 200;
    pub const TAB_COLUMN: u32 = 100;
    pub const PUSH_CHARACTER: u32 = 92;
    pub const PULL_CHARACTER: u32 = 286;
    pub const MEASURE_CHARACTER: u32 = 90;
    pub const LINE_MAP_BIT: u32 = 165;
    pub const INSERT_ROW: u32 = 400;
    pub const MOVE_UP_BYTE: u32 = 16;
    pub const MOVE_DOWN_BYTE: u32 = 17;

    /// Moving rows up, besides the bytes themselves.
    pub const fn scroll(bytes: u16) -> u32 {
        260 + bytes as u32 / 3
    }

    // Lines, circles, fills and text
    pub const LINE: u32 = 215;
    pub const LINE_DIAGONAL_STEP: u32 = 50;
    pub const FILL_ROW: u32 = 130;
    pub const FILL_POINT: u32 = 136;
    pub const CIRCLE_STEP: u32 = 380;
    pub const CIRCLE_POINT: u32 = 36;
    pub const CIRCLE_CLIPPED_POINT: u32 = 55;
    pub const PAINT_RUN: u32 = 602;
    pub const PAINT_PIXEL: u32 = 100;
    /// A neighbour that turns out not to need paint.
    pub const PAINT_PROBE: u32 = 165;
    pub const TEXT_ROW: u32 = 36;
    pub const TEXT_PIXEL: u32 = 60;

    /// A point of a line, besides finding its pixel. The range check is shorter where columns pass 255.
    pub const fn line_point(columns: u16) -> u32 {
        if columns > 255 { 344 } else { 355 }
    }

    /// Finding a glyph and its place, and making a mask for each pixel of a byte.
    pub const fn text_character(bits_per_pixel: u8) -> u32 {
        match bits_per_pixel {
            1 => 614,
            2 => 526,
            4 => 516,
            _ => 400,
        }
    }
}
