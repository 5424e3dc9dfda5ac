//! The keys of the computer that runs the program.

use std::fmt;

use super::role::{Direction, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    /// A lower-case letter, a digit, or a sign that needs no Shift on an American keyboard.
    Sign(char),
    Function(u8),
    Arrow(Direction),
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    CapsLock,
    Home,
    Insert,
    Delete,
    Pause,
    Shift(Side),
    Control(Side),
    Alt,
    AltGr,
    /// The Windows or Command key.
    System(Side),
    /// A key that matters only for the character that it types. The number tells such keys apart.
    Other(u32),
    /// A button on the screen or the mouse, which has its role whatever the keymap says.
    Button(Role),
}

impl HostKey {
    pub const SHIFT: [Self; 2] = [Self::Shift(Side::Left), Self::Shift(Side::Right)];
    pub const CONTROL: [Self; 2] = [Self::Control(Side::Left), Self::Control(Side::Right)];
    /// What is pressed together with these is for the desktop, or a hot key.
    pub const SYSTEM: [Self; 3] = [Self::Alt, Self::System(Side::Left), Self::System(Side::Right)];

    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Shift(_) | Self::Control(_) | Self::Alt | Self::AltGr | Self::System(_))
    }
}

/// As the help names it.
impl fmt::Display for HostKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sign(sign) => write!(out, "{}", sign.to_ascii_uppercase()),
            Self::Function(number) => write!(out, "F{number}"),
            Self::Arrow(direction) => write!(out, "{direction:?}"),
            Self::Shift(_) => write!(out, "Shift"),
            Self::Control(_) => write!(out, "Ctrl"),
            Self::Escape => write!(out, "Esc"),
            named => write!(out, "{named:?}"),
        }
    }
}
