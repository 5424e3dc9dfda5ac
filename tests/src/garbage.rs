//! Whatever is poked into the handlers' variables, statements neither panic nor stop the clock.

use std::num::NonZeroU32;

use tbc_runtime::{Key, Program, Speed, TestRun, include_program};

static GARBAGE: &Program = include_program!("garbage");
/// Where the program counts the statements that ran to their end.
const COMPLETED: usize = 1791;
const RETURN: Key = Key(12);

#[test]
fn random_pokes_and_statements_do_no_harm() {
    let completed = |seed| {
        let mut settings = GARBAGE.settings();
        (settings.seed, settings.speed) = (NonZeroU32::new(seed).unwrap(), Speed::Times(8.0));
        let run = TestRun::new(GARBAGE).settings(settings).controls(move |frame, controls| {
            let key = if frame % 24 == 1 { RETURN } else { Key((frame * u64::from(seed) % 192) as u8) };
            controls.key = (frame % 8 == 1).then_some(key);
        });
        u32::from(run.run(100).memory[COMPLETED])
    };
    let completed: u32 = (1..=100).map(completed).sum();
    assert!(completed > 1500, "only {completed} statements ran to their end");
}
