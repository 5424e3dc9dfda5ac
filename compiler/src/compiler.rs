//! The builder, and what it makes.

use std::path::{Path, PathBuf};
use std::{fmt, panic, thread};

use tbc_runtime::{Artifacts, Speed, Video};

use crate::load::{self, Files, Original, boot};
use crate::options::Options;
use crate::project::Project;
use crate::syntax::lister;
use crate::{Diagnostics, Dialect, Encoding, Packed, emit, ir, pack};

/// Compiles one program, with options.
#[derive(Clone, Debug)]
#[must_use]
pub struct Compiler {
    pub(crate) options: Options,
}

impl Compiler {
    /// Starts from a listing, a saved program or a disk image. The content decides which it is.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { options: Options::new(path.as_ref()) }
    }

    /// Compiles these bytes instead of the file's. They cannot use `$include`, `$incbin` or `$incdata`.
    pub fn contents(mut self, contents: impl Into<Vec<u8>>) -> Self {
        self.options.contents = Some(contents.into());
        self
    }

    /// Adds a listing that follows on from the first, as if that ended with an `$include` of it.
    pub fn include(mut self, path: impl AsRef<Path>) -> Self {
        self.options.further.push(path.as_ref().to_owned());
        self
    }

    /// Picks the program of a disk image. Without it, that is `AUTORUN.BAS`, the only one, or a menu of them.
    pub fn program(mut self, name: impl Into<String>) -> Self {
        self.options.program = Some(name.into());
        self
    }

    /// Puts a file, the files of a folder, or a disk image and its files on the program's `D:`.
    pub fn embed(mut self, path: impl AsRef<Path>) -> Self {
        self.options.embedded.push(path.as_ref().to_owned());
        self
    }

    /// Names the program for `include_program!`, and its save folder. The default is the file's name without its
    /// extension.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.options.name = Some(name.into());
        self
    }

    /// Sets the window's title. The default is the program's file name without its extension.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.options.title = Some(title.into());
        self
    }

    /// Sets the video standard that applies unless the player picks one. The default is PAL.
    pub fn video(mut self, video: Video) -> Self {
        self.options.video = video;
        self
    }

    /// Sets the speed that applies unless the player picks one. The default is the original's.
    pub fn speed(mut self, speed: Speed) -> Self {
        self.options.speed = speed;
        self
    }

    /// Colours high-resolution pictures as an NTSC television does, unless the player turns that off.
    pub fn artifacts(mut self, artifacts: Artifacts) -> Self {
        self.options.artifacts = Some(artifacts);
        self
    }

    /// Gives a control other keys or pad buttons, unless the player chooses otherwise: `.key("fire0 = Z".parse()?)`.
    pub fn key(mut self, binding: tbc_runtime::KeyBinding) -> Self {
        self.options.keys.push(binding);
        self
    }

    /// Reads a listing in this encoding, whatever it looks like.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.reading.encoding = Some(encoding);
        self
    }

    /// Settles statements that have two readings. Without it, numbered listings follow the original.
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.options.reading.dialect = Some(dialect);
        self
    }

    /// Says whether `\HH` and `\\` in a string are escapes. Without it they are, unless lines end in `$9B`.
    pub fn escapes(mut self, escapes: bool) -> Self {
        self.options.reading.escapes = Some(escapes);
        self
    }

    /// Lets hosts, hooks and bound functions read and set this variable, array or string (with its `$`) through
    /// `tbc_runtime::Basic`. The compiler then proves nothing about it, so expose only what is needed.
    pub fn expose(mut self, name: impl Into<String>) -> Self {
        self.options.links.exposed.push(name.into());
        self
    }

    /// Has `EXEC name` call a Rust function, given by its path such as `crate::draw`, in place of the PROC's body.
    ///
    /// The function takes a `&mut Basic`, then an `f64` for each numeric parameter and a `&[u8]` for each string, and
    /// returns `Result<(), BasicError>`.
    pub fn bind_proc(mut self, name: impl Into<String>, function: impl Into<String>) -> Self {
        self.options.links.procedures.push((name.into(), function.into()));
        self
    }

    /// Has `USR(address, ..)` call a Rust function, given by its path, in place of machine code.
    ///
    /// The function is an `fn(&mut Basic, &[u16]) -> Result<u16, BasicError>`.
    pub fn bind_usr(mut self, address: u16, function: impl Into<String>) -> Self {
        self.options.links.addresses.push((address, function.into()));
        self
    }

    /// Off, the output keeps to the general forms, against which the optimisations are tested.
    #[doc(hidden)]
    pub fn optimize(mut self, optimize: bool) -> Self {
        self.options.optimize = optimize;
        self
    }

    /// Ends the output with a `main` that plays the program.
    #[doc(hidden)]
    pub fn with_main(mut self, with_main: bool) -> Self {
        self.options.with_main = with_main;
        self
    }

    /// Off, a disk with several programs is an error.
    #[doc(hidden)]
    pub fn with_menu(mut self, with_menu: bool) -> Self {
        self.options.with_menu = with_menu;
        self
    }

    /// Reads and checks the program.
    ///
    /// # Errors
    ///
    /// Every error that was found, with the warnings.
    pub fn compile(&self) -> Result<Compiled, Diagnostics> {
        self.compile_with(&mut Files::default())
    }

    /// `files` tells what was read, even after a failure.
    pub(crate) fn compile_with(&self, files: &mut Files) -> Result<Compiled, Diagnostics> {
        let (project, original, warnings) = with_deep_stack(|| load::load(&self.options, files))?;
        Ok(Compiled { project, original, warnings, files_read: files.paths.clone() })
    }
}

