//! Turns a level that jumps at machine cycles into samples, without aliasing and without a constant offset.
//!
//! Each jump adds a windowed sinc to a buffer of slopes, and a leaky sum of the slopes is the sound.

use crate::Frame;
use std::f64::consts::PI;
use std::sync::LazyLock;

/// The samples over which one jump is spread.
const TAPS: usize = 32;
/// The positions that a jump can take between two samples. Fewer are heard as noise under high notes.
const PHASES: usize = 512;
/// As a part of the sample rate.
const CUTOFF: f64 = 0.41;
/// What is left of a level after one sample: a high-pass filter at 15 Hz.
const LEAK: f32 = 0.998;
/// The size of one step of volume, so that four voices at their loudest just fit.
const GAIN: f32 = 540.0;
/// More than the samples of any frame.
const LONGEST_FRAME: usize = Frame::SAMPLE_RATE as usize / 48;

static KERNELS: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| (0..PHASES).map(kernel).collect());

fn kernel(phase: usize) -> [f32; TAPS] {
    let taps: [f64; TAPS] = std::array::from_fn(|tap| {
        let time = (tap + 1) as f64 - (TAPS / 2) as f64 - (phase as f64 + 0.5) / PHASES as f64;
        let angle = 2.0 * PI * time / TAPS as f64;
        let blackman = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        (2.0 * PI * CUTOFF * time).sin() / time * blackman
    });
    let sum: f64 = taps.iter().sum();
    taps.map(|tap| (tap / sum) as f32 * GAIN)
}

pub struct BandLimiter {
    cycles_per_second: u64,
    /// How far into a sample the frame begins, with `cycles_per_second` to the sample.
    offset: u64,
    slopes: Vec<f32>,
    level: f32,
    samples: Vec<i16>,
}

impl BandLimiter {
    pub fn new(cycles_per_second: u32) -> Self {
        let slopes = vec![0.0; LONGEST_FRAME + TAPS];
        Self { cycles_per_second: cycles_per_second.into(), offset: 0, slopes, level: 0.0, samples: Vec::new() }
    }

    fn position(&self, cycle: u32) -> u64 {
        self.offset + u64::from(cycle) * u64::from(Frame::SAMPLE_RATE)
    }

    /// The level jumps at a cycle of this frame.
    pub fn step(&mut self, cycle: u32, height: i32) {
        let phases = (self.position(cycle) * PHASES as u64 / self.cycles_per_second) as usize;
        for (slope, tap) in self.slopes[phases / PHASES..].iter_mut().zip(&KERNELS[phases % PHASES]) {
            *slope += tap * height as f32;
        }
    }

    pub fn finish_frame(&mut self, cycles: u32) -> &[i16] {
        let end = self.position(cycles);
        let count = (end / self.cycles_per_second) as usize;
        self.offset = end % self.cycles_per_second;
        self.samples.clear();
        self.samples.extend(self.slopes[..count].iter().map(|slope| {
            self.level = self.level * LEAK + slope;
            self.level as i16
        }));
        // A level left to fade would end among the subnormal numbers, which are slow.
        if self.level.abs() < 0.01 {
            self.level = 0.0;
        }
        self.slopes.copy_within(count..count + TAPS, 0);
        self.slopes[TAPS..].fill(0.0);
        &self.samples
    }
}
