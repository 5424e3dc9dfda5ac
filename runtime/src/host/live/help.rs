//! The list of keys, made from the keymap.

use super::keymap::Keymap;
use super::role::{Direction, HotKey, Port, Role};
use crate::interface::Input;

pub struct Row {
    pub keys: String,
    pub does: &'static str,
    /// What a program must read for the row to matter.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "the window lists every key"))]
    pub input: Option<Input>,
}

/// Three groups: sticks and paddles, the Atari's other keys, and the hot keys.
pub fn rows(keymap: &Keymap) -> [Vec<Row>; 3] {
    let bound = |role, does, input| Row { keys: keymap.names_for(role).join(", "), does, input };
    let fixed = |keys: &str, does, input| Row { keys: keys.to_owned(), does, input: Some(input) };
    let stick = |port, does, input| {
        let keys = Direction::ALL.map(|direction| keymap.names_for(Role::Steer(port, direction)).join("/")).join(" ");
        fixed(if keys == "Up Left Down Right" { "Arrows" } else { &keys }, does, input)
    };
    let hot = |hot_key, does| bound(Role::Hot(hot_key), does, None);
    let groups = [
        vec![
            stick(Port::First, "Stick 0", Input::Stick0),
            bound(Role::Fire(Port::First), "Fire 0", Some(Input::Stick0)),
            stick(Port::Second, "Stick 1", Input::Stick1),
            bound(Role::Fire(Port::Second), "Fire 1", Some(Input::Stick1)),
            fixed("Mouse", "Paddles 0 and 1", Input::Paddles),
        ],
        vec![
            Row {
                keys: [Role::Option, Role::Select, Role::Start].map(|role| keymap.names_for(role).join("/")).join(" "),
                does: "Option, Select, Start",
                input: Some(Input::Console),
            },
            fixed("F6", "Help", Input::Keyboard),
            bound(Role::Break, "Break", Some(Input::Keyboard)),
            fixed("Caps Lock", "Caps", Input::Keyboard),
            fixed("`", "Inverse", Input::Keyboard),
            fixed("Ctrl+letter", "Graphics characters", Input::Keyboard),
            fixed(&format!("{}+arrows", keymap.cursor_modifiers[0]), "Cursor keys", Input::Keyboard),
            fixed("Home", "Clear", Input::Keyboard),
        ],
        vec![
            hot(HotKey::Help, "This help"),
            hot(HotKey::Restart, "Restart"),
            hot(HotKey::Pause, "Pause"),
            hot(HotKey::FastForward, "Fast-forward while held"),
            hot(HotKey::Mute, "Mute"),
            hot(HotKey::FullScreen, "Full screen"),
            hot(HotKey::Screenshot, "Screenshot"),
            hot(HotKey::Quit, "Quit"),
        ],
    ];
    groups.map(|group| group.into_iter().filter(|row| !row.keys.is_empty()).collect())
}
