//! Printing to stdout and stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{LazyLock, OnceLock};

use anyhow::{bail, Result};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::text::{one_line, printable};

static STDOUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// A bar that is written over stays on the screen, so all are drawn together, and hidden for a line.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// The values are ANSI codes.
#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
}

/// Prints a line. If that fails, [`check_stdout`] says so.
pub fn print_stdout(line: impl Display) {
    write_line(printable(line));
}

/// Like [`print_stdout`], with `word` first, and in colour where that is wanted.
pub fn print_coloured(word: &str, colour: Colour, rest: impl Display) {
    write_line(format_args!("\x1B[1;{}m{word}\x1B[0m{}", colour as u8, printable(rest)));
}

fn write_line(line: impl Display) {
    match BARS.suspend(|| writeln!(anstream::stdout(), "{line}")) {
        // A reader that has left, as `head` does, has all that it wanted.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => drop(STDOUT_FAILURE.set(error)),
        _ => {}
    }
}

/// Fails if any line that was printed got lost.
pub fn check_stdout() -> Result<()> {
    match STDOUT_FAILURE.get() {
        Some(error) => bail!("cannot write to standard output: {error}"),
        None => Ok(()),
    }
}

/// Prints a line. A failure is ignored, as there is nowhere left to report it.
pub fn print_stderr(line: impl Display) {
    let _ = BARS.suspend(|| writeln!(io::stderr(), "{}", printable(line)));
}

/// A bar on stderr, drawn only on a terminal and gone when dropped.
pub fn progress_bar(length: usize, task: impl Display) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar =
        BARS.add(ProgressBar::new(length as u64).with_style(style.expect("a valid template")));
    bar.set_message(one_line(task));
    bar
}
