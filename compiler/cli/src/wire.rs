//! JSON messages behind a `Content-Length`, which is how editors talk to both servers.

use std::io::{BufRead, Read};

use serde_json::Value;

use crate::error::{Error, Result};
use crate::files;

/// The largest listing fits, even if every character of it is escaped.
const LARGEST_MESSAGE: u64 = 32 << 20;
const LONGEST_HEADER: u64 = 1024;

/// The next message, if the editor has not hung up. One that is not JSON comes as null.
pub fn read(input: &mut impl BufRead) -> Result<Option<Value>> {
    let unreadable = |cause| Error::new(format!("cannot read standard input: {cause}"));
    let mut length = None;
    let length = loop {
        let mut line = String::new();
        if input.take(LONGEST_HEADER).read_line(&mut line).map_err(unreadable)? == 0 {
            return Ok(None);
        }
        match (line.trim().split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok()
            }
            (Some(_), _) => {}
            (None, Some(length @ ..=LARGEST_MESSAGE)) => break length,
            (None, _) => {
                let message = format!("expected a Content-Length of up to {} MB", LARGEST_MESSAGE >> 20);
                return Err(Error::new(message).help("this command is for an editor to start, and not for typing to"));
            }
        }
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).map_err(unreadable)?;
    Ok(Some(serde_json::from_slice(&body).unwrap_or_default()))
}

pub fn write(message: &Value) -> Result {
    let body = message.to_string();
    files::print(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
}
