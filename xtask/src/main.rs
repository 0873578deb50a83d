//! `cargo xtask`. It finds the problems through cargo, so it knows none by name and links none.

mod bundle;
mod commands;
mod judge;
mod os;
mod project;
mod report;
mod setup;

use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use commands::{bench, new, run, stress, verify};
use os::signals;
use project::Settings;

#[derive(Parser)]
#[command(about, bin_name = "cargo xtask")]
enum Task {
    /// Run the cases in testdata/ and judge each output
    Verify(verify::Args),
    /// Run a solution once, on a file or on what you type
    Run(run::Args),
    /// Try generated inputs: small ones against the reference, or large ones against the limits
    Stress(Box<stress::Args>),
    /// Time a solution against the cost of its input and output alone
    Bench(bench::Args),
    /// Add a problem from a template, or a problem or a contest from the browser
    New(new::Args),
    /// Make one source file that a judge accepts
    Bundle(commands::bundle::Args),
}

fn main() -> ExitCode {
    if let Some(code) = os::serve_as_launcher() {
        return code;
    }
    let task = Task::parse();
    if let Some(Err(error)) = task.flags().map(Settings::refuse_contradiction) {
        Task::command().error(ErrorKind::ArgumentConflict, error).exit();
    }
    // `new` handles signals itself, so that it can finish the crate that it is writing.
    if !matches!(task, Task::New(_)) {
        signals::clean_up_and_exit_on_signal();
    }
    let outcome = task.run();
    os::scratch::remove();
    if signals::has_come() {
        return signals::INTERRUPTED.into();
    }
    outcome.and_then(|code| report::check_stdout().map(|()| code)).unwrap_or_else(|error| {
        report::print_stderr(report::error_line(&error));
        ExitCode::FAILURE
    })
}

impl Task {
    fn flags(&self) -> Option<&Settings> {
        match self {
            Self::Verify(verify::Args { flags, .. })
            | Self::Bench(bench::Args { flags, .. })
            | Self::Bundle(commands::bundle::Args { flags, .. }) => Some(flags),
            Self::Stress(args) => Some(&args.flags),
            Self::Run(_) | Self::New(_) => None,
        }
    }

    fn run(&self) -> Result<ExitCode> {
        match self {
            Self::Verify(args) => Ok(verify::run(args)),
            Self::Run(args) => run::run(args),
            Self::Stress(args) => stress::run(args),
            Self::Bench(args) => bench::run(args),
            Self::New(args) => new::run(args),
            Self::Bundle(args) => commands::bundle::run(args).map(|()| ExitCode::SUCCESS),
        }
    }
}
