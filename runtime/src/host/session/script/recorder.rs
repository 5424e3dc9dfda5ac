//! Writes a recording as the run goes, so that a crash loses none of it.

use std::io::{self, Write};

use super::action::Switch;
use super::{Action, Header};
use crate::{Controls, Stick};

pub struct Recorder {
    file: Box<dyn Write>,
    /// The first failure. The game goes on, and the end reports it.
    status: io::Result<()>,
    recorded: Controls,
}

impl Recorder {
    pub fn new(mut file: Box<dyn Write>, title: &str, header: &Header) -> Self {
        let status = writeln!(file, "{header}# {}", title.replace(char::is_control, " "));
        Self { file, status, recorded: Controls::default() }
    }

    /// Writes what has changed since the frame before.
    pub fn controls(&mut self, frame: u64, controls: &Controls) {
        if *controls == self.recorded {
            return;
        }
        let (mut before, mut now) = (std::mem::replace(&mut self.recorded, *controls), *controls);
        for port in 0..now.sticks.len() {
            let directions = |controls: &Controls| Stick { fire: false, ..controls.sticks[port] };
            if directions(&now) != directions(&before) {
                self.write(frame, Action::Stick(port, directions(&now)));
            }
        }
        for switch in Switch::ALL {
            if switch.of(&mut now) != switch.of(&mut before) {
                self.write(frame, Action::Switch(switch, *switch.of(&mut now)));
            }
        }
        for (paddle, position) in now.paddles.into_iter().enumerate() {
            if position != before.paddles[paddle] {
                self.write(frame, Action::Paddle(paddle, position));
            }
        }
        if now.key != before.key {
            self.write(frame, Action::Hold(now.key));
        }
    }

    pub fn write(&mut self, frame: u64, action: Action) {
        if self.status.is_ok() {
            self.status = writeln!(self.file, "{frame} {action}");
        }
    }

    pub fn flush(&mut self) {
        if self.status.is_ok() {
            self.status = self.file.flush();
        }
    }

    pub fn finish(mut self, frames: u64) -> io::Result<()> {
        self.write(frames, Action::End);
        self.flush();
        self.status
    }
}
