//! `tbc.run`: a headless run with the options that the script was given.

use std::fmt::Arguments;
use std::io::{self, Cursor};
use std::time::Duration;

use super::script::{self, ask, ask_text, tell};
use crate::host::session::plan::Choices;
use crate::host::session::script::Script;
use crate::host::session::{Font, Headless, Plan, Session, Status, Surroundings, TypedText};
use crate::interface::Hook;
use crate::{Frame, Program, Video, Wanted, atascii};

pub fn run(program: &Program, hook: &mut Hook) -> Status {
    let choices = choices().map_err(|problem| (Status::BadUsage, problem));
    let plan = choices.and_then(|choices| plan(program, &choices).map_err(|problem| (Status::Failure, problem)));
    let plan = match plan {
        Ok(plan) => plan,
        Err((status, problem)) => {
            tell("log", "", problem);
            return status;
        }
    };
    let mut caller = Caller {
        typed: TypedText::new(Cursor::new(ask("option", "stdin", &[]).unwrap_or_default())),
        text: String::new(),
    };
    let files = Box::new(plan.recorded_files().unwrap_or_default());
    let status = Session::new(program, plan, Headless, &mut caller, files).play(hook, false).unwrap_or(Status::Failure);
    caller.flush();
    status
}

fn choices() -> Result<Choices, String> {
    let mut choices = Choices::default();
    let option = |name| ask_text("option", name);
    option("frames").map(|text| choices.set_frames(&text)).transpose()?;
    option("seed").map(|text| choices.set_seed(&text)).transpose()?;
    option("speed").map(|text| choices.set_speed(&text)).transpose()?;
    choices.video = option("ntsc").map(|text| if text == "true" { Video::Ntsc } else { Video::Pal });
    Ok(choices)
}

fn plan(program: &Program, choices: &Choices) -> Result<Plan, String> {
    let script = Script::parse(&ask_text("option", "input").unwrap_or_default());
    let script = script.map_err(|(line, problem)| format!("input:{line}: {problem}"))?;
    let font = ask("option", "font", &[]).map(Font::new).transpose().map_err(|fault| format!("font {fault}"))?;
    Plan::new(program, choices, script, font)
}

struct Caller {
    typed: TypedText<Cursor<Vec<u8>>>,
    text: String,
}

impl Surroundings for Caller {
    fn typed(&mut self) -> Option<u8> {
        self.typed.next()
    }

    fn text(&mut self, character: u8) {
        self.text.push(atascii::to_char(character));
    }

    fn log(&mut self, line: Arguments) {
        tell("log", "", line.to_string());
    }

    fn printer(&mut self, _character: u8) -> io::Result<()> {
        Ok(())
    }

    fn wants(&self, is_last: bool) -> Wanted {
        Wanted { picture: is_last, sound: false }
    }

    fn capture(&mut self, frame: &Frame, is_last: bool) {
        if let Some(picture) = frame.picture.filter(|_| is_last) {
            tell("picture", "", picture);
        }
    }

    fn flush(&mut self) {
        tell("text", "", std::mem::take(&mut self.text));
        script::sleep_until(Duration::ZERO);
    }
}
