//! GTIA: colours, players and missiles, collisions, triggers and console keys.
//!
//! Not emulated: changes within a scan line, and the noise that players show when GRACTL takes shapes that ANTIC
//! does not fetch.

mod artifacts;
mod colour;
mod objects;
mod picture;
mod special;

use std::ops::Range;

use super::antic::Playfield;
use super::shapes::Shapes;
use crate::address::{
    COLBK, COLPM0, CONSOL, GRACTL, GRAFM, GRAFP0, GRAFP3, HITCLR, HPOSM3, HPOSP0, M0PF, P3PL, PAL, PRIOR, SIZEM,
    SIZEP0, SIZEP3, TRIG0, TRIG1, TRIG2, TRIG3, VDELAY,
};
use crate::{Controls, Video};
pub use objects::Lineup;
use objects::Objects;
use picture::Look;
pub use picture::Picture;
use special::SpecialMode;

// The bits of GRACTL.
const TAKES_MISSILES: u8 = 1;
const TAKES_PLAYERS: u8 = 2;
const LATCHES_TRIGGERS: u8 = 4;

/// All of GTIA but the shapes that a line's collisions depend on, and how often they have been cleared.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Arrangement(u64, u64, u64);

/// The chip that turns ANTIC's signal into a picture.
pub struct Gtia {
    /// COLPM0 to COLBK, as written.
    pub colours: [u8; 9],
    /// Priorities, the fifth player, and modes 9 to 11.
    pub prior: u8,
    objects: Objects,
    clearings: u64,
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
            clearings: 0,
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
            HITCLR => (self.objects.collisions, self.clearings) = ([0; 16], self.clearings + 1),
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
    #[inline(always)]
    pub(super) fn has_objects(&self) -> bool {
        self.shapes() != Shapes::NONE
    }

    /// The pixels of the players and of the missiles on this scan line.
    #[inline(always)]
    pub(super) fn shapes(&self) -> Shapes {
        Shapes::new(self.objects.missiles, self.objects.players)
    }

    #[inline]
    pub(super) fn set_shapes(&mut self, shapes: Shapes) {
        (self.objects.missiles, self.objects.players) = shapes.parts();
    }

    /// Whether one could have, on any line, without a register being written.
    #[inline(always)]
    pub(super) fn may_have_objects(&self) -> bool {
        (self.gractl & (TAKES_MISSILES | TAKES_PLAYERS) != 0) | self.has_objects()
    }

    /// The masks of what it takes of the fetched shapes on even and on odd lines. VDELAY keeps an object to the odd ones.
    #[inline]
    pub(super) fn taken(&self, fetched: Shapes) -> [Shapes; 2] {
        let wanted = Shapes::mask(self.gractl & TAKES_MISSILES != 0, self.gractl & TAKES_PLAYERS != 0);
        let odd = Shapes::NONE.with(wanted, fetched);
        if self.vdelay == 0 {
            return [odd; 2];
        }
        let delays = |bit: usize| self.vdelay >> bit & 1;
        let missiles = (0..4).map(|n| delays(n) * (3 << (2 * n))).sum();
        [odd.with(Shapes::NONE, Shapes::new(missiles, std::array::from_fn(|n| delays(4 + n) * u8::MAX))), odd]
    }

    #[inline]
    pub(super) fn arrangement(&self) -> Arrangement {
        let Objects { positions, player_sizes: [a, b, c, d], missile_sizes, .. } = self.objects;
        let rest = [a, b, c, d, missile_sizes, self.prior, 0, 0];
        Arrangement(u64::from_le_bytes(positions), u64::from_le_bytes(rest), self.clearings)
    }

    /// Places the objects on a scan line, and records which of them touch each other.
    #[inline(never)]
    pub(super) fn line_up(&mut self) -> Lineup {
        let lineup = self.objects.lineup();
        self.objects.collide_with_players(&lineup);
        lineup
    }

    /// Records what they touch of a line's playfield, which need only have the colour clocks that it is asked for.
    #[inline]
    pub(super) fn collide(&mut self, lineup: &Lineup, fetch: impl FnOnce(&mut Playfield, Range<usize>)) {
        let Some(span) = lineup.span() else { return };
        let special = SpecialMode::of(self.prior);
        let margin = if special.is_some() { SpecialMode::REACH } else { 0 };
        let mut playfield = Playfield::BLANK;
        fetch(&mut playfield, span.start.saturating_sub(margin)..span.end + margin);
        if let Some(mode) = special {
            mode.regroup(&mut playfield);
        }
        self.objects.collide_with_playfield(lineup, &playfield, special);
    }

    /// Draws one scan line and finds its collisions.
    pub(super) fn draw(&mut self, playfield: &mut Playfield, picture: &mut Picture, row: usize) {
        let special = SpecialMode::of(self.prior);
        if let Some(mode) = special {
            mode.regroup(playfield);
        }
        let objects = self.has_objects().then(|| {
            let lineup = self.line_up();
            self.objects.collide_with_playfield(&lineup, playfield, special);
            lineup
        });
        picture.show(row, Look { colours: self.colours, prior: self.prior, objects }, playfield);
    }
}
