//! Takes the bodies of JSON requests on this machine's loopback addresses.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use crate::os::MIB;
use crate::report::{one_line, shortened, WIDTH};

const LONGEST_HEAD: u64 = 64 * 1024;
const LONGEST_BODY: u64 = 64 * MIB as u64;

/// How long a connection may stay silent.
const PATIENCE: Duration = Duration::from_secs(30);

/// A request's body, or why the request is ignored.
pub type Arrival = Result<Vec<u8>>;

/// Starts to listen, and returns the port with the arrivals. The system picks one if `port` is 0.
pub fn listen(port: u16) -> Result<(u16, Receiver<Arrival>)> {
    let failure = |port| {
        format!("cannot listen on port {port}; choose another with --port, and add it in the extension's options")
    };
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| failure(port))?;
    let port = ipv4.local_addr()?.port();
    let ipv6 = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            return Err(error).context(failure(port))
        }
        // Any other failure means that this machine has no IPv6.
        listener => listener.ok(),
    };
    let (sender, arrivals) = mpsc::channel();
    for listener in ipv6.into_iter().chain([ipv4]) {
        let sender = sender.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let sender = sender.clone();
                thread::spawn(move || serve(&stream, &sender));
            }
        });
    }
    Ok((port, arrivals))
}

/// Replies before the problem is created, since the extension gives up after half a second.
fn serve(mut stream: &TcpStream, sender: &Sender<Arrival>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    // A browser may open a connection that it never uses.
    if reader.fill_buf()?.is_empty() {
        return Ok(());
    }
    let body = read_body(reader);
    let status = if body.is_ok() { "200 OK" } else { "400 Bad Request" };
    let _ = sender.send(body);
    stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    )
}

fn read_body(mut reader: BufReader<&TcpStream>) -> Arrival {
    let (mut head, mut start) = (Vec::new(), reader.by_ref().take(LONGEST_HEAD));
    while start.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    ensure!(request.parse(&head).is_ok_and(|status| status.is_complete()), "it is not HTTP");
    let header = |name| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };

    if let Some(origin) = header("Origin") {
        let is_extension =
            origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"));
        ensure!(is_extension, "it comes from a web page, {}", shortened(&one_line(origin), WIDTH));
    }
    let is_json = header("Content-Type").is_some_and(|kind| kind.starts_with("application/json"));
    ensure!(is_json, "it is not JSON, by its Content-Type");
    let length = header("Content-Length").map_or(Ok(0), |length| length.parse());
    let length =
        length.ok().filter(|&length| length <= LONGEST_BODY).context("it is over 64 MiB")?;
    if header("Expect").is_some() {
        reader.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }

    let mut body = Vec::new();
    match header("Transfer-Encoding") {
        Some(_) => {
            chunked_transfer::Decoder::new(reader).take(LONGEST_BODY + 1).read_to_end(&mut body)?
        }
        None => reader.take(length).read_to_end(&mut body)?,
    };
    ensure!(body.len() as u64 <= LONGEST_BODY, "it is over 64 MiB");
    Ok(body)
}
