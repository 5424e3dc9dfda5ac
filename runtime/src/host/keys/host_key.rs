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
    /// A digit of the number pad, whatever Num Lock says.
    Number(u8),
    Arrow(Direction),
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    CapsLock,
    Home,
    End,
    PageUp,
    PageDown,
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

    /// All that a binding can name.
    pub fn nameable() -> impl Iterator<Item = Self> {
        let signs = ('a'..='z').chain('0'..='9').map(Self::Sign);
        let numbered = (1..=15).map(Self::Function).chain((0..=9).map(Self::Number));
        signs.chain(numbered).chain(NAMED.iter().map(|&(_, key)| key))
    }

    /// Most names are those of the web's `KeyboardEvent.code`.
    #[cfg(target_family = "wasm")]
    pub fn named(name: &str) -> Option<Self> {
        NAMED.iter().find(|(known, _)| *known == name).map(|&(_, key)| key)
    }
}

const NAMED: &[(&str, HostKey)] = &[
    ("Up", HostKey::Arrow(Direction::Up)),
    ("Down", HostKey::Arrow(Direction::Down)),
    ("Left", HostKey::Arrow(Direction::Left)),
    ("Right", HostKey::Arrow(Direction::Right)),
    ("Space", HostKey::Space),
    ("Enter", HostKey::Enter),
    ("Esc", HostKey::Escape),
    ("Tab", HostKey::Tab),
    ("Backspace", HostKey::Backspace),
    ("CapsLock", HostKey::CapsLock),
    ("Home", HostKey::Home),
    ("End", HostKey::End),
    ("PageUp", HostKey::PageUp),
    ("PageDown", HostKey::PageDown),
    ("Insert", HostKey::Insert),
    ("Delete", HostKey::Delete),
    ("Pause", HostKey::Pause),
    ("LeftShift", HostKey::Shift(Side::Left)),
    ("RightShift", HostKey::Shift(Side::Right)),
    ("LeftCtrl", HostKey::Control(Side::Left)),
    ("RightCtrl", HostKey::Control(Side::Right)),
    ("Backquote", HostKey::Sign('`')),
    ("Minus", HostKey::Sign('-')),
    ("Equal", HostKey::Sign('=')),
    ("BracketLeft", HostKey::Sign('[')),
    ("BracketRight", HostKey::Sign(']')),
    ("Backslash", HostKey::Sign('\\')),
    ("Semicolon", HostKey::Sign(';')),
    ("Quote", HostKey::Sign('\'')),
    ("Comma", HostKey::Sign(',')),
    ("Period", HostKey::Sign('.')),
    ("Slash", HostKey::Sign('/')),
];

/// As the help and a binding name it.
impl fmt::Display for HostKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self, NAMED.iter().find(|(_, key)| key == self)) {
            (_, Some((name, _))) => out.write_str(name),
            (Self::Sign(sign), _) => write!(out, "{}", sign.to_ascii_uppercase()),
            (Self::Function(number), _) => write!(out, "F{number}"),
            (Self::Number(digit), _) => write!(out, "Num{digit}"),
            (Self::Alt, _) => out.write_str("Alt"),
            _ => out.write_str("?"),
        }
    }
}
