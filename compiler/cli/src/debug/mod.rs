//! `tbc debug`: the Debug Adapter Protocol, over a program that has probes.

mod game;
mod snapshot;
mod variables;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use serde_json::{Value, json};

use self::game::{Game, News};
use self::snapshot::{LineId, Snapshot};
use crate::error::Result;
use crate::wire;

/// The protocol wants threads, and BASIC has this one.
const THREAD: u8 = 1;

enum Input {
    /// Nothing means that the editor has hung up.
    Editor(Result<Option<Value>>),
    Game(News),
}

type Answer = std::result::Result<Value, String>;

struct Adapter {
    inputs: Sender<Input>,
    sent: u64,
    /// What is to follow the answer that is being made.
    events: Vec<(&'static str, Value)>,
    /// The number of a file's first line, as the editor has it.
    first_line: u64,
    game: Option<Game>,
    stops_on_entry: bool,
    breakpoints: BTreeMap<PathBuf, Vec<LineId>>,
    /// The program as it stands, while it does.
    snapshot: Option<Snapshot>,
}

pub fn serve() -> Result {
    let (inputs, received) = mpsc::channel();
    let from_editor = inputs.clone();
    std::thread::spawn(move || {
        let input = &mut std::io::stdin().lock();
        loop {
            let message = wire::read(input);
            let is_last = !matches!(message, Ok(Some(_)));
            if from_editor.send(Input::Editor(message)).is_err() || is_last {
                break;
            }
        }
    });
    let (events, breakpoints) = Default::default();
    let mut adapter = Adapter {
        inputs,
        sent: 0,
        events,
        first_line: 1,
        game: None,
        stops_on_entry: false,
        breakpoints,
        snapshot: None,
    };
    for input in received {
        match input {
            Input::Game(news) => adapter.hear(news),
            Input::Editor(request) => {
                let Some(request) = request? else { break };
                adapter.respond(&request)?;
                if request["command"] == "disconnect" {
                    break;
                }
            }
        }
        adapter.send_events()?;
    }
    Ok(())
}

impl Adapter {
    fn send(&mut self, mut message: Value) -> Result {
        self.sent += 1;
        message["seq"] = self.sent.into();
        wire::write(&message)
    }

    fn send_events(&mut self) -> Result {
        let mut events = std::mem::take(&mut self.events).into_iter();
        events.try_for_each(|(event, body)| self.send(json!({"type": "event", "event": event, "body": body})))
    }

    fn say(&mut self, category: &str, text: &str) {
        self.events.extend((!text.is_empty()).then(|| ("output", json!({"category": category, "output": text}))));
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Text(text) => self.say("stdout", &text),
            News::Stopped(snapshot) => {
                let mut body = json!({"reason": snapshot.reason, "threadId": THREAD, "allThreadsStopped": true});
                if !snapshot.message.is_empty() {
                    body["text"] = snapshot.message.as_str().into();
                }
                self.events.push(("stopped", body));
                self.snapshot = Some(snapshot);
            }
            News::Gone => {
                let status = self.game.as_mut().and_then(Game::status).unwrap_or(1);
                self.snapshot = None;
                self.events.extend([("exited", json!({"exitCode": status})), ("terminated", json!({}))]);
            }
        }
    }

    fn respond(&mut self, request: &Value) -> Result {
        let command = request["command"].as_str().unwrap_or_default();
        if command == "launch" {
            self.say("console", "Compiling...\n");
            self.send_events()?;
        }
        let answer = self.answer(command, &request["arguments"]);
        let mut response =
            json!({"type": "response", "request_seq": request["seq"], "command": command, "success": answer.is_ok()});
        match answer {
            Ok(body) => response["body"] = body,
            Err(why) => response["message"] = why.into(),
        }
        self.send(response)
    }

    fn game(&mut self) -> std::result::Result<&mut Game, String> {
        self.game.as_mut().ok_or_else(|| "no program has been launched".to_owned())
    }

    fn stopped(&self) -> std::result::Result<(&Game, &Snapshot), String> {
        self.game.as_ref().zip(self.snapshot.as_ref()).ok_or_else(|| "the program is not stopped".to_owned())
    }

    fn order(&mut self, order: &str) -> Answer {
        self.game()?.order(order);
        Ok(json!({}))
    }

    fn resume(&mut self, order: &str) -> Answer {
        self.stopped()?;
        self.snapshot = None;
        self.order(order)
    }

