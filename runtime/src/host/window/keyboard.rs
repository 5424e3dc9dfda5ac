//! The host's keyboard as two sticks, the console keys, the Atari's keyboard and hot keys.

use minifb::Key as HostKey;

use super::typing::{self, Typing};
use crate::{Controls, Key, Stick};

/// BASIC looks at a stick seldom, so even the shortest tap lasts this many frames.
const SHORTEST_TAP: u64 = 3;

/// Up, down, left and right.
const ARROWS: [HostKey; 4] = [HostKey::Up, HostKey::Down, HostKey::Left, HostKey::Right];
const WASD: [HostKey; 4] = [HostKey::W, HostKey::S, HostKey::A, HostKey::D];
const SHIFT: [HostKey; 2] = [HostKey::LeftShift, HostKey::RightShift];
const CONTROL: [HostKey; 2] = [HostKey::LeftCtrl, HostKey::RightCtrl];
/// What is pressed together with these is for the desktop, or a hot key.
const SYSTEM: [HostKey; 3] = [HostKey::LeftAlt, HostKey::LeftSuper, HostKey::RightSuper];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Down(HostKey),
    Up(HostKey),
    /// Follows the press that made it, unless minifb has no name for that key.
    Character(char),
    /// The window will not hear of the keys that come up now.
    FocusLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HotKey {
    Help,
    Restart,
    Pause,
    Mute,
    FullScreen,
    Screenshot,
    Quit,
    /// Any key that is meant for the game.
    Other,
}

struct Held {
    key: HostKey,
    since: u64,
    is_down: bool,
}

pub struct Keyboard {
    arrows_type: bool,
    frame: u64,
    /// Oldest first.
    held: Vec<Held>,
    /// The keys that are down but that the game must not see.
    hidden: Vec<HostKey>,
    typing: Typing,
}

impl Keyboard {
    pub fn new(arrows_type: bool) -> Self {
        Self { arrows_type, frame: 0, held: Vec::new(), hidden: Vec::new(), typing: Typing::default() }
    }

    pub fn read(&mut self, events: Vec<Event>) -> Vec<HotKey> {
        let mut hot_keys = Vec::new();
        let mut events = events.into_iter().peekable();
        while let Some(event) = events.next() {
            match event {
                Event::Down(key)
                    if SHIFT.contains(&key)
                        || CONTROL.contains(&key)
                        || SYSTEM.contains(&key)
                        || key == HostKey::RightAlt =>
                {
                    self.hold(key);
                }
                Event::Down(key) => {
                    let character = match events.next_if(|next| matches!(next, Event::Character(_))) {
                        Some(Event::Character(character)) => Some(character),
                        _ => None,
                    };
                    hot_keys.extend(self.press(key, character));
                }
                Event::Character(character) => {
                    self.type_key(typing::for_character(character, self.is_down(&SHIFT)), None);
                    hot_keys.push(HotKey::Other);
                }
                Event::Up(key) => self.release(key),
                Event::FocusLost => *self = Self::new(self.arrows_type),
            }
        }
        hot_keys
    }

    /// Drops what was tapped or typed while the game stood still.
    pub fn forget_taps(&mut self) {
        self.held.retain(|held| held.is_down);
        self.typing.forget_queue();
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.is_down(&[HostKey::F9])
    }

    pub fn next_frame(&mut self) -> Controls {
        let frame = self.frame;
        self.frame += 1;
        self.held.retain(|held| held.is_down || frame < held.since + SHORTEST_TAP);
        let key = self.typing.key_in(frame);
        Controls {
            sticks: [
                self.stick(ARROWS, &[HostKey::LeftCtrl, HostKey::RightCtrl, HostKey::Space]),
                self.stick(WASD, &[HostKey::Tab]),
            ],
            key,
            // The layouts differ in which signs need Shift, and the program must see the Atari's.
            shift: key.map_or(self.counts(&SHIFT), |key| key.0 & Key::SHIFT != 0),
            break_key: self.counts(&[HostKey::F7, HostKey::Pause]),
            option: self.counts(&[HostKey::F2]),
            select: self.counts(&[HostKey::F3]),
            start: self.counts(&[HostKey::F4]),
            ..Controls::default()
        }
    }

