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
