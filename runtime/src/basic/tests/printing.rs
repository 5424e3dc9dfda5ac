//! The short ways of printing, against the long ones.

use super::{Sequence, TestHost};
use crate::address::{CRSINH, DSPFLG, LMARGN, RAMTOP, RMARGN, RTCLOK, SAVMSC};
use crate::basic::{EDITOR, SCREEN, Text};
use crate::{Settings, Speed};

/// After each of some random statements: the memory, and the cycles that the clock has left. Then what the host saw.
fn print(mode: u8, speed: Speed, takes_long_ways: bool) -> (Vec<(Vec<u8>, i64)>, Vec<u8>) {
    let mut host = TestHost { settings: Settings { speed, ..Settings::default() }, ..TestHost::default() };
    let mut atari = host.start();
    atari.graphics(i64::from(mode)).unwrap();
    let (screen, top) = (atari.kernel.word_var(SAVMSC), u16::from(atari.kernel.var(RAMTOP)) << 8);
    if takes_long_ways {
        atari.kernel.machine.memory.mark_overlaid(screen, (top - screen).into());
    }
    let mut random = Sequence(mode.into());
    let mut below = |limit: u8| random.below(limit.into()) as u8;
    let step = |_| {
        match below(12) {
            0 => atari.kernel.set_var(CRSINH, below(2)),
            1 => atari.kernel.set_var(DSPFLG, below(2)),
            2 => atari.kernel.set_var(LMARGN, below(5)),
            3 => atari.kernel.set_var(RMARGN, 30 + below(12)),
            4 | 5 => atari.position(i64::from(below(41)), i64::from(below(25))).unwrap(),
            _ => {}
        }
        let characters: Vec<u8> = (0..below(50)).map(|_| below(u8::MAX - 2)).collect();
        let channel = [EDITOR, SCREEN][usize::from(below(2))];
        let outcome = match below(4) {
            0 => {
                atari.reset_tabs();
                atari.print(channel, i64::from(below(200))).and_then(|()| atari.tab(channel))
            }
            1 => atari.put(channel, i64::from(below(u8::MAX - 2))),
            _ => atari.print(channel, Text::Fixed(characters.leak())),
        };
        let ram = atari.kernel.machine.memory.image();
        let memory = [&[outcome.is_ok().into()], &ram[RTCLOK.into()..0x600], &ram[screen.into()..top.into()]];
        (memory.concat(), atari.kernel.clock.countdown())
    };
    let steps = (0..500).map(step).collect();
    drop(atari);
    (steps, host.text)
}

#[test]
fn runs_of_characters_leave_the_screen_variables_and_time_of_single_ones() {
    for (mode, speed) in [0, 1, 2, 7, 12].into_iter().flat_map(|mode| [(mode, Speed::Max), (mode, Speed::Times(1.0))]) {
        let [short, long] = [false, true].map(|takes_long_ways| print(mode, speed, takes_long_ways));
        assert_eq!(short.0.iter().zip(&long.0).position(|(a, b)| a != b), None, "GRAPHICS {mode} at {speed:?}");
        assert_eq!(short.1, long.1);
    }
}
