//! Plays the judge in a dialogue. It is called as `interactor INPUT OUTPUT`.
//!
//! It exits with 0 for AC and 1 for WA, and explains itself on stderr. A panic is its own failure.

use std::process::ExitCode;

/// `input` is the case's `.in` file. Return `Err(reason)` as soon as the solution is wrong.
#[allow(unreachable_code, unused_variables)]
fn play(input: &str) -> Result<(), String> {
    unimplemented!("the interactor is not written yet: finish it, and delete this line");
    println!("what the solution is told");
    match hear()?.as_str() {
        "the right reply" => Ok(()),
        other => Err(format!("`{other}` is wrong")),
    }
}

/// The solution's next line.
#[allow(dead_code)]
fn hear() -> Result<String, String> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).map_err(|_| "the solution's reply is not UTF-8")?;
    // After a solution has failed, xtask sends one space with no line end.
    if line.trim_matches(' ').is_empty() {
        return Err("the solution said no more".into());
    }
    Ok(line.trim().into())
}

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).unwrap();
    // Some editors start a file with a byte order mark.
    let input = std::fs::read_to_string(path).unwrap().replace('\u{FEFF}', "");
    if let Err(reason) = play(&input) {
        eprintln!("{reason}");
        return ExitCode::from(1);
    }
    ExitCode::SUCCESS
}
