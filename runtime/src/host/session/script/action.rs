//! What one line of a script does, and its text.

use std::fmt;
use std::num::NonZeroU32;

use super::{from_hex, keys, parse_seed};
use crate::{Controls, Key, Stick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The directions of the stick in a port; its trigger is a switch.
    Stick(usize, Stick),
    Switch(Switch, bool),
    Paddle(usize, u8),
    /// Holds a key for a few frames.
    Tap(Key),
    /// Holds a key, or none, until the next such action.
    Hold(Option<Key>),
    /// A byte of standard input, for when the program waits for the keyboard.
    Type(u8),
    /// The program waits for a key that will never come.
    GiveUp,
    /// The machine starts afresh with this frame.
    Restart(NonZeroU32),
    /// The run stops before this frame.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Fire0,
    Fire1,
    Start,
    Select,
    Option,
    Shift,
    Break,
}

impl Switch {
    pub const ALL: [Self; 7] =
        [Self::Fire0, Self::Fire1, Self::Start, Self::Select, Self::Option, Self::Shift, Self::Break];

    fn name(self) -> &'static str {
        ["fire0", "fire1", "start", "select", "option", "shift", "break"][self as usize]
    }

    pub fn of(self, controls: &mut Controls) -> &mut bool {
        match self {
            Self::Fire0 => &mut controls.sticks[0].fire,
            Self::Fire1 => &mut controls.sticks[1].fire,
            Self::Start => &mut controls.start,
            Self::Select => &mut controls.select,
            Self::Option => &mut controls.option,
            Self::Shift => &mut controls.shift,
            Self::Break => &mut controls.break_key,
        }
    }
}

const STICKS: [&str; 2] = ["stick0", "stick1"];
const PADDLES: [&str; 4] = ["paddle0", "paddle1", "paddle2", "paddle3"];

impl Action {
    /// Reads the words after the frame's number.
    pub fn parse(words: &[&str]) -> Result<Self, String> {
        let (control, value) = match *words {
            ["end"] => return Ok(Self::End),
            [control, value] => (control, value),
            _ => return Err("expected a control and one value after the frame, such as `120 stick0 up`".to_owned()),
        };
        if let Some(port) = STICKS.iter().position(|&name| name == control) {
            return Ok(Self::Stick(port, parse_directions(value)?));
        }
        if let Some(paddle) = PADDLES.iter().position(|&name| name == control) {
            let position = value.parse().ok().filter(|position| (1..=228).contains(position));
            return Ok(Self::Paddle(paddle, position.ok_or("expected a paddle's position from 1 to 228")?));
        }
        if let Some(switch) = Switch::ALL.into_iter().find(|switch| switch.name() == control) {
            return match value {
                "on" | "off" => Ok(Self::Switch(switch, value == "on")),
                _ => Err(format!("{control} is `on` or `off`, not `{value}`")),
            };
        }
        match (control, value) {
            ("key", _) => keys::parse(value).map(Self::Tap),
            ("hold", "none") => Ok(Self::Hold(None)),
            ("hold", _) => keys::parse(value).map(Some).map(Self::Hold),
            ("type", "never") => Ok(Self::GiveUp),
            ("type", _) => match value.strip_prefix('$').map(from_hex) {
                Some(Ok(bytes)) if bytes.len() == 1 => Ok(Self::Type(bytes[0])),
                _ => Err("expected an ATASCII code such as $41".to_owned()),
            },
            ("restart", _) => parse_seed(value).map(Self::Restart),
            _ => Err(format!(
                "`{control}` is no control; there are stick0, stick1, fire0, fire1, start, select, option, key, \
                 hold, shift, break, paddle0 to paddle3, type, restart and end"
            )),
        }
    }
}

fn parse_directions(value: &str) -> Result<Stick, String> {
    let mut stick = Stick::default();
    for direction in value.split('-') {
        match direction {
            "centre" | "center" if direction == value => {}
            "up" if !stick.down => stick.up = true,
            "down" if !stick.up => stick.down = true,
            "left" if !stick.right => stick.left = true,
            "right" if !stick.left => stick.right = true,
            _ => {
                return Err(format!(
                    "a stick is centre, up, down, left, right or a diagonal such as up-left, not `{value}`"
                ));
            }
        }
    }
    Ok(stick)
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Stick(port, stick) => {
                let all = [(stick.up, "up"), (stick.down, "down"), (stick.left, "left"), (stick.right, "right")];
                let pushed: Vec<_> =
                    all.into_iter().filter_map(|(is_pushed, name)| is_pushed.then_some(name)).collect();
                write!(
                    out,
                    "{} {}",
                    STICKS[port],
                    if pushed.is_empty() { "centre".to_owned() } else { pushed.join("-") }
                )
            }
            Self::Switch(switch, is_on) => write!(out, "{} {}", switch.name(), if is_on { "on" } else { "off" }),
            Self::Paddle(paddle, position) => write!(out, "{} {position}", PADDLES[paddle]),
            Self::Tap(key) => write!(out, "key {}", keys::name(key)),
            Self::Hold(Some(key)) => write!(out, "hold {}", keys::name(key)),
            Self::Hold(None) => write!(out, "hold none"),
            Self::Type(character) => write!(out, "type ${character:02X}"),
            Self::GiveUp => write!(out, "type never"),
            Self::Restart(seed) => write!(out, "restart {seed}"),
            Self::End => write!(out, "end"),
        }
    }
}
