//! GTIA: colours, players and missiles, collisions, triggers and console keys.
//!
//! Not emulated: changes within a scan line, and the noise that players show when GRACTL takes shapes that ANTIC
//! does not fetch.

mod artifacts;
mod colour;
mod objects;
mod special;

use std::ops::Range;

use super::antic::{FetchedObjects, Playfield};
use crate::address::{
    COLBK, COLPM0, CONSOL, GRACTL, GRAFM, GRAFP0, GRAFP3, HITCLR, HPOSM3, HPOSP0, M0PF, P3PL, PAL, PRIOR, SIZEM,
    SIZEP0, SIZEP3, TRIG0, TRIG1, TRIG2, TRIG3, VDELAY,
};
use crate::{Artifacts, Controls, Frame, Video};
use objects::Objects;
use special::SpecialMode;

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
    artifacts: Option<Artifacts>,
}

impl Gtia {
    pub(super) fn new(video: Video, artifacts: Option<Artifacts>) -> Self {
        Self {
            colours: [0; 9],
            prior: 0,
            artifacts,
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
        self.shapes() != ([0; 4], 0)
    }

    /// The pixels of the players and of the missiles on this scan line.
    #[inline]
    pub(super) fn shapes(&self) -> ([u8; 4], u8) {
        (self.objects.players, self.objects.missiles)
    }

    /// Whether one could have, on any line, without a register being written.
    #[inline]
    pub(super) fn may_have_objects(&self) -> bool {
        (self.gractl & (TAKES_MISSILES | TAKES_PLAYERS) != 0) | self.has_objects()
    }

    /// Takes the shapes that ANTIC fetched. An object with its VDELAY bit set takes them on odd lines only.
    #[inline]
    pub(super) fn latch_objects(&mut self, fetched: FetchedObjects, line: u16) {
        let old = self.shapes();
        if self.gractl & TAKES_PLAYERS != 0 {
            self.objects.players = fetched.players.unwrap_or(old.0);
        }
        if self.gractl & TAKES_MISSILES != 0 {
            self.objects.missiles = fetched.missiles.unwrap_or(old.1);
        }
        if self.vdelay != 0 && line & 1 == 0 {
            for n in 0..4 {
                if self.vdelay & 0x10 << n != 0 {
                    self.objects.players[n] = old.0[n];
                }
                let held = (self.vdelay >> n & 1) * (3 << (2 * n));
                self.objects.missiles = self.objects.missiles & !held | old.1 & held;
            }
        }
    }

    /// Finds one scan line's collisions. `playfield` need only give the colour clocks that it is asked for.
    #[inline]
    pub(super) fn collide(&mut self, playfield: impl FnOnce(Range<usize>) -> Playfield) {
        let lineup = self.objects.lineup();
        let Some(span) = lineup.span() else { return };
        let special = SpecialMode::of(self.prior);
        let margin = if special.is_some() { SpecialMode::REACH } else { 0 };
        let mut playfield = playfield(span.start.saturating_sub(margin)..span.end + margin);
        if let Some(mode) = special {
            mode.regroup(&mut playfield);
        }
        self.objects.collide(&lineup, &playfield, special);
    }

    /// Draws one scan line and finds its collisions.
    pub(super) fn draw(&mut self, playfield: &mut Playfield, row: &mut [u8; Frame::WIDTH]) {
        let special = SpecialMode::of(self.prior);
        if let Some(mode) = special {
            mode.regroup(playfield);
        }
        let objects = self.has_objects().then(|| {
            let lineup = self.objects.lineup();
            self.objects.collide(&lineup, playfield, special);
            lineup.line()
        });
        colour::draw(self.colours, self.prior, playfield, objects.as_ref(), row);
        if let Some(artifacts) = self.artifacts.filter(|_| playfield.is_high_resolution && special.is_none()) {
            artifacts::add(artifacts, self.colours, playfield, objects.as_ref(), row);
        }
    }
}
