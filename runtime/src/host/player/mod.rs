//! What a compiled program's `main` does: read the options, then run in a window or headless.

mod capture;
mod frontend;
mod headless;
mod options;
mod places;
mod printer;
mod script;
mod session;
mod setup;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use self::headless::Headless;
use self::options::{Options, Request};
use self::session::Session;
use self::setup::Setup;
use self::terminal::Terminal;
#[cfg(feature = "window")]
pub(super) use self::{
    capture::write_png,
    frontend::{Command, Frontend},
    options::WindowOptions,
    places::file_name,
};
use crate::Program;

const LICENSES: &str = include_str!("licenses.txt");

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Plays a program as its command line says: in a window, or `--headless`. `--help` lists the options.
///
/// Call it from the main thread, which some systems require of a window.
pub fn play(program: &Program) -> ExitCode {
    play_with(program, std::env::args_os().skip(1), io::stdin(), io::stdout(), io::stderr()).into()
}

/// [`play`] with given arguments (without the program's name) and streams. Returns the exit status.
#[doc(hidden)]
pub fn play_with(
    program: &Program,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    mut stdin: impl Read,
    mut stdout: impl Write,
    mut stderr: impl Write,
) -> u8 {
    let arguments = arguments.into_iter().map(Into::into).collect();
    serve(program, arguments, &mut Terminal::new(&mut stdin, &mut stdout, &mut stderr))
}

fn serve(program: &Program, arguments: Vec<OsString>, terminal: &mut Terminal) -> u8 {
    let name = program.name;
    let mut result = match options::parse(arguments) {
        Ok(Request::Play(options)) => start(program, &options, terminal),
        Ok(Request::Help) => terminal.print(&options::help(program)),
        Ok(Request::Licenses) => terminal.print(LICENSES),
        Ok(Request::Version) => terminal.print(&format!("{name}, compiled by tbc {}\n", env!("CARGO_PKG_VERSION"))),
        Err(problem) => {
            terminal.say(format_args!("{name}: {problem}\nTry --help for the options."));
            return BAD_USAGE;
        }
    };
    terminal.flush();
    if let Some(problem) = terminal.take_problem() {
        result = result.and(Err(problem));
    }
    result.unwrap_or_else(|problem| {
        terminal.say(format_args!("{name}: {problem}"));
        FAILURE
    })
}

fn start(program: &Program, options: &Options, terminal: &mut Terminal) -> Result<u8, String> {
    let setup = Setup::new(program, options, terminal)?;
    if options.headless {
        return Session::new(program, options, setup, Headless, terminal)?.play();
    }
    #[cfg(feature = "window")]
    {
        let window = super::window::Window::open(program, &options.window, setup.settings.video)?;
        Session::new(program, options, setup, window, terminal)?.play()
    }
    #[cfg(not(feature = "window"))]
    Err("this program was built without a window; run it with --headless".to_owned())
}

#[cfg(all(test, feature = "window"))]
mod tests {
    use std::process::Command;

    #[test]
    fn every_dependency_is_in_the_notices_under_a_licence_that_it_offers() {
        let arguments =
            "tree --offline --package tbc-runtime --edges normal,no-proc-macro --prefix none --format {p}|{l}";
        let tree = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
        let packages = String::from_utf8(tree.stdout).unwrap();
        assert!(packages.contains("minifb"), "{}", String::from_utf8_lossy(&tree.stderr));

        let sections: Vec<_> =
            ["MIT", "BSD-3-Clause", "0BSD"].into_iter().zip(super::LICENSES.split("\n== ").skip(1)).collect();
        for line in packages.lines() {
            let (name, offered) = (line.split(' ').next().unwrap(), line.split_once('|').unwrap().1);
            let lists_it = |text: &str| text.split([',', ' ', '\n']).any(|word| word == name);
            let is_covered = sections.iter().any(|(licence, text)| offered.contains(licence) && lists_it(text));
            assert!(is_covered && !offered.contains(" AND "), "licenses.txt does not cover {line}");
        }
    }
}
