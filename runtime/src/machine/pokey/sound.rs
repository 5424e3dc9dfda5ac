//! POKEY's four voices and the console speaker.
//!
//! Not emulated: two-tone mode, the output's saturation when loud voices add up, and the exact pulses of the low
//! half of a joined pair.

use super::band_limit::BandLimiter;
use crate::Video;
use std::sync::LazyLock;

// The bits of AUDCTL.
const SLOW_CLOCK: u8 = 0x01;
/// For voices 1 and 2, which voices 3 and 4 filter.
const HIGH_PASS: [u8; 2] = [0x04, 0x02];
/// For the pairs 1+2 and 3+4.
const JOINED: [u8; 2] = [0x10, 0x08];
/// For the first voice of each pair.
const MACHINE_CLOCK: [u8; 2] = [0x40, 0x20];
const SHORT_NOISE: u8 = 0x80;

// The bits of AUDC.
const VOLUME: u8 = 0x0F;
const VOLUME_ONLY: u8 = 0x10;
const PURE_TONE: u8 = 0x20;
const BUZZ: u8 = 0x40;
const SKIPS_POLY_5: u8 = 0x80;

/// How loud the console speaker is, in steps of a voice's volume.
const SPEAKER_VOLUME: i32 = 12;

/// One period of a polynomial counter's output.
struct Polynomial(Vec<bool>);

impl Polynomial {
    /// A shift register of so many bits that feeds back the XNOR of its last bit and the `tap`.
    fn new(bits: u32, tap: u32) -> Self {
        let mut state = 0_u32;
        let step = |_| {
            state = state >> 1 | (!(state ^ state >> tap) & 1) << (bits - 1);
            state & 1 != 0
        };
        Self((1..1_u32 << bits).map(step).collect())
    }

    fn at(&self, cycle: u64) -> bool {
        self.0[(cycle % self.0.len() as u64) as usize]
    }
}

static POLY_4: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(4, 1));
static POLY_5: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(5, 2));
static POLY_9: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(9, 5));
static POLY_17: LazyLock<Polynomial> = LazyLock::new(|| Polynomial::new(17, 5));

#[derive(Clone, Copy, Default)]
struct Voice {
    audf: u8,
    audc: u8,
    /// The cycle at which the divider next runs out.
    next_pulse: u64,
    output: bool,
    /// What the high-pass filter last saw of the output.
    filter: bool,
}

/// The sound generators. Their clock counts machine cycles, and runs only in frames whose sound is wanted.
pub struct Sound {
    voices: [Voice; 4],
    audctl: u8,
    speaker: bool,
    frame_start: u64,
    now: u64,
    /// The sum of all outputs, as the band limiter last heard it.
    level: i32,
    output: BandLimiter,
}

impl Sound {
    pub fn new(video: Video) -> Self {
        let output = BandLimiter::new(video.cycles_per_second());
        Self { voices: Default::default(), audctl: 0, speaker: false, frame_start: 0, now: 0, level: 0, output }
    }

    /// Writes one of AUDF1, AUDC1 and so on to AUDC4.
    pub fn write_voice(&mut self, register: usize, value: u8) {
        let voice = &mut self.voices[register / 2];
        *(if register & 1 == 0 { &mut voice.audf } else { &mut voice.audc }) = value;
    }

    pub fn write_audctl(&mut self, value: u8) {
        self.audctl = value;
        for index in 0..4 {
            let latest = self.now + u64::from(self.period(index));
            self.voices[index].next_pulse = self.voices[index].next_pulse.min(latest);
        }
    }

    /// Reloads all dividers, as STIMER does.
    pub fn restart(&mut self) {
        for index in 0..4 {
            self.voices[index].next_pulse = self.now + u64::from(self.period(index));
            self.voices[index].output = index < 2;
        }
    }

    pub fn set_speaker(&mut self, is_out: bool) {
        self.speaker = is_out;
    }

    /// Machine cycles from one pulse of a voice's divider to the next.
    pub fn period(&self, index: usize) -> u32 {
        let (pair, is_high) = (index / 2, index & 1 == 1);
        let is_fast = self.audctl & MACHINE_CLOCK[pair] != 0;
        let base = if self.audctl & SLOW_CLOCK != 0 { 114 } else { 28 };
        let audf = |index: usize| u32::from(self.voices[index].audf);
        match (self.audctl & JOINED[pair] != 0, is_high, is_fast) {
            (true, true, true) => (audf(index) << 8 | audf(index - 1)) + 7,
            (true, true, false) => ((audf(index) << 8 | audf(index - 1)) + 1) * base,
            (true, false, true) => 256,
            (true, false, false) => 256 * base,
            (false, false, true) => audf(index) + 4,
            (false, ..) => (audf(index) + 1) * base,
        }
    }

