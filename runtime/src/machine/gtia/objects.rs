//! Where the players and missiles are on a scan line, and what they touch.

use super::Playfield;

/// For each colour clock, a bit for each of players 0 to 3 and missiles 0 to 3 that covers it.
pub type ObjectLine = [u8; 256];

/// Outside these colour clocks the beam is blanked and nothing collides.
const UNBLANKED: std::ops::Range<usize> = 34..222;

/// The registers of the players and missiles.
#[derive(Default)]
pub struct Objects {
    /// Of the players, then the missiles.
    pub positions: [u8; 8],
    pub player_sizes: [u8; 4],
    pub missile_sizes: u8,
    pub players: [u8; 4],
    pub missiles: u8,
    /// M0PF to P3PL.
    pub collisions: [u8; 16],
}

impl Objects {
    /// Lays the objects out and records their collisions. `colliding` gives the PF bits of a clock of playfield.
    pub fn place(&mut self, playfield: &Playfield, colliding: impl Fn(u8) -> u8) -> ObjectLine {
        let mut line = [0; 256];
        for object in 0..8 {
            self.for_each_clock(object, |clock| line[clock] |= 1 << object);
        }
        for object in 0..8 {
            let (mut fields, mut objects) = (0, 0);
            self.for_each_clock(object, |clock| {
                fields |= colliding(playfield.clocks[clock]);
                objects |= line[clock];
            });
            // The missiles' registers come before the players'.
            let register = object ^ 4;
            self.collisions[register] |= fields;
            self.collisions[8 + register] |= objects & !(1 << object) & 15;
        }
        line
    }

    /// Visits the colour clocks that an object covers.
    #[inline]
    fn for_each_clock(&self, object: usize, mut visit: impl FnMut(usize)) {
        let (mut shape, size) = match object.checked_sub(4) {
            None => (self.players[object], self.player_sizes[object]),
            Some(missile) => (self.missiles >> (2 * missile) << 6, self.missile_sizes >> (2 * missile)),
        };
        let width = [1, 2, 1, 4][usize::from(size & 3)];
        let mut start = usize::from(self.positions[object]);
        while shape != 0 {
            if shape & 0x80 != 0 {
                (start.max(UNBLANKED.start)..(start + width).min(UNBLANKED.end)).for_each(&mut visit);
            }
            shape <<= 1;
            start += width;
        }
    }
}