    fn press(&mut self, key: HostKey, character: Option<char>) -> Option<HotKey> {
        // The host repeats a held key, but the Atari does that itself.
        if self.is_down(&[key]) || self.hidden.contains(&key) {
            return None;
        }
        let shift = self.is_down(&SHIFT);
        if self.is_down(&SYSTEM) {
            self.hidden.push(key);
            if ARROWS.contains(&key) {
                self.type_key(typing::for_host_key(key, shift), Some(key));
            }
            return match key {
                HostKey::Q => Some(HotKey::Quit),
                HostKey::Enter => Some(HotKey::FullScreen),
                _ => None,
            };
        }
        self.hold(key);
        match key {
            HostKey::F1 => Some(HotKey::Help),
            HostKey::F5 => {
                // What was tapped or typed before was meant for the run that ends.
                self.forget_taps();
                self.typing = Typing::default();
                Some(HotKey::Restart)
            }
            HostKey::F8 => Some(HotKey::Pause),
            HostKey::F9 => None,
            HostKey::F10 => Some(HotKey::Mute),
            HostKey::F11 => Some(HotKey::FullScreen),
            HostKey::F12 => Some(HotKey::Screenshot),
            _ if ARROWS.contains(&key) && !self.arrows_type => Some(HotKey::Other),
            _ => {
                let typed = match character.filter(char::is_ascii_graphic) {
                    Some(character) => typing::for_character(character, shift),
                    None => typing::for_host_key(key, shift),
                };
                self.type_key(typed, Some(key));
                Some(HotKey::Other)
            }
        }
    }

    fn type_key(&mut self, key: Option<Key>, held_by: Option<HostKey>) {
        // Windows reports AltGr as Control and the right Alt.
        let control = self.is_down(&CONTROL) && !self.is_down(&[HostKey::RightAlt]);
        if let Some(Key(code)) = key {
            self.typing.press(Key(if control { code | Key::CONTROL } else { code }), held_by);
        }
    }

    fn hold(&mut self, key: HostKey) {
        self.held.retain(|held| held.key != key);
        self.held.push(Held { key, since: self.frame, is_down: true });
    }

    fn release(&mut self, key: HostKey) {
        self.held.iter_mut().filter(|held| held.key == key).for_each(|held| held.is_down = false);
        self.hidden.retain(|&hidden| hidden != key);
        self.typing.release(key);
    }

    fn is_down(&self, keys: &[HostKey]) -> bool {
        self.held.iter().any(|held| held.is_down && keys.contains(&held.key))
    }

    /// Whether one of the keys is down, or was tapped a moment ago.
    fn counts(&self, keys: &[HostKey]) -> bool {
        self.held.iter().any(|held| keys.contains(&held.key))
    }

    /// Of two opposite directions, the one pressed later wins.
    fn stick(&self, directions: [HostKey; 4], triggers: &[HostKey]) -> Stick {
        let [up, down, left, right] = directions.map(|key| self.held.iter().position(|held| held.key == key));
        Stick { up: up > down, down: down > up, left: left > right, right: right > left, fire: self.counts(triggers) }
    }
}

#[cfg(test)]
mod tests {
    use Event::{Character, Down, FocusLost, Up};

    use super::*;

    fn after(events: &[Event], frames: usize) -> Vec<Controls> {
        let mut keyboard = Keyboard::new(false);
        keyboard.read(events.to_vec());
        (0..frames).map(|_| keyboard.next_frame()).collect()
    }

    fn code(events: &[Event]) -> Option<u8> {
        after(events, 1)[0].key.map(|key| key.0)
    }

    #[test]
    fn a_tap_between_two_frames_is_not_lost() {
        let frames = after(&[Down(HostKey::Left), Up(HostKey::Left)], 4);
        assert_eq!(frames.iter().map(|frame| frame.sticks[0].left).collect::<Vec<_>>(), [true, true, true, false]);
    }

