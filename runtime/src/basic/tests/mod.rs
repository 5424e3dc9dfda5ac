//! Tests of the I/O statements, on a machine with a scripted host.

mod devices;
mod disk;
mod drawing;
mod printing;
mod stack;

use std::collections::VecDeque;

use crate::address::SAVMSC;
use crate::basic::{Atari, Channel, Listing, Text, channel};
use crate::{Controls, Frame, Host, Key, Next, Settings, Storage, Typed, Wanted};

#[derive(Default)]
struct TestHost {
    embedded: &'static [(&'static str, &'static [u8])],
    settings: Settings,
    storage: Option<Box<dyn Storage>>,
    /// Keys that are pressed in turn, one every eight frames.
    keys: VecDeque<Key>,
    break_at: Option<u64>,
    stop_at: Option<u64>,
    wants_picture: bool,
    text: Vec<u8>,
    printed: Vec<u8>,
}

impl Host for TestHost {
    fn begin_frame(&mut self, number: u64, controls: &mut Controls) -> Wanted {
        controls.key = if number % 8 == 1 { self.keys.pop_front() } else { None };
        controls.break_key = self.break_at == Some(number);
        Wanted { picture: self.wants_picture, sound: false }
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        if self.stop_at == Some(frame.number) { Next::Stop } else { Next::Continue }
    }

    fn text(&mut self, character: u8) {
        self.text.push(character);
    }

    fn printer(&mut self, character: u8) -> std::io::Result<()> {
        self.printed.push(character);
        Ok(())
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        self.storage.as_mut().map(|storage| &mut **storage as _)
    }

    fn typed(&mut self) -> Typed {
        if self.keys.is_empty() && self.break_at.is_none() { Typed::Never } else { Typed::Nothing }
    }
}

impl TestHost {
    fn start(&mut self) -> Atari<'_> {
        let settings = self.settings.clone();
        let mut atari =
            Atari::new(crate::os::start(&settings, self.embedded, self), &[(&Listing::EMPTY, |_| Ok(()))], false);
        atari.prepare();
        atari
    }
}

/// `#1`.
fn first() -> Channel {
    channel(1).unwrap()
}

/// Seeded random numbers.
struct Sequence(u32);

impl Sequence {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 12) % limit
    }
}

fn text(written: &str) -> Text {
    Text::Fixed(written.to_owned().leak().as_bytes())
}

fn screen_bytes(atari: &Atari, length: usize) -> Vec<u8> {
    atari.kernel.machine.memory.ram[atari.kernel.word_var(SAVMSC).into()..][..length].to_vec()
}
