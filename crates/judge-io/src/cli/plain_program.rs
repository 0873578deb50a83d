//! `main!`: the whole program around a solution that has no options.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{value_parser, Arg, Command};

use super::{exit_code, run};
use crate::{Input, Output, Result};

/// The body of `main` for a problem that has no options but FILE, `--help` and `--version`.
///
/// It takes a function, or a closure that captures nothing. That gets a thread with 256 MiB of
/// stack, as on a judge. It stays on the main thread if the system refuses that much, or if Linux
/// limits the address space or the data, and gives the main thread as much stack.
///
/// ```no_run
/// # fn solve(_: &mut judge_io::Input, _: &mut judge_io::Output) -> judge_io::Result<()> { Ok(()) }
/// fn main() -> std::process::ExitCode {
///     judge_io::main!(solve)
/// }
/// ```
#[macro_export]
macro_rules! main {
    ($solve:expr) => {
        $crate::on_large_stack(|| {
            $crate::cli::main_without_options(
                env!("CARGO_PKG_NAME"),
                env!("CARGO_PKG_VERSION"),
                env!("CARGO_PKG_DESCRIPTION"),
                $solve,
            )
        })
    };
}

#[doc(hidden)]
pub fn main_without_options(
    name: &'static str,
    version: &'static str,
    about: &'static str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> ExitCode {
    run_command(name, version, about, Box::new(solve))
}

type Solve<'a> = Box<dyn FnOnce(&mut Input, &mut Output) -> Result<()> + 'a>;

/// It is not generic, so that an edit to a solution does not compile it again.
fn run_command(
    name: &'static str,
    version: &'static str,
    about: &'static str,
    solve: Solve,
) -> ExitCode {
    let file = Arg::new("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("The input; standard input if absent or `-`");
    let command = Command::new(name).version(version).about(about).arg(file);
    let arguments = command.try_get_matches().map_err(anyhow::Error::from);
    exit_code(arguments.and_then(|arguments| {
        let file = arguments.get_one::<PathBuf>("FILE");
        run(file.map(PathBuf::as_path), solve)
    }))
}
