//! `new --listen`, over a real port.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::scratch::{page, Listener, Ran, Scratch, HEADERS};

#[test]
fn a_round_goes_from_one_command_to_its_bundles() {
    let scratch = Scratch::with_puppet();
    let listener = Listener::start(&scratch, "round", "plain");
    for title in ["B1. First", "\"\n[evil]\u{202E} ../\x1B[31m", "B1. Again"] {
        listener.post(&page(title, 3));
    }
    let phrases = [
        "crates/round-b1/",
        "crates/round-b/",
        "crates/round-c/",
        "Next: cargo xtask verify round\n",
    ];
    assert!(!listener.finish().expect(0, &phrases).stdout.contains(['\x1B', '\u{202E}']));

    assert_eq!(scratch.read("testdata/round-b1/sample-1.in"), "1 \r\né");
    let manifest = scratch.read("crates/round-b1/Cargo.toml");
    assert!(
        manifest.contains("compare = \"lines\"\ntime-limit = 2.5\nmemory-limit = 256\n"),
        "{manifest}"
    );
    let verdicts = scratch.xtask(&["verify", "round"]).expect(0, &[]).verdicts();
    assert_eq!(verdicts, "AC round-b/sample-1, AC round-b1/sample-1, AC round-c/sample-1");
    scratch
        .xtask(&["bundle", "round-b1"])
        .expect(0, &["// B1. First\n// https://judge.example/1\n"]);
}

#[test]
fn what_cannot_be_a_case_or_exists_already_gets_a_note() {
    let scratch = Scratch::with_puppet();
    scratch.write("testdata/round-a/mine.in", "mine");
    scratch.write("mine/src/main.rs", "fn main() {}");
    scratch.write(
        "mine/Cargo.toml",
        "[package]\nmetadata.judge = { tolerance = 0.1, provided = ['a'] }",
    );
    let listener = Listener::start(&scratch, "round", "mine");
    let changes = [
        ("name", json!("A. x")),
        ("interactive", json!(true)),
        ("tests", json!([])),
        ("input", json!({ "type": "file" })),
    ];
    for (key, value) in changes {
        let mut page = page("Untitled", 4);
        page[key] = value;
        listener.post(&page);
    }
    let notes = [
        "round-a is skipped",
        "round-b: it is interactive",
        "round-c: the page has no samples",
        "round-d: the judge uses a named file",
    ];
    listener.finish().expect(0, &notes);
    assert_eq!(scratch.files_in("testdata/round-a"), ["mine.in"]);
    assert_eq!(
        scratch.files_in("testdata/round-b"),
        ["transcript-1.input.txt", "transcript-1.output.txt"]
    );
    let manifest = scratch.read("crates/round-d/Cargo.toml");
    assert!(
        manifest.contains("provided = ['a']")
            && manifest.contains("time-limit")
            && !manifest.contains("compare")
    );
}

#[test]
fn the_memory_limit_that_the_extension_makes_up_for_uva_is_left_out() {
    let scratch = Scratch::with_puppet();
    let (listener, mut page) = (Listener::start(&scratch, "task", "plain"), page("Title", 1));
    page["url"] = json!("https://onlinejudge.org/index.php?problem=496");
    listener.post(&page);
    listener.finish().expect(0, &[]);
    let manifest = scratch.read("crates/task/Cargo.toml");
    assert!(manifest.contains("time-limit") && !manifest.contains("memory-limit"), "{manifest}");
}

#[test]
fn other_requests_are_ignored_and_a_stalled_one_blocks_nothing() {
    let scratch = Scratch::with_puppet();
    let listener = Listener::start(&scratch, "single", "plain");
    let mut stalled = TcpStream::connect(("127.0.0.1", listener.port)).unwrap();
    stalled.write_all(b"POST / HTTP/1.1\r\n").unwrap();
    let port = listener.port.to_string();
    scratch
        .xtask(&["new", "other", "--listen", "--port", &port])
        .expect(1, &["cannot listen on port"]);

    let host = if TcpListener::bind("[::1]:0").is_ok() { "::1" } else { "127.0.0.1" };
    for headers in
        ["Origin: https://page.example\r\n", "Origin: null\r\n", "Content-Type: text/plain\r\n"]
    {
        assert_eq!(listener.send(host, headers, ""), "400");
    }
    assert_eq!(listener.send(host, &format!("{HEADERS}Content-Length: 67108865\r\n"), ""), "400");
    listener.post(&json!(["no", "problem"]));
    let chunks = "8\r\n{\"name\":\r\n7\r\n\"A. x\"}\r\n0\r\n\r\n";
    listener.send(host, &format!("{HEADERS}Transfer-Encoding: chunked\r\n"), chunks);
    let notes = [
        "a web page",
        "a web page",
        "not JSON",
        "over 64 MiB",
        "not a problem in JSON",
        "crates/single/",
    ];
    listener.finish().expect(0, &notes);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_has_arrived() {
    let scratch = Scratch::with_puppet();
    let listener = Listener::start(&scratch, "round", "plain");
    listener.post(&page("A. One", 5));
    listener.post(&page("B. Two", 5));
    scratch.shell(&format!("kill -TERM {}", listener.child.id())).expect(0, &[]);
    listener.finish().expect(130, &["crates/round-b/"]);
    scratch.xtask(&["verify", "round"]).expect(0, &["2 passed"]);
}

#[test]
fn an_announced_problem_is_never_removed() {
    let endings =
        if cfg!(unix) { &["the last problem", "a signal"][..] } else { &["the last problem"] };
    for &ending in endings {
        let scratch = Scratch::with_puppet();
        let mut listener = Listener::start(&scratch, "round", "plain");
        let size = if ending == "a signal" { 3 } else { 2 };
        listener.create(&page("A. One", size));
        scratch.write("crates/round-a/src/main.rs", "fn main() { /* solved */ }");
        scratch.append("crates/round-a/Cargo.toml", "a typo");
        listener.create(&page("B. Two", size));
        if ending == "a signal" {
            Ran::of(scratch.command("sh").args(["-c", &format!("kill {}", listener.child.id())]));
        }
        let status = if ending == "a signal" { 130 } else { 1 };
        listener.finish().expect(status, &["every problem is kept", "a typo"]);
        assert!(scratch.read("crates/round-a/src/main.rs").contains("solved"));
        assert_eq!(scratch.files_in("crates/round-b"), ["Cargo.toml", "src/main.rs"]);
        assert_eq!(scratch.files_in("testdata").len(), 4);
    }
}

#[test]
fn a_template_that_cargo_refuses_is_found_out_before_any_announcement() {
    let scratch = Scratch::with_puppet();
    scratch.write("mine/src/main.rs", "fn main() {}");
    scratch.write("mine/Cargo.toml", "[package]\n[dependencies]\nabsent.path = 'absent'");
    let listener = Listener::start(&scratch, "round", "mine");
    listener.post(&page("A. One", 2));
    assert_eq!(listener.finish().expect(1, &["cannot create `round-a`", "absent"]).stdout, "");
    scratch.case("puppet/case", "", "");
    scratch.xtask(&["verify"]).expect(0, &[]);
}

#[test]
fn a_problem_that_is_sent_twice_counts_once() {
    let scratch = Scratch::with_puppet();
    let listener = Listener::start(&scratch, "round", "plain");
    for title in ["A. One", "A. One", "B. Two", "C. Three"] {
        listener.post(&page(title, 3));
    }
    let phrases = ["round-a/", "`A. One` is ignored", "round-b/", "B. Two", "round-c/", "C. Three"];
    listener.finish().expect(0, &phrases);
}
