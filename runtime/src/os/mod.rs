//! The operating system, served natively, and the clock that drives the machine.

mod cio;
mod disk;
mod keyboard;
mod keymap;
mod screen;

pub(crate) use cio::{Iocb, SCREEN_NAME, access, command};
pub(crate) use screen::{CLEAR, Stroke};

use crate::error::{Flow, Stop};
use crate::machine::{Machine, Memory, mark};
use crate::{Ending, Host, Settings};

/// The routines of a device handler, in the order of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerRoutine {
    Open,
    Close,
    Get,
    Put,
    Status,
    Special,
}

/// The machine with its OS and its host.
pub struct Os<'h> {
    /// The chips and their memory.
    pub machine: Machine,
    /// The world outside.
    pub host: &'h mut dyn Host,
    devices: cio::Devices,
    countdown: i64,
    failure: Option<String>,
}

#[allow(missing_docs)]
impl<'h> Os<'h> {
    pub fn new(settings: &Settings, files: &'static [(&'static str, &'static [u8])], host: &'h mut dyn Host) -> Self {
        let devices = cio::Devices::new(settings, files);
        let mut os = Self { machine: Machine { memory: Memory::new() }, host, devices, countdown: 0, failure: None };
        os.open_devices();
        os
    }
    #[inline]
    pub fn spend(&mut self, cycles: u32) {
        self.countdown -= i64::from(cycles);
    }
    #[inline]
    pub fn is_due(&self) -> bool {
        self.countdown < 0
    }
    #[cold]
    pub fn catch_up(&mut self) {
        self.countdown = 30_000;
    }
    #[inline]
    pub fn running(&self) -> Flow {
        if self.failure.is_some() { Err(Stop::Halt) } else { Ok(()) }
    }
    pub fn fail(&mut self, message: String) -> Stop {
        self.failure = Some(message);
        Stop::Halt
    }
    pub fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }
    pub fn wait_frame(&mut self) -> Flow {
        self.running()
    }
    pub fn wait_scan_lines(&mut self, _lines: u32) -> Flow {
        self.running()
    }
    pub fn wait_vcount(&mut self, _vcount: u8) -> Flow {
        self.running()
    }
    pub fn linger(&mut self, ending: &Ending) {
        self.host.ended(ending);
    }
    pub fn take_break(&mut self) -> bool {
        false
    }
    /// One read of RANDOM.
    #[inline]
    pub fn random(&mut self) -> u8 {
        0
    }
    #[inline]
    pub fn read(&mut self, address: u16) -> u8 {
        let _ = mark::SLOW_TO_READ;
        self.machine.memory.load(address)
    }
    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        self.machine.memory.store(address, value);
    }
    pub fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }
    pub fn write_word(&mut self, address: u16, value: u16) {
        self.write(address, value as u8);
        self.write(address.wrapping_add(1), (value >> 8) as u8);
    }
    pub fn call_handler(&mut self, _address: u16, a: u8, _x: u8, y: u8) -> Flow<(u8, u8)> {
        Ok((a, y))
    }
    pub fn call(&mut self, _address: u16, _stack: &[u8]) -> Flow {
        self.running()
    }
}
