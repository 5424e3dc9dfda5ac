//! Opening the screen: GRAPHICS's memory layout and display list.

use super::Display;
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::entry;
use crate::os::screen::mode::Mode;
use crate::os::screen::{Screen, TEXT_ROW, WINDOW_ROWS};

// Bits of OPEN's first auxiliary byte.
const WITH_WINDOW: u8 = 0x10;
const KEEP_SCREEN: u8 = 0x20;

// Display list instructions and their option bits.
const EIGHT_BLANK_LINES: u8 = 0x70;
const JUMP_AND_WAIT: u8 = 0x41;
const TEXT_LINE: u8 = 0x02;
const SCROLLED: u8 = 0x20;
const LOAD_ADDRESS: u8 = 0x40;
const INTERRUPT: u8 = 0x80;

/// ANTIC cannot fetch across a 4 KB boundary, so the largest screens are loaded anew at this row.
const ROW_AT_4K: u8 = 94;
/// The list is rewritten when the beam has left the picture.
const SAFE_VCOUNT: u8 = 122;
const DEFAULT_COLOURS: [u8; 5] = [0x28, 0xCA, 0x94, 0x46, 0x00];

/// Where a screen's parts go.
struct Placement {
    screen: u16,
    window: u16,
    list_address: u16,
    list: Vec<u8>,
}

impl Placement {
    fn new(number: u8, top: u16, has_window: bool, fine_scrolling: bool) -> Self {
        let mode = Mode::numbered(number);
        let screen = top.wrapping_sub(mode.memory);
        let window = top.wrapping_sub(u16::from(WINDOW_ROWS) * TEXT_ROW);
        let rows = if has_window { mode.rows / 6 * 5 } else { mode.rows };

        let mut list = vec![EIGHT_BLANK_LINES; 3];
        let mut add_rows = |line: u8, address: u16, count: u8| {
            list.push(line | LOAD_ADDRESS);
            list.extend(address.to_le_bytes());
            list.extend(std::iter::repeat_n(line, usize::from(count) - 1));
        };
        let text_line = if fine_scrolling { TEXT_LINE | SCROLLED } else { TEXT_LINE };
        if number == 0 {
            add_rows(text_line, screen, rows);
        } else if mode.memory > 0x1000 {
            add_rows(mode.antic, screen, ROW_AT_4K);
            add_rows(mode.antic, top.wrapping_sub(0x1000), rows - ROW_AT_4K);
        } else {
            add_rows(mode.antic, screen, rows);
        }
        if has_window {
            add_rows(text_line, window, WINDOW_ROWS);
        }
        if fine_scrolling && (has_window || number == 0) {
            list.pop();
            list.extend([text_line | INTERRUPT, TEXT_LINE]);
        }

        // The lists of the larger screens end with a page, so as not to cross a 1 KB boundary.
        let end = if mode.memory >= 4000 { screen.wrapping_sub(1) & 0xFF00 } else { screen };
        let list_address = end.wrapping_sub(list.len() as u16 + 3);
        list.push(JUMP_AND_WAIT);
        list.extend(list_address.to_le_bytes());
        Self { screen, window, list_address, list }
    }
}

impl Display<'_, '_> {
    /// OPEN of `S:` in any mode but 0. If the screen does not fit, GRAPHICS 0 is opened instead.
    pub fn open_screen(&mut self, options: u8, mode: u8) -> Flow {
        let opened = self.set_up_screen(mode & 0x0F, options, true);
        if opened == Err(ErrorCode::SCREEN_MEMORY.into()) {
            self.open_editor()?;
        }
        opened
    }

    /// OPEN of `E:`.
    pub fn open_editor(&mut self) -> Flow {
        self.set_up_screen(0, 0, true)
    }

    /// The GRAPHICS 0 that a program finds.
    pub fn open_first_screen(&mut self) -> Flow {
        self.set_up_screen(0, 0, false)
    }

