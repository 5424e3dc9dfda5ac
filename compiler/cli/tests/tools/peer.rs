//! An editor's end of either protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

pub struct Peer {
    pub server: Child,
    output: BufReader<ChildStdout>,
    /// What has come and has not been asked for yet.
    pub unread: Vec<Value>,
    pub requests: u64,
}

impl Peer {
    pub fn start(mut command: Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(server.stdout.take().unwrap()), server, unread: Vec::new(), requests: 0 }
    }

    pub fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    /// The first message that passes a test.
    #[track_caller]
    pub fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_it) {
                return self.unread.remove(index);
            }
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert!(
                    self.output.read_line(&mut header).unwrap() > 0,
                    "the server has gone, after {:?}",
                    self.unread
                );
            }
            let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            self.unread.push(serde_json::from_slice(&body).unwrap());
        }
    }
}

impl Drop for Peer {
    /// Waiting closes the server's input, which must end it.
    fn drop(&mut self) {
        self.server.wait().unwrap();
    }
}
