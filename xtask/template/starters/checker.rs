//! Decides whether an output is right. It is called as `checker INPUT OUTPUT ANSWER`.
//!
//! It exits with 0 for AC and 1 for WA, and explains itself on stderr. A panic is its own failure.

use std::process::ExitCode;

/// `answer` is one right output. Return `Err(reason)` if `output` is wrong.
#[allow(unused_variables)]
fn check(input: &str, output: &str, answer: &str) -> Result<(), String> {
    unimplemented!("the checker is not written yet: replace this line");
}

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().collect();
    let read = |n: usize| String::from_utf8_lossy(&std::fs::read(&args[n]).unwrap()).into_owned();
    if let Err(reason) = check(&read(1), &read(2), &read(3)) {
        eprintln!("{reason}");
        return ExitCode::from(1);
    }
    ExitCode::SUCCESS
}
