//! The shared `main`: arguments, files, encodings, messages and exit statuses.
//!
//! A problem without options needs only [`main!`](crate::main). One with options gives
//! [`main`](fn@main) a function that calls [`run`].

mod decode;
#[cfg(unix)]
mod failed_exit;
mod plain_program;
mod report;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

use crate::error::{Error, Kind};
use crate::lazy::Lazy;
use crate::visible::visible;
use crate::{Input, Output, Result};

#[doc(hidden)]
pub use plain_program::main_without_options;

/// Parses the arguments, calls `program`, and reports its error.
///
/// The exit status is 0 on success or a closed pipe, 2 for wrong usage, and else 1.
pub fn main<A: Parser>(program: impl FnOnce(A) -> anyhow::Result<()>) -> ExitCode {
    exit_code(A::try_parse().map_err(Into::into).and_then(program))
}

/// Runs `solve` on a file, or on standard input if that is absent or `-`.
pub fn run(
    file: Option<&Path>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> anyhow::Result<()> {
    let file = file.filter(|&path| path != Path::new("-"));
    let name = file.map_or("<stdin>".into(), |path| visible(path.as_os_str().as_encoded_bytes()));
    let unreadable = || format!("cannot read {name}");

    let is_terminal = file.is_none() && io::stdin().is_terminal();
    if is_terminal {
        report::waiting();
    }
    let source: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).with_context(unreadable)?),
        None => Box::new(io::stdin()),
    };
    let source = Lazy::new(Box::new(|| decode::to_utf8(source)));

    let output = stdout();
    let mut input = Input::new(source, &output);
    input.is_terminal = is_terminal;
    let own_name = name.clone();
    input.on_warning = Box::new(move |position, text| report::warning(&own_name, position, text));
    crate::runner::finish(input, output, solve).map_err(|error| match *error.0 {
        Kind::Read(cause) => anyhow::Error::new(cause).context(unreadable()),
        _ => anyhow::Error::new(error).context(SourceName(name.clone())),
    })
}

/// Runs `write`, for a program that reads no input this time.
///
/// It may be nested, or run on several threads. The later outputs then make a system call for each
/// write, which keeps them in order.
pub fn print(write: impl FnOnce(&mut Output) -> Result<()>) -> anyhow::Result<()> {
    let output = stdout();
    Ok(crate::runner::finish(Input::new(io::empty(), &output), output, |_, output| write(output))?)
}

/// An error that [`main`](fn@main) reports as wrong usage of the arguments `A`.
pub fn usage_error<A: Parser>(message: impl Display) -> anyhow::Error {
    let kind = clap::error::ErrorKind::ArgumentConflict;
    A::command().error(kind, message).into()
}

/// Whether standard output is a terminal whose user has not turned colour off.
pub fn stdout_has_colour() -> bool {
    report::has_colour(&io::stdout())
}

fn stdout<'a>() -> Output<'a> {
    #[cfg(unix)]
    failed_exit::report_at_exit();
    Output::stdout()
}

/// Travels with an [`Error`] to say which input it is about.
#[derive(Debug)]
struct SourceName(String);

impl Display for SourceName {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        if !usage.use_stderr() {
            // clap hands over `--help` and `--version` as errors.
            return exit_code(print(|output| write!(output, "{usage}")));
        }
        report::usage(usage);
        return ExitCode::from(2);
    }
    match (error.downcast_ref::<Error>(), error.downcast_ref()) {
        (Some(cause), _) if cause.is_broken_pipe() => return ExitCode::SUCCESS,
        (Some(cause), Some(SourceName(name))) => report::error(name, cause),
        _ => report::failure(&format!("{error:#}")),
    }
    ExitCode::FAILURE
}