/// A program that has been read and checked.
pub struct Compiled {
    pub(crate) project: Project,
    pub(crate) original: Original,
    warnings: Diagnostics,
    files_read: Vec<PathBuf>,
}

impl Compiled {
    /// The program as one Rust source file, with the programs that it chains to and the files of its `D:`.
    pub fn rust(&self) -> String {
        with_deep_stack(|| emit::rust(&self.project))
    }

    /// The same as a main file and its `tables.rs`.
    #[doc(hidden)]
    pub fn rust_files(&self) -> [String; 2] {
        with_deep_stack(|| emit::rust_files(&self.project))
    }

    /// Whether the Rust would be too slow without the optimiser, or could recurse too deep with its larger frames.
    #[doc(hidden)]
    pub fn needs_optimiser(&self) -> bool {
        let Project { units, speed, optimize, .. } = &self.project;
        let recurses = |unit| !ir::analyse(unit, *optimize).recursive_calls.is_empty();
        !matches!(speed, Speed::Times(..=1.0)) || with_deep_stack(|| units.iter().any(recurses))
    }

    /// The statements that keep the Rust from being plainer, each with the reason.
    #[doc(hidden)]
    pub fn explanation(&self) -> String {
        with_deep_stack(|| emit::explanation(&self.project))
    }

    /// A readable listing that compiles to the same program.
    pub fn listing(&self) -> String {
        lister::listing(&self.project.units[0].program)
    }

    /// A file that the original interpreter can LOAD.
    ///
    /// # Errors
    ///
    /// The program, or one of its lines, is too large for the original.
    pub fn tokenized(&self) -> Result<Vec<u8>, Diagnostics> {
        self.saved(&mut Diagnostics::default())
    }

    /// The same, with a warning of each line that would not survive LIST and ENTER.
    #[doc(hidden)]
    pub fn saved(&self, warnings: &mut Diagnostics) -> Result<Vec<u8>, Diagnostics> {
        with_deep_stack(|| self.original.tokenized(&self.project.units[0].program, warnings))
    }

    /// The shortest listing that the original can ENTER. If it has more than `most_lines`, those are as full as can be.
    #[doc(hidden)]
    pub fn packed(
        &self,
        width: usize,
        most_lines: Option<usize>,
        warnings: &mut Diagnostics,
    ) -> Result<Packed, Diagnostics> {
        let locate = |problems| Diagnostics::locate(problems, &self.original.source);
        let (packed, problems) =
            with_deep_stack(|| pack::pack(&self.project.units[0].program, width, most_lines)).map_err(locate)?;
        warnings.append(locate(problems));
        Ok(packed)
    }

    /// An ATR image with the program as `AUTORUN.BAS` and the files of its `D:`, added to those of another image.
    #[doc(hidden)]
    pub fn disk(&self, base: Option<&Path>, warnings: &mut Diagnostics) -> Result<Vec<u8>, Diagnostics> {
        let program = self.tokenized()?;
        Ok(with_deep_stack(|| boot::disk(base, program, &self.project, warnings))?)
    }

    /// What deserves a look, though it compiles.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The input, and every file and folder that it includes or embeds.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.files_read
    }

    /// The name that [`Compiler::name`] set, or its default.
    pub fn name(&self) -> &str {
        &self.project.name
    }

    #[doc(hidden)]
    pub fn title(&self) -> &str {
        &self.project.title
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Compiled")
            .field("name", &self.name())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}

/// Runs work that recurses as deep as the program nests, however small the caller's stack is.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    const STACK_SIZE: usize = 256 << 20;
    let mut work = Some(work);
    let mut run = || work.take().map(|work| work());
    let on_thread = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, &mut run).ok()?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    });
    // Where no thread can be had, the caller's stack still serves ordinary programs.
    on_thread.or_else(run).expect("the work has run exactly once")
}
