//! What a key or a button can do, besides typing.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Steer(Port, Direction),
    Fire(Port),
    Start,
    Select,
    Option,
    Break,
    Hot(HotKey),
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
    Mute,
    FullScreen,
    Screenshot,
    Quit,
}
