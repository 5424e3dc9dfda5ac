//! Tests of the machine and its OS together, below the level of BASIC.

mod interrupts;
mod picture;
mod robustness;
mod time;

use super::Kernel;
use crate::address::{ICAX1, ICAX2, ICBAL, ICCOM};
use crate::{Controls, Frame, Host, Next, Settings, Speed, Wanted};

/// Where the tests put their machine code.
const PAGE_6: u16 = 0x600;

/// Stops after so many frames, and keeps the last picture.
struct TestHost {
    frames_left: u64,
    wanted: Wanted,
    picture: Vec<u8>,
    controls: fn(u64, &mut Controls),
    /// Stands for a wall clock by which every so many questions make a frame.
    questions_per_frame: Option<u32>,
    questions: u32,
}

impl TestHost {
    fn new(frames: u64, wanted: Wanted) -> Self {
        let controls = |_, _: &mut _| ();
        Self { frames_left: frames, wanted, picture: Vec::new(), controls, questions_per_frame: None, questions: 0 }
    }

    fn pixel(&self, x: usize, y: usize) -> u8 {
        self.picture[y * Frame::WIDTH + x]
    }
}

impl Host for TestHost {
    fn begin_frame(&mut self, number: u64, controls: &mut Controls) -> Wanted {
        (self.controls)(number, controls);
        self.wanted
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        self.picture = frame.picture.map_or_else(Vec::new, |picture| picture.to_vec());
        self.frames_left = self.frames_left.checked_sub(1).expect("no frame comes after a stop");
        self.questions = 0;
        if self.frames_left == 0 { Next::Stop } else { Next::Continue }
    }

    fn frame_is_due(&mut self) -> Option<bool> {
        self.questions += 1;
        self.questions_per_frame.map(|limit| self.questions >= limit)
    }
}

fn start(host: &mut TestHost) -> Kernel<'_> {
    start_at(Speed::Times(1.0), host)
}

fn start_at(speed: Speed, host: &mut TestHost) -> Kernel<'_> {
    super::start(&Settings { speed, ..Settings::default() }, &[], host)
}

impl Kernel<'_> {
    fn write_all(&mut self, start: u16, bytes: &[u8]) {
        (start..).zip(bytes).for_each(|(address, &byte)| self.write(address, byte));
    }

    /// Does what generated code does for a line of this cost, and tells whether the program may go on.
    fn run_line(&mut self, cycles: u32) -> bool {
        self.spend(cycles);
        if self.is_due() {
            self.catch_up();
        }
        self.running().is_ok()
    }

    fn run_to_the_end(&mut self) {
        while self.run_line(1000) {}
    }

    fn wait_frames(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.wait_frame().unwrap());
    }

    /// Opens `S:` on channel 6 as GRAPHICS does.
    fn graphics(&mut self, mode: u8) {
        const CHANNEL: u16 = 0x60;
        const NAME: u16 = 0x580;
        const OPEN: u8 = 3;
        self.write_all(NAME, b"S:\x9B");
        self.write(ICCOM + CHANNEL, OPEN);
        self.write_word(ICBAL + CHANNEL, NAME);
        self.write(ICAX1 + CHANNEL, mode & 0x30 ^ 0x1C);
        self.write(ICAX2 + CHANNEL, mode & 15);
        assert_eq!(super::Cio::of(self).ciov(CHANNEL as u8, 0).unwrap().1, 1);
    }
}
