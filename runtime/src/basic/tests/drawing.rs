//! The short ways of drawing, against the long ones.

use super::{Sequence, TestHost};
use crate::address::{RTCLOK, SAVMSC};
use crate::basic::SCREEN;
use crate::os::screen::mode::Mode;
use crate::{Settings, Speed};

/// After each of some random statements: the memory, and the cycles that the clock has left.
fn draw(mode: u8, takes_long_ways: bool) -> Vec<(Vec<u8>, i64)> {
    // The first frame then lasts for all of it.
    let mut host = TestHost { settings: Settings { speed: Speed::Max, ..Settings::default() }, ..TestHost::default() };
    let mut atari = host.start();
    atari.graphics(i64::from(mode) + 16).unwrap();
    atari.kernel.wait_frame().unwrap();
    atari.kernel.wait_frame().unwrap();
    let Mode { columns, rows, .. } = *Mode::numbered(mode);
    let (screen, length) = (atari.kernel.word_var(SAVMSC), Mode::numbered(mode).length());
    if takes_long_ways {
        atari.kernel.machine.memory.mark_overlaid(screen, length);
    }
    let mut random = Sequence(mode.into());
    let mut below = |limit: u16| i64::from(random.below(limit.into()));
    let step = |_| {
        let ([x, to_x], [y, to_y]) = ([columns; 2].map(&mut below), [rows.into(); 2].map(&mut below));
        atari.color(1 + 2 * below(4)).unwrap();
        atari.fcolor(1 + 2 * below(4)).unwrap();
        atari.plot(x, y).unwrap();
        let side = (to_x - x).abs().min((to_y - y).abs());
        match below(9) {
            0 => atari.drawto(to_x, y),
            1 => atari.drawto(x, to_y),
            2 => atari.drawto(x + side * (to_x - x).signum(), y + side * (to_y - y).signum()),
            3 | 4 => atari.drawto(to_x, to_y),
            5 => atari.fillto(to_x, y + (to_y - y) / 4),
            6 | 7 => atari.ellipse(x, y, below(30), below(20)),
            _ => atari.cls(SCREEN),
        }
        .unwrap();
        let ram = atari.kernel.machine.memory.image();
        ([&ram[RTCLOK.into()..0x600], &ram[screen.into()..][..length]].concat(), atari.kernel.clock.countdown())
    };
    (0..60).map(step).collect()
}

#[test]
fn batches_leave_the_pixels_variables_and_time_of_single_points() {
    for mode in [1, 3, 4, 7, 8, 9, 12, 15] {
        let [short, long] = [false, true].map(|takes_long_ways| draw(mode, takes_long_ways));
        assert_eq!(short.iter().zip(&long).position(|(a, b)| a != b), None, "GRAPHICS {mode}");
    }
}
