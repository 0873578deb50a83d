//! `cargo xtask new`: a problem from a template, or the problems that the browser sends.

mod add;
mod listen;
mod page;
mod server;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};

use crate::os::signals;
use crate::project::template::Template;
use crate::project::{check_workspace, names, Creator, Role, Workspace};
use crate::report::{error_line, one_line, print_stderr, print_stdout};

#[derive(clap::Args)]
pub struct Args {
    /// The name of the crate and its binary, such as `high-card`. A contest's problems become
    /// NAME-a, NAME-b and so on
    name: String,

    /// cards, blank, plain, atcoder, or a folder of your own [default: cards, or blank with --listen]
    #[arg(long, value_name = "NAME")]
    template: Option<PathBuf>,

    /// Wait for a problem or a contest from the browser extension Competitive Companion
    #[arg(long)]
    listen: bool,

    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = 10043, requires = "listen")]
    port: u16,

    /// Add starters for these programs to a problem that exists
    #[arg(long, value_name = "PROGRAMS", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["template", "listen"])]
    add: Vec<Role>,
}

pub fn run(Args { name, template, listen, port, add }: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    if !add.is_empty() {
        return add::run(&workspace, name, add).map(|()| ExitCode::SUCCESS);
    }
    let default = Path::new(if *listen { "blank" } else { "cards" });
    let template = Template::named(template.as_deref().unwrap_or(default))?;
    let creator = Creator::new(&workspace)?;
    let refusal = || format!("cannot create `{}`", one_line(name));
    // A contest needs only the names that start with this one to be free.
    let verdict =
        if *listen { names::ensure_well_spelt(name) } else { creator.ensure_usable(name) };
    creator.advise(name, verdict).with_context(refusal)?;

    signals::catch();
    if !listen {
        let problem = template.filled_in(name)?;
        creator.create(name, &problem).with_context(refusal)?;
        print_next_steps(name, &problem);
        return Ok(ExitCode::SUCCESS);
    }
    let created = listen::receive(name, *port, &template, &creator)?;
    ensure!(!created.is_empty(), "no problem was created");
    // The user may have edited a manifest while the other problems were on their way.
    if let Err(error) = check_workspace() {
        // It is printed here, because `main` prints no error after Ctrl-C.
        print_stderr(error_line(&error.context("every problem is kept, but mend this first")));
        return Ok(ExitCode::FAILURE);
    }
    let filter = if created.len() == 1 { &created[0] } else { name };
    print_stdout(format_args!("Next: cargo xtask verify {filter}"));
    Ok(ExitCode::SUCCESS)
}

fn print_next_steps(name: &str, problem: &Template) {
    let is_starter = !problem.testdata.is_empty();
    let solution = problem.solution_file();
    let steps = [
        Some(format!("Put the statement's sample in testdata/{name}/sample.in and sample.out.")),
        Some(format!("Solve it in crates/{name}/{solution}, and run `cargo xtask verify {name}`.")),
        is_starter.then(|| format!("Rewrite the two programs in crates/{name}/examples, and run `cargo xtask stress {name}`.")),
        Some(format!("Make the file to submit with `cargo xtask bundle {name} -o target/{name}.rs`.")),
    ];
    let starter = if is_starter { ", with a starter that works" } else { "" };
    print_stdout(format_args!("Created crates/{name} and testdata/{name}{starter}. Next:"));
    for (number, step) in (1..).zip(steps.iter().flatten()) {
        print_stdout(format_args!("  {number}. {step}"));
    }
}
