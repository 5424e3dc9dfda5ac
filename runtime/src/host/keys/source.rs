//! What a role can be given to.

use std::fmt;

use super::host_key::HostKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Plain(HostKey),
    /// A key with Alt, or with the Windows or Command key.
    Alt(HostKey),
    Control(HostKey),
    Pad(PadButton),
    Mouse(MouseAxis),
}

/// The four face buttons are named by where they lie, since makers disagree about the letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    North,
    West,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Start,
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAxis {
    Across,
    Down,
}

const NOT_KEYS: [(&str, Source); 16] = [
    ("pad-up", Source::Pad(PadButton::Up)),
    ("pad-down", Source::Pad(PadButton::Down)),
    ("pad-left", Source::Pad(PadButton::Left)),
    ("pad-right", Source::Pad(PadButton::Right)),
    ("pad-south", Source::Pad(PadButton::South)),
    ("pad-east", Source::Pad(PadButton::East)),
    ("pad-north", Source::Pad(PadButton::North)),
    ("pad-west", Source::Pad(PadButton::West)),
    ("pad-l1", Source::Pad(PadButton::LeftShoulder)),
    ("pad-r1", Source::Pad(PadButton::RightShoulder)),
    ("pad-l2", Source::Pad(PadButton::LeftTrigger)),
    ("pad-r2", Source::Pad(PadButton::RightTrigger)),
    ("pad-start", Source::Pad(PadButton::Start)),
    ("pad-select", Source::Pad(PadButton::Select)),
    ("mouse-x", Source::Mouse(MouseAxis::Across)),
    ("mouse-y", Source::Mouse(MouseAxis::Down)),
];

impl Source {
    /// In any letter case. `Ctrl` and `Shift` each name two keys, and an unknown name none.
    pub fn named(name: &str) -> Vec<Self> {
        let name = name.to_ascii_lowercase();
        let (chord, key): (fn(HostKey) -> Self, _) = match name.split_once('+') {
            Some(("alt", key)) => (Self::Alt, key),
            Some(("ctrl", key)) => (Self::Control, key),
            _ => (Self::Plain, name.as_str()),
        };
        match name.as_str() {
            "ctrl" => HostKey::CONTROL.map(Self::Plain).to_vec(),
            "shift" => HostKey::SHIFT.map(Self::Plain).to_vec(),
            _ => {
                let keys = HostKey::nameable().filter(|known| known.to_string().eq_ignore_ascii_case(key));
                let keys = keys.filter(|known| key == name || !known.is_modifier()).map(chord);
                keys.chain(NOT_KEYS.iter().filter(|(known, _)| *known == name).map(|&(_, source)| source)).collect()
            }
        }
    }

    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(key) => write!(out, "{key}"),
            Self::Alt(key) => write!(out, "Alt+{key}"),
            Self::Control(key) => write!(out, "Ctrl+{key}"),
            _ => out.write_str(NOT_KEYS.iter().find(|(_, source)| source == self).map_or("?", |(name, _)| name)),
        }
    }
}
