//! Writes a recording as the run goes, so that a crash loses none of it.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use super::action::Switch;
use super::{Action, Header};
use crate::{Controls, Stick};

pub struct Recorder {
    file: BufWriter<File>,
    /// The first failure. The game goes on, and the end reports it.
    status: io::Result<()>,
    recorded: Controls,
    length: u64,
    /// Each event's frame, and where its line starts.
    lines: Vec<(u64, u64)>,
}

impl Recorder {
    pub fn new(file: File, title: &str, header: &Header) -> Self {
        let (mut file, start) = (BufWriter::new(file), format!("{header}# {}\n", title.replace(char::is_control, " ")));
        let status = file.write_all(start.as_bytes());
        Self { file, status, recorded: Controls::default(), length: start.len() as u64, lines: Vec::new() }
    }

    /// Writes what has changed since the frame before.
    pub fn controls(&mut self, frame: u64, controls: &Controls) {
        if *controls != self.recorded {
            let before = std::mem::replace(&mut self.recorded, *controls);
            changes(before, *controls).into_iter().for_each(|action| self.write(frame, action));
        }
    }

    pub fn write(&mut self, frame: u64, action: Action) {
        let line = format!("{frame} {action}\n");
        self.lines.push((frame, self.length));
        self.length += line.len() as u64;
        self.attempt(|file| file.write_all(line.as_bytes()));
    }

    /// Takes back what came from this frame on. `controls` are those of the frame before it.
    pub fn cut(&mut self, frame: u64, controls: Controls) {
        self.recorded = controls;
        let kept = self.lines.partition_point(|&(its_frame, _)| its_frame < frame);
        let Some(&(_, length)) = self.lines.get(kept) else { return };
        self.lines.truncate(kept);
        self.length = length;
        self.attempt(|file| file.seek(SeekFrom::Start(length)).and_then(|_| file.get_ref().set_len(length)));
    }

    pub fn flush(&mut self) {
        self.attempt(Write::flush);
    }

    pub fn finish(mut self, frames: u64) -> io::Result<()> {
        self.write(frames, Action::End);
        self.flush();
        self.status
    }

    fn attempt(&mut self, step: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if self.status.is_ok() {
            self.status = step(&mut self.file);
        }
    }
}

/// What leads from one frame's controls to the next one's.
pub fn changes(mut before: Controls, mut now: Controls) -> Vec<Action> {
    let mut actions = Vec::new();
    for port in 0..now.sticks.len() {
        let directions = |controls: &Controls| Stick { fire: false, ..controls.sticks[port] };
        if directions(&now) != directions(&before) {
            actions.push(Action::Stick(port, directions(&now)));
        }
    }
    for switch in Switch::ALL {
        if switch.of(&mut now) != switch.of(&mut before) {
            actions.push(Action::Switch(switch, *switch.of(&mut now)));
        }
    }
    for (paddle, position) in now.paddles.into_iter().enumerate() {
        if position != before.paddles[paddle] {
            actions.push(Action::Paddle(paddle, position));
        }
    }
    if now.key != before.key {
        actions.push(Action::Hold(now.key));
    }
    actions
}
