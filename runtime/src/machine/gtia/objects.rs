//! Where the players and missiles are on a scan line, and what they touch.

use std::num::NonZeroU32;
use std::ops::Range;

use super::Playfield;
use super::special::{SpecialMode, lit_pixels_as_pf2};

/// For each colour clock, a bit for each of players 0 to 3 and missiles 0 to 3 that covers it.
pub type ObjectLine = [u8; 256];

/// Outside these colour clocks the beam is blanked and nothing collides.
const UNBLANKED: Range<usize> = 34..222;

/// Turns an object's number into that of its collision register, where the missiles come before the players.
const MISSILES_FIRST: usize = 4;

// Sets of objects.
const PLAYERS: u8 = 0x0F;
const ALL: u8 = 0xFF;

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

/// For each value of a size register and each shape, the clocks that it covers, the leftmost in the lowest bit.
static COVERS: [[u32; 256]; 4] = {
    let mut table = [[0; 256]; 4];
    let mut index = 0;
    while index < 4 * 256 * 8 {
        let (size, shape, pixel) = (index >> 11, index >> 3 & 255, index & 7);
        let width = [1, 2, 1, 4][size];
        if shape << pixel & 0x80 != 0 {
            table[size][shape] |= ((1 << width) - 1) << (pixel * width);
        }
        index += 1;
    }
    table
};

/// The colour clocks that one object covers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Strip {
    start: u8,
    /// A bit for each clock from `start` on.
    bits: u32,
}

impl Strip {
    #[inline]
    fn new(shape: u8, size: u8, start: u8) -> Self {
        let bits = COVERS[usize::from(size & 3)][usize::from(shape)];
        if (UNBLANKED.start..=UNBLANKED.end - 32).contains(&start.into()) {
            return Self { start, bits };
        }
        let before = |clock: usize| ((1_u64 << clock.saturating_sub(start.into()).min(32)) - 1) as u32;
        let unblanked = before(UNBLANKED.end) & !before(UNBLANKED.start);
        Self { start, bits: bits & unblanked }
    }

    #[inline]
    fn span(self) -> Range<usize> {
        self.start.into()..usize::from(self.start) + (u32::BITS - self.bits.leading_zeros()) as usize
    }

    #[inline]
    fn clocks(self) -> impl Iterator<Item = usize> {
        places(self.bits).map(move |offset| usize::from(self.start) + offset)
    }

    #[inline]
    fn touches(self, other: Self) -> bool {
        let (left, right) = if self.start < other.start { (self, other) } else { (other, self) };
        left.bits.unbounded_shr((right.start - left.start).into()) & right.bits != 0
    }

    /// The OR of the signals under the strip.
    #[inline]
    fn union(self, playfield: &Playfield) -> u8 {
        /// For each four bits, a byte of ones for each that is set.
        const BYTES: [u32; 16] = {
            let mut table = [0; 16];
            let mut bits = 0;
            while bits < 16 {
                table[bits] = ((bits as u32 * 0x0020_4081) & 0x0101_0101) * 0xFF;
                bits += 1;
            }
            table
        };
        let (mut bits, mut union) = (self.bits, 0);
        for signals in playfield.clocks[self.start.into()..].as_chunks().0 {
            union |= u32::from_le_bytes(*signals) & BYTES[bits as usize & 15];
            bits >>= 4;
            if bits == 0 {
                break;
            }
        }
        union.to_le_bytes().into_iter().fold(0, |all, signal| all | signal)
    }
}

/// The places of the bits that are set.
#[inline]
pub fn places(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = NonZeroU32::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(place as usize)
    })
}

/// The players and missiles of one scan line.
#[derive(Default, PartialEq, Eq)]
pub struct Lineup {
    strips: [Strip; 8],
    /// A bit for each object that covers any clock.
    present: u8,
    left: usize,
    right: usize,
}

impl Lineup {
    #[inline]
    fn objects(&self, wanted: u8) -> impl Iterator<Item = (usize, Strip)> {
        places((self.present & wanted).into()).map(|object| (object, self.strips[object]))
    }

    /// The colour clocks from the leftmost object to the rightmost.
    #[inline]
    pub fn span(&self) -> Option<Range<usize>> {
        (self.present != 0).then_some(self.left..self.right)
    }