    #[test]
    fn the_later_of_two_opposite_directions_wins() {
        let keys = [HostKey::Left, HostKey::Up, HostKey::Right, HostKey::Left, HostKey::S, HostKey::W];
        let sticks = after(&keys.map(Down), 1)[0].sticks;
        assert_eq!(
            sticks,
            [Stick { up: true, right: true, ..Stick::default() }, Stick { up: true, ..Stick::default() }]
        );
    }

    #[test]
    fn arrows_type_only_when_asked_to() {
        assert_eq!(code(&[Down(HostKey::Up)]), None);
        let with_alt = after(&[Down(HostKey::LeftAlt), Down(HostKey::Up)], 1)[0];
        assert_eq!((with_alt.key, with_alt.sticks[0].up), (Some(Key(142)), false));

        let mut keyboard = Keyboard::new(true);
        keyboard.read(vec![Down(HostKey::Left)]);
        let controls = keyboard.next_frame();
        assert_eq!((controls.key, controls.sticks[0].left), (Some(Key(134)), true));
    }

    #[test]
    fn space_and_control_fire_and_still_type() {
        let space = after(&[Down(HostKey::Space), Character(' ')], 1)[0];
        let control_a = after(&[Down(HostKey::LeftCtrl), Down(HostKey::A), Character('\u{1}')], 1)[0];
        assert_eq!((space.key, space.sticks[0].fire), (Some(Key(33)), true));
        assert_eq!((control_a.key, control_a.sticks[0].fire), (Some(Key(191)), true));
    }

    #[test]
    fn signs_follow_the_layout_and_letters_ignore_caps_lock() {
        assert_eq!(code(&[Down(HostKey::LeftShift), Down(HostKey::Equal), Character('+')]), Some(6));
        assert_eq!(code(&[Down(HostKey::Q), Character('@')]), Some(117));
        assert_eq!(code(&[Character('#')]), Some(90));
        assert_eq!(code(&[Down(HostKey::A), Character('A')]), Some(63));
        assert_eq!(code(&[Down(HostKey::RightShift), Down(HostKey::A), Character('A')]), Some(127));
    }

    #[test]
    fn the_special_keys_are_there() {
        let keys =
            [HostKey::F6, HostKey::CapsLock, HostKey::Backquote, HostKey::Home, HostKey::Insert, HostKey::Delete];
        assert_eq!(keys.map(|key| code(&[Down(key)])), [17, 60, 39, 118, 183, 180].map(Some));
        let controls = after(&[HostKey::F2, HostKey::F4, HostKey::F7].map(Down), 1)[0];
        assert_eq!([controls.option, controls.select, controls.start, controls.break_key], [true, false, true, true]);
    }

    #[test]
    fn fast_typing_is_spread_out_with_a_gap_between_equal_keys() {
        let tap = |key| [Down(key), Up(key)];
        let frames = after(&[tap(HostKey::A), tap(HostKey::L), tap(HostKey::L)].concat(), 14);
        let letters: String =
            frames.iter().map(|frame| frame.key.map_or('.', |key| if key.0 == 63 { 'A' } else { 'L' })).collect();
        assert_eq!(letters, "AAALLL....LLL.");
    }

    #[test]
    fn a_restart_drops_earlier_taps_and_typing_but_not_a_held_stick() {
        let tap = |key| [Down(key), Up(key)];
        let mut keyboard = Keyboard::new(false);
        keyboard.read([tap(HostKey::B), tap(HostKey::C), tap(HostKey::Left)].concat());
        assert!(keyboard.next_frame().key.is_some());
        keyboard.read(vec![Down(HostKey::Up), Down(HostKey::F5)]);
        for controls in [(); 9].map(|()| keyboard.next_frame()) {
            assert_eq!((controls.key, controls.sticks[0]), (None, Stick { up: true, ..Stick::default() }));
        }
    }

    #[test]
    fn a_repeated_hot_key_acts_once_and_losing_the_focus_lets_go() {
        assert_eq!(Keyboard::new(false).read(vec![Down(HostKey::F8), Down(HostKey::F8)]), [HotKey::Pause]);
        assert_eq!(after(&[Down(HostKey::Up), Down(HostKey::A), FocusLost], 1), [Controls::default()]);
    }
}
