//! Generated programs must do the same, at the same moments, with the optimisations on and off.

use tbc_runtime::{Ending, Outcome, Program, Settings, Speed, TestRun};

const FRAMES: u64 = 400;

pub fn compare(listing: &str, optimised: &Program, general: &Program) {
    let mut settings = Settings::default();
    // Fast enough to get far, and slow enough for a few cycles to add up to a scan line.
    settings.speed = Speed::Times(4.0);
    let [optimised, general] =
        [optimised, general].map(|program| TestRun::new(program).settings(settings.clone()).run(FRAMES));
    let difference = optimised.text.lines().zip(general.text.lines()).enumerate().find(|(_, (a, b))| a != b);
    assert_eq!(difference, None, "the first line that differs, for\n{listing}");
    let [optimised, general] =
        [optimised, general].map(|outcome| (outcome.text.len(), outcome.frames, ending(&outcome)));
    assert_eq!(optimised, general, "for\n{listing}");
}

/// Without an error's callers: optimised code keeps no place for a call that can never return.
fn ending(outcome: &Outcome) -> String {
    match &outcome.ending {
        Ending::Failed(failure) => format!("{failure}, ERL {}", failure.basic_line),
        other => format!("{other:?}"),
    }
}
