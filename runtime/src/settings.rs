//! What is fixed for the length of one run.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

/// The video standard, which sets the frame rate, the clock and the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Video {
    /// 312 lines, just under 50 frames a second.
    #[default]
    Pal,
    /// 262 lines, just under 60 frames a second.
    Ntsc,
}

impl Video {
    /// Machine cycles in a second.
    pub const fn cycles_per_second(self) -> u32 {
        match self {
            Self::Pal => 1_773_447,
            Self::Ntsc => 1_789_773,
        }
    }

    /// Scan lines in a frame.
    pub const fn scan_lines(self) -> u16 {
        match self {
            Self::Pal => 312,
            Self::Ntsc => 262,
        }
    }

    /// Frames in a second.
    pub fn frame_rate(self) -> f64 {
        f64::from(self.cycles_per_second()) / (f64::from(self.scan_lines()) * 114.0)
    }
}

/// How fast statements run. Video and sound keep their rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Speed {
    /// This many times the original's pace.
    Times(f64),
    /// Statements cost no time.
    Max,
}

/// The colours that an NTSC television makes of lone high-resolution pixels: in even columns, and then in odd ones.
/// They differ from one model of the Atari to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Artifacts {
    /// `blue-orange`.
    BlueOrange,
    /// `orange-blue`.
    OrangeBlue,
    /// `green-purple`.
    GreenPurple,
    /// `purple-green`.
    PurpleGreen,
}

/// The text names no [`Artifacts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseArtifactsError;

impl fmt::Display for ParseArtifactsError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("expected blue-orange, orange-blue, green-purple or purple-green")
    }
}

impl std::error::Error for ParseArtifactsError {}

impl FromStr for Artifacts {
    type Err = ParseArtifactsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_ascii_lowercase() {
            "blue-orange" => Ok(Self::BlueOrange),
            "orange-blue" => Ok(Self::OrangeBlue),
            "green-purple" => Ok(Self::GreenPurple),
            "purple-green" => Ok(Self::PurpleGreen),
            _ => Err(ParseArtifactsError),
        }
    }
}

/// The machine that a program starts on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The video standard.
    pub video: Video,
    /// The pace of statements.
    pub speed: Speed,
    /// Colours high-resolution pictures as a television would.
    pub artifacts: Option<Artifacts>,
    /// The first state of the RANDOM register.
    pub seed: NonZeroU32,
    /// Replaces the character set at `$E000`.
    pub font: Option<Box<[u8; 1024]>>,
    /// Replaces the international character set at `$CC00`.
    pub international_font: Option<Box<[u8; 1024]>>,
    /// Whether [`Host::trace`](crate::Host::trace) is told of every line.
    pub trace: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            video: Video::Pal,
            speed: Speed::Times(1.0),
            artifacts: None,
            seed: NonZeroU32::MIN,
            font: None,
            international_font: None,
            trace: false,
        }
    }
}