    fn answer(&mut self, command: &str, arguments: &Value) -> Answer {
        match command {
            "initialize" => {
                self.first_line = u64::from(arguments["linesStartAt1"] != false);
                Ok(json!({
                    "supportsConfigurationDoneRequest": true,
                    "supportsStepBack": true,
                    "supportsEvaluateForHovers": true,
                    "supportsExceptionInfoRequest": true,
                    "supportsReadMemoryRequest": true,
                    "exceptionBreakpointFilters": [{"filter": "errors", "label": "Errors that no TRAP catches", "default": true}],
                }))
            }
            "launch" => self.launch(arguments),
            "setBreakpoints" => self.set_breakpoints(arguments),
            "setExceptionBreakpoints" => {
                self.order(if arguments["filters"].as_array().is_some_and(|it| !it.is_empty()) {
                    "errors on"
                } else {
                    "errors off"
                })
            }
            "configurationDone" => self.order(if self.stops_on_entry { "entry" } else { "continue" }),
            "threads" => Ok(json!({"threads": [{"id": THREAD, "name": "BASIC"}]})),
            "pause" => self.order("pause"),
            "continue" => self.resume("continue"),
            "next" => self.resume("over"),
            "stepIn" => self.resume("in"),
            "stepOut" => self.resume("out"),
            "stepBack" => self.resume("back"),
            "reverseContinue" => self.resume("reverse"),
            "stackTrace" => self.stack_trace(arguments),
            "exceptionInfo" => {
                let (code, meaning) = self.stopped()?.1.message.split_once(": ").ok_or("there has been no error")?;
                Ok(json!({"exceptionId": code, "description": meaning, "breakMode": "unhandled"}))
            }
            "scopes" => Ok(variables::scopes()),
            "variables" => variables::children(self.stopped()?.1, arguments),
            "evaluate" => {
                let (game, snapshot) = self.stopped()?;
                let line = snapshot.lines.get(arguments["frameId"].as_u64().unwrap_or(0) as usize);
                let procedure = line.and_then(|&line| game.line(line)?.procedure.as_deref());
                variables::evaluate(snapshot, procedure, arguments["expression"].as_str().unwrap_or_default())
            }
            "readMemory" => variables::read_memory(self.stopped()?.1, arguments),
            "disconnect" => {
                self.game = None;
                Ok(json!({}))
            }
            _ => Err(format!("tbc does not know `{command}`")),
        }
    }

    fn launch(&mut self, arguments: &Value) -> Answer {
        if self.game.is_some() {
            return Err("a program has been launched already".to_owned());
        }
        let inputs = self.inputs.clone();
        let (mut game, warnings) =
            Game::launch(arguments, move |news| _ = inputs.send(Input::Game(news))).map_err(|error| {
                let text = error.render(false);
                self.say("stderr", &text);
                text.lines().find(|line| line.starts_with("error")).unwrap_or_default().to_owned()
            })?;
        self.say("console", &warnings);
        self.stops_on_entry = arguments["stopOnEntry"] == true;
        if arguments["noDebug"] == true {
            ["errors off", "continue"].into_iter().for_each(|order| game.order(order));
        } else {
            self.events.push(("initialized", json!({})));
        }
        self.game = Some(game);
        Ok(json!({}))
    }

    fn set_breakpoints(&mut self, arguments: &Value) -> Answer {
        let (path, first_line) = (Path::new(arguments["source"]["path"].as_str().unwrap_or_default()), self.first_line);
        let (game, mut lines) = (self.game()?, Vec::new());
        let place = |wanted: &Value| {
            let found = game.lines_from(path, wanted["line"].as_u64().unwrap_or(0).saturating_add(1 - first_line));
            lines.extend(&found);
            match found.first().and_then(|&line| game.line(line)) {
                Some(line) => json!({"verified": true, "line": u64::from(line.file_line) - 1 + first_line}),
                None => json!({"verified": false, "message": "the program has no statement here or further on"}),
            }
        };
        let placed: Value = arguments["breakpoints"].as_array().into_iter().flatten().map(place).collect();
        self.breakpoints.insert(path.to_owned(), lines);
        let all: String =
            self.breakpoints.values().flatten().map(|(program, line)| format!(" {program}:{line}")).collect();
        self.order(&format!("break{all}"))?;
        Ok(json!({"breakpoints": placed}))
    }

    fn stack_trace(&self, arguments: &Value) -> Answer {
        let (game, snapshot) = self.stopped()?;
        let frame = |(index, &id): (usize, &LineId)| {
            let line = game.line(id)?;
            let outside = if index + 1 == snapshot.lines.len() { "main program" } else { "subroutine" };
            let name = line.procedure.as_ref().map_or(outside.to_owned(), |name| format!("PROC {name}"));
            let name = line.number.map_or(name.clone(), |number| format!("{name}, line {number}"));
            let file_line = u64::from(line.file_line) - 1 + self.first_line;
            let mut frame = json!({"id": index, "name": name, "line": file_line, "column": 1});
            if let Some(path) = game.path_of(line) {
                frame["source"] = json!({"name": line.file, "path": path.to_string_lossy()});
            }
            Some(frame)
        };
        let count = |name| arguments[name].as_u64().filter(|&count| count > 0).map(|count| count as usize);
        let frames = snapshot.lines.iter().enumerate().filter_map(frame);
        let frames: Value =
            frames.skip(count("startFrame").unwrap_or(0)).take(count("levels").unwrap_or(usize::MAX)).collect();
        Ok(json!({"stackFrames": frames, "totalFrames": snapshot.lines.len()}))
    }
}
