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
