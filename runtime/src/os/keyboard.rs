//! The keyboard handler, `K:`, and the sounds of the console speaker.

use super::keymap::*;
use super::screen::controls::is_control;
use crate::Typed;
use crate::address::*;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};

const NO_KEY: u8 = 0xFF;
const SPEAKER: u8 = 0x08;
const CLICKS_IN_BELL: u32 = 33;

handler!(Keyboard);

impl Keyboard<'_, '_> {
    /// Waits for a key that makes a character.
    pub fn keyboard_get(&mut self) -> Flow<u8> {
        self.kernel.keep_up(cost::KEY)?;
        let character = loop {
            let code = self.kernel.read(CH);
            self.kernel.running()?;
            self.kernel.check_break()?;
            if code != NO_KEY {
                match self.take_key(code)? {
                    Some(character) => break character,
                    None => continue,
                }
            }
            match self.kernel.host.typed() {
                Typed::Character(character) => break character,
                Typed::Nothing => self.wait_for_controls()?,
                Typed::Never => {
                    return Err(self.kernel.fail("the program waits for a key, but its input is used up".to_owned()));
                }
            }
        };
        self.kernel.set_var(ATACHR, character);
        Ok(character)
    }

    /// The character of a key that has been pressed, if there is one; never waits.
    pub fn keyboard_poll(&mut self) -> Flow<Option<u8>> {
        let code = self.kernel.read(CH);
        let meaning = KEY_TABLE.get(usize::from(code)).copied().unwrap_or(UNUSED);
        // A key that makes no character stays in CH.
        if (UNUSED..=END_OF_FILE).contains(&meaning) {
            return Ok(None);
        }
        self.kernel.keep_up(cost::KEY)?;
        self.take_key(code)
    }

    /// Keys change when a frame begins.
    fn wait_for_controls(&mut self) -> Flow {
        self.kernel.wait_scan_lines(4)?;
        self.kernel.wait_vcount(1)
    }

    /// Takes a key out of CH and gives its character, or acts on it if it has none.
    fn take_key(&mut self, code: u8) -> Flow<Option<u8>> {
        self.kernel.set_var(HOLDCH, code);
        self.kernel.write(CH, NO_KEY);
        if self.kernel.var(NOCLIK) == 0 {
            self.click()?;
        }
        let mut meaning = self.meaning_of(code);
        if code < SHIFT && meaning.is_ascii_lowercase() {
            meaning = self.meaning_of(code | self.kernel.var(SHFLOK));
        }
        if (F1..=F4).contains(&meaning) {
            let entry = meaning - F1 + if code & SHIFT == 0 { 0 } else { 4 };
            meaning = self.kernel.read(self.kernel.word_var(FKDEF).wrapping_add(entry.into()));
        }
        match meaning {
            INVERSE => self.kernel.set_var(INVFLG, self.kernel.var(INVFLG) ^ 0x80),
            CAPS => self.kernel.set_var(SHFLOK, if self.kernel.var(SHFLOK) == 0 { SHIFT } else { 0 }),
            CAPS_LOCK => self.kernel.set_var(SHFLOK, SHIFT),
            CONTROL_LOCK => self.kernel.set_var(SHFLOK, CONTROL),
            END_OF_FILE => return Err(ErrorCode::END_OF_FILE.into()),
            CLICK_SWITCH => self.kernel.set_var(NOCLIK, !self.kernel.var(NOCLIK)),
            UNUSED..=LAST_FUNCTION => {}
            character => {
                let character = if is_control(character) { character } else { character ^ self.kernel.var(INVFLG) };
                self.kernel.set_var(ATACHR, character);
                return Ok(Some(character));
            }
        }
        Ok(None)
    }

    fn meaning_of(&mut self, code: u8) -> u8 {
        if code >= SHIFT | CONTROL {
            UNUSED
        } else {
            self.kernel.read(self.kernel.word_var(KEYDEF).wrapping_add(code.into()))
        }
    }

    /// Eight waves of sixteen scan lines each.
    pub fn click(&mut self) -> Flow {
        for level in [SPEAKER, 0].into_iter().cycle().take(16) {
            self.kernel.write(CONSOL, level);
            self.kernel.wait_scan_lines(8)?;
        }
        Ok(())
    }

    pub fn ring_bell(&mut self) -> Flow {
        (0..CLICKS_IN_BELL).try_for_each(|_| self.click())
    }
}
