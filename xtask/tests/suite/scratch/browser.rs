//! Plays the browser extension to `new --listen`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

use pretty_assertions::assert_eq;
use serde_json::{json, Value};

use super::{Ran, Scratch};

pub const HEADERS: &str = "Origin: chrome-extension://abc\r\nContent-Type: application/json\r\n";

pub struct Listener {
    pub child: Child,
    stdout: BufReader<ChildStdout>,
    pub port: u16,
}

impl Listener {
    pub fn start(scratch: &Scratch, name: &str, template: &str) -> Self {
        Self::with_args(scratch, &["new", name, "--listen", "--template", template])
    }

    pub fn with_args(scratch: &Scratch, args: &[&str]) -> Self {
        let mut command = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        command.args(args).args(["--port", "0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdout, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut line).unwrap();
        let port = line.strip_prefix("Waiting on port ").unwrap().split_once('.').unwrap().0;
        Self { child, stdout, port: port.parse().unwrap() }
    }

    /// Returns the reply's status.
    pub fn send(&self, host: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect((host, self.port)).unwrap();
        stream.write_all(format!("POST / HTTP/1.1\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        let mut start = [0; "HTTP/1.1 200".len()];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start["HTTP/1.1 ".len()..]).into()
    }

    pub fn post(&self, page: &Value) {
        let body = page.to_string();
        let headers = format!("{HEADERS}Content-Length: {}\r\n", body.len());
        assert_eq!(self.send("127.0.0.1", &headers, &body), "200");
    }

    /// Sends a page, and waits until its problem is announced.
    pub fn create(&mut self, page: &Value) {
        self.post(page);
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        assert!(line.starts_with("Created "), "{line}");
    }

    pub fn finish(mut self) -> Ran {
        let stdout = io::read_to_string(&mut self.stdout).unwrap();
        let stderr = io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        Ran { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

/// A test that fails must not leave it waiting.
impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

pub fn page(title: &str, size: usize) -> Value {
    json!({
        "name": title,
        "url": "https://judge.example/1",
        "timeLimit": 2500,
        "memoryLimit": 256,
        "tests": [{ "input": "1 \r\né", "output": "\n" }],
        "batch": { "id": "round", "size": size },
    })
}

/// Creates the problem `name` as one click would, with one sample.
pub fn import(scratch: &Scratch, name: &str, template: &str, input: &str, output: &str) {
    let listener = Listener::start(scratch, name, template);
    let mut page = page("A. Title", 1);
    page["tests"] = json!([{ "input": input, "output": output }]);
    listener.post(&page);
    listener.finish().expect(0, &[]);
}
