//! What a compiled program's `main` does: read the options, then run in a window or headless.

mod capture;
mod options;
mod printer;
mod process;
mod setup;
mod terminal;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use self::capture::{Capture, cannot_write};
use self::options::{Options, Request};
use self::printer::Printer;
use self::process::Process;
use self::terminal::Terminal;
use crate::host::session::{Frontend, Headless, Plan, Session, Status, all_files};
use crate::interface::Hook;
use crate::{Basic, BasicError, Program};

/// [`play`](crate::play) with a hook that is called as [`Host::between_frames`](crate::Host::between_frames) is.
pub fn play_with_hook(program: &Program, mut hook: impl FnMut(u64, &mut Basic) -> Result<(), BasicError>) -> ExitCode {
    #[cfg(windows)]
    super::console::attach();
    let (mut stdin, mut stdout, mut stderr) = (io::stdin(), io::stdout(), io::stderr());
    let terminal = &mut Terminal::new(&mut stdin, &mut stdout, &mut stderr);
    ExitCode::from(serve(program, std::env::args_os().skip(1).collect(), terminal, &mut hook) as u8)
}

/// [`play`](crate::play) with given arguments (without the program's name) and streams. Returns the exit status.
#[doc(hidden)]
pub fn play_with(
    program: &Program,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    mut stdin: impl Read,
    mut stdout: impl Write,
    mut stderr: impl Write,
) -> u8 {
    let arguments = arguments.into_iter().map(Into::into).collect();
    serve(program, arguments, &mut Terminal::new(&mut stdin, &mut stdout, &mut stderr), &mut |_, _| Ok(())) as u8
}

fn serve(program: &Program, arguments: Vec<OsString>, terminal: &mut Terminal, hook: &mut Hook) -> Status {
    let name = program.name;
    let mut result = match options::parse(arguments) {
        Ok(Request::Play(options)) => start(program, &options, terminal, hook),
        Ok(Request::Help) => terminal.print(&options::help(program)),
        Ok(Request::Licenses) => terminal.print(&licenses()),
        Ok(Request::Version) => terminal.print(&format!("{name}, compiled by tbc {}\n", env!("CARGO_PKG_VERSION"))),
        Err(problem) => {
            terminal.say(format_args!("{name}: {problem}\nTry --help for the options."));
            return Status::BadUsage;
        }
    };
    terminal.flush();
    if let Some(problem) = terminal.take_problem() {
        result = result.and(Err(problem));
    }
    result.unwrap_or_else(|problem| {
        terminal.say(format_args!("{name}: {problem}"));
        Status::Failure
    })
}

/// A page holds only the first part's software.
fn licenses() -> String {
    [crate::host::LICENSES, include_str!("licenses.txt"), include_str!("../../../../LICENSE-APACHE")].concat()
}

fn start(program: &Program, options: &Options, terminal: &mut Terminal, hook: &mut Hook) -> Result<Status, String> {
    let plan = setup::plan(program, options)?;
    if options.headless {
        return run(program, options, plan, Headless, terminal, hook);
    }
    #[cfg(feature = "window")]
    {
        let window = super::window::open(program, &options.window, plan.settings.video)?;
        run(program, options, plan, window, terminal, hook)
    }
    #[cfg(not(feature = "window"))]
    Err("this program was built without a window; run it with --headless".to_owned())
}

fn run(
    program: &Program,
    options: &Options,
    plan: Plan,
    frontend: impl Frontend,
    terminal: &mut Terminal,
    hook: &mut Hook,
) -> Result<Status, String> {
    let mut storage = setup::open_storage(program, options.disk.as_deref(), plan.recorded_files(), terminal);
    let mut recording = None;
    if let Some(path) = &options.record {
        let files = all_files(&mut *storage).map_err(|cause| format!("cannot record the files on D: ({cause})"))?;
        recording = Some((File::create(path).map_err(|cause| cannot_write(path, cause))?, files));
    }
    let capture = Capture::create(options, plan.settings.video)?;
    let printer = Printer::new(program.name, options.printer.clone());
    let mut process = Process { terminal, shelf: super::places::shelf(program.name), printer, capture };
    let mut session = Session::new(program, plan, frontend, &mut process, storage);
    if let Some((file, files)) = recording {
        session.record_to(file, files);
    }
    let status = session
        .play(hook, options.resume)
        .map_err(|cause| cannot_write(&options.record.clone().unwrap_or_default(), cause));
    process.capture.finish().and(status)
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

        let notices = super::licenses();
        let sections: Vec<_> = ["MIT", "0BSD", "MPL-2.0", "BSL-1.0", "Apache-2.0"]
            .into_iter()
            .zip(notices.split("\n== ").skip(1))
            .collect();
        for line in packages.lines() {
            let (name, offered) = (line.split(' ').next().unwrap(), line.split_once('|').unwrap().1);
            let lists_it = |text: &str| text.split([',', ' ', '\n']).any(|word| word == name);
            let is_covered = sections.iter().any(|(licence, text)| offered.contains(licence) && lists_it(text));
            assert!(is_covered && !offered.contains(" AND "), "licenses.txt does not cover {line}");
        }
    }
}
