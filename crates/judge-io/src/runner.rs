//! Connects a solution to its input and output.

use std::io::{self, BufReader, Read, Write};
use std::process::ExitCode;

use crate::bom::without_utf8_bom;
use crate::lazy::Lazy;
use crate::{Input, Output, Result};

/// Runs `solve` on UTF-8 text from `source`, dropping its warnings.
///
/// What `solve` wrote reaches `sink` even if it then fails.
pub fn run<'a>(
    source: impl Read + 'a,
    sink: impl Write + 'a,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    let output = Output::with_sink(sink);
    finish(Input::new(source, &output), output, solve)
}

/// The `main` of a bundle: standard input to standard output, and an error as one plain line.
pub fn plain_main(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    let source = Lazy::new(Box::new(|| without_utf8_bom(BufReader::new(io::stdin()))));
    let output = Output::stdout();
    match finish(Input::new(source, &output), output, solve) {
        Err(error) if !error.is_broken_pipe() => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

pub fn finish(
    mut input: Input,
    mut output: Output,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    let outcome = solve(&mut input, &mut output);
    // That output came before any fault in the input, so its failure is the one to report.
    output.flush().and(outcome)
}

/// What `main!` is in a bundle, which has neither arguments nor drawn messages.
#[cfg(not(feature = "cli"))]
#[macro_export]
macro_rules! main {
    ($solve:expr) => {
        $crate::on_large_stack(|| $crate::plain_main($solve))
    };
}
