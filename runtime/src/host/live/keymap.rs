//! Which key does what.

use std::fmt;

use super::host_key::HostKey;
use super::role::{Direction, HotKey, Port, Role};

/// A key, alone or with Alt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    Plain(HostKey),
    Alt(HostKey),
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(key) => write!(out, "{key}"),
            Self::Alt(key) => write!(out, "Alt+{key}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Keymap {
    bindings: Vec<(Chord, Role)>,
    /// The arrows type the Atari's cursor keys while one of these is down.
    pub cursor_modifiers: &'static [HostKey],
    /// They type them always.
    pub arrows_type: bool,
}

impl Keymap {
    /// The keys that every front end has, followed by its own.
    pub fn new(own: impl IntoIterator<Item = (Chord, Role)>, cursor_modifiers: &'static [HostKey]) -> Self {
        use HostKey::{Arrow, Function, Sign};
        let steering = Direction::ALL.into_iter().zip("wasd".chars()).flat_map(|(direction, letter)| {
            [
                (Arrow(direction), Role::Steer(Port::First, direction)),
                (Sign(letter), Role::Steer(Port::Second, direction)),
            ]
        });
        let others = [
            (HostKey::Space, Role::Fire(Port::First)),
            (Function(1), Role::Hot(HotKey::Help)),
            (Function(2), Role::Option),
            (Function(3), Role::Select),
            (Function(4), Role::Start),
            (Function(7), Role::Break),
            (HostKey::Pause, Role::Break),
            (Function(8), Role::Hot(HotKey::Pause)),
            (Function(9), Role::Hot(HotKey::FastForward)),
            (Function(10), Role::Hot(HotKey::Mute)),
        ];
        let common = steering.chain(others).map(|(key, role)| (Chord::Plain(key), role));
        let full_screen = (Chord::Alt(HostKey::Enter), Role::Hot(HotKey::FullScreen));
        Self { bindings: common.chain(own).chain([full_screen]).collect(), cursor_modifiers, arrows_type: false }
    }

    pub fn role_of(&self, chord: Chord) -> Option<Role> {
        match chord {
            Chord::Plain(HostKey::Button(role)) => Some(role),
            _ => self.bindings.iter().find(|&&(bound, _)| bound == chord).map(|&(_, role)| role),
        }
    }

    /// The names of the keys that have a role, each once.
    pub fn names_for(&self, role: Role) -> Vec<String> {
        let chords = self.bindings.iter().filter(|&&(_, bound)| bound == role);
        let mut names: Vec<_> = chords.map(|(chord, _)| chord.to_string()).collect();
        names.dedup();
        names
    }
}
