//! GTIA: colours, players and missiles, collisions, triggers and console keys.
//!
//! Not emulated: changes within a scan line, and the noise that players show when GRACTL takes shapes that ANTIC
//! does not fetch.

mod colour;
mod objects;

use super::antic::{FetchedObjects, Playfield};
use crate::address::{
    COLBK, COLPM0, CONSOL, GRACTL, GRAFM, GRAFP0, GRAFP3, HITCLR, HPOSM3, HPOSP0, M0PF, P3PL, PAL, PRIOR, SIZEM,
    SIZEP0, SIZEP3, TRIG0, TRIG1, TRIG2, TRIG3, VDELAY,
};
use crate::{Controls, Frame, Video};
use colour::SpecialMode;
use objects::Objects;

// The bits of GRACTL.
const TAKES_MISSILES: u8 = 1;
const TAKES_PLAYERS: u8 = 2;
const LATCHES_TRIGGERS: u8 = 4;

/// The chip that turns ANTIC's signal into a picture.
pub struct Gtia {
    /// COLPM0 to COLBK, as written.
    pub colours: [u8; 9],
    /// Priorities, the fifth player, and modes 9 to 11.
    pub prior: u8,
    objects: Objects,
    vdelay: u8,
    gractl: u8,
    /// A bit for each trigger that is down, and for each that has been while they are latched.
    triggers: u8,
    latched_triggers: u8,
    /// A bit for each of Start, Select and Option that is down.
    console_keys: u8,
    console_output: u8,
    video: Video,
}

impl Gtia {
    pub(super) fn new(video: Video) -> Self {
        Self {
            colours: [0; 9],
            prior: 0,
            objects: Objects::default(),
            vdelay: 0,
            gractl: 0,
            triggers: 0,
            latched_triggers: 0,
            console_keys: 0,
            console_output: 8,
            video,
        }
    }

    /// Reads a register.
    #[inline]
    pub fn read(&self, register: u16) -> u8 {
        match register {
            M0PF..=P3PL => self.objects.collisions[usize::from(register - M0PF)],
            TRIG0 | TRIG1 => !(self.triggers | self.latched_triggers) >> (register - TRIG0) & 1,
            TRIG2 => 1,
            // On an XL this senses a cartridge.
            TRIG3 => 0,
            PAL if self.video == Video::Pal => 1,
            CONSOL => !(self.console_keys | self.console_output) & 15,
            _ => 15,
        }
    }

    pub(super) fn write(&mut self, register: u16, value: u8) {
        let index = |first| usize::from(register - first);
        match register {
            HPOSP0..=HPOSM3 => self.objects.positions[index(HPOSP0)] = value,
            SIZEP0..=SIZEP3 => self.objects.player_sizes[index(SIZEP0)] = value,
            SIZEM => self.objects.missile_sizes = value,
            GRAFP0..=GRAFP3 => self.objects.players[index(GRAFP0)] = value,
            GRAFM => self.objects.missiles = value,
            COLPM0..=COLBK => self.colours[index(COLPM0)] = value,
            PRIOR => self.prior = value,
            VDELAY => self.vdelay = value,
            GRACTL => {
                self.gractl = value;
                self.latch_triggers();
            }
            HITCLR => self.objects.collisions = [0; 16],
            _ => {}
        }
    }

    /// Writes CONSOL, and tells whether that moved the speaker.
    #[inline]
    pub(super) fn set_console_output(&mut self, value: u8) -> bool {
        (std::mem::replace(&mut self.console_output, value) ^ value) & 8 != 0
    }

    pub(super) fn set_controls(&mut self, controls: &Controls) {
        self.triggers = u8::from(controls.sticks[0].fire) | u8::from(controls.sticks[1].fire) << 1;
        self.console_keys = u8::from(controls.start) | u8::from(controls.select) << 1 | u8::from(controls.option) << 2;
        self.latch_triggers();
    }

    fn latch_triggers(&mut self) {
        self.latched_triggers =
            if self.gractl & LATCHES_TRIGGERS != 0 { self.latched_triggers | self.triggers } else { 0 };
    }

    /// Whether a player or missile has any pixel on this scan line.
    #[inline]
    pub(super) fn has_objects(&self) -> bool {
        u32::from_ne_bytes(self.objects.players) | u32::from(self.objects.missiles) != 0
    }

    /// Whether one could have, on any line, without a register being written.
    #[inline]
    pub(super) fn may_have_objects(&self) -> bool {
        (self.gractl & (TAKES_MISSILES | TAKES_PLAYERS) != 0) | self.has_objects()
    }

    /// Takes the shapes that ANTIC fetched. An object with its VDELAY bit set takes them on odd lines only.
    pub(super) fn latch_objects(&mut self, fetched: FetchedObjects, line: u16) {
        let is_held = |bit: usize| line & 1 == 0 && self.vdelay >> bit & 1 != 0;
        if let Some(shapes) = fetched.players.filter(|_| self.gractl & TAKES_PLAYERS != 0) {
            let old = self.objects.players;
            self.objects.players = std::array::from_fn(|n| if is_held(4 + n) { old[n] } else { shapes[n] });
        }
        if let Some(shapes) = fetched.missiles.filter(|_| self.gractl & TAKES_MISSILES != 0) {
            let held = (0..4).filter(|&n| is_held(n)).fold(0, |bits, n| bits | 3 << (2 * n));
            self.objects.missiles = self.objects.missiles & held | shapes & !held;
        }
    }

    /// Finds one scan line's collisions, and draws it if there is a `row` to draw in.
    pub(super) fn scan(&mut self, playfield: &mut Playfield, row: Option<&mut [u8; Frame::WIDTH]>) {
        let special = SpecialMode::of(self.prior);
        if let Some(mode) = special {
            mode.regroup(playfield);
        }
        let objects = self.has_objects().then(|| match special {
            Some(mode) => self.objects.place(playfield, |pixel| mode.collides_as(pixel)),
            None if playfield.is_high_resolution => self.objects.place(playfield, colour::lit_pixels_as_pf2),
            None => self.objects.place(playfield, |signal| signal),
        });
        if let Some(row) = row {
            colour::draw(self.colours, self.prior, playfield, objects.as_ref(), row);
        }
    }
}