    /// CLOSE of `E:` or `S:`, which only ends fine scrolling.
    pub fn close_screen(&mut self) -> Flow {
        if self.kernel.var(FINE) & 0x80 == 0 {
            return Ok(());
        }
        self.kernel.write(NMIEN, 0x40);
        self.kernel.write(FINE, 0);
        self.kernel.write_word(VDSLST, entry::RESUME);
        self.open_editor()
    }

    fn set_up_screen(&mut self, number: u8, options: u8, wait_for_beam: bool) -> Flow {
        let has_window = options & WITH_WINDOW != 0 && !(9..=11).contains(&number);
        let top = u16::from(self.kernel.var(RAMTOP)) << 8;
        let layout = Placement::new(number, top, has_window, self.kernel.var(FINE) != 0);
        let below_list = layout.list_address.wrapping_sub(1);
        if below_list <= self.kernel.word_var(APPMHI) || below_list > top.wrapping_sub(1) {
            return Err(ErrorCode::SCREEN_MEMORY.into());
        }

        self.reset_display_registers(number);
        self.kernel.set_var(DINDEX, number);
        self.kernel.set_word_var(SAVMSC, layout.screen);
        self.kernel.set_word_var(TXTMSC, layout.window);
        // Where the list's closing jump is.
        self.kernel.set_word_var(SAVADR, layout.list_address.wrapping_add(layout.list.len() as u16 - 3));
        self.kernel.set_var(DSTAT, 1);
        self.kernel.set_var(BOTSCR, if has_window { WINDOW_ROWS } else { 24 });
        for cleared in [TINDEX, SWPFLG, CRSINH] {
            self.kernel.set_var(cleared, 0);
        }
        self.kernel.machine.memory.set_bytes(TABMAP, &[0x01; (LOGMAP - TABMAP) as usize]);
        self.kernel.keep_up(cost::reserve_screen(Mode::numbered(number).memory))?;
        if wait_for_beam {
            self.kernel.wait_vcount(SAFE_VCOUNT)?;
        }

        for (offset, &byte) in (0..).zip(&layout.list) {
            self.kernel.poke(layout.list_address.wrapping_add(offset), byte);
        }
        self.kernel.write_word(SDLSTL, layout.list_address);
        self.kernel.set_word_var(MEMTOP, below_list);
        self.kernel.keep_up(cost::DISPLAY_LIST_BYTE * layout.list.len() as u32)?;

        if options & KEEP_SCREEN == 0 {
            Screen::of(self.kernel).clear_screen()?;
            self.kernel.set_var(TXTROW, 0);
            self.kernel.set_var(TXTCOL, self.kernel.var(LMARGN));
        }
        self.kernel.write(SDMCTL, self.kernel.var(SDMCTL) | 0x22);
        Screen::of(self.kernel).show_cursor();
        Ok(())
    }

    /// Restores the standard colours, font and interrupts, and turns the picture off until the screen is ready.
    fn reset_display_registers(&mut self, number: u8) {
        self.kernel.write(CHBAS, (FONT >> 8) as u8);
        self.kernel.write(CHSALT, (INTERNATIONAL_FONT >> 8) as u8);
        self.kernel.write(CHACT, 2);
        self.kernel.write(SDMCTL, 2);

        let interrupts = self.kernel.var(POKMSK) | 0xC0;
        self.kernel.write(POKMSK, interrupts);
        self.kernel.write(IRQEN, interrupts);
        let fine_scrolling = self.kernel.var(FINE) & 0x80 != 0;
        if fine_scrolling {
            self.kernel.write_word(VDSLST, entry::FINE_SCROLL_DLI);
        }
        self.kernel.write(NMIEN, if fine_scrolling { 0xC0 } else { 0x40 });

        for (register, colour) in (COLOR0..).zip(DEFAULT_COLOURS) {
            self.kernel.write(register, colour);
        }
        if number == 11 {
            // Its pixels are hues, which take their luminance from the background.
            self.kernel.write(COLOR4, 6);
        }
        let gtia_mode = if (9..=11).contains(&number) { number - 8 } else { 0 };
        self.kernel.write(GPRIOR, self.kernel.var(GPRIOR) & 0x3F | gtia_mode << 6);
    }
}
