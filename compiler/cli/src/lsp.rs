//! `tbc lsp`: the Language Server Protocol, over what the compiler knows of a [`Document`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use tbc_compiler::editor::{Document, Edit, Extent, Kind, Position, Texts};

use crate::error::Result;
use crate::wire;

/// Why a request has no answer, by the protocol's codes.
#[derive(Clone, Copy)]
enum Refusal {
    NotJson = -32700,
    UnknownMethod = -32601,
    BadParameters = -32602,
    Failed = -32803,
}

type Answer = std::result::Result<Value, (Refusal, String)>;

pub fn serve() -> Result<ExitCode> {
    let (mut open, mut is_shut_down) = (Open::default(), false);
    let input = &mut std::io::stdin().lock();
    while let Some(message) = wire::read(input)? {
        let parameters = &message["params"];
        let answer = match (message["method"].as_str(), message.get("id")) {
            (Some("exit"), _) => break,
            (Some(method), None) => {
                open.heed(method, parameters)?;
                continue;
            }
            (Some("initialize"), _) => Ok(introduction()),
            (Some("shutdown"), _) => {
                is_shut_down = true;
                Ok(Value::Null)
            }
            (Some(method), _) => answer(&open, method, parameters),
            (None, Some(_)) => continue,
            (None, None) => Err((Refusal::NotJson, "that is not a message".to_owned())),
        };
        wire::write(&match answer {
            Ok(result) => json!({"jsonrpc": "2.0", "id": message["id"], "result": result}),
            Err((code, why)) => {
                json!({"jsonrpc": "2.0", "id": message["id"], "error": {"code": code as i32, "message": why}})
            }
        })?;
    }
    Ok(if is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn introduction() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": {"name": "tbc", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": WHOLE_TEXT},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": {"prepareProvider": true},
            "documentSymbolProvider": true,
            "completionProvider": {},
            "documentFormattingProvider": true,
        },
    })
}

/// The editor's files.
#[derive(Default)]
struct Open {
    /// By their URIs.
    documents: HashMap<String, Document>,
    texts: Texts,
}

impl Open {
    /// Follows a notification.
    fn heed(&mut self, method: &str, parameters: &Value) -> Result {
        let about = &parameters["textDocument"];
        let Some(uri) = about["uri"].as_str() else { return Ok(()) };
        let text = match method {
            "textDocument/didOpen" => about["text"].as_str(),
            "textDocument/didChange" => {
                parameters["contentChanges"].as_array().and_then(|all| all.last()?["text"].as_str())
            }
            "textDocument/didClose" => None,
            _ => return Ok(()),
        };
        let old = self.documents.remove(uri);
        let path = old.as_ref().map_or_else(|| Document::real_path(&path_of(uri)), |old| old.path().to_owned());
        match text {
            Some(text) => self.texts.insert(path.clone(), text.to_owned()),
            None => self.texts.remove(&path),
        };
        let new = text.map(|_| old.map_or_else(|| Document::open(&path, &self.texts), |old| old.reread(&self.texts)));
        publish(uri, new.as_ref())?;
        for (uri, other) in &mut self.documents {
            if other.depends_on(&path) {
                *other = other.reread(&self.texts);
            } else if new.as_ref().is_some_and(|new| new.depends_on(other.path())) {
                // It has just been included.
                *other = Document::open(other.path(), &self.texts);
            } else {
                continue;
            }
            publish(uri, Some(other))?;
        }
        self.documents.extend(new.map(|new| (uri.to_owned(), new)));
        Ok(())
    }

    /// As the editor spells it, if it has the file open.
    fn uri_of(&self, path: &Path) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
        self.documents.iter().find(|(_, it)| it.path() == path).map(|(uri, _)| uri.clone()).unwrap_or_else(|| {
            let path = path.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
            format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
        })
    }
}

fn publish(uri: &str, document: Option<&Document>) -> Result {
    let notes = document.map(Document::notes).unwrap_or_default().into_iter().map(|note| {
        let severity = if note.is_error { 1 } else { 2 };
        json!({"range": range(&note.extent), "severity": severity, "source": "tbc", "message": note.message})
    });
    let parameters = json!({"uri": uri, "diagnostics": Value::from_iter(notes)});
    wire::write(&json!({"jsonrpc": "2.0", "method": "textDocument/publishDiagnostics", "params": parameters}))
}

