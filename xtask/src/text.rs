//! Talking to the user. Names and programs' output are untrusted, and must stay text.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// Prints a line. A reader that has left does not change the verdict, so failure is ignored.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{}", printable(&line.to_string()));
}

/// The text with its control characters escaped, line ends aside.
pub fn printable(text: &str) -> String {
    let escape = |character: char| match character.is_control() && character != '\n' {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| format!("    {line}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// The first lines of `bytes`, each cut to `width` characters.
pub fn head(bytes: &[u8], lines: usize, width: usize) -> String {
    let text = String::from_utf8_lossy(bytes);
    let cut = |line: &str| match line.char_indices().nth(width) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    };
    let mut shown: Vec<_> = text.lines().take(lines).map(cut).collect();
    if text.lines().nth(lines).is_some() {
        shown.push("...".into());
    }
    shown.join("\n")
}

/// `1 line` or `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A `cargo xtask` command that can be pasted into a POSIX shell.
pub fn xtask_command(words: impl IntoIterator<Item = String>) -> String {
    let quote = |word: String| shlex::try_quote(&word).map_or(word.clone(), Into::into);
    let words: Vec<_> = words.into_iter().map(quote).collect();
    format!("cargo xtask {}", words.join(" "))
}

/// A bar on stderr, drawn only on a terminal and gone when dropped.
pub fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    ProgressBar::new(length as u64).with_style(style.expect("a valid template"))
}
