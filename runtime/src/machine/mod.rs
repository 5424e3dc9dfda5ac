//! The chips of an 800XL, accurate to the scan line. The OS drives them; they call neither it nor a host, and know of a
//! host only the [`Controls`](crate::Controls) that they read and the size of the picture.

mod antic;
mod beam;
mod collisions;
pub mod cpu;
mod gtia;
mod memory;
mod palette;
mod pia;
mod pokey;
mod shapes;

pub use antic::Nmi;
pub use antic::VERTICAL_BLANK;
pub use memory::{Memory, Overlay, ROM, mark};
pub use pokey::{Random, irq};

use crate::address::{AUDF1, CONSOL, DMACTL, HPOSP0, PORTA, VCOUNT};
use crate::{Controls, Frame, Settings, Wanted};
use antic::Antic;
use beam::Beam;
use gtia::{Gtia, Picture};
use pia::Pia;
use pokey::Pokey;

/// The first register of each chip. The registers repeat through the chip's page.
const GTIA: u16 = HPOSP0;
const POKEY: u16 = AUDF1;
const PIA: u16 = PORTA;
const ANTIC: u16 = DMACTL;

/// The chips and their memory.
pub struct Machine {
    /// The address space.
    pub memory: Memory,
    /// Fetches the picture and raises the non-maskable interrupts.
    pub antic: Antic,
    /// Colours the picture and adds players and missiles.
    pub gtia: Gtia,
    /// Sound, keyboard, paddles and RANDOM.
    pub pokey: Pokey,
    /// The sticks and the ROM switch.
    pub pia: Pia,
    beam: Beam,
    known_collisions: collisions::Known,
    wanted: Wanted,
    picture: Picture,
}

impl Machine {
    /// The machine as it powers up, at the top of frame 0.
    pub fn new(settings: &Settings) -> Self {
        Self {
            memory: Memory::new(),
            antic: Antic::new(),
            gtia: Gtia::new(settings.video),
            pokey: Pokey::new(settings.video, settings.seed),
            pia: Pia::default(),
            beam: Beam::new(settings.video),
            known_collisions: collisions::Known::new(),
            wanted: Wanted::NOTHING,
            picture: Picture::new(settings.artifacts),
        }
    }

    /// Reads an address from `$D000` to `$D7FF`.
    pub fn read_register(&mut self, address: u16) -> u8 {
        match address & 0xFF00 {
            GTIA => self.gtia.read(address & 0xFF1F),
            POKEY => self.pokey.read(address & 0xFF0F, self.lines_passed()),
            PIA => self.pia.read(address & 0xFF03),
            ANTIC if address & 0xFF0F == VCOUNT => self.read_vcount(),
            ANTIC => self.antic.read(address & 0xFF0F),
            _ => 0xFF,
        }
    }

    /// Writes an address from `$D000` to `$D7FF`.
    pub fn write_register(&mut self, address: u16, value: u8) {
        match address & 0xFF00 {
            GTIA if address & 0xFF1F == CONSOL => self.write_consol(value),
            GTIA => self.gtia.write(address & 0xFF1F, value),
            POKEY => {
                self.make_sound();
                self.pokey.write(address & 0xFF0F, value, self.lines_passed());
            }
            PIA => {
                self.pia.write(address & 0xFF03, value);
                self.memory.enable_rom(self.pia.enables_rom());
            }
            ANTIC => self.write_antic(address & 0xFF0F, value),
            _ => {}
        }
    }

    /// Writes CONSOL, whose bit 3 moves the speaker.
    #[inline]
    pub fn write_consol(&mut self, value: u8) {
        if self.gtia.set_console_output(value) {
            self.make_sound();
            self.pokey.sound.set_speaker(value & 8 == 0);
        }
    }

    /// Drives PORTB's lowest bit, and tells how it stood.
    pub fn switch_rom(&mut self, enabled: bool) -> bool {
        let before = self.pia.enables_rom();
        self.pia.enable_rom(enabled);
        self.memory.enable_rom(enabled);
        before
    }

    /// Presents the controls to the chips.
    pub fn set_controls(&mut self, controls: &Controls) {
        self.gtia.set_controls(controls);
        self.pokey.set_controls(controls);
        self.pia.set_controls(controls);
    }

    /// Says what is to be made of the frame that begins.
    pub fn set_wanted(&mut self, wanted: Wanted) {
        self.wanted = wanted;
    }

    /// The frame that has just ended.
    #[inline]
    pub fn finish_frame(&mut self) -> Frame<'_> {
        let cycles = self.beam.machine_cycles_per_frame();
        Frame {
            number: self.frame_number(),
            picture: self.wanted.picture.then_some(self.picture.pixels()),
            samples: if self.wanted.sound { self.pokey.sound.finish_frame(cycles) } else { &[] },
            memory: self.memory.image(),
        }
    }

    /// Brings the sound up to the present, before something changes it.
    fn make_sound(&mut self) {
        if self.wanted.sound {
            let now = self.machine_cycle();
            self.pokey.sound.run_until(now);
        }
    }
}
