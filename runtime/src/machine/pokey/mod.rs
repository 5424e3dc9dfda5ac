//! POKEY: keyboard, paddles, timer interrupts and RANDOM. Its sound is in [`sound`].
//!
//! Not emulated: the serial port, and holding the chip in reset through SKCTL. Timer interrupts come at the end of
//! a scan line. RANDOM is a seeded generator that steps with each read, so that a run can be repeated.

mod band_limit;
mod random;
mod sound;

use crate::address::{ALLPOT, AUDCTL, AUDF1, IRQEN, IRQST, KBCODE, POT0, POT7, POTGO, RANDOM, SKCTL, SKSTAT, STIMER};
use crate::cost::machine::SCAN_LINE;
use crate::{Controls, Key, Video};
pub use random::Random;
use sound::Sound;
use std::num::NonZeroU32;

/// The bits of IRQEN and IRQST.
pub mod irq {
    /// Voice 1 has counted down.
    pub const TIMER_1: u8 = 0x01;
    /// Voice 2 has counted down.
    pub const TIMER_2: u8 = 0x02;
    /// Voice 4 has counted down.
    pub const TIMER_4: u8 = 0x04;
    /// A key was pressed.
    pub const KEY: u8 = 0x40;
    /// Break was pressed.
    pub const BREAK: u8 = 0x80;
}

/// The voice behind each timer interrupt.
const TIMERS: [(u8, usize); 3] = [(irq::TIMER_1, 0), (irq::TIMER_2, 1), (irq::TIMER_4, 3)];
/// The bit of IRQST that says, by being clear, that the serial port has nothing to send.
const SERIAL_IDLE: u8 = 0x08;
/// The bit of SKCTL that finishes a paddle scan at once.
const FAST_PADDLES: u8 = 0x04;
const PADDLE_AT_REST: u8 = 228;

/// The chip for sound and for most input.
pub struct Pokey {
    pub(super) sound: Sound,
    /// RANDOM, which does not depend on time.
    pub random: Random,
    irqen: u8,
    /// A bit for each interrupt that has not been acknowledged.
    pub pending: u8,
    /// Machine cycles until each timer's next interrupt.
    timers: [u32; 3],
    skctl: u8,
    /// The code of the last key pressed.
    pub kbcode: u8,
    key: Option<Key>,
    shift: bool,
    break_key: bool,
    /// The counts at which the paddles' scans end.
    pub paddles: [u8; 4],
    /// The scan line, counted from the start, at which the paddles' counters last began.
    paddle_scan_start: Option<u64>,
}

impl Pokey {
    pub(super) fn new(video: Video, seed: NonZeroU32) -> Self {
        Self {
            sound: Sound::new(video),
            random: Random::new(seed),
            irqen: 0,
            pending: 0,
            timers: [0; 3],
            skctl: 0,
            kbcode: 0xFF,
            key: None,
            shift: false,
            break_key: false,
            paddles: [PADDLE_AT_REST; 4],
            paddle_scan_start: None,
        }
    }

    /// Whether a key is held.
    #[inline]
    pub fn is_key_down(&self) -> bool {
        self.key.is_some()
    }

    /// Starts the paddles' counters, which count scan lines.
    #[inline]
    pub fn scan_paddles(&mut self, line: u64) {
        self.paddle_scan_start = Some(line);
    }

    pub(super) fn read(&mut self, register: u16, line: u64) -> u8 {
        let counted = match self.paddle_scan_start {
            Some(start) if self.skctl & FAST_PADDLES == 0 => u8::try_from(line - start).unwrap_or(u8::MAX),
            _ => u8::MAX,
        };
        let paddle = |index: u16| self.paddles.get(usize::from(index)).copied().unwrap_or(PADDLE_AT_REST);
        match register {
            POT0..=POT7 => paddle(register - POT0).min(counted),
            ALLPOT => (0..8).fold(0, |scanning, index| scanning | u8::from(counted < paddle(index)) << index),
            KBCODE => self.kbcode,
            RANDOM => self.random.read(),
            IRQST => !(self.pending | SERIAL_IDLE),
            SKSTAT => !(u8::from(self.is_key_down()) << 2 | u8::from(self.shift) << 3),
            _ => 0xFF,
        }
    }

    pub(super) fn write(&mut self, register: u16, value: u8, line: u64) {
        match register {
            AUDF1..AUDCTL => self.sound.write_voice(usize::from(register - AUDF1), value),
            AUDCTL => self.sound.write_audctl(value),
            STIMER => {
                self.sound.restart();
                self.timers = TIMERS.map(|(_, voice)| self.sound.period(voice));
            }
            POTGO => self.scan_paddles(line),
            IRQEN => {
                self.irqen = value;
                self.pending &= value;
            }
            SKCTL => self.skctl = value,
            _ => {}
        }
    }

    pub(super) fn set_controls(&mut self, controls: &Controls) {
        const SHIFT: u8 = 0x40;
        if let Some(Key(code)) = controls.key.filter(|_| controls.key != self.key) {
            self.kbcode = code;
            self.pending |= self.irqen & irq::KEY;
        }
        if controls.break_key && !self.break_key {
            self.pending |= self.irqen & irq::BREAK;
        }
        self.key = controls.key;
        self.shift = controls.shift || controls.key.is_some_and(|Key(code)| code & SHIFT != 0);
        self.break_key = controls.break_key;
        self.paddles = controls.paddles.map(|count| count.min(PADDLE_AT_REST));
    }

    #[inline]
    pub(super) fn runs_timers(&self) -> bool {
        self.irqen & (irq::TIMER_1 | irq::TIMER_2 | irq::TIMER_4) != 0
    }

    pub(super) fn run_timers_for_a_line(&mut self) {
        for (left, (bit, voice)) in self.timers.iter_mut().zip(TIMERS).filter(|(_, (bit, _))| self.irqen & bit != 0) {
            if *left > SCAN_LINE {
                *left -= SCAN_LINE;
            } else {
                let period = self.sound.period(voice);
                *left = period - (SCAN_LINE - *left) % period;
                self.pending |= bit;
            }
        }
    }
}
