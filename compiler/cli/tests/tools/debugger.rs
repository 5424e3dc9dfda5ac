//! `tbc debug`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::peer::Peer;
use crate::{Folder, example};

struct Editor {
    peer: Peer,
    program: PathBuf,
}

impl Editor {
    fn new(folder: &Folder, program: &Path) -> Self {
        let mut editor = Self { peer: Peer::start(folder.tbc("debug")), program: program.to_owned() };
        assert_eq!(editor.ask("initialize", json!({"adapterID": "tbc"}))["supportsStepBack"], true);
        editor
    }

    fn launch(folder: &Folder, program: &Path, options: &[&str], breakpoints: &[usize]) -> Self {
        let mut editor = Self::new(folder, program);
        editor.ask("launch", json!({"program": program, "args": ([&["--headless"], options].concat())}));
        editor.event("initialized");
        editor.break_at(breakpoints);
        editor.ask("configurationDone", json!({}));
        editor
    }

    fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.peer.requests += 1;
        let seq = self.peer.requests;
        self.peer.send(json!({"seq": seq, "type": "request", "command": command, "arguments": arguments}));
        self.peer.wait_for(|message| message["request_seq"] == seq)
    }

    #[track_caller]
    fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    #[track_caller]
    fn event(&mut self, name: &str) -> Value {
        let mut event = self.peer.wait_for(|message| message["event"] == name || message["event"] == "terminated");
        assert_eq!(event["event"], name, "{:?}", self.peer.unread);
        event["body"].take()
    }

    fn break_at(&mut self, lines: &[usize]) -> Value {
        let breakpoints: Value = lines.iter().map(|line| json!({"line": line})).collect();
        self.ask("setBreakpoints", json!({"source": {"path": self.program}, "breakpoints": breakpoints}))["breakpoints"]
            .take()
    }

    /// Waits for a stop, and gives its reason and the lines of the stack, as in `step 7 2`.
    #[track_caller]
    fn stop(&mut self) -> String {
        let reason = self.event("stopped")["reason"].as_str().unwrap().to_owned();
        let frames = self.ask("stackTrace", json!({"threadId": 1}))["stackFrames"].take();
        frames.as_array().unwrap().iter().fold(reason, |text, frame| format!("{text} {}", frame["line"]))
    }

    #[track_caller]
    fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({"threadId": 1}));
        self.stop()
    }

    #[track_caller]
    fn value(&mut self, expression: &str) -> String {
        self.ask("evaluate", json!({"expression": expression, "frameId": 0}))["result"].as_str().unwrap().to_owned()
    }

    fn child(&mut self, parent: &Value, name: &str) -> Value {
        let children = self.ask("variables", json!({"variablesReference": parent["variablesReference"]}));
        children["variables"].as_array().unwrap().iter().find(|child| child["name"] == name).unwrap().clone()
    }

    fn printed(&self) -> String {
        self.peer
            .unread
            .iter()
            .filter(|it| it["body"]["category"] == "stdout")
            .filter_map(|it| it["body"]["output"].as_str())
            .collect()
    }
}

#[test]
fn decipede_stops_and_steps_back_to_an_earlier_value() {
    let (folder, program, input) = (Folder::new(), example("decipede.bas"), example("demo/decipede.input"));
    let listing = std::fs::read_to_string(&program).unwrap();
    let line = |start: &str| 1 + listing.lines().position(|line| line.contains(start)).unwrap();
    let scoring = line("SCORE=SCORE+PRIZE");
    let mut editor = Editor::launch(&folder, &program, &["--input", input.to_str().unwrap()], &[scoring]);
    let first_stop = editor.stop();
    assert!(
        first_stop.starts_with(&format!("breakpoint {scoring} "))
            && first_stop.ends_with(&format!(" {}", line("150 "))),
        "{first_stop}"
    );
    let (clock, prize) = (editor.value("PEEK(20)"), editor.value("prize"));
    assert_eq!(editor.value("SCORE"), "0");
    editor.go("next");
    assert_eq!(editor.value("SCORE"), prize);
    assert_eq!(editor.go("stepBack"), first_stop);
    assert_eq!([editor.value("SCORE"), editor.value("PEEK(20)")], ["0".to_owned(), clock]);

    let mut scores = Vec::new();
    for command in ["continue", "continue", "reverseContinue", "reverseContinue", "continue", "continue"] {
        editor.go(command);
        scores.push(editor.value("SCORE"));
    }
    assert!(scores[0] == prize && scores[1] != prize, "{scores:?}");
    assert_eq!(scores[2..], [&prize, "0", &prize, &scores[1]]);
    editor.break_at(&[]);
    editor.ask("continue", json!({"threadId": 1}));
    assert!(editor.go("pause").starts_with("pause "));
    editor.ask("disconnect", json!({}));
}

const LISTING: &str = "\
' A comment.
dim a(3), m(1,2), n$(9)
open #1,9,0,\"D:LOG\" : put #1,7 : close #1
for i=1 to 2
  exec fill, i*10 : ? \"round \";i
next i
open #1,4,0,\"D:LOG\" : get #1,b : trap #over : get #1,b : b=-1
#over
a(i+1)=0
proc fill, x
  a(i)=x : m(1,i)=x/4
  n$(i)=chr$(26+i*7)
