//! From the start of the machine to the end of the program.

use super::Atari;
use crate::error::{ErrorCode, Stop};
use crate::number::meter;
use crate::os::Os;
use crate::{Ending, Failure, Host, Program, Settings};

/// Runs a compiled program on a freshly started machine, until the program ends or the host stops it.
pub fn run(program: &Program, settings: &Settings, host: &mut dyn Host) -> Ending {
    crate::native_stack::with_room(|| {
        meter::take();
        let mut atari = Atari::new(Os::new(settings, program.files, host), program.listings, settings.trace);
        let ending = atari.run_to_end();
        atari.os.close_devices();
        atari.os.linger(&ending);
        ending
    })
}

impl Atari<'_> {
    fn run_to_end(&mut self) -> Ending {
        loop {
            self.prepare();
            let stop = (self.listing.run)(self).err().unwrap_or(Stop::End);
            self.os.catch_up();
            let stop = match self.os.running().err().unwrap_or(stop) {
                // Break may come in the middle of writing a file, so it saves none.
                Stop::Error(ErrorCode::BREAK) => self.stop(),
                Stop::Run if self.carried.is_on_its_way() => Stop::Run,
                stop @ (Stop::End | Stop::Run) => self.close_all().err().unwrap_or(stop),
                other => other,
            };
            match stop {
                Stop::Run => {}
                Stop::End => return Ending::Finished,
                Stop::Error(code) => return self.report_error(code),
                Stop::Halt => return self.halted(),
            }
        }
    }

    /// STOP.
    pub fn stop(&mut self) -> Stop {
        self.report_at_line("STOPPED ");
        self.os.running().err().unwrap_or(Stop::End)
    }

    fn report_error(&mut self, code: ErrorCode) -> Ending {
        let text = if code.text().is_empty() { String::new() } else { format!(" {} ", code.text()) };
        self.report_at_line(&format!("ERROR-   {}{text}", code.0));
        self.failure(Some(code.0), code.meaning().into())
    }

    fn report_at_line(&mut self, message: &str) {
        const EOL: &[u8] = &[0x9B];
        let line = self.note_stop();
        // There is nowhere left to report that a report failed.
        let _ = self.report(&[EOL, format!("{message} AT LINE {line}").as_bytes(), EOL].concat());
    }

    fn halted(&mut self) -> Ending {
        match self.os.take_failure() {
            Some(message) => self.failure(None, message),
            None => Ending::Stopped,
        }
    }

    fn failure(&self, error: Option<u8>, message: String) -> Ending {
        let index = self.lines.index_of(self.line);
        Ending::Failed(Failure {
            error,
            message,
            file: self.listing.file_name,
            file_line: self.listing.lines.get(index).map_or(1, |line| line.0),
            basic_line: self.lines.number_in_force(index),
        })
    }
}
