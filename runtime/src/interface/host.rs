//! The one trait through which a running program meets the world.

use super::basic::{Basic, BasicError};
use super::controls::Controls;
use super::failure::Failure;
use super::storage::Storage;

/// Shows a program's output and supplies its input. Only [`Host::frame`] has to be written.
///
/// ```
/// # macro_rules! include_program { ($name:literal) => { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/twice.rs")) } }
/// use tbc_runtime::{Ending, Frame, Host, Next};
///
/// /// Keeps the picture as it is after one second.
/// struct Camera(Vec<u8>);
///
/// impl Host for Camera {
///     fn frame(&mut self, frame: &Frame) -> Next {
///         self.0 = frame.picture.unwrap().to_vec();
///         if frame.number < 50 { Next::Continue } else { Next::Stop }
///     }
/// }
///
/// let (program, mut camera) = (include_program!("twice"), Camera(Vec::new()));
/// assert_eq!(tbc_runtime::run(program, &program.settings(), &mut camera), Ending::Stopped);
/// assert_eq!(camera.0[120 * Frame::WIDTH + 168], 0x94, "the blue of a text screen");
/// ```
pub trait Host {
    /// A frame begins: update the controls, which hold their earlier state, and say what [`Host::frame`] should get.
    fn begin_frame(&mut self, _number: u64, _controls: &mut Controls) -> Wanted {
        Wanted::ALL
    }

    /// A frame is complete. A host that runs in real time sleeps here.
    fn frame(&mut self, frame: &Frame) -> Next;

    /// The frame with this number is complete and the next has not begun: read or change the program's variables and
    /// memory. An error ends the run as a failure.
    fn between_frames(&mut self, _number: u64, _basic: &mut Basic) -> Result<(), BasicError> {
        Ok(())
    }

    /// At [`Speed::Max`](crate::Speed::Max), whether the wall clock calls for the next frame.
    /// A host without a wall clock answers `None`, and time then follows the work done.
    fn frame_is_due(&mut self) -> Option<bool> {
        None
    }

    /// The program sent an ATASCII character to the screen editor, `E:`.
    fn text(&mut self, _character: u8) {}

    /// The program sent an ATASCII character to the printer, `P:`. An error becomes the Atari's error 138.
    fn printer(&mut self, _character: u8) -> std::io::Result<()> {
        Ok(())
    }

    /// The store behind `D:`, the same one at every call. Without one, files live in memory until the run ends.
    fn storage(&mut self) -> Option<&mut dyn Storage> {
        None
    }

    /// The program is blocked on the keyboard. This is asked at once and then in every frame.
    fn typed(&mut self) -> Typed {
        Typed::Nothing
    }

    /// A line is about to run, and [`Settings::trace`](crate::Settings::trace) is set. One without a number comes
    /// after its file and its line there.
    fn trace(&mut self, _line: &str) {}

    /// The profiler or the debugger is about to watch the run.
    #[doc(hidden)]
    fn note_inspection(&mut self) {}

    /// Shows a frame that is not new: the debugger holds the program, or goes over old ground.
    #[doc(hidden)]
    fn repeat(&mut self, _frame: &Frame) -> Next {
        Next::Continue
    }

    /// The program is over. If the answer is [`Next::Continue`], frames go on with the picture as it was left.
    fn ended(&mut self, _ending: &Ending) -> Next {
        Next::Stop
    }
}

/// The parts of a frame that are worth making. What nobody wants costs no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// Draw the picture.
    pub picture: bool,
    /// Make the sound.
    pub sound: bool,
}

impl Wanted {
    /// Picture and sound.
    pub const ALL: Self = Self { picture: true, sound: true };
    /// Neither picture nor sound.
    pub const NOTHING: Self = Self { picture: false, sound: false };
}

/// One complete video frame.
#[derive(Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Counts from 0, the frame in which the program starts.
    pub number: u64,
    /// Atari colour bytes (hue x 16 + luminance), row by row, if the picture was wanted.
    pub picture: Option<&'a [u8; Frame::WIDTH * Frame::HEIGHT]>,
    /// The frame's mono sound at [`Frame::SAMPLE_RATE`]; empty unless it was wanted.
    pub samples: &'a [i16],
    /// The machine's RAM. BASIC's numeric variables and arrays are kept elsewhere: see [`Basic`].
    pub memory: &'a [u8; 0x10000],
}

impl Frame<'_> {
    /// Pixels in a row, two to a colour clock.
    pub const WIDTH: usize = 336;
    /// Rows in a picture, one to a scan line.
    pub const HEIGHT: usize = 240;
    /// Samples in a second.
    pub const SAMPLE_RATE: u32 = 48_000;
}

/// Whether the machine goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Run another frame.
    Continue,
    /// Return from [`run`](crate::run). The host gets no further frame or text.
    Stop,
}

/// What a host has for a program that waits for the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typed {
    /// An ATASCII character, which bypasses the keyboard's registers and its click.
    Character(u8),
    /// Nothing now; a key may yet come through [`Controls`].
    Nothing,
    /// No key will ever come, so the run ends with a [`Failure`].
    Never,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The program came to END, STOP or its last line.
    Finished,
    /// The host stopped the program.
    Stopped,
    /// The program could not go on.
    Failed(Failure),
}
