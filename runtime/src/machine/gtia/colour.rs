//! Which colour each pixel gets: the priority gates, high resolution, and modes 9 to 11.

use super::Playfield;
use super::objects::{ObjectLine, places};
use super::special::SpecialMode;
use crate::Frame;
use crate::machine::antic::signal::{LEFT_LIT, PF0, PF1, PF2, PF3, RIGHT_LIT};

/// The colour clock at the picture's left edge.
pub const LEFT_EDGE: usize = 44;

// The bits of PRIOR, below the two that choose the mode.
const PRIORITY: u8 = 0x0F;
const FIFTH_PLAYER: u8 = 0x10;
const MIXES_PLAYERS: u8 = 0x20;

// Places among the colour registers.
pub const COLPF1: usize = 5;
pub const COLPF2: usize = 6;
const COLPF3: usize = 7;
const COLBK: usize = 8;

/// Draws one row of the picture.
pub fn draw(
    colours: [u8; 9],
    prior: u8,
    playfield: &Playfield,
    objects: Option<&ObjectLine>,
    row: &mut [u8; Frame::WIDTH],
) {
    let selections = &SELECTIONS[usize::from(prior & PRIORITY | (prior & MIXES_PLAYERS) >> 1)];
    let mixer = Mixer { colours: colours.map(|colour| colour & 0xFE), prior, selections };
    let row = row.as_chunks_mut::<2>().0;
    let signals = &playfield.clocks[LEFT_EDGE..];
    // Nearly all clocks have no object, and a line has few different signals.
    let mut plain = [[0; 2]; 64];
    let possible: &[u8] = match SpecialMode::of(prior) {
        Some(_) => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
        None if playfield.is_high_resolution => &[0, PF2, PF2 | LEFT_LIT, PF2 | RIGHT_LIT, PF2 | LEFT_LIT | RIGHT_LIT],
        None => &[0, PF0, PF1, PF2, PF3],
    };
    for &signal in possible {
        plain[usize::from(signal)] = mixer.pixels(signal, 0);
    }
    for (pixels, &signal) in row.iter_mut().zip(signals) {
        *pixels = plain[usize::from(signal & 63)];
    }
    if let Some(objects) = objects {
        for ((pixels, &signal), &objects) in row.iter_mut().zip(signals).zip(&objects[LEFT_EDGE..]) {
            if objects != 0 {
                *pixels = mixer.pixels(signal, objects);
            }
        }
    }
}

struct Mixer {
    colours: [u8; 9],
    prior: u8,
    selections: &'static [u8; 256],
}

impl Mixer {
    /// The two pixels of a colour clock.
    #[inline(always)]
    fn pixels(&self, signal: u8, objects: u8) -> [u8; 2] {
        let missiles = objects >> 4;
        let (players, fifth) = match self.prior & FIFTH_PLAYER {
            0 => (objects & 15 | missiles, 0),
            _ => (objects & 15, if missiles != 0 { PF3 } else { 0 }),
        };
        let Some(mode) = SpecialMode::of(self.prior) else {
            let colour = self.colour(players, signal & 15 | fifth);
            let lit = colour & 0xF0 | self.colours[COLPF1] & 0x0F;
            return [LEFT_LIT, RIGHT_LIT].map(|pixel| if signal & pixel != 0 { lit } else { colour });
        };
        let ground = self.colours[if fifth != 0 { COLPF3 } else { COLBK }];
        [match mode {
            SpecialMode::Registers if signal < 4 => self.colour(players | 1 << signal, fifth),
            SpecialMode::Registers => self.colour(players, mode.collides_as(signal) | fifth),
            _ if players != 0 && self.selected(players, fifth) != PF3 << 4 => self.colour(players, fifth),
            SpecialMode::Luminances => ground | signal,
            SpecialMode::Hues if signal == 0 => ground & 0xF0,
            SpecialMode::Hues => ground | signal << 4,
        }; 2]
    }

    #[inline]
    fn selected(&self, players: u8, fields: u8) -> u8 {
        self.selections[usize::from(fields << 4 | players)]
    }

    /// The OR of the registers that the gates select, which is black when they select none.
    #[inline]
    fn colour(&self, players: u8, fields: u8) -> u8 {
        if players | fields == 0 {
            return self.colours[COLBK];
        }
        places(self.selected(players, fields).into()).fold(0, |colour, register| colour | self.colours[register])
    }
}

/// What [`gates`] gives for every input, under each of the 16 priorities with and without mixed players.
static SELECTIONS: [[u8; 256]; 32] = {
    let mut table = [[0; 256]; 32];
    let mut index = 0;
    while index < 32 * 256 {
        table[index / 256][index % 256] = gates((index / 256) as u8, index as u8);
        index += 1;
    }
    table
};

/// Of P0 to P3 and PF0 to PF3, the `present` ones that show. Bit 4 of `priority` lets players mix.
const fn gates(priority: u8, present: u8) -> u8 {
    const fn bits(byte: u8) -> [bool; 4] {
        [byte & 1 != 0, byte & 2 != 0, byte & 4 != 0, byte & 8 != 0]
    }
    let ([a, b, c, d], mixes) = (bits(priority), priority & 0x10 != 0);
    let ([p0, p1, p2, p3], [pf0, pf1, pf2, pf3]) = (bits(present), bits(present >> 4));
    let (p01, p23, pf01, pf23) = (p0 || p1, p2 || p3, pf0 || pf1, pf2 || pf3);

    let low = !(pf01 && (c || d) || pf23 && c);
    let high = !(p01 || pf23 && (b || c) || pf01 && !a);
    let back = !(p23 && (a || d) || p01 && !c);
    let shows_pf3 = pf3 && back;
    let front = !(p23 && a || p01 && (a || b) || shows_pf3);
    let open = low as u8
        | ((low && (!p0 || mixes)) as u8) << 1
        | (high as u8) << 2
        | ((high && (!p2 || mixes)) as u8) << 3
        | (front as u8) << 4
        | (front as u8) << 5
        | ((back && !shows_pf3) as u8) << 6
        | (back as u8) << 7;
    present & open
}
