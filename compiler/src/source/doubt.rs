//! Characters that may not be what their author meant.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The Atari has no such character.
    Foreign(char),
    /// It was taken for a byte in Latin-1, but may be meant as it looks.
    Latin1,
    /// It was taken from the international character set.
    International,
}
