//! The binary among pipes and devices. This is `judge-io`'s shared `main` at work.

use std::io::{Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use pretty_assertions::assert_eq;

use crate::random_deals::{clean_text, random_deals};
use crate::support::{at_once, damaged, seeds};

const SAMPLE: &str = include_str!("../../../../testdata/bridge-hands/uva555/sample.in");
const ANSWER: &str = include_str!("../../../../testdata/bridge-hands/uva555/sample.out");

fn start(stdout: impl Into<Stdio>, input: impl AsRef<[u8]>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bridge-hands"));
    command.args(["--format", "list"]).env("CLICOLOR_FORCE", "1");
    command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_ref()).unwrap();
    child
}

fn finish(stdout: impl Into<Stdio>, input: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    summary(start(stdout, input).wait_with_output().unwrap())
}

fn summary(output: Output) -> (Option<i32>, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// Turns a hang into a failure.
fn without_hanging<T: Send + 'static>(task: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(task()));
    result.recv_timeout(Duration::from_secs(60)).expect("it waits for input that it does not need")
}

#[test]
fn a_finished_deal_is_printed_while_the_input_stays_open() {
    let deal = SAMPLE.trim_end_matches(['#', '\n']);
    let pbn = at_once(SAMPLE, |input: &mut judge_io::Input, output: &mut judge_io::Output| {
        bridge_hands::solve(input, output, bridge_hands::Source::Judge, bridge_hands::Format::Pbn)
    });
    for input in [deal.to_owned(), pbn.printed + "\r"] {
        let mut child = start(Stdio::piped(), input);
        let mut stdout = child.stdout.take().unwrap();
        let printed = without_hanging(move || {
            let mut printed = vec![0; ANSWER.len()];
            stdout.read_exact(&mut printed).map(|()| printed)
        });
        assert_eq!(printed.unwrap(), ANSWER.as_bytes());
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn it_ends_without_reading_what_it_does_not_need() {
    for (input, status, message) in
        [("#x".into(), 0, "not dealt"), ("N".repeat(65), 1, "over 64 bytes")]
    {
        let mut child = start(Stdio::piped(), input);
        let _kept_open = child.stdin.take();
        let (code, _, stderr) = summary(without_hanging(|| child.wait_with_output().unwrap()));
        assert_eq!(code, Some(status));
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    for input in [SAMPLE, &SAMPLE.replace('#', ""), &SAMPLE.replace('#', "junk")] {
        let (_, mut closed) = std::io::pipe().unwrap();
        // Another test's child may hold the reading end for a moment, while it starts.
        while closed.write(b"?").is_ok() {}
        assert_eq!(finish(closed, input), (Some(0), String::new(), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let (code, _, stderr) = finish(std::fs::File::create("/dev/full").unwrap(), SAMPLE);
    assert_eq!(code, Some(1));
    assert!(stderr.starts_with("error: cannot write the output: No space"), "{stderr}");
}

#[test]
fn every_encoding_gives_the_same_output_and_the_same_error() {
    for text in
        [SAMPLE.replace('C', "♣"), SAMPLE.replace('C', "♣").replace("S9", "😀"), String::new()]
    {
        let marked = format!("\u{FEFF}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(finish(Stdio::piped(), bytes), finish(Stdio::piped(), &text));
        }
    }
}

#[test]
fn a_message_is_short_and_holds_no_control_character() {
    for mut rng in seeds(200) {
        let text = clean_text(&random_deals(&mut rng, 2)).replace('\n', "\t\u{3000}");
        let (code, _, stderr) = finish(Stdio::piped(), damaged(&mut rng, &text));
        assert_eq!(code, Some(i32::from(stderr.contains("error: "))), "{stderr}");
        assert!(!stderr.contains(|c: char| c.is_control() && c != '\n'), "{stderr:?}");
        assert!(stderr.lines().count() < 12, "{stderr}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_it_prompts_colours_and_ends_at_the_mark() {
    let typed = |no_colour: &str, text: &str| {
        // `script` gives the program a terminal, and types our pipe into it.
        let program = format!("'{}' --format diagram", env!("CARGO_BIN_EXE_bridge-hands"));
        let mut script = Command::new("script");
        script
            .args(["-qec", &program, "/dev/null"])
            .env("NO_COLOR", no_colour)
            .env("TERM", "xterm");
        let mut child = script
            .env_remove("CLICOLOR")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut kept_open = child.stdin.take().unwrap();
        kept_open.write_all(text.as_bytes()).unwrap();
        summary(without_hanging(|| child.wait_with_output().unwrap()))
    };
    let (code, screen, _) = typed("", SAMPLE);
    assert_eq!(code, Some(0));
    assert!(screen.contains("Waiting for input") && screen.contains("\x1B[31m♥"), "{screen}");

    let (code, screen, _) = typed("", "X\n");
    assert!(code == Some(1) && screen.contains("merror\x1B["), "{screen}");
    for text in [SAMPLE, "X\n"] {
        assert!(!typed("1", text).1.contains('\x1B'));
    }
}
