//! The cost of each I/O statement against the original's timing table.

use super::TestHost;
use crate::Speed;

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/timing/statements.tsv");
const KEYWORDS: &str = "? PUT %PUT GET BPUT BGET OPEN CLOSE STATUS XIO GRAPHICS CLS COLOR FCOLOR SETCOLOR POSITION \
                        PLOT DRAWTO FILLTO LOCATE PAINT CIRCLE TEXT SOUND DSOUND";
/// With DMA and interrupts off.
const CYCLES_PER_LINE: f64 = 105.0;
const SLOWEST: f64 = 1e-4;

/// Slows the machine until the statement takes 300 frames, and counts scan lines.
fn measure(setup: &str, statement: &str, expected: f64) -> f64 {
    let waits_on_video = statement == "PUT 253" || setup == "POKE 764,63";
    let speed = if waits_on_video { 1.0 } else { (expected / (300.0 * 312.0 * CYCLES_PER_LINE)).max(SLOWEST) };
    let mut host = TestHost::default();
    host.settings.speed = Speed::Times(speed);
    let mut atari = host.start();
    atari.script("POKE 559,0:POKE 54272,0:POKE 54286,0").unwrap();
    atari.script(setup).unwrap();
    atari.script("POKE 66,1:POKE 54272,0:POKE 54286,0").unwrap();
    atari.os.catch_up();
    let start = atari.os.machine.lines_passed();
    atari.script(statement).unwrap();
    atari.os.catch_up();
    (atari.os.machine.lines_passed() - start) as f64 * CYCLES_PER_LINE * speed
}

#[test]
fn every_row_is_within_two_percent() {
    let table = std::fs::read_to_string(TABLE).unwrap();
    let mut errors = Vec::new();
    for row in table.lines() {
        let [setup, statement, cycles] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        // The compiler adds what operands cost beyond constants.
        let has_dear_operand = setup.starts_with("A=") || statement.contains('$');
        if has_dear_operand || !KEYWORDS.split(' ').any(|keyword| statement.split(' ').next() == Some(keyword)) {
            continue;
        }
        let expected: f64 = cycles.parse().unwrap();
        let measured = measure(setup, statement, expected);
        let error = (measured / expected - 1.0) * 100.0;
        println!("{error:+5.1}% {:+7.0}  {row}", measured - expected);
        errors.push(error.abs());
    }
    assert!(errors.len() > 140, "only {} rows were found", errors.len());
    assert_eq!(errors.iter().filter(|&&error| error > 2.0).count(), 0, "rows that are off");
}
