//! What a window and a page each supply, so that a person can play.

use std::num::NonZeroU32;
use std::time::Duration;

use super::keyboard::KeyEvent;
use super::pads;
use crate::Ending;
use crate::host::Picture;

pub trait Device {
    /// The wall clock, from any start.
    fn now(&self) -> Duration;

    fn sleep_until(&mut self, time: Duration);

    fn random_seed(&mut self) -> NonZeroU32;

    fn show(&mut self, picture: &Picture, state: &State);

    fn play(&mut self, samples: &[i16]);

    /// Says that the coming silence is meant.
    fn rest(&mut self);

    /// What has happened since the last call.
    fn events(&mut self) -> Events;

    fn toggle_full_screen(&mut self);

    fn save_screenshot(&mut self, picture: &Picture);
}

#[derive(Default)]
pub struct Events {
    pub keys: Vec<KeyEvent>,
    /// Each with its pad's number.
    pub pads: Vec<(usize, pads::Event)>,
    /// If the pointer has moved: how far across and down the picture it is, from 0 to 1.
    pub pointer: Option<(f32, f32)>,
    pub has_closed: bool,
}

/// What a device shows besides the picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub mode: Mode,
    pub is_muted: bool,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Playing,
    Paused,
    Help,
}