    /// Makes the sound up to a machine cycle of this frame, with the registers as they have stood since the last call.
    pub fn run_until(&mut self, cycle: u32) {
        let end = (self.frame_start + u64::from(cycle)).max(self.now);
        let periods = [0, 1, 2, 3].map(|index| u64::from(self.period(index)));
        for (index, period) in periods.into_iter().enumerate() {
            let late = end.saturating_sub(self.voices[index].next_pulse);
            if !self.is_heard(index) {
                self.voices[index].next_pulse += late.div_ceil(period) * period;
            }
        }
        loop {
            self.mix();
            let next = self.voices.iter().fold(end, |next, voice| next.min(voice.next_pulse));
            self.now = next;
            if next == end {
                return;
            }
            for (index, period) in periods.into_iter().enumerate() {
                if self.voices[index].next_pulse == next {
                    self.voices[index].next_pulse += period;
                    self.pulse(index);
                }
            }
        }
    }

    /// Completes a frame of so many machine cycles, and gives its samples.
    #[inline(never)]
    pub fn finish_frame(&mut self, cycles: u32) -> &[i16] {
        self.run_until(cycles);
        self.frame_start = self.now;
        self.output.finish_frame(cycles)
    }

    fn is_filtered(&self, index: usize) -> bool {
        HIGH_PASS.get(index).is_some_and(|bit| self.audctl & bit != 0)
    }

    /// Whether a voice's pulses can change the output.
    fn is_heard(&self, index: usize) -> bool {
        let audc = self.voices[index].audc;
        audc & VOLUME != 0 && audc & VOLUME_ONLY == 0
            || index >= 2 && self.is_filtered(index - 2) && self.is_heard(index - 2)
    }

    fn pulse(&mut self, index: usize) {
        if let Some(filtered) = index.checked_sub(2) {
            self.voices[filtered].filter = self.voices[filtered].output;
        }
        // The counters' bits reach each voice one cycle later than the voice before.
        let cycle = self.now + 3 - index as u64;
        let voice = &mut self.voices[index];
        if voice.audc & SKIPS_POLY_5 != 0 || POLY_5.at(cycle) {
            voice.output = match voice.audc {
                audc if audc & PURE_TONE != 0 => !voice.output,
                audc if audc & BUZZ != 0 => POLY_4.at(cycle),
                _ if self.audctl & SHORT_NOISE != 0 => POLY_9.at(cycle),
                _ => POLY_17.at(cycle),
            };
        }
    }

    fn mix(&mut self) {
        let mut level = if self.speaker { SPEAKER_VOLUME } else { 0 };
        for (index, voice) in self.voices.iter().enumerate() {
            if voice.audc & VOLUME_ONLY != 0 || voice.output != (self.is_filtered(index) && voice.filter) {
                level += i32::from(voice.audc & VOLUME);
            }
        }
        if level != self.level {
            self.output.step((self.now - self.frame_start) as u32, level - self.level);
            self.level = level;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last half of a second's PAL sound, with these pairs of AUDF and AUDC.
    fn play(audctl: u8, registers: &[u8]) -> Vec<f64> {
        let mut sound = Sound::new(Video::Pal);
        sound.write_audctl(audctl);
        registers.iter().enumerate().for_each(|(register, &value)| sound.write_voice(register, value));
        let samples: Vec<f64> = (0..50).flat_map(|_| sound.finish_frame(312 * 114).to_vec()).map(f64::from).collect();
        samples[samples.len() - 24_000..].to_vec()
    }

    fn pitch(samples: &[f64]) -> f64 {
        2.0 * samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count() as f64
    }

    fn loudness(samples: &[f64]) -> f64 {
        (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
    }

    #[test]
    fn each_counter_runs_through_all_its_states() {
        for (counter, bits) in [(&POLY_4, 4), (&POLY_5, 5), (&POLY_9, 9), (&POLY_17, 17)] {
            let state = |start: u64| (0..bits).fold(0, |state, bit| state << 1 | u32::from(counter.at(start + bit)));
            assert_eq!((0..(1 << bits) - 1).filter(|&start| state(start) == 0).count(), 1, "{bits} bits");
        }
    }

    #[test]
    fn pure_tones_follow_the_clocks() {
        for (audctl, registers, hertz) in [
            (0x00, &[80, 0xA8][..], 391.0),
            (0x01, &[20, 0xA8], 370.4),
            (0x40, &[250, 0xA8], 3491.0),
            (0x50, &[20, 0, 1, 0xA8], 3133.3),
        ] {
            assert!((pitch(&play(audctl, registers)) - hertz).abs() < 3.0, "AUDCTL {audctl}");
        }
    }

    #[test]
    fn a_tone_above_hearing_does_not_alias() {
        let (audible, inaudible) = (loudness(&play(0, &[80, 0xAF])), loudness(&play(0, &[0, 0xAF])));
        assert!(audible > 3000.0 && inaudible < audible / 500.0, "{audible} and {inaudible}");
    }

    #[test]
    fn a_steady_level_fades_to_silence() {
        assert_eq!(loudness(&play(0, &[0, 0x1F])), 0.0);
    }

    #[test]
    fn a_voice_filtered_at_its_own_rate_falls_silent() {
        assert_eq!(loudness(&play(0x04, &[80, 0xAF, 0, 0, 80, 0])), 0.0);
        assert!(loudness(&play(0x04, &[80, 0xAF, 0, 0, 81, 0])) > 1000.0);
    }
}
