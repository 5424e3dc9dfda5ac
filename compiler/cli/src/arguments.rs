//! The command line.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use tbc_compiler::{Artifacts, Compiler, Dialect, Encoding, Speed, Video};

const EXAMPLES: &str = "\
Examples:
  tbc game.bas -o game                   Compile a listing or a SAVEd file
  tbc game.bas -o game.html              Make one web page of it
  tbc run game.bas -- --scale 4          Compile and play; the options after -- are the game's
  tbc disk.atr --program MAZE -o maze    Compile one program of a disk image
  tbc old.bas --speed 0.4 -o old         Slow down a game written for Atari BASIC
  tbc game.bas --emit rust               Show the generated Rust
  tbc game.bas --emit packed -o G.LST    Write the shortest listing, for a contest
  tbc game.bas --base tbxl.atr -o g.atr  Put it on a copy of a boot disk
  tbc check game.bas                     Only report errors and warnings

A compiled program lists its own options and keys with --help.";

/// Compiles TurboBASIC XL and Atari BASIC programs to native executables and web pages.
#[derive(Debug, Parser)]
#[command(name = "tbc", bin_name = "tbc", version, after_help = EXAMPLES)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A listing, a tokenized file or a disk image; for a page, also a crate's .wasm
    #[arg(required = true, value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub product: Product,
    #[command(flatten)]
    pub options: ProgramOptions,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Compile a program and play it
    Run {
        /// A listing, a tokenized file or a disk image
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Play it as a web page, in the browser
        #[arg(long, conflicts_with = "game_options")]
        web: bool,
        #[command(flatten)]
        options: ProgramOptions,
        /// Options for the compiled program
        #[arg(last = true, value_name = "GAME OPTIONS")]
        game_options: Vec<OsString>,
    },
    /// Report errors and warnings, and write nothing
    Check {
        /// A listing, a tokenized file or a disk image
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Also list the statements that make the generated Rust slower or harder to read
        #[arg(long)]
        explain: bool,
        #[command(flatten)]
        options: ProgramOptions,
    },
    /// Play a program, and then show where the Atari's time went
    Profile {
        /// A listing, a tokenized file or a disk image
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Write the profile here; a name that ends in .html gets a page [default: text on standard output]
        #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
        #[command(flatten)]
        options: ProgramOptions,
        /// Options for the compiled program, such as --headless --frames 1000
        #[arg(last = true, value_name = "GAME OPTIONS")]
        game_options: Vec<OsString>,
    },
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp {
        /// Changes nothing; many editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Serve an editor by the Debug Adapter Protocol, on standard input and output
    Debug,
    /// Show or unpack a disk image
    #[command(subcommand)]
    Disk(DiskCommand),
    /// Print the folder that holds the built runtime, or clear it
    Cache {
        #[arg(default_value = "path")]
        action: CacheAction,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Subcommand)]
pub enum DiskCommand {
    /// List the files of an ATR or XFD image
    List {
        #[arg(value_hint = ValueHint::FilePath)]
        image: PathBuf,
    },
    /// Write its files into a folder; no file is overwritten
    Extract {
        #[arg(value_hint = ValueHint::FilePath)]
        image: PathBuf,
        /// The folder [default: the image's name without its extension]
        #[arg(short, long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
        output: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum CacheAction {
    Path,
    Clear,
}

/// What to make, and where to put it.
#[derive(Debug, Args)]
pub struct Product {
    /// Where to write [default: the input's name without its extension; standard output for source forms]
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub output: Option<PathBuf>,
    /// What to write [default: html or atr if the output ends so, and else binary]
    #[arg(long, value_name = "FORM")]
    emit: Option<Form>,
    /// Build for another platform; this is passed to rustc
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
    /// Link with this program; this is passed to rustc
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::CommandName)]
    pub linker: Option<PathBuf>,
    /// For --emit atr: add the files to a copy of this boot disk
    #[arg(long, value_name = "IMAGE", value_hint = ValueHint::FilePath)]
    pub base: Option<PathBuf>,
    #[command(flatten)]
    pub packing: Packing,
}

const PACKED: &str = "With --emit packed";

#[derive(Debug, Default, PartialEq, Args)]
pub struct Packing {
    /// The most characters in a line; the 10-liner contest has 80, 120 and 256 [default: 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = PACKED)]
    pub width: Option<u16>,
    /// Fail if the listing needs more lines than this
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = PACKED)]
    pub lines: Option<u16>,
    /// Also write a table of the short and the long names
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = PACKED)]
    pub names: Option<PathBuf>,
    /// Also write a PNG picture of the listing
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = PACKED)]
    pub picture: Option<PathBuf>,
}

