//! The window's keys.

use minifb::Key;

use crate::host::keys::{Direction, HostKey, Side};
use crate::host::live::help;
use crate::host::live::keymap::Keymap;

const OWN: &str = "
    fire0 = Space, Ctrl, Num0
    fire1 = Tab
    restart = F5
    full-screen = F11, Alt+Enter
    screenshot = F12
    paste = Ctrl+V, Alt+V
    quit = Alt+Q
";

pub fn keymap() -> Keymap {
    Keymap::new(OWN, &HostKey::SYSTEM)
}

/// For `--help` and the overlay, which has no room for anything `between` the groups.
pub fn keys_text(keymap: &Keymap, between: &str) -> String {
    let line = |row: &help::Row| format!("{:18} {}\n", row.keys, row.does);
    help::rows(keymap).map(|group| group.iter().map(line).collect::<String>()).join(between)
}

pub fn host_key(key: Key) -> HostKey {
    // minifb numbers the digits and letters from 0 to 35, and the function keys after them.
    if let Some(sign) = char::from_digit(key as u32, 36) {
        return HostKey::Sign(sign);
    }
    match key {
        _ if (Key::F1..=Key::F15).contains(&key) => HostKey::Function(key as u8 - Key::F1 as u8 + 1),
        _ if (Key::NumPad0..=Key::NumPad9).contains(&key) => HostKey::Number(key as u8 - Key::NumPad0 as u8),
        Key::Up => HostKey::Arrow(Direction::Up),
        Key::Down => HostKey::Arrow(Direction::Down),
        Key::Left => HostKey::Arrow(Direction::Left),
        Key::Right => HostKey::Arrow(Direction::Right),
        Key::Backquote => HostKey::Sign('`'),
        Key::Comma => HostKey::Sign(','),
        Key::Period => HostKey::Sign('.'),
        Key::Semicolon => HostKey::Sign(';'),
        Key::Slash => HostKey::Sign('/'),
        Key::Minus => HostKey::Sign('-'),
        Key::Equal => HostKey::Sign('='),
        Key::LeftBracket => HostKey::Sign('['),
        Key::RightBracket => HostKey::Sign(']'),
        Key::Backslash => HostKey::Sign('\\'),
        Key::Apostrophe => HostKey::Sign('\''),
        Key::Space => HostKey::Space,
        Key::Enter | Key::NumPadEnter => HostKey::Enter,
        Key::Escape => HostKey::Escape,
        Key::Tab => HostKey::Tab,
        Key::Backspace => HostKey::Backspace,
        Key::CapsLock => HostKey::CapsLock,
        Key::Home => HostKey::Home,
        Key::End => HostKey::End,
        Key::PageUp => HostKey::PageUp,
        Key::PageDown => HostKey::PageDown,
        Key::Insert => HostKey::Insert,
        Key::Delete => HostKey::Delete,
        Key::Pause => HostKey::Pause,
        Key::LeftShift => HostKey::Shift(Side::Left),
        Key::RightShift => HostKey::Shift(Side::Right),
        Key::LeftCtrl => HostKey::Control(Side::Left),
        Key::RightCtrl => HostKey::Control(Side::Right),
        Key::LeftAlt => HostKey::Alt,
        Key::RightAlt => HostKey::AltGr,
        Key::LeftSuper => HostKey::System(Side::Left),
        Key::RightSuper => HostKey::System(Side::Right),
        _ => HostKey::Other(key as u32),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minifb_numbers_its_keys_as_expected() {
        let expected =
            [HostKey::Sign('0'), HostKey::Sign('a'), HostKey::Sign('z'), HostKey::Function(1), HostKey::Function(12)];
        assert_eq!([Key::Key0, Key::A, Key::Z, Key::F1, Key::F12].map(host_key), expected);
        assert_eq!([Key::NumPad0, Key::NumPad9].map(host_key), [0, 9].map(HostKey::Number));
    }

    #[test]
    fn the_help_names_the_keys_of_the_keymap() {
        let text = keys_text(&keymap(), "");
        let has = |keys: &str, does: &str| text.lines().any(|line| line.starts_with(keys) && line.ends_with(does));
        assert!(has("Arrows", "Stick 0") && has("Space, Ctrl, Num0", "Fire 0") && has("W A S D", "Stick 1"), "{text}");
        assert!(has("F11, Alt+Enter", "Full screen") && has("Alt+arrows", "Cursor keys"), "{text}");
    }
}
