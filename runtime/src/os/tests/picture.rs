use super::*;
use crate::address::*;

const LIST: u16 = 0x4000;
const SCREEN: u16 = 0x5000;

/// Shows eight blank lines and then these instructions, the first of which must load the scan address.
fn show(kernel: &mut Kernel, instructions: &[u8]) {
    kernel.write_all(LIST, &[&[0x70, instructions[0], 0x00, 0x50], &instructions[1..], &[0x41, 0x00, 0x40]].concat());
    kernel.write_word(SDLSTL, LIST);
    kernel.write(SDMCTL, 0x22);
    kernel.write_all(COLOR0, &[0x10, 0x2A, 0x30, 0x40, 0x50]);
}

#[test]
fn a_register_changes_the_picture_from_the_line_in_which_it_is_written() {
    let mut host = TestHost::new(2, Wanted::ALL);
    let mut kernel = start(&mut host);
    show(&mut kernel, &[0x4E]);
    kernel.wait_frames(1);
    kernel.wait_vcount(50).unwrap();
    kernel.write(COLBK, 0x77);
    kernel.run_to_the_end();
    assert_eq!([host.pixel(0, 91), host.pixel(0, 92)], [0x50, 0x76]);
}

#[test]
fn a_dli_colours_the_lines_after_its_own() {
    let mut host = TestHost::new(2, Wanted::ALL);
    let mut kernel = start(&mut host);
    show(&mut kernel, &[0xC8, 0x08]);
    // PHA, LDA #$88, STA WSYNC, STA COLBK, PLA, RTI
    kernel.write_all(PAGE_6, &[0x48, 0xA9, 0x88, 0x8D, 0x0A, 0xD4, 0x8D, 0x1A, 0xD0, 0x68, 0x40]);
    kernel.write_word(VDSLST, PAGE_6);
    kernel.wait_frames(1);
    kernel.write(NMIEN, 0xC0);
    kernel.run_to_the_end();
    assert_eq!([host.pixel(0, 15), host.pixel(0, 16)], [0x50, 0x88]);
}

#[test]
fn a_slow_dli_misses_the_end_of_its_line() {
    for (nops, first_line) in [(8, 16), (12, 17)] {
        let mut host = TestHost::new(2, Wanted::ALL);
        let mut kernel = start(&mut host);
        show(&mut kernel, &[0xC2, 0x02]);
        // LDA #$88, the NOPs, STA WSYNC, STA COLBK, RTI
        let stores = [0x8D, 0x0A, 0xD4, 0x8D, 0x1A, 0xD0, 0x40];
        kernel.write_all(PAGE_6, &[&[0xA9, 0x88], &[0xEA; 12][..nops], &stores].concat());
        kernel.write_word(VDSLST, PAGE_6);
        kernel.wait_frames(1);
        kernel.write(NMIEN, 0xC0);
        kernel.run_to_the_end();
        assert_eq!((0..240).find(|&y| host.pixel(0, y) == 0x88), Some(first_line));
    }
}

#[test]
fn high_resolution_takes_only_its_luminance_from_colpf1() {
    let mut host = TestHost::new(2, Wanted::ALL);
    let mut kernel = start(&mut host);
    show(&mut kernel, &[0x4F]);
    kernel.write(SCREEN, 0x40);
    kernel.run_to_the_end();
    assert_eq!([7, 8, 9, 327, 328].map(|x| host.pixel(x, 8)), [0x50, 0x30, 0x3A, 0x30, 0x50]);
}

