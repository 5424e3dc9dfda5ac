//! The short ways of drawing, against the long ones.

use super::{Sequence, TestHost};
use crate::address::{ICCOM, RTCLOK, SAVMSC};
use crate::basic::SCREEN;
use crate::os::screen::mode::Mode;
use crate::os::{Cio, Iocb, Stroke};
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

#[test]
fn a_stroke_leaves_what_its_command_to_cio_does() {
    let outcome = |stroke: Stroke, column: i64, is_open: bool, takes_command: bool| {
        let mut host = TestHost::default();
        let mut atari = host.start();
        atari.graphics(7).unwrap();
        atari.color(2).unwrap();
        atari.plot(5, 5).unwrap();
        atari.position(column, 30).unwrap();
        if !is_open {
            atari.close(SCREEN).unwrap();
        }
        let result = if takes_command {
            atari.kernel.set_var(Iocb::SCREEN.field(ICCOM), stroke as u8);
            Cio::of(&mut atari.kernel).run_command(Iocb::SCREEN, 0).map(drop)
        } else {
            Cio::of(&mut atari.kernel).run_stroke(Iocb::SCREEN, stroke)
        };
        (result, atari.kernel.clock.countdown(), atari.kernel.machine.memory.image().to_vec())
    };
    for stroke in [Stroke::Draw, Stroke::Fill] {
        for (column, is_open) in [(6, true), (159, true), (160, true), (20, false)] {
            let [short, long] = [false, true].map(|takes_command| outcome(stroke, column, is_open, takes_command));
            assert_eq!(short.0.is_ok(), column < 160);
            assert!(short == long, "command {} to column {column}", stroke as u8);
        }
    }
}