impl Product {
    pub fn form(&self) -> Form {
        let extension = self.output.as_deref().and_then(Path::extension).map(OsStr::to_ascii_lowercase);
        self.emit.unwrap_or(match extension.as_deref().and_then(OsStr::to_str) {
            Some("html" | "htm") => Form::Html,
            Some("atr") => Form::Atr,
            _ => Form::Binary,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Form {
    Binary,
    Html,
    Rust,
    Crate,
    Listing,
    Tokenized,
    Packed,
    Atr,
}

const INPUT: &str = "Reading the input";
const BAKED: &str = "Baked into the program";

#[derive(Debug, Default, PartialEq, Args)]
pub struct ProgramOptions {
    /// Further listings, which follow on from the first
    #[arg(value_hint = ValueHint::FilePath)]
    more: Vec<PathBuf>,
    /// The program to take from a disk image
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    program: Option<String>,
    /// How the listing is encoded: atascii, bytes, latin-1, windows-1252, macintosh or unicode [default: detected]
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    encoding: Option<Encoding>,
    /// How to read ambiguous lines: original or free-form [default: detected]
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    dialect: Option<Dialect>,
    /// Read \HH in a string as one byte, without a warning
    #[arg(long, help_heading = INPUT)]
    escapes: bool,
    /// Read a backslash in a string as a backslash
    #[arg(long, conflicts_with = "escapes", help_heading = INPUT)]
    no_escapes: bool,

    /// A file, folder or disk image whose files are for the program to find on D: (may be repeated)
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = BAKED)]
    embed: Vec<PathBuf>,
    /// Names the save folder, or a page's saves [default: the output's name]
    #[arg(long, help_heading = BAKED)]
    name: Option<String>,
    /// The title of the window or page
    #[arg(long, value_name = "TEXT", help_heading = BAKED)]
    title: Option<String>,
    /// Start as a PAL machine, at 50 frames a second (the default)
    #[arg(long, overrides_with = "ntsc", help_heading = BAKED)]
    pal: bool,
    /// Start as an NTSC machine, at 60 frames a second
    #[arg(long, help_heading = BAKED)]
    ntsc: bool,
    /// Show a television's colours in high resolution: blue-orange, orange-blue, green-purple or purple-green
    #[arg(long, value_name = "PAIR", help_heading = BAKED)]
    artifacts: Option<Artifacts>,
    /// Run statements at X times the original's pace, or `max` [default: 1]
    #[arg(long, value_name = "X", help_heading = BAKED)]
    speed: Option<Speed>,
    /// Give a control other keys or pad buttons, as in fire0=Z,pad-south (may be repeated)
    #[arg(long, value_name = "CONTROL=KEYS", help_heading = BAKED)]
    key: Vec<tbc_compiler::KeyBinding>,

    /// Keep to the general forms of code, against which the optimisations are tested
    #[arg(long, hide = true)]
    no_optimize: bool,
}

impl ProgramOptions {
    pub fn compiler(self, file: PathBuf, default_name: Option<String>) -> Compiler {
        let mut compiler = Compiler::new(file).with_main(true).optimize(!self.no_optimize);
        for path in self.more {
            compiler = compiler.include(path);
        }
        for path in self.embed {
            compiler = compiler.embed(path);
        }
        compiler = self.key.into_iter().fold(compiler, Compiler::key);
        if let Some(program) = self.program {
            compiler = compiler.program(program);
        }
        if let Some(encoding) = self.encoding {
            compiler = compiler.encoding(encoding);
        }
        if let Some(dialect) = self.dialect {
            compiler = compiler.dialect(dialect);
        }
        if self.escapes || self.no_escapes {
            compiler = compiler.escapes(self.escapes);
        }
        if let Some(name) = self.name.or(default_name) {
            compiler = compiler.name(name);
        }
        if let Some(title) = self.title {
            compiler = compiler.title(title);
        }
        if self.pal || self.ntsc {
            compiler = compiler.video(if self.ntsc { Video::Ntsc } else { Video::Pal });
        }
        if let Some(artifacts) = self.artifacts {
            compiler = compiler.artifacts(artifacts);
        }
        if let Some(speed) = self.speed {
            compiler = compiler.speed(speed);
        }
        compiler
    }
}