#[test]
fn one_change_shows_in_the_picture_after_frames_without_any() {
    const SET: u16 = 0x7000;
    let picture = |change: Option<(u16, u8)>, frames_before| {
        let mut host = TestHost::new(6, Wanted::ALL);
        let mut kernel = start(&mut host);
        show(&mut kernel, &[0x54, 0x0E]);
        let scene =
            [(CHBAS, 0x70), (SET, 0x1B), (SET + 8, 0xFF), (PCOLR0, 0x86), (GPRIOR, 1), (HPOSP0, 60), (GRAFP0, 9)];
        scene.into_iter().for_each(|(address, value)| kernel.write(address, value));
        kernel.wait_frames(frames_before);
        change.into_iter().for_each(|(address, value)| kernel.write(address, value));
        kernel.run_to_the_end();
        host.picture
    };
    let unchanged = picture(None, 0);
    let of_playfield = [(SCREEN + 9, 1), (SET + 1, 3), (HSCROL, 1), (LIST + 4, 0x0F), (SDMCTL, 0x21), (COLOR1, 0x64)];
    let of_objects = [(PCOLR0, 0x88), (GPRIOR, 4), (HPOSP0, 61), (SIZEP0, 1), (GRAFP0, 0), (GRAFP0, 8)];
    for change in of_playfield.into_iter().chain(of_objects) {
        let [at_once, later] = [0, 3].map(|frames_before| picture(Some(change), frames_before));
        assert!(later == at_once && later != unchanged, "{change:04X?}");
    }
}

#[test]
fn collisions_are_found_whether_or_not_anyone_looks() {
    for wanted in [Wanted::NOTHING, Wanted::ALL] {
        let mut host = TestHost::new(9, wanted);
        let mut kernel = start(&mut host);
        show(&mut kernel, &[0x4E]);
        kernel.write(SCREEN, 0b0010_0000);
        kernel.wait_frames(1);
        for (register, value) in [(HPOSP0, 49), (GRAFP0, 0x80), (HPOSM1, 48), (GRAFM, 0x0C)] {
            kernel.write(register, value);
        }
        kernel.wait_frames(1);
        assert_eq!([P0PF, M1PF, M1PL, P0PL, P1PF].map(|register| kernel.read(register)), [2, 2, 1, 0, 0]);
        kernel.write(HITCLR, 0);
        assert_eq!(kernel.read(P0PF), 0);
    }
}

/// The collision registers after each of many changes to the registers, the shapes and the screen.
fn collisions_under_changes(seed: u32, wanted: Wanted) -> Vec<[u8; 16]> {
    const SHAPES: u16 = 0x6000;
    let mut state = seed;
    let mut below = |limit: u16| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((state >> 12) % u32::from(limit)) as u16
    };
    let mut host = TestHost::new(u64::MAX, wanted);
    let mut kernel = start(&mut host);
    let modes: Vec<_> =
        (0..12).map(|_| [2, 4, 7, 8, 0x0A, 0x0D, 0x1D, 0x0E, 0x0F, 0x2D][usize::from(below(10))]).collect();
    show(&mut kernel, &[&[0x4D], &modes[..]].concat());
    for (register, value) in [(PMBASE, 0x60), (GRACTL, 3), (SDMCTL, 0x2E)] {
        kernel.write(register, value);
    }
    let step = |_| {
        let byte = below(256) as u8;
        let (address, value, count) = match below(12) {
            0 => (HITCLR, 0, 1),
            1 | 2 => (HPOSP0 + below(8), 48 + byte % 24, 1),
            3 => (SIZEP0 + below(5), byte, 1),
            4 => [(VDELAY, byte * u8::from(byte < 80), 1), (HSCROL, byte, 1), (GPRIOR, byte, 1)][usize::from(below(3))],
            5 => (SDMCTL, 0x2D + byte % 3 + (byte & 0x10), 1),
            6..9 => (SCREEN + below(12) * 40 + below(6), byte, 1),
            _ => (SHAPES + (3 + below(5)) * (128 << below(2)) + below(50), byte, below(30)),
        };
        (0..count).for_each(|offset| kernel.write(address + offset, value));
        kernel.wait_scan_lines(u32::from(below(500)) + 1).unwrap();
        std::array::from_fn(|register| kernel.read(M0PF + register as u16))
    };
    (0..120).map(step).collect()
}

