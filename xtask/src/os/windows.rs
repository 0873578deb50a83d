//! Processes on Windows, where a program is measured only once it has ended.

use std::io;
use std::process::{Child, Command};

use signal_hook::consts::{SIGINT, SIGTERM};

pub fn ending_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(&escape_backslashes(text))
}

pub fn spawn(command: &mut Command, _stack: Option<u64>) -> io::Result<Child> {
    command.spawn()
}

pub fn kill_tree(leader: u32, has_leader_exited: bool) {
    // The id of a process that has exited may be a stranger's by now.
    if !has_leader_exited {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
    }
}

pub fn members(_leader: u32) -> Vec<u32> {
    Vec::new()
}

pub fn resident_memory(_process: u32) -> Option<u64> {
    None
}

pub use resident_memory as share_of_memory;

pub fn inherited_peak() -> Option<u64> {
    None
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
