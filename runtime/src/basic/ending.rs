//! How a program ends.

use super::io::{files, print};
use super::listing::Source;
use super::programs::Programs;
use super::traps;
use crate::error::{ErrorCode, Stop};
use crate::os::Kernel;
use crate::{Ending, Failure};

/// STOP.
pub fn stop(kernel: &mut Kernel, source: &Source) -> Stop {
    report_at_line(kernel, source, "STOPPED ");
    kernel.running().err().unwrap_or(Stop::End)
}

fn report_error(kernel: &mut Kernel, source: &Source, code: ErrorCode) -> Ending {
    let text = if code.text().is_empty() { String::new() } else { format!(" {} ", code.text()) };
    report_at_line(kernel, source, &format!("ERROR-   {}{text}", code.0));
    failure(source, Some(code.0), code.meaning().into())
}

fn report_at_line(kernel: &mut Kernel, source: &Source, message: &str) {
    const EOL: &[u8] = &[0x9B];
    let line = traps::note_stop(kernel, source);
    // There is nowhere left to report that a report failed.
    let _ = print::report(kernel, &[EOL, format!("{message} AT LINE {line}").as_bytes(), EOL].concat());
}

fn halted(kernel: &mut Kernel, source: &Source) -> Ending {
    match kernel.take_failure() {
        Some(message) => failure(source, None, message),
        None => Ending::Stopped,
    }
}

fn failure(source: &Source, error: Option<u8>, message: String) -> Ending {
    let index = source.index_of(source.line);
    let (file, file_line) = source.listing.origin(source.listing.lines.get(index).map_or(1, |line| line.0));
    Ending::Failed(Failure { error, message, file, file_line, basic_line: source.number_in_force(index) })
}

/// Winds up after the program's code has stopped. Nothing means that a program starts afresh.
pub fn conclude(kernel: &mut Kernel, source: &Source, programs: &mut Programs, stop: Stop) -> Option<Ending> {
    kernel.catch_up();
    let stop = match kernel.running().err().unwrap_or(stop) {
        // Break may come in the middle of writing a file, so it saves none.
        Stop::Error(ErrorCode::BREAK) => self::stop(kernel, source),
        Stop::Run if programs.carried.is_on_its_way() => Stop::Run,
        stop @ (Stop::End | Stop::Run) => files::close_all(kernel).err().unwrap_or(stop),
        other => other,
    };
    match stop {
        Stop::Run => None,
        Stop::End => Some(Ending::Finished),
        Stop::Error(code) => Some(report_error(kernel, source, code)),
        Stop::Halt => Some(halted(kernel, source)),
    }
}