fn path_of(uri: &str) -> PathBuf {
    let path = percent_decode_str(uri.strip_prefix("file://").unwrap_or(uri)).decode_utf8_lossy();
    PathBuf::from(if cfg!(windows) { path.trim_start_matches('/') } else { &path })
}

fn answer(open: &Open, method: &str, parameters: &Value) -> Answer {
    let uri = parameters["textDocument"]["uri"].as_str().unwrap_or_default();
    let document = || open.documents.get(uri).ok_or_else(|| (Refusal::BadParameters, format!("`{uri}` is not open")));
    let number = |name| parameters["position"][name].as_u64().map_or(0, |it| it.try_into().unwrap_or(u32::MAX));
    let position = Position { line: number("line"), column: number("character") };
    let location = |extent: Extent| json!({"uri": open.uri_of(&extent.file), "range": range(&extent)});
    Ok(match method {
        "textDocument/hover" => document()?
            .hover(position)
            .map(|(extent, text)| json!({"range": range(&extent), "contents": {"kind": "markdown", "value": text}}))
            .into(),
        "textDocument/definition" => document()?.definition(position).map(location).into(),
        "textDocument/references" => {
            let with_definition = parameters["context"]["includeDeclaration"] != false;
            document()?.references(position, with_definition).into_iter().map(location).collect()
        }
        "textDocument/documentHighlight" => {
            let (path, all) = (document()?.path(), document()?.references(position, true));
            all.iter().filter(|extent| extent.file == path).map(|extent| json!({"range": range(extent)})).collect()
        }
        "textDocument/prepareRename" => document()?.renamable(position).as_ref().map(range).into(),
        "textDocument/rename" => {
            let renamed = document()?.rename(position, parameters["newName"].as_str().unwrap_or_default());
            let renamed = renamed.map_err(|why| (Refusal::Failed, why))?;
            let by_file = renamed.chunk_by(|one, next| one.extent.file == next.extent.file);
            json!({"changes": Value::from_iter(by_file.map(|all| (open.uri_of(&all[0].extent.file), edits(all))))})
        }
        "textDocument/documentSymbol" => Value::from_iter(document()?.outline().into_iter().map(|item| {
            let (whole, heading) = (range(&item.whole), range(&item.heading));
            json!({"name": item.name, "kind": codes(item.kind).symbol, "range": whole, "selectionRange": heading})
        })),
        "textDocument/completion" => Value::from_iter(
            (document()?.completions(position).into_iter())
                .map(|it| json!({"label": it.word, "kind": codes(it.kind).completion, "detail": it.detail})),
        ),
        "textDocument/formatting" => {
            let options = &parameters["options"];
            let spaces = " ".repeat(options["tabSize"].as_u64().unwrap_or(2).min(8) as usize);
            edits(&document()?.formatting(if options["insertSpaces"] == false { "\t" } else { &spaces }))
        }
        _ => return Err((Refusal::UnknownMethod, format!("tbc does not know `{method}`"))),
    })
}

fn range(extent: &Extent) -> Value {
    let [start, end] = [extent.start, extent.end].map(|at| json!({"line": at.line, "character": at.column}));
    json!({"start": start, "end": end})
}

fn edits(edits: &[Edit]) -> Value {
    edits.iter().map(|edit| json!({"range": range(&edit.extent), "newText": edit.text})).collect()
}

/// The protocol's `SymbolKind` and `CompletionItemKind`.
struct Codes {
    symbol: u8,
    completion: u8,
}

fn codes(kind: Kind) -> Codes {
    let (symbol, completion) = match kind {
        Kind::Statement => (25, 14),
        Kind::Function | Kind::Procedure | Kind::Subroutine => (12, 3),
        Kind::Number => (13, 6),
        Kind::Array => (18, 6),
        Kind::String => (15, 6),
        Kind::Label => (20, 18),
    };
    Codes { symbol, completion }
}
