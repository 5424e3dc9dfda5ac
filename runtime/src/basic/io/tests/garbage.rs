//! Whatever is poked into the handlers' variables, statements neither panic nor stop the clock.

use super::TestHost;
use crate::error::Stop;
use crate::{Key, Speed};

/// The editor's, the display handler's, CIO's and BASIC's variables.
const VARIABLES: [(u32, u32); 9] =
    [(32, 48), (82, 100), (106, 110), (121, 125), (200, 202), (656, 704), (752, 767), (832, 838), (928, 934)];

struct Dice(u32);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 % limit
    }

    /// Mostly small, since large values end in a range error at once.
    fn byte(&mut self) -> u32 {
        let limit = [4, 24, 41, 256][self.below(4) as usize];
        if self.below(16) == 0 { 255 } else { self.below(limit) }
    }

    fn statement(&mut self) -> String {
        let (a, b, c) = (self.byte(), self.byte(), self.byte());
        match self.below(20) {
            0..4 => {
                let (first, end) = VARIABLES[self.below(VARIABLES.len() as u32) as usize];
                format!("POKE {},{a}", first + self.below(end - first))
            }
            4 => format!("GRAPHICS {a}"),
            5 => format!("COLOR {a}:FCOLOR {b}"),
            6 => format!("PLOT {a},{b}"),
            7 => format!("DRAWTO {},{b}", a * c),
            8 => format!("FILLTO {a},{}", b % 4),
            9 => format!("CIRCLE {a},{b},{},{}", c % 16, self.byte()),
            10 => format!("PAINT {a},{b}"),
            11 => format!("TEXT {a},{b},{c}"),
            12 => format!("LOCATE {a},{b}"),
            13 => format!("POSITION {a},{b}"),
            14 => format!("? \"{}\",", "A".repeat(a as usize % 100)),
            15 => "GET #0,X".to_owned(),
            _ => format!(
                "PUT {}",
                [27, 28, 29, 30, 31, 125, 126, 127, 155, 156, 157, 158, 159, 254, 255][a as usize % 15]
            ),
        }
    }
}

#[test]
fn random_pokes_and_statements_do_no_harm() {
    let mut completed = 0;
    for seed in 1..=100_u32 {
        let mut dice = Dice(seed.wrapping_mul(0x9E37_79B9));
        let keys = (0..100).map(|index| Key(if index % 3 == 0 { 12 } else { dice.below(192) as u8 })).collect();
        let mut host = TestHost { keys, stop_at: Some(200), ..TestHost::default() };
        host.settings.speed = Speed::Times(2.0);
        let mut atari = host.start();
        for _ in 0..100 {
            match atari.script(&dice.statement()) {
                Ok(()) => completed += 1,
                Err(Stop::Error(_)) => {}
                Err(_) => break,
            }
        }
    }
    assert!(completed > 1500, "only {completed} statements ran to their end");
}
