use super::*;
use crate::Video;
use crate::address::*;

/// The statement cycles that pass in so many frames.
fn cycles_in(kernel: &mut Kernel, frames: u64, step: u32) -> u64 {
    let (end, mut cycles) = (kernel.machine.lines_passed() + frames * u64::from(kernel.machine.lines_per_frame()), 0);
    while kernel.machine.lines_passed() < end {
        kernel.spend(step);
        kernel.catch_up();
        cycles += u64::from(step);
    }
    cycles
}

#[test]
fn a_frame_leaves_the_program_what_it_does_on_the_original() {
    for row in include_str!("frames.tsv").lines().skip(1) {
        let [video, setup, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let video = if video == "PAL" { Video::Pal } else { Video::Ntsc };
        let mut host = TestHost::new(100, Wanted::NOTHING);
        let mut kernel = crate::os::start(&Settings { video, ..Settings::default() }, &[], &mut host);
        for statement in setup.split(':') {
            match statement.split([' ', ',']).collect::<Vec<_>>()[..] {
                ["GRAPHICS", mode] => kernel.graphics(mode.parse().unwrap()),
                ["POKE", address, value] => kernel.poke(address.parse().unwrap(), value.parse().unwrap()),
                _ => kernel.wait_frames(2),
            }
        }
        kernel.wait_frames(2);
        kernel.wait_vcount(0).unwrap();
        let cycles = cycles_in(&mut kernel, 10, 50) / 10;
        assert!(cycles.abs_diff(expected.parse().unwrap()) <= 15, "{row}: {cycles}");
    }
}

#[test]
fn speed_scales_what_statements_cost() {
    let cycles =
        |factor| cycles_in(&mut start_at(Speed::Times(factor), &mut TestHost::new(99, Wanted::NOTHING)), 8, 100);
    for factor in [0.4, 4.0] {
        assert!((cycles(factor) as f64 / cycles(1.0) as f64 / factor - 1.0).abs() < 0.002, "{factor}");
    }
}

#[test]
fn the_clock_does_not_depend_on_how_often_the_machine_catches_up() {
    let beam_after = |wanted, step: u32| {
        let mut host = TestHost::new(99, wanted);
        let mut kernel = start_at(Speed::Times(0.7), &mut host);
        for instruction in [0x0F, 0x07, 0x70, 0x82] {
            let list = kernel.read_word(SDLSTL);
            kernel.write(list + 9, instruction);
            (0..30_000 / step).for_each(|_| assert!(kernel.run_line(step)));
        }
        kernel.catch_up();
        (kernel.machine.lines_passed(), kernel.machine.cycles_until(kernel.machine.line() + 1))
    };
    let expected = beam_after(Wanted::NOTHING, 30_000);
    assert_eq!([beam_after(Wanted::NOTHING, 3), beam_after(Wanted::ALL, 100)], [expected; 2]);
}

#[test]
fn waits_end_where_they_should() {
    let mut host = TestHost::new(99, Wanted::NOTHING);
    let mut kernel = start(&mut host);
    kernel.wait_frames(3);
    assert_eq!((kernel.read(RTCLOK + 2), kernel.machine.frame_number()), (3, 2));
    kernel.wait_vcount(50).unwrap();
    kernel.wait_scan_lines(7).unwrap();
    kernel.write(WSYNC, 0);
    assert_eq!((kernel.machine.line(), kernel.machine.frame_number()), (108, 3));
}

#[test]
fn at_max_only_polls_and_long_loops_move_time() {
    let mut host = TestHost::new(5, Wanted::NOTHING);
    let mut kernel = start_at(Speed::Max, &mut host);
    (0..50).for_each(|_| assert!(kernel.run_line(1_000_000)));
    assert_eq!(kernel.machine.frame_number(), 0);
    let polls = (0..).take_while(|_| kernel.read(RTCLOK + 2) < 2).count();
    assert!((312..624).contains(&polls), "{polls}");
    assert!((0..1000).any(|_| !kernel.run_line(1_000_000)));
}

#[test]
fn at_max_frames_follow_a_wall_clock() {
    let mut host = TestHost { questions_per_frame: Some(1000), ..TestHost::new(99, Wanted::NOTHING) };
    let mut kernel = start_at(Speed::Max, &mut host);
    let polls = (0..).take_while(|_| kernel.read(RTCLOK + 2) < 4).count();
    assert!((3000..4000).contains(&polls), "{polls}");
    let lines = (0..).take_while(|_| kernel.run_line(1_000_000) && kernel.machine.frame_number() < 6).count();
    assert!((2000..3000).contains(&lines), "{lines}");
}

#[test]
fn vcount_changes_a_few_cycles_after_wsync_ends() {
    for (nops, vcount) in [(0, 49), (1, 49), (2, 50)] {
        let mut host = TestHost::new(9, Wanted::NOTHING);
        let mut kernel = start(&mut host);
        // STA WSYNC, the NOPs, LDA VCOUNT, RTS
        kernel.write_all(PAGE_6, &[&[0x8D, 0x0A, 0xD4], &[0xEA; 2][..nops], &[0xAD, 0x0B, 0xD4, 0x60]].concat());
        kernel.wait_scan_lines(99).unwrap();
        assert_eq!(kernel.call_with(PAGE_6, &[], [0; 3]).unwrap()[0], vcount, "{nops}");
    }
}
