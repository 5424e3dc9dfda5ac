//! The choices that settle what a listing leaves open.

use std::path::{Path, PathBuf};
use std::{fmt, str::FromStr};

use tbc_runtime::{Artifacts, Speed, Video};

/// How a listing's bytes stand for the Atari's characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// The Atari's own bytes. `$9B` ends a line; line feeds and backslashes are data.
    Atascii,
    /// The Atari's bytes, in lines that end in LF, CRLF or CR.
    Bytes,
    /// Such bytes, converted from Latin-1 to UTF-8 or UTF-16: U+00A0 is an inverse space.
    Latin1,
    /// Text in UTF-8 or UTF-16, with look-alikes for the graphics: U+00A0 is a space.
    Unicode,
    /// The Atari's bytes, converted from Windows-1252 to UTF-8 or UTF-16.
    Windows1252,
    /// The Atari's bytes, converted from Mac OS Roman to UTF-8 or UTF-16.
    Macintosh,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: &'static [Self] =
        &[Self::Atascii, Self::Bytes, Self::Latin1, Self::Unicode, Self::Windows1252, Self::Macintosh];

    /// The name that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Atascii => "atascii",
            Self::Bytes => "bytes",
            Self::Latin1 => "latin-1",
            Self::Unicode => "unicode",
            Self::Windows1252 => "windows-1252",
            Self::Macintosh => "macintosh",
        }
    }
}

/// Whose reading wins where a statement has two, as `PRINTED=0` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// The interpreter's, which prints `ED=0`.
    Original,
    /// tbxl-parser's, which sets `PRINTED`.
    FreeForm,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &'static [Self] = &[Self::Original, Self::FreeForm];

    /// The name that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Original => "original",
            Self::FreeForm => "free-form",
        }
    }
}

/// A name that is no [`Encoding`] or no [`Dialect`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownChoice {
    choices: Vec<&'static str>,
}

impl fmt::Display for UnknownChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the choices are {}", self.choices.join(", "))
    }
}

impl std::error::Error for UnknownChoice {}

fn choose<T: Copy>(all: &[T], name: fn(T) -> &'static str, text: &str) -> Result<T, UnknownChoice> {
    let chosen = all.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(text));
    chosen.ok_or_else(|| UnknownChoice { choices: all.iter().copied().map(name).collect() })
}

impl FromStr for Encoding {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        choose(Self::ALL, Self::name, text)
    }
}

impl FromStr for Dialect {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        choose(Self::ALL, Self::name, text)
    }
}

/// How to read listings. What is `None` is worked out from the content.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub encoding: Option<Encoding>,
    pub dialect: Option<Dialect>,
    pub escapes: Option<bool>,
}

/// Where the user's Rust comes into the program, as they wrote it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub exposed: Vec<String>,
    /// Each with the path of its function.
    pub procedures: Vec<(String, String)>,
    pub addresses: Vec<(u16, String)>,
}

/// All that a [`Compiler`](crate::Compiler) has been told.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub path: PathBuf,
    pub contents: Option<Vec<u8>>,
    /// Listings that follow on from the first.
    pub further: Vec<PathBuf>,
    pub program: Option<String>,
    pub embedded: Vec<PathBuf>,
    pub name: Option<String>,
    pub title: Option<String>,
    pub video: Video,
    pub speed: Speed,
    pub artifacts: Option<Artifacts>,
    pub keys: Vec<tbc_runtime::KeyBinding>,
    pub links: Links,
    pub with_menu: bool,
    pub reading: Reading,
    pub optimize: bool,
    pub with_main: bool,
}

impl Options {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            contents: None,
            further: Vec::new(),
            program: None,
            embedded: Vec::new(),
            name: None,
            title: None,
            video: Video::Pal,
            speed: Speed::Times(1.0),
            artifacts: None,
            keys: Vec::new(),
            links: Links::default(),
            with_menu: true,
            reading: Reading::default(),
            optimize: true,
            with_main: false,
        }
    }
}
