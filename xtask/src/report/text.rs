//! Escaping, cutting and wording.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use super::invisible::is_invisible;

/// How many characters of a line a report shows.
pub const WIDTH: usize = 100;

/// Later lines are indented, so that none can pass for a verdict.
pub fn error_line(error: &anyhow::Error) -> String {
    format!("error: {error:#}").replace('\n', "\n  ")
}

/// The text with everything escaped that a terminal would obey or hide, line ends aside.
pub(super) fn printable(text: impl Display) -> String {
    let escape = |character: char| match character != '\n' && needs_escape(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.to_string().chars().map(escape).collect()
}

/// A name or a path, escaped so that it stays on its line.
pub fn one_line(name: impl Display) -> String {
    printable(name).replace('\n', "\\n")
}

/// A relative path with `/` between its parts, on every system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// `path` from `folder` on, or all of it if it is elsewhere.
pub fn path_from(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).map_or_else(|_| path.display().to_string(), with_slashes)
}

/// Accents and unusual spaces are invisible on their own, but harmless within a text.
fn needs_escape(character: char) -> bool {
    // `escape_debug` escapes an accent, unless it follows a letter.
    let is_accent = || {
        character.escape_debug().len() > 1 && format!("a{character}").escape_debug().count() == 2
    };
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let is_space = character.is_whitespace() && !character.is_control() && !breaks_line;
    is_invisible(character) && !is_space && !is_accent()
}

pub fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| format!("    {line}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// A titled block on lines of its own, or nothing if there is no text.
pub fn section(title: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("\n{title}:\n{}", indented(text)),
    }
}

/// `line`, cut where its printed form passes `width` characters.
pub fn shortened(line: &str, width: usize) -> String {
    let mut used = 0;
    let overflows = |character: char| {
        used += if needs_escape(character) { character.escape_default().len() } else { 1 };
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
        Ok(quoted) if !word.contains(needs_escape) => quoted.into_owned(),
        _ => format!("$'{}'", word.as_bytes().escape_ascii()),
    };
    let words: Vec<_> = words.into_iter().map(quote).collect();
    format!("cargo xtask {}", words.join(" "))
}