endproc
";

#[test]
fn steps_variables_and_an_error() {
    let folder = Folder::new();
    folder.write("disk/LOG", "");
    let mut editor = Editor::launch(&folder, &folder.write("t.bas", LISTING), &["--disk", "disk"], &[1]);
    assert_eq!(editor.stop(), "breakpoint 2");
    assert_eq!(editor.value("n$"), "no DIM yet");
    let placed = editor.break_at(&[10, 99]);
    assert_eq!((&placed[0]["line"], &placed[1]["verified"]), (&json!(11), &json!(false)));
    editor.break_at(&[]);
    let walk = [
        ("next", "step 3"),
        ("next", "step 4"),
        ("next", "step 5"),
        ("stepIn", "step 11 5"),
        ("next", "step 12 5"),
        ("stepOut", "step 5"),
        ("next", "step 6"),
        ("next", "step 5"),
        ("next", "step 6"),
        ("stepBack", "step 5"),
        ("reverseContinue", "entry 2"),
        ("stepBack", "entry 2"),
        ("continue", "exception 9"),
    ];
    for (command, stop) in walk {
        assert_eq!(editor.go(command), stop, "after {command}");
    }
    assert!(
        editor.ask("exceptionInfo", json!({"threadId": 1}))["description"]
            .as_str()
            .unwrap()
            .ends_with("A(4) is outside DIM A(3)")
    );
    // Each pass has found the file as the first did.
    let values = ["b", "a", "a(2)", "m(1, 1)", "n$", "n$(2,2)", "fill_x", "RAMTOP", "dpeek(savmsc)"]
        .map(|text| editor.value(text));
    assert_eq!(values, ["7", "0, 10, 20, 0", "20", "2.5", "\"!(\"", "\"(\"", "20", "192", "48192"]);
    for wrong in ["a(i+1)", "a(9)", "nothing", "peek(53770)", ")(", ""] {
        assert_eq!(editor.request("evaluate", json!({"expression": wrong}))["success"], false, "{wrong}");
    }
    let scopes = editor.ask("scopes", json!({"frameId": 0}))["scopes"].take();
    let matrix = editor.child(&scopes[0], "M()");
    let row = editor.child(&matrix, "M(1,)");
    assert_eq!(editor.child(&row, "M(1,2)")["value"], "5");
    assert_eq!(editor.child(&scopes[1], "LMARGN (82)")["value"], "2");
    let string = editor.child(&scopes[0], "N$")["memoryReference"].take();
    assert_eq!(editor.ask("readMemory", json!({"memoryReference": string, "count": 2}))["data"], "ISg=");

    assert_eq!(editor.go("stepBack"), "step 9");
    assert_eq!(editor.go("continue"), "exception 9");
    editor.ask("continue", json!({"threadId": 1}));
    assert_eq!(editor.event("exited")["exitCode"], 1);
    assert!(editor.printed().starts_with("round 1\nround 2\n\nERROR-"), "{}", editor.printed());
    assert_eq!(std::fs::read(folder.path("disk/LOG")).unwrap(), b"");
}

#[test]
fn a_launch_that_fails_says_why() {
    let folder = Folder::new();
    let mut editor = Editor::new(&folder, &folder.write("bad.bas", "10 NEXT\n"));
    folder.write("good.bas", "10 END\n");
    folder.run("good.bas --emit tokenized -o saved.bas");
    let launches = [
        (json!({"program": "bad.bas"}), "NEXT needs"),
        (json!({"program": "absent.bas"}), "absent.bas"),
        (json!({"program": "saved.bas"}), "--emit listing"),
        (json!({"program": "good.bas", "options": ["--nonsense"]}), "--nonsense"),
        (json!({"program": "good.bas", "args": "--ntsc"}), "list of strings"),
        (json!({}), "`program`"),
    ];
    for (arguments, reason) in launches {
        let response = editor.request("launch", arguments);
        assert!(response["success"] == false && response["message"].as_str().unwrap().contains(reason), "{response}");
    }
    assert_eq!(editor.request("stepBack", json!({}))["success"], false);
}

#[test]
fn an_included_file_has_its_own_lines() {
    let folder = Folder::new();
    let part = folder.write("parts/main.bas", "' Of the same name.\nproc fail\n  poke 0,n\nendproc\n");
    let main = folder.write("main.bas", "n=300\nexec fail\nend\n$include \"parts/main.bas\"\n");
    let mut editor = Editor::launch(&folder, &main, &[], &[1]);
    assert_eq!(editor.stop(), "breakpoint 1");
    editor.program = part.clone();
    editor.break_at(&[1]);
    assert_eq!(editor.go("continue"), "breakpoint 3 2");
    let frames = editor.ask("stackTrace", json!({"threadId": 1}))["stackFrames"].take();
    assert_eq!([&frames[0]["source"]["path"], &frames[1]["source"]["path"]], [&json!(part), &json!(main)]);
    assert_eq!(editor.go("continue"), "exception 3 2");
    editor.ask("continue", json!({"threadId": 1}));
    editor.event("exited");
    assert!(
        editor.printed().contains("main.bas:3: error 3") && editor.printed().contains("from main.bas:2: exec fail")
    );
}
