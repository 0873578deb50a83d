//! `cargo xtask`. It finds the problems through cargo, so it knows none by name and links none.

mod bundler;
mod commands;
mod judging;
mod parallel;
mod process;
mod text;
mod workspace;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use commands::{bench, bundle, new, stress, verify};

#[derive(Parser)]
#[command(about, bin_name = "cargo xtask")]
enum Task {
    /// Run the cases in testdata/ and compare byte for byte
    Verify(verify::Args),
    /// Compare a problem with its reference on generated inputs, and shrink what differs
    Stress(stress::Args),
    /// Time the judge variants against the cost of their I/O
    Bench(bench::Args),
    /// Add a problem: a crate that works, and a sample case
    New(new::Args),
    /// Make one source file that a judge accepts
    Bundle(bundle::Args),
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {}", text::printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Verify(args) => Ok(verify::run(&args)),
        Task::Stress(args) => stress::run(&args),
        Task::Bench(args) => bench::run(&args).map(|()| ExitCode::SUCCESS),
        Task::New(args) => new::run(&args).map(|()| ExitCode::SUCCESS),
        Task::Bundle(args) => bundle::run(&args).map(|()| ExitCode::SUCCESS),
    }
}
