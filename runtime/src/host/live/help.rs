//! The list of keys, made from the keymap.

use super::keymap::Keymap;
use crate::host::keys::{HotKey, Port, Role};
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
    let bound = |role, does, input| Row { keys: keymap.names_for(role), does, input };
    let fixed = |keys: &str, does, input| Row { keys: keys.to_owned(), does, input: Some(input) };
    let first_of = |roles: &[Role], between| {
        roles.iter().map(|&role| keymap.first_name_for(role)).collect::<Vec<_>>().join(between).trim().to_owned()
    };
    let hot = |hot_key, does| bound(Role::Hot(hot_key), does, None);
    let groups = [
        vec![
            fixed(&keymap.stick_names(Port::First), "Stick 0", Input::Stick0),
            bound(Role::Fire(Port::First), "Fire 0", Some(Input::Stick0)),
            fixed(&keymap.stick_names(Port::Second), "Stick 1", Input::Stick1),
            bound(Role::Fire(Port::Second), "Fire 1", Some(Input::Stick1)),
            fixed(&first_of(&[Role::Paddle(0), Role::Paddle(1)], " "), "Paddles 0 and 1", Input::Paddles),
        ],
        vec![
            fixed(&first_of(&[Role::Option, Role::Select, Role::Start], " "), "Option, Select, Start", Input::Console),
            fixed("F6", "Help", Input::Keyboard),
            bound(Role::Break, "Break", Some(Input::Keyboard)),
            fixed("Caps Lock, `, Home", "Caps, inverse, Clear", Input::Keyboard),
            fixed("Ctrl+letter", "Graphics characters", Input::Keyboard),
            fixed(
                &format!("{}+arrows", keymap.cursor_modifiers[0]).replace("Left", ""),
                "Cursor keys",
                Input::Keyboard,
            ),
        ],
        vec![
            hot(HotKey::Help, "This help"),
            hot(HotKey::Restart, "Restart"),
            hot(HotKey::Pause, "Pause"),
            hot(HotKey::FastForward, "Fast-forward (hold)"),
            hot(HotKey::Rewind, "Rewind (hold)"),
            hot(HotKey::Resume, "Resume the last game"),
            hot(HotKey::Mute, "Mute"),
            hot(HotKey::FullScreen, "Full screen"),
            hot(HotKey::Screenshot, "Screenshot"),
            hot(HotKey::Clip, "Start or end a clip"),
            hot(HotKey::Paste, "Paste"),
            hot(HotKey::Remap, "Choose your own keys"),
            hot(HotKey::Quit, "Quit"),
        ],
    ];
    groups.map(|group| group.into_iter().filter(|row| !row.keys.is_empty()).collect())
}
