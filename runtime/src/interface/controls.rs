//! The state of everything that a player can touch.

/// One joystick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stick {
    /// Pushed forward.
    pub up: bool,
    /// Pulled back.
    pub down: bool,
    /// Pushed left; also the button of the port's first paddle.
    pub left: bool,
    /// Pushed right; also the button of the port's second paddle.
    pub right: bool,
    /// The trigger.
    pub fire: bool,
}

/// A key by its keyboard code, as `PEEK(764)` gives it: plus 64 with Shift, plus 128 with Control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u8);

/// What is held down during one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controls {
    /// The sticks in the two ports.
    pub sticks: [Stick; 2],
    /// The four paddles, from 1 (clockwise) to 228 (at rest).
    pub paddles: [u8; 4],
    /// The key that is down. Another code than in the frame before is a new press.
    pub key: Option<Key>,
    /// Shift, which programs can see even with no other key down.
    pub shift: bool,
    /// The Break key.
    pub break_key: bool,
    /// The Start key.
    pub start: bool,
    /// The Select key.
    pub select: bool,
    /// The Option key.
    pub option: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            sticks: [Stick::default(); 2],
            paddles: [228; 4],
            key: None,
            shift: false,
            break_key: false,
            start: false,
            select: false,
            option: false,
        }
    }
}

#[cfg(feature = "player")]
impl Key {
    pub(crate) const SHIFT: u8 = 0x40;
    pub(crate) const CONTROL: u8 = 0x80;
    pub(crate) const RETURN: Self = Self(0x0C);
    pub(crate) const HELP: Self = Self(0x11);
    pub(crate) const ESCAPE: Self = Self(0x1C);
    pub(crate) const SPACE: Self = Self(0x21);
    pub(crate) const INVERSE: Self = Self(0x27);
    pub(crate) const TAB: Self = Self(0x2C);
    pub(crate) const BACKSPACE: Self = Self(0x34);
    pub(crate) const CAPS: Self = Self(0x3C);
}

#[cfg(feature = "player")]
impl Stick {
    /// Both sticks as one. Opposite directions cancel, for no real stick shows them together.
    pub(crate) fn merged(self, other: Self) -> Self {
        let (up, down) = (self.up | other.up, self.down | other.down);
        let (left, right) = (self.left | other.left, self.right | other.right);
        Self {
            up: up & !down,
            down: down & !up,
            left: left & !right,
            right: right & !left,
            fire: self.fire | other.fire,
        }
    }
}

#[cfg(feature = "player")]
impl Controls {
    /// All that either holds down.
    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            sticks: std::array::from_fn(|port| self.sticks[port].merged(other.sticks[port])),
            paddles: std::array::from_fn(|paddle| self.paddles[paddle].min(other.paddles[paddle])),
            key: self.key.or(other.key),
            shift: self.shift | other.shift,
            break_key: self.break_key | other.break_key,
            start: self.start | other.start,
            select: self.select | other.select,
            option: self.option | other.option,
        }
    }
}

/// A kind of control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// With its trigger.
    Stick0,
    /// With its trigger.
    Stick1,
    /// With their buttons.
    Paddles,
    /// Start, Select and Option.
    Console,
    /// With Help.
    Keyboard,
    /// Stick 0's trigger itself.
    Trigger0,
    /// Stick 1's trigger itself.
    Trigger1,
}
