use super::*;
use crate::address::*;
use crate::error::Stop;
use crate::number::Number;
use crate::{Ending, Key};

const COUNTER: u16 = 0xCB;
const INCREMENT_COUNTER: [u8; 2] = [0xE6, COUNTER as u8];
const JMP: u8 = 0x4C;
const PLA: u8 = 0x68;
const RTI: u8 = 0x40;
const RTS: u8 = 0x60;

fn jump(address: u16) -> [u8; 3] {
    [JMP, address as u8, (address >> 8) as u8]
}

#[test]
fn critic_stops_only_the_deferred_routine() {
    for (vector, exit, count) in [(VVBLKI, SYSVBV, 7), (VVBLKD, XITVBV, 4)] {
        let mut host = TestHost::new(99, Wanted::NOTHING);
        let mut kernel = start(&mut host);
        kernel.write_all(PAGE_6, &[&INCREMENT_COUNTER[..], &jump(exit)].concat());
        kernel.write_word(vector, PAGE_6);
        kernel.wait_frames(4);
        kernel.write(CRITIC, 1);
        kernel.wait_frames(3);
        assert_eq!((kernel.read(COUNTER), kernel.read(RTCLOK + 2)), (count, 7));
    }
}

#[test]
fn timers_call_their_routine_or_clear_their_flag() {
    let mut host = TestHost::new(99, Wanted::NOTHING);
    let mut kernel = start(&mut host);
    kernel.write_all(PAGE_6, &[&INCREMENT_COUNTER[..], &[RTS]].concat());
    kernel.write_word(CDTMA1, PAGE_6);
    kernel.write_word(CDTMA2, PAGE_6);
    for timer in 1..=3 {
        kernel.call_with(SETVBV, &[], [timer, 0, timer]).unwrap();
    }
    let states = [(); 4].map(|()| kernel.wait_frame().map(|()| (kernel.read(COUNTER), kernel.read(CDTMF3))).unwrap());
    assert_eq!(states, [(1, 255), (2, 255), (2, 0), (2, 0)]);
}

#[test]
fn a_pokey_timer_interrupts_at_its_rate() {
    let mut host = TestHost::new(99, Wanted::NOTHING);
    let mut kernel = start(&mut host);
    kernel.write_all(PAGE_6, &[&INCREMENT_COUNTER[..], &[PLA, RTI]].concat());
    kernel.write_word(VTIMR1, PAGE_6);
    for (address, value) in [(AUDCTL, 1), (AUDF1, 49), (STIMER, 0), (POKMSK, 0xC1), (IRQEN, 0xC1)] {
        kernel.write(address, value);
    }
    kernel.wait_scan_lines(1020).unwrap();
    assert_eq!(kernel.read(COUNTER), 20);
}

#[test]
fn a_held_key_repeats() {
    let controls = |frame, controls: &mut Controls| controls.key = (frame >= 1).then_some(Key(63));
    let mut host = TestHost { controls, ..TestHost::new(99, Wanted::NOTHING) };
    let mut kernel = start(&mut host);
    let frames_with_a_key: Vec<_> = (0..52)
        .filter(|_| {
            kernel.write(CH, 255);
            kernel.wait_frames(1);
            kernel.read(CH) == 63
        })
        .collect();
    assert_eq!(frames_with_a_key, [1, 40, 45, 50]);
}

#[test]
fn break_can_be_disabled() {
    for (mask, is_seen) in [(0xC0, true), (0x40, false)] {
        let controls = |frame, controls: &mut Controls| controls.break_key = frame == 1;
        let mut host = TestHost { controls, ..TestHost::new(99, Wanted::NOTHING) };
        let mut kernel = start(&mut host);
        kernel.write(POKMSK, mask);
        kernel.write(IRQEN, mask);
        kernel.wait_frames(3);
        assert_eq!([kernel.is_due(), kernel.take_break(), kernel.take_break()], [is_seen, is_seen, false]);
    }
}

#[test]
fn machine_code_can_use_the_floating_point_package() {
    let mut host = TestHost::new(99, Wanted::NOTHING);
    let mut kernel = start(&mut host);
    kernel.write_word(FR0, 8);
    kernel.write_all(PAGE_6, b" 2.5,");
    kernel.write_word(INBUFF, PAGE_6);
    [IFP, FMOVE, AFP, FDIV, FASC].into_iter().for_each(|routine| kernel.call(routine, &[]).unwrap());
    assert_eq!(
        (&kernel.machine.memory.ram[LBUFF.into()..][..6], kernel.machine.memory.byte(CIX)),
        (&b"0.312\xB5"[..], 4)
    );

    kernel.write_all(PAGE_6, [2, -3, 300].map(|coefficient| Number::whole(coefficient).to_bytes()).as_flattened());
    kernel.write_all(FR0, &Number::whole(10).to_bytes());
    kernel.call_with(PLYEVL, &[], [3, 0, 6]).unwrap();
    kernel.call(FPI, &[]).unwrap();
    assert_eq!(kernel.read_word(FR0), 470);
}

#[test]
fn a_bad_jump_is_named() {
    for (code, message) in [
        (jump(0xEF01), "machine code jumped to $EF01 (61185) in the OS ROM, which is not emulated there"),
        ([0xEA, 0x12, 0], "machine code stopped the processor with the JAM opcode $12 at $0601 (1537)"),
    ] {
        let mut host = TestHost::new(99, Wanted::NOTHING);
        let mut kernel = start(&mut host);
        kernel.write_all(PAGE_6, &code);
        assert_eq!(kernel.call(PAGE_6, &[0]), Err(Stop::Halt));
        assert_eq!(kernel.take_failure().as_deref(), Some(message));
    }
}

#[test]
fn a_reset_ends_the_run_even_from_an_interrupt() {
    let mut host = TestHost::new(99, Wanted::NOTHING);
    let mut kernel = start(&mut host);
    kernel.write_word(VVBLKD, WARMSV);
    assert_eq!((kernel.wait_frame(), kernel.take_failure()), (Err(Stop::End), None));
    kernel.linger(&Ending::Finished);
}

#[test]
fn poke_and_usr_see_the_rom_and_not_the_ram_under_it() {
    let mut host = TestHost::new(99, Wanted::NOTHING);
    let mut kernel = start(&mut host);
    kernel.write(FONT, 1);
    kernel.poke(FONT, 2);
    kernel.poke(PORTB, 0xFF);
    let load_from_font = [0xAD, 0x00, 0xE0, RTS];
    kernel.write_all(PAGE_6, &load_from_font);
    assert_eq!(
        (kernel.call_with(PAGE_6, &[], [9; 3]).unwrap()[0], kernel.read(FONT), kernel.read(PORTB)),
        (0, 1, 0xFE)
    );
}

#[test]
fn an_interrupt_between_the_pokes_of_a_vector_uses_its_old_address() {
    let mut host = TestHost::new(99, Wanted::NOTHING);
    let mut kernel = start(&mut host);
    kernel.write_all(PAGE_6, &[&INCREMENT_COUNTER[..], &jump(XITVBV)].concat());
    kernel.wait_vcount(120).unwrap();
    kernel.poke(VVBLKD, 0);
    kernel.wait_frames(1);
    kernel.poke(VVBLKD + 1, 6);
    kernel.wait_frames(2);
    assert_eq!(kernel.read(COUNTER), 2);
}
