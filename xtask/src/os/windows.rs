//! Processes on Windows, where a program is measured only once it has ended.

use std::io::{self, PipeReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, ExitStatus};
use std::time::Instant;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use wait4::Wait4;

use super::usage::{Sample, Usage};

/// Measures one run of a program.
pub struct Meter {
    started: Instant,
}

impl Meter {
    /// With the command that starts `program`. The size of its stack is fixed in its file.
    pub fn new(program: &Path, _stack: Option<u64>) -> Result<(Self, Command)> {
        Ok((Self { started: Instant::now() }, Command::new(program)))
    }

    pub fn wait(self, mut child: Child) -> Result<(ExitStatus, Option<Usage>)> {
        let end = child.wait4()?;
        Ok((end.status, Some(Usage::new(self.started.elapsed(), end.rusage, 0))))
    }
}

pub fn serve_as_launcher() -> Option<ExitCode> {
    None
}

pub fn ending_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(&escape_backslashes(text))
}

/// Files have no run bit here.
pub fn is_runnable(_file: &Path) -> bool {
    false
}

pub fn make_runnable(_file: &Path) -> io::Result<()> {
    Ok(())
}

pub fn unread_bytes(_pipe: &PipeReader) -> u64 {
    0
}

pub fn kill_tree(leader: u32, has_leader_exited: bool) {
    // The id of a process that has exited may be a stranger's by now.
    if !has_leader_exited {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
    }
}

pub fn sample(_leader: u32) -> Option<Sample> {
    None
}

pub fn holds_more_than(_leader: u32, _limit: u64) -> bool {
    false
}

/// A backslash is part of a path, so splitting must not take it for an escape.
fn escape_backslashes(text: &str) -> String {
    let (mut escaped, mut open_quote) = (String::new(), None);
    for character in text.chars() {
        match (character, open_quote) {
            ('\\', None | Some('"')) => escaped.push('\\'),
            ('"' | '\'', None) => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            _ => {}
        }
        escaped.push(character);
    }
    escaped
}

#[test]
fn a_windows_path_keeps_its_backslashes_however_it_is_quoted() {
    let words = shlex::split(&escape_backslashes(r#".\a.exe "C:\it's\" '\\host\b c'"#));
    assert_eq!(words.unwrap(), [r".\a.exe", r"C:\it's\", r"\\host\b c"]);
}
