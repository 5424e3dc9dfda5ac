//! Carries samples from the wall clock, by which frames are made, to the sound device's own clock.
//!
//! The two drift apart, so the queue plays very slightly faster when it is too full and slower when it is too empty.
#![allow(dead_code, reason = "a window only pulls, and a page only forwards")]

use std::collections::VecDeque;

use crate::Frame;

const MILLISECOND: usize = Frame::SAMPLE_RATE as usize / 1000;
/// How much is kept in hand after serving the device. It grows on a machine that turns out to stall.
const FIRST_RESERVE: usize = 50 * MILLISECOND;
const RESERVE_STEP: usize = 25 * MILLISECOND;
const LARGEST_RESERVE: usize = 200 * MILLISECOND;
/// With this much more than the reserve, the device has stood still and the old sound is dropped.
const BACKLOG: usize = 300 * MILLISECOND;
/// The largest change of pitch: a twentieth of a semitone.
const LARGEST_CORRECTION: f64 = 0.003;
/// The error in the fill at which the correction is at its largest.
const FULL_ERROR: f64 = (40 * MILLISECOND) as f64;
/// The fill is averaged over about this many samples, since it jumps by a frame at a time.
const SMOOTHING: f64 = (1000 * MILLISECOND) as f64;
/// What remains of the level after each sample of silence. Dropping to zero at once would click.
const FADE: f32 = 0.99;

pub struct AudioQueue {
    samples: VecDeque<i16>,
    gain: f32,
    /// Otherwise it is silent until the reserve is there.
    is_playing: bool,
    /// No sound is coming, so running dry is no fault.
    is_resting: bool,
    reserve: usize,
    average_fill: f64,
    /// How far playing has come between the first two samples.
    phase: f64,
    level: f32,
}

impl AudioQueue {
    pub fn new(gain: f32) -> Self {
        let samples = VecDeque::new();
        Self {
            samples,
            gain,
            is_playing: false,
            is_resting: true,
            reserve: FIRST_RESERVE,
            average_fill: 0.0,
            phase: 0.0,
            level: 0.0,
        }
    }

    pub fn push(&mut self, samples: &[i16]) {
        self.samples.extend(samples);
        if self.samples.len() > self.reserve + BACKLOG {
            self.keep_newest(self.reserve);
        }
        self.is_resting = false;
    }

    pub fn rest(&mut self) {
        self.is_resting = true;
    }

    /// Whether sound is on its way without which so many samples cannot be played.
    pub fn awaits_more_for(&self, count: usize) -> bool {
        !self.is_resting && self.samples.len() < self.needed_for(count)
    }

    fn needed_for(&self, count: usize) -> usize {
        if self.is_playing {
            (count as f64 * (1.0 + LARGEST_CORRECTION)) as usize + 3
        } else {
            self.reserve + count.min(BACKLOG / 2)
        }
    }

    pub fn pull(&mut self, output: &mut [i16]) {
        if !self.is_playing && self.samples.len() >= self.needed_for(output.len()) {
            self.keep_newest(self.reserve + output.len());
            self.average_fill = self.reserve as f64;
            self.is_playing = true;
        }
        let step = self.step();
        for sample in output.iter_mut() {
            self.level = self.next(step).unwrap_or(self.level * FADE);
            *sample = (self.level * self.gain) as i16;
        }
        // Left to fade for ever, the level would become a subnormal number, which is slow.
        self.level = self.level.trunc();
        self.note_fill(self.samples.len(), output.len());
    }

    /// For a device that cannot pull, and keeps the reserve itself: what to send it, given how many samples it has left.
    pub fn forward(&mut self, samples: &[i16], left: usize) -> Vec<i16> {
        let mut output = Vec::new();
        if left > self.reserve + BACKLOG {
            return output;
        }
        if left == 0 {
            self.run_dry();
        }
        if left == 0 || self.is_resting {
            output.resize(self.reserve.saturating_sub(left), 0);
            self.average_fill = self.reserve as f64;
        }
        self.note_fill(left + output.len(), samples.len());
        self.push(samples);
        self.is_playing = true;
        let step = self.step();
        while self.samples.len() > 2 {
            output.extend(self.next(step).map(|level| (level * self.gain) as i16));
        }
        output
    }

