//! What a window and a page each supply, so that a person can play.

use std::num::NonZeroU32;
use std::time::Duration;

use super::keyboard::KeyEvent;
use super::keymap::Keymap;
use super::pads;
use crate::host::Picture;
use crate::{Ending, Storage};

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

    /// Starts recording what is shown, or ends that and saves it.
    fn toggle_clip(&mut self);

    /// The text comes with the next events.
    fn ask_for_clipboard(&mut self);

    /// These are the keys from now on.
    fn describe_keys(&mut self, keymap: &Keymap);

    /// Where the player's own keys are kept.
    fn shelf(&mut self) -> &mut dyn Storage;
}

#[derive(Default)]
pub struct Events {
    pub keys: Vec<KeyEvent>,
    /// Each with its pad's number.
    pub pads: Vec<(usize, pads::Event)>,
    /// If the pointer has moved: how far across and down the picture it is, from 0 to 1.
    pub pointer: Option<(f32, f32)>,
    pub pasted: Option<String>,
    /// The page is hidden, and may be closed with no further word.
    pub may_close: bool,
    pub has_closed: bool,
}

/// What a device shows besides the picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub mode: Mode,
    pub is_muted: bool,
    pub ending: Option<Ending>,
    /// A line for the player.
    pub notice: Option<String>,
    pub can_resume: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Playing,
    Paused,
    Help,
    Rewinding,
    Remapping,
}
