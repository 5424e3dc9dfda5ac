//! What a key or a button can do, besides typing.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Steer(Port, Direction),
    /// Up or down, and left or right.
    Diagonal(Port, Direction, Direction),
    Fire(Port),
    /// From 0 to 3.
    Paddle(u8),
    Start,
    Select,
    Option,
    Break,
    Hot(HotKey),
}

impl Role {
    /// Every role, with its name in a binding.
    pub fn all() -> Vec<(String, Self)> {
        use Direction::{Down, Left, Right, Up};
        let mut all = Vec::new();
        for port in Port::ALL {
            let stick = [
                ("up", Self::Steer(port, Up)),
                ("down", Self::Steer(port, Down)),
                ("left", Self::Steer(port, Left)),
                ("right", Self::Steer(port, Right)),
                ("up-left", Self::Diagonal(port, Up, Left)),
                ("up-right", Self::Diagonal(port, Up, Right)),
                ("down-left", Self::Diagonal(port, Down, Left)),
                ("down-right", Self::Diagonal(port, Down, Right)),
                ("fire", Self::Fire(port)),
            ];
            all.extend(stick.map(|(name, role)| (format!("{name}{}", port as u8), role)));
        }
        all.extend((0..4).map(|paddle| (format!("paddle{paddle}"), Self::Paddle(paddle))));
        all.extend(Self::UNNUMBERED.map(|(name, role)| (name.to_owned(), role)));
        all
    }

    pub const UNNUMBERED: [(&str, Self); 17] = [
        ("start", Self::Start),
        ("select", Self::Select),
        ("option", Self::Option),
        ("break", Self::Break),
        ("help", Self::Hot(HotKey::Help)),
        ("restart", Self::Hot(HotKey::Restart)),
        ("pause", Self::Hot(HotKey::Pause)),
        ("fast-forward", Self::Hot(HotKey::FastForward)),
        ("rewind", Self::Hot(HotKey::Rewind)),
        ("resume", Self::Hot(HotKey::Resume)),
        ("mute", Self::Hot(HotKey::Mute)),
        ("full-screen", Self::Hot(HotKey::FullScreen)),
        ("screenshot", Self::Hot(HotKey::Screenshot)),
        ("clip", Self::Hot(HotKey::Clip)),
        ("paste", Self::Hot(HotKey::Paste)),
        ("remap", Self::Hot(HotKey::Remap)),
        ("quit", Self::Hot(HotKey::Quit)),
    ];

    /// Whether a key with this role works the other's switch.
    pub fn includes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Diagonal(port, along, across), Self::Steer(other_port, direction)) => {
                port == other_port && [along, across].contains(&direction)
            }
            _ => self == other,
        }
    }

    /// The same for the stick in the other port.
    pub fn crossed(self) -> Self {
        let other = |port| if port == Port::First { Port::Second } else { Port::First };
        match self {
            Self::Steer(port, direction) => Self::Steer(other(port), direction),
            Self::Diagonal(port, along, across) => Self::Diagonal(other(port), along, across),
            Self::Fire(port) => Self::Fire(other(port)),
            _ => self,
        }
    }
}

/// Where a stick is plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    First,
    Second,
}

impl Port {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    /// In the order of W, A, S and D.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
}

/// What the program never hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HotKey {
    Help,
    Restart,
    Pause,
    FastForward,
    Rewind,
    Resume,
    Mute,
    FullScreen,
    Screenshot,
    Clip,
    Paste,
    Remap,
    Quit,
}
