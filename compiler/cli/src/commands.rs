//! What each command does.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use clap::CommandFactory;
use tbc_compiler::{Compiled, Compiler, Diagnostics};

use crate::arguments::{Arguments, CacheAction, Command, DiskCommand, Form, Packing, Product, ProgramOptions};
use crate::cache::{Cache, Entry};
use crate::error::{Error, Result};
use crate::files::{self, Mode};
use crate::link::{Build, link};
use crate::runtime::Runtime;
use crate::toolchain::{PAGE_TARGET, Toolchain};
use crate::{debug, disk, entry, executable, lsp, page, profile, project};

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    match arguments.command {
        None => {
            let file = arguments.file.expect("the file is required when there is no command");
            emit(file, arguments.options, arguments.product)?;
        }
        Some(Command::Run { file, options, web: true, .. }) => run_in_browser(file, options)?,
        Some(Command::Run { file, options, game_options, .. }) => return run(file, options, &game_options),
        Some(Command::Check { file, explain, options }) => {
            let compiled = compile(options.compiler(file, None))?;
            if explain {
                files::print(compiled.explanation().as_bytes())?;
            }
        }
        Some(Command::Profile { file, output, game_options, options }) => {
            return profile::run(compile(options.compiler(file, None))?, output.as_deref(), &game_options);
        }
        Some(Command::Lsp { .. }) => return lsp::serve(),
        Some(Command::Debug) => debug::serve()?,
        Some(Command::Disk(DiskCommand::List { image })) => disk::list(&image)?,
        Some(Command::Disk(DiskCommand::Extract { image, output })) => disk::extract(&image, output)?,
        Some(Command::Cache { action: CacheAction::Path }) => {
            files::print(format!("{}\n", Cache::locate()?.folder().display()).as_bytes())?;
        }
        Some(Command::Cache { action: CacheAction::Clear }) => Cache::locate()?.clear()?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tbc", &mut script);
            files::print(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn compile(compiler: Compiler) -> Result<Compiled> {
    let compiled = compiler.compile()?;
    crate::say(&compiled.warnings().render(crate::colour_is_wanted()));
    Ok(compiled)
}

fn emit(file: PathBuf, options: ProgramOptions, product: Product) -> Result {
    let form = product.form();
    if form != Form::Binary && (product.target.is_some() || product.linker.is_some()) {
        return Err(Error::new("--target and --linker apply only when an executable is made"));
    }
    if form != Form::Packed && product.packing != Packing::default() {
        return Err(Error::new("--width, --lines, --names and --picture apply only with `--emit packed`"));
    }
    if form != Form::Atr && product.base.is_some() {
        return Err(Error::new("--base applies only with `--emit atr`"));
    }
    let stands_alone = matches!(form, Form::Binary | Form::Html | Form::Crate);
    let output = match &product.output {
        Some(path) if is_standard_output(path) && stands_alone => {
            let message = "an executable or a crate cannot go to standard output, nor can a page";
            return Err(Error::new(message).help("name it with -o"));
        }
        Some(path) if is_standard_output(path) => None,
        Some(path) => Some(path.clone()),
        None => (stands_alone || form == Form::Atr).then(|| default_output(&file, &product)),
    };
    if let (Form::Html, Some(output)) = (form, &output) {
        return write_page(file, options, output);
    }
    let name = output.as_deref().filter(|_| stands_alone).and_then(Path::file_name);
    let name = name.map(|name| name.to_string_lossy().trim_end_matches(".exe").to_owned());
    let is_one_program = matches!(form, Form::Listing | Form::Tokenized | Form::Packed | Form::Atr);
    let compiled = compile(options.compiler(file, name).with_menu(!is_one_program))?;

    let is_text = matches!(form, Form::Rust | Form::Listing);
    if output.is_none() && !is_text && std::io::stdout().is_terminal() {
        return Err(
            Error::new("this form is the Atari's own, and not text for a terminal").help("name a file for it with -o")
        );
    }
    if form == Form::Packed {
        return entry::write(&compiled, &product.packing, output.as_deref());
    }
    let Some(output) = output else {
        return files::print(&source_form(&compiled, &product)?);
    };
    if form == Form::Crate {
        return project::write(&output, &compiled);
    }
    files::check_output(&output, &[compiled.files_read(), product.base.as_slice()].concat())?;
    if form == Form::Binary {
        let cache = Cache::locate()?;
        let toolchain = Toolchain::find(&cache, product.target, product.linker)?;
        let executable = link(&toolchain, &compiled.rust(), &Runtime::obtain(&cache, &toolchain)?, Build::Fast)?;
        files::replace(&output, &executable, Mode::Executable)
    } else {
        files::replace(&output, &source_form(&compiled, &product)?, Mode::Plain)
    }
}

fn write_page(file: PathBuf, options: ProgramOptions, output: &Path) -> Result {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let html = if let Some(module) = page::read_module(&file)? {
        if options != ProgramOptions::default() {
            return Err(Error::new("a compiled module takes no options").help("give them to `Compiler` in build.rs"));
        }
        files::check_output(output, std::slice::from_ref(&file))?;
        page::check_tools(None)?;
        page::around(&module, &stem(&file))?
    } else {
        // Many games are each their folder's index.html, and must not share their saves.
        let name = Some(stem(output)).filter(|name| name != "index");
        let compiled = compile(options.compiler(file, name))?;
        files::check_output(output, compiled.files_read())?;
        let cache = Cache::locate()?;
        let toolchain = Toolchain::find(&cache, Some(PAGE_TARGET.to_owned()), None)?;
        page::check_tools(Some(&toolchain))?;
        let module = link(&toolchain, &compiled.rust(), &Runtime::obtain(&cache, &toolchain)?, Build::Fast)?;
        page::around(&module, compiled.title())?
    };
    files::replace(output, html.as_bytes(), Mode::Plain)
}

/// A program's page is always at the same place, for some browsers keep each file's saves apart.
fn run_in_browser(file: PathBuf, options: ProgramOptions) -> Result {
    let cache = Cache::locate()?;
    cache.remove_old(Entry::Program);
    let folder = cache.entry(Entry::Program, std::path::absolute(&file).map_err(Error::at("find", &file))?);
    std::fs::create_dir_all(&folder).map_err(Error::at("create", &folder))?;
    let page = folder.join("index.html");
    write_page(file, options, &page)?;
    crate::say(&format!("Opening {}\n", page.display()));
    opener::open_browser(&page).map_err(|cause| {
        Error::new(format!("cannot open a browser: {cause}")).help("open the page yourself, or name one in BROWSER")
    })
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

fn source_form(compiled: &Compiled, product: &Product) -> Result<Vec<u8>> {
    let mut warnings = Diagnostics::default();
    let bytes = match product.form() {
        Form::Listing => compiled.listing().into_bytes(),
        Form::Tokenized => compiled.saved(&mut warnings)?,
        Form::Atr => compiled.disk(product.base.as_deref(), &mut warnings)?,
        _ => compiled.rust().into_bytes(),
    };
    crate::say(&warnings.render(crate::colour_is_wanted()));
    Ok(bytes)
}

fn default_output(file: &Path, product: &Product) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    let for_windows = product.target.as_ref().map_or(cfg!(windows), |target| target.contains("windows"));
    match product.form() {
        Form::Binary if for_windows => name.push(".exe"),
        Form::Html => name.push(".html"),
        Form::Atr => name.push(".atr"),
        _ => {}
    }
    name.into()
}

fn run(file: PathBuf, options: ProgramOptions, game_options: &[OsString]) -> Result<ExitCode> {
    let compiled = compile(options.compiler(file, None))?;
    const MAY_RUN_FLAT_OUT: [&str; 2] = ["--speed", "--input"];
    let hurries = |option: &OsString| MAY_RUN_FLAT_OUT.iter().any(|name| option.to_string_lossy().starts_with(name));
    let build = if game_options.iter().any(hurries) || compiled.needs_optimiser() { Build::Fast } else { Build::Quick };
    let executable = executable::cached(&compiled.rust(), compiled.name(), build)?;
    hand_over(process::Command::new(&executable).args(game_options)).map_err(Error::at("start", &executable))
}

/// The program takes this process's place, so signals reach it and its exit status is ours.
#[cfg(unix)]
fn hand_over(command: &mut process::Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut process::Command) -> std::io::Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
