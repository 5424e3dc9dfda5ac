//! Turns the host's key presses into the Atari's, one at a time and slowly enough for its OS.

use std::collections::VecDeque;

use crate::host::keys::{Direction, HostKey};
use crate::{Key, atascii};

const SHORTEST_PRESS: u64 = 3;
/// The OS takes a quicker second press of the same key for a bounce.
const SHORTEST_GAP: u64 = 4;
const LONGEST_QUEUE: usize = 256;
pub const LONGEST_PASTE: usize = 4096;

#[derive(Clone, Copy)]
struct Press {
    key: Key,
    /// The host's key, for as long as that stays down.
    held_by: Option<HostKey>,
}

#[derive(Default)]
pub struct Typing {
    queue: VecDeque<Press>,
    /// These wait until the program has taken the key before.
    pasted: VecDeque<Key>,
    /// The key that is down, and since which frame.
    current: Option<(Press, u64)>,
    /// The key that was down last, and when it came up.
    previous: Option<(Key, u64)>,
}

impl Typing {
    pub fn press(&mut self, key: Key, held_by: Option<HostKey>) {
        self.pasted.clear();
        if self.queue.len() < LONGEST_QUEUE {
            self.queue.push_back(Press { key, held_by });
        }
    }

    /// Characters that the Atari has no key for are left out.
    pub fn paste(&mut self, text: &str) {
        let key = |character: char| match character {
            '\n' | '\r' => Some(Key::RETURN),
            '\t' => Some(Key::TAB),
            'a'..='z' | 'A'..='Z' => for_character(character, character.is_ascii_uppercase()),
            '`' | '{' | '}' | '~' => None,
            _ if character.is_control() => None,
            _ => Key::for_character(atascii::from_char(character)?),
        };
        self.pasted = text.replace("\r\n", "\n").chars().filter_map(key).collect();
    }

    /// No key waits in the Atari's buffer.
    pub fn feed(&mut self) {
        if self.current.is_none() && self.queue.is_empty() {
            self.queue.extend(self.pasted.pop_front().map(|key| Press { key, held_by: None }));
        }
    }

    pub fn release(&mut self, host_key: HostKey) {
        for press in self.queue.iter_mut().chain(self.current.as_mut().map(|(press, _)| press)) {
            press.held_by.take_if(|held_by| *held_by == host_key);
        }
    }

    pub fn forget_queue(&mut self) {
        self.queue.clear();
    }

    pub fn key_in(&mut self, frame: u64) -> Option<Key> {
        let another_waits = !self.queue.is_empty();
        let is_over = |(press, since): &mut (Press, u64)| {
            frame >= *since + SHORTEST_PRESS && (press.held_by.is_none() || another_waits)
        };
        if let Some((press, _)) = self.current.take_if(is_over) {
            self.previous = Some((press.key, frame));
        }
        let would_bounce = |press: &Press| {
            self.previous.is_some_and(|(key, up_since)| key == press.key && frame < up_since + SHORTEST_GAP)
        };
        if self.current.is_none() && !self.queue.front().is_some_and(would_bounce) {
            self.current = self.queue.pop_front().map(|press| (press, frame));
        }
        self.current.map(|(press, _)| press.key)
    }
}

/// The key for a character of the host's layout. Letters follow Shift alone, since the Atari has its own Caps.
pub fn for_character(character: char, shift: bool) -> Option<Key> {
    match character {
        '`' => Some(Key::INVERSE),
        'a'..='z' | 'A'..='Z' => {
            Key::for_character(character.to_ascii_lowercase() as u8).map(|key| shifted(key, shift))
        }
        ' ' => Some(Key::SPACE),
        '!'..='_' | '|' => Key::for_character(character as u8),
        _ => None,
    }
}

/// The key for a host's key that gave no character, as happens with Control.
pub fn for_host_key(host_key: HostKey, shift: bool) -> Option<Key> {
    let with_control = |character| Key::for_character(character).map(|Key(code)| Key(code | Key::CONTROL));
    let key = match host_key {
        HostKey::Enter => Key::RETURN,
        HostKey::Escape => Key::ESCAPE,
        HostKey::Tab => Key::TAB,
        HostKey::Backspace => Key::BACKSPACE,
        HostKey::Space => Key::SPACE,
        HostKey::CapsLock => Key::CAPS,
        HostKey::Function(6) => Key::HELP,
        HostKey::Arrow(Direction::Up) => return with_control(b'-'),
        HostKey::Arrow(Direction::Down) => return with_control(b'='),
        HostKey::Arrow(Direction::Left) => return with_control(b'+'),
        HostKey::Arrow(Direction::Right) => return with_control(b'*'),
        HostKey::Home => return Key::for_character(b'<').map(|key| shifted(key, true)),
        // With Shift these two work on a line, and without on a character.
        HostKey::Insert if shift => Key::for_character(b'>')?,
        HostKey::Insert => with_control(b'>')?,
        HostKey::Delete if shift => Key::BACKSPACE,
        HostKey::Delete => Key(Key::BACKSPACE.0 | Key::CONTROL),
        HostKey::Number(digit) => return Key::for_character(b'0' + digit),
        HostKey::Sign(sign) => for_character(sign, false)?,
        _ => return None,
    };
    Some(shifted(key, shift))
}

fn shifted(Key(code): Key, shift: bool) -> Key {
    Key(if shift { code | Key::SHIFT } else { code })
}