#[test]
fn lines_that_nobody_sees_collide_as_drawn_ones_do() {
    let mut any_met_the_playfield = false;
    for seed in 0..8 {
        let [unseen, drawn] = [Wanted::NOTHING, Wanted::ALL].map(|wanted| collisions_under_changes(seed, wanted));
        assert_eq!(unseen.iter().zip(&drawn).position(|(a, b)| a != b), None, "seed {seed}");
        any_met_the_playfield |= drawn.iter().any(|registers| registers[..8] != [0; 8]);
    }
    assert!(any_met_the_playfield);
}

#[test]
fn one_change_shows_in_the_collisions_after_frames_without_any() {
    const SHAPE: u16 = 0x6400;
    const SET: u16 = 0x7000;
    const LMS: u8 = 0x40;
    // A bitmap, characters, a bitmap that wraps in its 4 KB, and one that ends with them.
    let list = [0x4D, 0x0D, 0x04, 0x04, 0x0D | LMS, 0xFE, 0x2F, 0x0D, 0x0D | LMS, 0xB0, 0x3F, 0x0D, 0x0D];
    let lit = 0b0101_0101;
    let changes = [
        (SCREEN + 2, lit),
        (SCREEN + 42, lit),
        (SCREEN + 122, 1),
        (SET + 7, lit),
        (CHBAS, 0x74),
        (0x2000, lit),
        (0x2028, lit),
        (0x3FDA, lit),
        (0x3002, lit),
        (LIST + 2, 0x01),
        (SHAPE + 17, 0x81),
        (HPOSP0, 63),
        (GRAFM, 0x03),
    ];
    for ((address, value), lines_at_once) in changes.into_iter().flat_map(|change| [1, 7, 312].map(|n| (change, n))) {
        let mut host = TestHost::new(u64::MAX, Wanted::NOTHING);
        let mut kernel = start(&mut host);
        show(&mut kernel, &list);
        kernel.write_all(SHAPE, &[0x80; 128]);
        for (address, value) in [(SCREEN + 3, 0x41), (SET + 8, lit), (SET + 0x400, lit), (CHBAS, 0x70), (SDMCTL, 0x3A)]
        {
            kernel.write(address, value);
        }
        for (register, value) in [(PMBASE, 0x60), (GRACTL, 2), (HPOSP0, 56), (HPOSM0, 63)] {
            kernel.write(register, value);
        }
        let collisions_later = |kernel: &mut Kernel| {
            (0..4 * 312 / lines_at_once).for_each(|_| kernel.wait_scan_lines(lines_at_once).unwrap());
            kernel.read(P0PF) | kernel.read(M0PF)
        };
        kernel.wait_frames(2);
        kernel.write(HITCLR, 0);
        assert_eq!(collisions_later(&mut kernel), 0);
        kernel.write(address, value);
        assert_eq!(collisions_later(&mut kernel), 1, "${address:04X}, {lines_at_once} lines at once");
    }
}

#[test]
fn every_line_can_have_its_own_dli() {
    // PHA, LDA VCOUNT, ASL, then STA WSYNC or three NOPs, STA COLBK, PLA, RTI
    for wait in [[0x8D, 0x0A, 0xD4], [0xEA; 3]] {
        let mut host = TestHost::new(2, Wanted::ALL);
        let mut kernel = start(&mut host);
        show(&mut kernel, &[&[0xCE][..], &[0x8E; 199]].concat());
        kernel
            .write_all(PAGE_6, &[&[0x48, 0xAD, 0x0B, 0xD4, 0x0A][..], &wait, &[0x8D, 0x1A, 0xD0, 0x68, 0x40]].concat());
        kernel.write_word(VDSLST, PAGE_6);
        kernel.wait_frames(1);
        kernel.write(NMIEN, 0xC0);
        kernel.run_to_the_end();
        assert!((9..208).all(|y| usize::from(host.pixel(0, y)) == (y + 7) & !1), "{wait:?}");
    }
}