    pub fn line(&self) -> ObjectLine {
        let mut line = [0; 256];
        for (object, strip) in self.objects(ALL) {
            strip.clocks().for_each(|clock| line[clock] |= 1 << object);
        }
        line
    }
}

impl Objects {
    #[inline(always)]
    pub fn lineup(&self) -> Lineup {
        let mut lineup = Lineup { left: usize::MAX, ..Lineup::default() };
        let mut add = |object: usize, shape, size| {
            let strip = if shape == 0 { Strip::default() } else { Strip::new(shape, size, self.positions[object]) };
            if strip.bits != 0 {
                lineup.strips[object] = strip;
                lineup.present |= 1 << object;
                (lineup.left, lineup.right) = (lineup.left.min(strip.span().start), lineup.right.max(strip.span().end));
            }
        };
        (0..4).for_each(|n| add(n, self.players[n], self.player_sizes[n]));
        if self.missiles != 0 {
            (0..4).for_each(|n| add(4 + n, self.missiles >> (2 * n) << 6, self.missile_sizes >> (2 * n)));
        }
        lineup
    }

    /// Only the playfield within their span is looked at.
    #[inline(always)]
    pub fn collide_with_playfield(&mut self, lineup: &Lineup, playfield: &Playfield, special: Option<SpecialMode>) {
        for (object, strip) in lineup.objects(ALL) {
            self.collisions[object ^ MISSILES_FIRST] |= match special {
                Some(mode) => strip.clocks().fold(0, |all, clock| all | mode.collides_as(playfield.clocks[clock])),
                None if playfield.is_high_resolution => lit_pixels_as_pf2(strip.union(playfield)),
                None => strip.union(playfield),
            };
        }
    }

    #[inline(always)]
    pub fn collide_with_players(&mut self, lineup: &Lineup) {
        for (object, strip) in lineup.objects(ALL) {
            let touched = &mut self.collisions[8 + (object ^ MISSILES_FIRST)];
            for (player, other) in lineup.objects(PLAYERS & !(1 << object) & !*touched) {
                *touched |= u8::from(strip.touches(other)) << player;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn covers(objects: &Objects, object: usize, clock: usize) -> bool {
        let (shape, pixels, size) = match object.checked_sub(4) {
            None => (objects.players[object], 8, objects.player_sizes[object]),
            Some(n) => (objects.missiles >> (2 * n), 2, objects.missile_sizes >> (2 * n)),
        };
        let Some(offset) = clock.checked_sub(objects.positions[object].into()) else { return false };
        let pixel = offset / [1, 2, 1, 4][usize::from(size & 3)];
        UNBLANKED.contains(&clock) && pixel < pixels && shape >> (pixels - 1 - pixel) & 1 != 0
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

        #[test]
        fn objects_collide_in_just_the_clocks_that_they_cover(
            (left, offsets) in (any::<u8>(), prop::array::uniform8(0..40_u8)),
            (player_sizes, missile_sizes, players, missiles) in any::<([u8; 4], u8, [u8; 4], u8)>(),
            fields in prop::array::uniform4(0..40_u8),
        ) {
            let positions = offsets.map(|offset| left.wrapping_add(offset));
            let mut objects = Objects { positions, player_sizes, missile_sizes, players, missiles, collisions: [0; 16] };
            let fields = fields.map(|offset| usize::from(left.wrapping_add(offset)));
            let mut playfield = Playfield { clocks: [0; 256], is_high_resolution: false };
            (0..4).for_each(|field| playfield.clocks[fields[field]] |= 1 << field);
            let lineup = objects.lineup();
            objects.collide_with_playfield(&lineup, &playfield, None);
            objects.collide_with_players(&lineup);

            let bits = |count, is_set: &dyn Fn(usize) -> bool| (0..count).map(|n| u8::from(is_set(n)) << n).sum::<u8>();
            let line: ObjectLine = std::array::from_fn(|clock| bits(8, &|object| covers(&objects, object, clock)));
            prop_assert_eq!(lineup.line(), line);
            for object in 0..8 {
                let meets = |n: usize| n != object && line.iter().any(|clock| clock >> n & clock >> object & 1 != 0);
                prop_assert_eq!(objects.collisions[object ^ 4], bits(4, &|n| covers(&objects, object, fields[n])));
                prop_assert_eq!(objects.collisions[8 + (object ^ 4)], bits(4, &meets));
            }
        }
    }
}
