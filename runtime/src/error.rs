//! The Atari's error numbers, and the other reasons for which a program leaves its path.

/// An error number of BASIC (below 128) or of the OS, as `ERR` reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ErrorCode(pub u8);

macro_rules! error_codes {
    ($($name:ident = $number:literal, $text:literal, $meaning:literal;)*) => {
        impl ErrorCode {
            $(#[doc = $meaning] pub const $name: Self = Self($number);)*

            /// The word that the original prints after the number.
            pub fn text(self) -> &'static str {
                match self.0 { $($number => $text,)* _ => "" }
            }

            /// The name of the constant for this number.
            pub fn name(self) -> &'static str {
                match self.0 { $($number => stringify!($name),)* _ => "" }
            }

            /// The cause in plain words.
            pub fn meaning(self) -> &'static str {
                match self.0 { $($number => $meaning,)* _ => "input or output failed" }
            }
        }
    };
}

error_codes! {
    NOT_BINARY = 1, "?BLOAD", "BLOAD needs a binary file, which begins with two bytes of 255";
    OUT_OF_MEMORY = 2, "MEM", "out of memory";
    BAD_VALUE = 3, "VALUE", "a value is out of range";
    STRING_LENGTH = 5, "$LEN", "a substring lies outside its string";
    OUT_OF_DATA = 6, "?DATA", "READ found no more DATA";
    TOO_LARGE = 7, ">32767", "a number is above 32767";
    BAD_INPUT = 8, "INPUT", "INPUT or READ found no number";
    DIMENSION = 9, "DIM", "a subscript is out of range, or a DIM is missing or repeated";
    OVERFLOW = 11, "OVERFLOW", "overflow or division by zero";
    NO_LINE = 12, "?LINE", "there is no such line";
    NO_FOR = 13, "?FOR", "NEXT without FOR";
    NO_GOSUB = 16, "?GOSUB", "RETURN without GOSUB";
    GARBAGE = 17, "GARBAGE", "the line has a syntax error";
    NOT_A_NUMBER = 18, "?CHR", "VAL found no number";
    BAD_CHANNEL = 20, "#", "there is no such channel";
    NESTING = 22, "?NEST", "loops or blocks do not match";
    NO_REPEAT = 23, "?WHILE", "UNTIL without REPEAT";
    NO_WHILE = 24, "?REPEAT", "WEND without WHILE";
    NO_DO = 25, "?DO", "LOOP without DO";
    NO_LOOP = 26, "?EXIT", "EXIT outside a loop";
    INTO_PROC = 27, "XPROC", "the program ran into a PROC";
    NO_EXEC = 28, "?EXEC", "ENDPROC without EXEC";
    NO_PROC = 29, "?PROC", "there is no such PROC";
    NO_LABEL = 30, "?#", "there is no such label";
    BREAK = 128, "BREAK", "the Break key was pressed";
    ALREADY_OPEN = 129, "IS OPEN", "the channel is already open";
    NOT_SAVED = 21, "?LOAD", "the file is not a saved program";
    NO_DEVICE = 130, "?DEV", "there is no such device";
    WRITE_ONLY = 131, "WR ONLY", "the channel is open for writing only";
    BAD_COMMAND = 132, "CMD", "the device has no such command";
    NOT_OPEN = 133, "NOT OPEN", "the channel is not open";
    BAD_IOCB = 134, "#", "there is no such channel";
    READ_ONLY = 135, "RD ONLY", "the channel is open for reading only";
    END_OF_FILE = 136, "EOF", "end of file";
    TRUNCATED = 137, "TRUNC", "the record is too long";
    TIMEOUT = 138, "TIMEOUT", "the device does not answer";
    REFUSED = 139, "NAK", "the device does not know the command";
    DEVICE_ERROR = 144, "DONE", "the device failed";
    CURSOR_RANGE = 141, "CURSOR", "the cursor is off the screen";
    BAD_MODE = 145, "MODE", "there is no such screen mode";
    NOT_IMPLEMENTED = 146, "NOT IMPL", "the device cannot do that";
    SCREEN_MEMORY = 147, "RAM", "too little memory for the screen";
    BAD_DRIVE = 160, "D?:", "there is no such drive";
    TOO_MANY_FILES = 161, ">#FILES", "too many files are open";
    DISK_FULL = 162, "DSK FULL", "the disk is full";
    WRONG_FILE = 164, "FILE#", "the sector does not belong to the file";
    BAD_NAME = 165, "NAME", "the file name is not valid, or is taken";
    BAD_POINT = 166, "POINT", "POINT is outside the sector";
    LOCKED = 167, "LOCKED", "the file is locked";
    BAD_DISK_COMMAND = 168, "DCMD", "the disk has no such command";
    DIRECTORY_FULL = 169, ">DIR", "the disk holds too many files";
    NO_FILE = 170, "?FILE", "there is no such file";
    POINT_OUTSIDE = 171, "POINT", "POINT is outside the file";
}

/// Why the program does not go on with its next statement.
///
/// With a narrower tag a small `Flow` is packed into one register, and each `?` has to shift it apart again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Stop {
    /// An error, which TRAP can catch.
    Error(ErrorCode),
    /// END, STOP or the end of the listing.
    End,
    /// RUN: the program, or the one chained to, starts afresh.
    Run,
    /// The run is over for a reason outside the language; the OS holds the reason.
    Halt,
}

impl From<ErrorCode> for Stop {
    #[inline]
    fn from(code: ErrorCode) -> Self {
        Self::Error(code)
    }
}

/// The result of anything that can make the program leave its path.
pub type Flow<T = ()> = Result<T, Stop>;

/// Raises an error.
#[inline]
pub fn error<T>(code: ErrorCode) -> Flow<T> {
    Err(code.into())
}
