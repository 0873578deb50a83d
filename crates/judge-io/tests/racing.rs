//! One thread writes to `output`, while others flush it and print.

use std::env;
use std::io::{self, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use judge_io::{flush_stdout, plain_main, Output, Result};

/// They fill the buffer many times over.
const LINES: usize = 200_000;

/// The test runs itself with this variable, since only standard output can be flushed from afar.
const IS_CHILD: &str = "RACING_CHILD";

fn race(output: &mut Output) -> Result<()> {
    let is_done = AtomicBool::new(false);
    let until_done = |step: fn()| {
        while !is_done.load(Ordering::Relaxed) {
            step();
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| until_done(flush_stdout));
        // This is what judge-print's `println!` does.
        scope.spawn(|| {
            until_done(|| {
                let mut stdout = io::stdout().lock();
                flush_stdout();
                stdout.write_all(b"other\n").unwrap();
            })
        });
        let written = (0..LINES).try_for_each(|number| output.line(("line", number, number)));
        is_done.store(true, Ordering::Relaxed);
        written
    })
}

#[test]
fn no_line_is_lost_repeated_or_split() {
    if env::var_os(IS_CHILD).is_some() {
        io::stdout().write_all(b"\nstart\n").unwrap();
        plain_main(|_, output| race(output));
        std::process::exit(0);
    }
    let child = Command::new(env::current_exe().unwrap()).env(IS_CHILD, "1").output().unwrap();
    let printed = String::from_utf8(child.stdout).unwrap();
    let (_, lines) = printed.split_once("\nstart\n").unwrap();
    let mut own = lines.lines().filter(|&line| line != "other");
    for number in 0..LINES {
        assert_eq!(own.next(), Some(&*format!("line {number} {number}")));
    }
    assert_eq!(own.next(), None);
}
