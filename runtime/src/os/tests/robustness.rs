use super::*;
use crate::Ending;
use crate::address::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const ENDLESS_LOOP: [u8; 3] = [0x4C, 0x00, 0x06];

#[test]
fn endless_machine_code_still_delivers_frames() {
    for vector in [None, Some(VVBLKI), Some(VVBLKD), Some(VDSLST), Some(VIMIRQ)] {
        let mut host = TestHost::new(4, Wanted::NOTHING);
        let mut kernel = start(&mut host);
        kernel.write_all(PAGE_6, &ENDLESS_LOOP);
        kernel.write_all(0x4000, &[0xF0, 0x80, 0xC1, 0x00, 0x40]);
        kernel.write_word(SDLSTL, 0x4000);
        match vector {
            Some(vector) => kernel.write_word(vector, PAGE_6),
            None => assert!(kernel.call(PAGE_6, &[]).is_err()),
        }
        kernel.write(NMIEN, 0xC0);
        kernel.write(IRQEN, 1);
        kernel.run_to_the_end();
        assert_eq!((kernel.take_failure(), host.frames_left), (None, 0), "{vector:?}");
    }
}

/// Bytes without the JAM opcodes, which would end most runs at once.
fn noise(seed: u64) -> impl FnMut() -> u8 {
    let mut state = seed;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let byte = (state >> 56) as u8;
        if crate::machine::cpu::is_jam(byte) && state >> 48 & 31 != 0 { byte ^ 0x0D } else { byte }
    }
}

/// Fills memory and registers with noise, and goes on writing noise. It gives all collisions, and the RAM at the end.
fn run_on_noise(seed: u64, keeps_vectors: bool, calls: bool, wanted: Wanted) -> Vec<u8> {
    let mut host = TestHost::new(4, wanted);
    let mut kernel = start(&mut host);
    let mut byte = noise(seed);
    let vectors = kernel.machine.memory.ram[VDSLST.into()..SDMCTL.into()].to_vec();
    kernel.machine.memory.ram[..0xC000].fill_with(&mut byte);
    if keeps_vectors {
        kernel.machine.memory.set_bytes(VDSLST, &vectors);
    }
    for chip in [HPOSP0, AUDF1, PORTA, DMACTL] {
        (chip..chip + 32).for_each(|register| kernel.write(register, byte()));
    }
    let mut trail = Vec::new();
    while kernel.run_line(u32::from(byte()) * 2) {
        trail.extend((M0PF..=P3PL).map(|register| kernel.read(register)));
        kernel.write(HITCLR, 0);
        let address = u16::from_le_bytes([byte(), byte()]);
        let register = address & 0x07FF | 0xD000;
        kernel.read(register);
        kernel.write(register, byte());
        kernel.write(address, byte());
        if calls && byte() < 8 && kernel.call(address & 0x7FFF, &[]).is_err() {
            break;
        }
    }
    kernel.linger(&Ending::Finished);
    trail.extend((M0PF..=P3PL).map(|register| kernel.machine.gtia.read(register)));
    trail.extend(kernel.machine.memory.image());
    trail
}

fn config() -> Config {
    Config { cases: 64, rng_seed: RngSeed::Fixed(800), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn noise_neither_panics_nor_hangs_and_runs_alike_seen_or_unseen(seed: u64, keeps_vectors: bool, calls: bool) {
        let [seen, unseen] = [Wanted::ALL, Wanted::NOTHING].map(|wanted| run_on_noise(seed, keeps_vectors, calls, wanted));
        prop_assert!(seen == unseen);
    }
}
