//! The script's events, one to a line, with keys and gamepads as the web's standards name them.

use crate::host::keys::{Direction, HostKey, HotKey, PadButton as Button, Port, Role, Side};
use crate::host::live::device::Events;
use crate::host::live::keyboard::KeyEvent;
use crate::host::live::pads::{Axis, Event as PadEvent};

pub fn parse(text: &str) -> Events {
    let mut events = Events::default();
    for line in text.lines() {
        add(&line.split(' ').collect::<Vec<_>>(), &mut events);
    }
    events
}

/// Gives `None` for what means nothing to an Atari.
fn add(words: &[&str], events: &mut Events) -> Option<()> {
    match *words {
        ["key", code, state] => events.keys.push(KeyEvent::of(key(code), state == "down")),
        ["button", name, state] => events.keys.push(KeyEvent::of(HostKey::Button(role(name)?), state == "down")),
        ["character", code] => events.keys.push(KeyEvent::Character(char::from_u32(code.parse().ok()?)?)),
        ["paste", ref codes @ ..] => {
            events.pasted = codes.iter().map(|code| char::from_u32(code.parse().ok()?)).collect();
        }
        ["hidden"] => events.may_close = true,
        ["blur"] => events.keys.push(KeyEvent::FocusLost),
        ["pointer", across, down] => events.pointer = Some((across.parse().ok()?, down.parse().ok()?)),
        ["pad", pad, ref rest @ ..] => events.pads.push((pad.parse().ok()?, pad_event(rest)?)),
        _ => return None,
    }
    Some(())
}

/// From a `KeyboardEvent.code`.
fn key(code: &str) -> HostKey {
    if let Some(&[sign]) = code.strip_prefix("Key").or(code.strip_prefix("Digit")).map(str::as_bytes) {
        return HostKey::Sign(sign.to_ascii_lowercase().into());
    }
    if let Some(Ok(number)) = code.strip_prefix('F').map(str::parse) {
        return HostKey::Function(number);
    }
    if let Some(Ok(digit @ 0..=9)) = code.strip_prefix("Numpad").map(str::parse) {
        return HostKey::Number(digit);
    }
    if let Some(key) = HostKey::named(code) {
        return key;
    }
    if let Some(direction) = code.strip_prefix("Arrow").and_then(direction) {
        return HostKey::Arrow(direction);
    }
    let side = if code.ends_with("Left") { Side::Left } else { Side::Right };
    match code {
        "NumpadEnter" => HostKey::Enter,
        "Escape" => HostKey::Escape,
        "ShiftLeft" | "ShiftRight" => HostKey::Shift(side),
        "ControlLeft" | "ControlRight" => HostKey::Control(side),
        "MetaLeft" | "MetaRight" => HostKey::System(side),
        "AltLeft" => HostKey::Alt,
        "AltRight" => HostKey::AltGr,
        _ => HostKey::Other(code.bytes().fold(0, |hash: u32, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))),
    }
}

fn direction(name: &str) -> Option<Direction> {
    ["Up", "Left", "Down", "Right"].iter().position(|&known| known == name).map(|index| Direction::ALL[index])
}

fn role(name: &str) -> Option<Role> {
    let port = if name.ends_with('1') { Port::Second } else { Port::First };
    Some(match name.trim_end_matches(['0', '1']) {
        "Fire" => Role::Fire(port),
        "Start" => Role::Start,
        "Select" => Role::Select,
        "Option" => Role::Option,
        "Break" => Role::Break,
        "Help" => Role::Hot(HotKey::Help),
        "Restart" => Role::Hot(HotKey::Restart),
        "Pause" => Role::Hot(HotKey::Pause),
        "Rewind" => Role::Hot(HotKey::Rewind),
        "Resume" => Role::Hot(HotKey::Resume),
        "Remap" => Role::Hot(HotKey::Remap),
        "Mute" => Role::Hot(HotKey::Mute),
        other => Role::Steer(port, direction(other)?),
    })
}

/// The numbers are those of the Gamepad standard's layout.
fn pad_event(words: &[&str]) -> Option<PadEvent> {
    Some(match *words {
        ["connected"] => PadEvent::Connected,
        ["disconnected"] => PadEvent::Disconnected,
        ["axis", "0", position] => PadEvent::Axis(Axis::StickX, position.parse().ok()?),
        ["axis", "1", position] => PadEvent::Axis(Axis::StickY, position.parse().ok()?),
        ["button", number, state] => {
            let button = match number.parse().ok()? {
                0 => Button::South,
                1 => Button::East,
                2 => Button::West,
                3 => Button::North,
                4 => Button::LeftShoulder,
                5 => Button::RightShoulder,
                6 => Button::LeftTrigger,
                7 => Button::RightTrigger,
                8 => Button::Select,
                9 => Button::Start,
                12 => Button::Up,
                13 => Button::Down,
                14 => Button::Left,
                15 => Button::Right,
                _ => return None,
            };
            PadEvent::Button(button, state == "down")
        }
        _ => return None,
    })
}
