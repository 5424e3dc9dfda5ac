//! The cost of each I/O statement against the original's timing table.

use tbc_runtime::{Controls, Frame, Host, Next, Speed, Wanted};

use crate::{TIMED_ROWS, timed};

/// Holds 1 while the statement runs, and 2 after it.
const STAGE: usize = 1791;
/// With DMA and interrupts off.
const CYCLES_PER_FRAME: f64 = 105.0 * 312.0;
/// How good the table itself is, in cycles.
const PRECISION: f64 = 5.0;
/// A statement that waits for the video takes as long at any speed.
const WAITING: [&str; 2] = ["PUT 253", "POKE 764,63"];

struct Stopwatch {
    row: u8,
    frames: u32,
}

impl Host for Stopwatch {
    fn begin_frame(&mut self, _: u64, controls: &mut Controls) -> Wanted {
        controls.paddles[0] = self.row;
        Wanted::NOTHING
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        self.frames += u32::from(frame.memory[STAGE] == 1);
        if frame.memory[STAGE] == 2 { Next::Stop } else { Next::Continue }
    }
}

/// Slows the machine until about `expected` cycles take 300 frames, and counts them.
fn measure(row: usize, expected: f64) -> f64 {
    let speed = (expected / (300.0 * CYCLES_PER_FRAME)).max(1e-4);
    let mut settings = timed::PROGRAM.settings();
    settings.speed = Speed::Times(speed);
    let mut stopwatch = Stopwatch { row: row.try_into().unwrap(), frames: 0 };
    tbc_runtime::run(&timed::PROGRAM, &settings, &mut stopwatch);
    f64::from(stopwatch.frames) * CYCLES_PER_FRAME * speed
}

#[test]
fn every_row_is_within_two_percent() {
    let marks = measure(0, 0.0);
    let rows = TIMED_ROWS.iter().enumerate().skip(1);
    let rows = rows.filter(|(_, (setup, statement, _))| !WAITING.contains(setup) && !WAITING.contains(statement));
    let measured: Vec<_> = rows.map(|(index, row)| (row, measure(index, row.2) - marks)).collect();
    assert!(measured.len() > 140, "only {} rows were found", measured.len());
    let off: Vec<_> =
        measured.iter().filter(|(row, cycles)| (cycles - row.2).abs() > (row.2 * 0.02).max(PRECISION)).collect();
    assert!(off.is_empty(), "{off:#?}");
}
