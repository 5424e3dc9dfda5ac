//! How a program ends.

use super::failure::failure;
use super::io::{files, print};
use super::listing::Source;
use super::programs::Programs;
use super::stack::Stack;
use super::traps;
use crate::Ending;
use crate::error::{ErrorCode, Stop};
use crate::fault;
use crate::os::Kernel;

/// STOP.
pub fn stop(kernel: &mut Kernel, source: &Source) -> Stop {
    report_at_line(kernel, source, "STOPPED ");
    kernel.running().err().unwrap_or(Stop::End)
}

fn report_error(kernel: &mut Kernel, source: &Source, stack: &Stack, code: ErrorCode) -> Ending {
    let failure = failure(kernel, source, stack, Some(code), code.meaning().into());
    let text = if code.text().is_empty() { String::new() } else { format!(" {} ", code.text()) };
    report_at_line(kernel, source, &format!("ERROR-   {}{text}", code.0));
    Ending::Failed(failure)
}

fn report_at_line(kernel: &mut Kernel, source: &Source, message: &str) {
    const EOL: &[u8] = &[0x9B];
    let line = traps::note_stop(kernel, source);
    // There is nowhere left to report that a report failed.
    let _ = print::report(kernel, &[EOL, format!("{message} AT LINE {line}").as_bytes(), EOL].concat());
}

/// Winds up after the program's code has stopped. Nothing means that a program starts afresh.
pub fn conclude(
    kernel: &mut Kernel,
    source: &Source,
    stack: &Stack,
    programs: &mut Programs,
    stop: Stop,
) -> Option<Ending> {
    kernel.catch_up();
    let stop = match kernel.running().err().unwrap_or(stop) {
        // Break may come in the middle of writing a file, so it saves none.
        Stop::Error(ErrorCode::BREAK) => self::stop(kernel, source),
        Stop::Run if programs.carried.is_on_its_way() => Stop::Run,
        stop @ (Stop::End | Stop::Run) => files::close_all(kernel).err().unwrap_or(stop),
        other => other,
    };
    let ending = match stop {
        Stop::Run => None,
        Stop::End => Some(Ending::Finished),
        Stop::Error(code) => Some(report_error(kernel, source, stack, code)),
        Stop::Halt => Some(match kernel.take_failure() {
            Some(message) => Ending::Failed(failure(kernel, source, stack, None, message)),
            None => Ending::Stopped,
        }),
    };
    fault::take();
    ending
}
