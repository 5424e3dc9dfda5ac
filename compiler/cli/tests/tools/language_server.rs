//! `tbc lsp`.

use serde_json::{Value, json};

use crate::Folder;
use crate::peer::Peer;

struct Editor {
    peer: Peer,
    uri: String,
    folder: Folder,
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

impl Editor {
    fn new() -> Self {
        let folder = Folder::new();
        let mut editor = Self { peer: Peer::start(folder.tbc("lsp")), uri: String::new(), folder };
        assert_eq!(
            editor.request("initialize", json!({"capabilities": {}}))["result"]["capabilities"]["hoverProvider"],
            true
        );
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri_of(&self, name: &str) -> String {
        let path = self.folder.path(name).to_str().unwrap().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        self.peer.send(json!({"jsonrpc": "2.0", "method": method, "params": parameters}));
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.peer.requests += 1;
        let id = self.peer.requests;
        self.peer.send(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": parameters}));
        self.peer.wait_for(|message| message["id"] == id)
    }

    /// The latest for a file, once the server has dealt with all that was sent.
    fn diagnostics(&mut self, uri: &str) -> Value {
        self.request("nothing", Value::Null);
        self.peer.unread.iter().rfind(|message| message["params"]["uri"] == uri).unwrap()["params"]["diagnostics"]
            .clone()
    }

    fn open(&mut self, name: &str, text: &str) -> Value {
        self.uri = self.uri_of(name);
        self.notify("textDocument/didOpen", json!({"textDocument": {"uri": self.uri, "version": 1, "text": text}}));
        self.diagnostics(&self.uri.clone())
    }

    fn change(&mut self, text: &str) -> Value {
        let parameters = json!({"textDocument": {"uri": self.uri, "version": 2}, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", parameters);
        self.diagnostics(&self.uri.clone())
    }

    fn ask_with(&mut self, method: &str, line: u32, character: u32, mut more: Value) -> Value {
        (more["textDocument"], more["position"]) =
            (json!({"uri": self.uri}), json!({"line": line, "character": character}));
        self.request(&format!("textDocument/{method}"), more)
    }

    fn ask(&mut self, method: &str, line: u32, character: u32) -> Value {
        self.ask_with(method, line, character, json!({}))["result"].take()
    }
}

#[test]
fn an_editing_session() {
    let mut editor = Editor::new();
    let text = "10 score=1:POKE 712,0\r\n20 ? \"♥●\";scroe\r\n30 EXEC show:GOTO 10\r\n40 PROC show\r\n50 ? score\r\n60 ENDPROC\r\n";
    let said = editor.open("my game.bas", text);
    let unset = said.as_array().unwrap().last().unwrap();
    assert_eq!(
        (&unset["range"], &unset["message"]),
        (&range(1, 10, 15), &json!("SCROE is never set, so it is always 0\ndid you mean SCORE?"))
    );
    assert_eq!(editor.change("? \"🧀\":? 1+")[1]["range"]["end"]["character"], 11);
    assert_eq!(editor.change(&text.replace("scroe", "score")), json!([]));

    let hover = |editor: &mut Editor, character| editor.ask("hover", 0, character)["contents"]["value"].to_string();
    let (statement, address) = (hover(&mut editor, 12), hover(&mut editor, 17));
    assert!(statement.contains("POKE address, value") && statement.contains(" cycles**"), "{statement}");
    assert!(address.contains("**COLOR4**, 712 ($02C8)") && address.contains("border"), "{address}");
    assert_eq!(editor.ask("definition", 2, 9), json!({"uri": editor.uri, "range": range(3, 8, 12)}));
    assert_eq!(editor.ask("definition", 2, 19)["range"], range(0, 0, 2));
    assert_eq!(editor.ask("references", 4, 6).as_array().unwrap().len(), 3);
    assert_eq!(editor.ask("documentSymbol", 0, 0)[0]["name"], "show");
    assert_eq!(editor.ask("completion", 2, 9), json!([{"label": "show", "kind": 3, "detail": ""}]));

    let renamed = editor.ask_with("rename", 0, 4, json!({"newName": "points"}));
    assert_eq!(renamed["result"]["changes"][&editor.uri][1], json!({"range": range(1, 10, 15), "newText": "points"}));
    let refused = editor.ask_with("rename", 0, 4, json!({"newName": "remains"}));
    assert!(refused["error"]["message"].as_str().unwrap().contains("keyword"), "{refused}");
    let formatted = editor.ask_with("formatting", 0, 0, json!({"options": {"tabSize": 2, "insertSpaces": true}}));
    assert_eq!(formatted["result"], json!([{"range": range(4, 2, 3), "newText": "   "}]));

    assert_eq!(editor.request("shutdown", Value::Null)["result"], Value::Null);
    editor.notify("exit", Value::Null);
    assert!(editor.peer.server.wait().unwrap().success());
}

#[test]
fn bad_requests_get_errors_and_the_server_goes_on() {
    let mut editor = Editor::new();
    editor.peer.send("{not json");
    assert_eq!(editor.peer.wait_for(|message| message["error"].is_object())["error"]["code"], -32700);
    assert_eq!(editor.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!(7))["error"]["code"], -32602);
    assert_eq!(editor.open("empty.bas", ""), json!([]));
    assert_eq!(editor.ask("hover", u32::MAX, u32::MAX), Value::Null);
    assert_eq!(editor.change("10 FOR I=")[0]["severity"], 1);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri}}));
    assert_eq!(editor.diagnostics(&editor.uri.clone()), json!([]));
}

#[test]
fn a_program_in_several_files_is_one_program() {
    let mut editor = Editor::new();
    let (main, part) =
        ("score=1\n$include \"my parts/show.bas\"\nexec show\n", "' Shows it.\nproc show\n? score\nendproc\n");
    editor.folder.write("main.bas", main);
    editor.folder.write("my parts/show.bas", part);
    assert_eq!(editor.open("main.bas", main), json!([]));
    let (main_uri, found) = (editor.uri.clone(), editor.ask("definition", 2, 6));
    assert!(
        found["uri"].as_str().unwrap().ends_with("/my%20parts/show.bas") && found["range"] == range(1, 5, 9),
        "{found}"
    );

    assert_eq!(editor.open("my parts/show.bas", part), json!([]));
    let changes = editor.ask_with("rename", 2, 3, json!({"newName": "points"}))["result"]["changes"].take();
    assert_eq!(
        [&changes[&main_uri][0]["range"], &changes[&editor.uri][0]["range"]],
        [&range(0, 0, 5), &range(2, 2, 7)]
    );
    assert_eq!(
        editor.change(&part.replace("proc show", "proc shown").replace("score", "scroe"))[0]["range"],
        range(2, 2, 7)
    );
    assert_eq!(editor.diagnostics(&main_uri)[0]["range"], range(2, 0, 9));
    editor.change("? 1+");
    assert!(editor.diagnostics(&main_uri)[0]["message"].as_str().unwrap().contains("show.bas:1:5: "));
}