    /// How many samples are used for each that is played.
    fn step(&self) -> f64 {
        let error = (self.average_fill - self.reserve as f64) / FULL_ERROR;
        1.0 + LARGEST_CORRECTION * error.clamp(-1.0, 1.0)
    }

    fn note_fill(&mut self, fill: usize, samples_passed: usize) {
        self.average_fill += (fill as f64 - self.average_fill) * (samples_passed as f64 / SMOOTHING).min(1.0);
    }

    fn run_dry(&mut self) {
        if !self.is_resting {
            self.reserve = LARGEST_RESERVE.min(self.reserve + RESERVE_STEP);
        }
        self.is_playing = false;
    }

    fn next(&mut self, step: f64) -> Option<f32> {
        if !self.is_playing {
            return None;
        }
        if self.samples.len() < 2 {
            self.run_dry();
            return None;
        }
        let (from, to) = (f32::from(self.samples[0]), f32::from(self.samples[1]));
        let level = from + (to - from) * self.phase as f32;
        self.phase += step;
        while self.phase >= 1.0 {
            self.phase -= 1.0;
            self.samples.pop_front();
        }
        Some(level)
    }

    fn keep_newest(&mut self, count: usize) {
        self.samples.drain(..self.samples.len().saturating_sub(count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: usize = 960;

    #[test]
    fn a_drifting_device_gets_no_gap_and_no_growing_delay() {
        for device_takes in [FRAME - 2, FRAME + 2] {
            let mut queue = AudioQueue::new(0.5);
            let mut output = vec![0; device_takes];
            // Uncorrected, this drift would come to 80 ms.
            for frame in 0..2000 {
                queue.push(&[1000; FRAME]);
                queue.pull(&mut output);
                assert!(frame < 5 || output.iter().all(|&sample| sample == 500), "a gap in frame {frame}");
            }
            assert!(queue.samples.len().abs_diff(FIRST_RESERVE) < 30 * MILLISECOND, "{}", queue.samples.len());
        }
    }

    #[test]
    fn so_does_one_that_is_sent_its_sound() {
        for device_takes in [FRAME - 2, FRAME + 2] {
            let (mut queue, mut left) = (AudioQueue::new(1.0), 0);
            for frame in 0..2000 {
                let sent = queue.forward(&[1000; FRAME], left);
                assert!(frame == 0 || sent.iter().all(|&sample| sample == 1000), "a gap in frame {frame}");
                left = left + sent.len() - device_takes;
            }
            assert!(left.abs_diff(FIRST_RESERVE) < 30 * MILLISECOND, "{left}");
        }
    }

    #[test]
    fn a_stall_raises_the_reserve_and_a_pause_does_not() {
        for (is_meant, reserve) in [(true, FIRST_RESERVE), (false, FIRST_RESERVE + RESERVE_STEP)] {
            let mut queue = AudioQueue::new(1.0);
            let mut output = [0; FRAME];
            queue.push(&[1000; 5 * FRAME]);
            queue.pull(&mut output);
            if is_meant {
                queue.rest();
            }
            assert!(!queue.awaits_more_for(FRAME));
            (0..10).for_each(|_| queue.pull(&mut output));
            assert_eq!(queue.awaits_more_for(FRAME), !is_meant);
            assert_eq!((output, queue.reserve), ([0; FRAME], reserve));
        }
    }

    #[test]
    fn without_a_device_the_queue_stays_short() {
        let mut queue = AudioQueue::new(1.0);
        (0..1000).for_each(|_| queue.push(&[0; FRAME]));
        assert!(queue.samples.len() <= FIRST_RESERVE + BACKLOG);
    }
}
