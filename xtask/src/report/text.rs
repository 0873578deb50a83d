//! Talking to the user. Names and programs' output are untrusted, and must stay text.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{bail, Result};
use indicatif::{ProgressBar, ProgressStyle};

static STDOUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
}

/// Prints a line on stdout. [`check_stdout`] reports a failure to do so.
pub fn print_stdout(line: impl Display) {
    write_line(&printable(&line.to_string()));
}

/// Like [`print_stdout`], with `word` first, and in colour on a terminal.
pub fn print_coloured(word: &str, colour: Colour, rest: impl Display) {
    let is_unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    match io::stdout().is_terminal() && !is_unwanted {
        true => {
            let rest = printable(&rest.to_string());
            write_line(&format!("\x1B[1;{}m{word}\x1B[0m{rest}", colour as u8));
        }
        false => print_stdout(format_args!("{word}{rest}")),
    }
}

fn write_line(line: &str) {
    match writeln!(io::stdout(), "{line}") {
        // A reader that has left, as `head` does, has all that it wanted.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => drop(STDOUT_FAILURE.set(error)),
        _ => {}
    }
}

/// Fails if anything that was said got lost.
pub fn check_stdout() -> Result<()> {
    match STDOUT_FAILURE.get() {
        Some(error) => bail!("cannot write to standard output: {error}"),
        None => Ok(()),
    }
}

/// Prints a line on stderr. If that fails, nobody is left to tell.
pub fn print_stderr(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Later lines are indented, so that none can pass for a verdict.
pub fn error_line(error: &anyhow::Error) -> String {
    format!("error: {error:#}").replace('\n', "\n  ")
}

/// The text with everything escaped that a terminal would obey or hide, line ends aside.
fn printable(text: &str) -> String {
    let escape = |character: char| match character != '\n' && is_unprintable(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A name or a path, escaped so that it stays on its line.
pub fn one_line(name: impl Display) -> String {
    printable(&name.to_string()).replace('\n', "\\n")
}

fn is_unprintable(character: char) -> bool {
    if character.is_ascii() || character.is_control() {
        return character.is_control();
    }
    // After a letter, `escape_debug` leaves an accent alone but still escapes a direction mark.
    let is_escaped = format!("a{character}").escape_debug().count() > 2;
    is_escaped && !character.is_whitespace() || matches!(character, '\u{2028}' | '\u{2029}')
}

pub fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| format!("    {line}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// The `first` and the `last` lines of `bytes`, each cut to `width` characters.
pub fn excerpt(bytes: &[u8], first: usize, last: usize, width: usize) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let start: Vec<_> = lines.by_ref().take(first).collect();
    let end: Vec<_> = lines.by_ref().rev().take(last).collect();
    let gap = lines.next().map(|_| "...");
    let shown = start.into_iter().chain(gap).chain(end.into_iter().rev());
    shown.map(|line| shortened(line, width)).collect::<Vec<_>>().join("\n")
}

/// `line`, cut where its printed form passes `width` characters.
pub fn shortened(line: &str, width: usize) -> String {
    let mut used = 0;
    let overflows = |character: char| {
        used += if is_unprintable(character) { character.escape_default().len() } else { 1 };
        used > width
    };
    line.find(overflows).map_or(line.to_owned(), |end| format!("{}...", &line[..end]))
}

/// `1 line` or `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

/// A `cargo xtask` command that can be pasted into a POSIX shell.
pub fn xtask_command(words: impl IntoIterator<Item = String>) -> String {
    let quote = |word: String| match shlex::try_quote(&word) {
        Ok(quoted) if !word.contains(is_unprintable) => quoted.into_owned(),
        _ => format!("$'{}'", word.as_bytes().escape_ascii()),
    };
    let words: Vec<_> = words.into_iter().map(quote).collect();
    format!("cargo xtask {}", words.join(" "))
}

/// A bar on stderr, drawn only on a terminal and gone when dropped.
pub fn progress_bar(length: usize, task: impl Display) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::new(length as u64).with_style(style.expect("a valid template"));
    bar.set_message(one_line(task));
    bar
}
