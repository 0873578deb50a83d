//! `cargo xtask stress`: finds a small generated input on which two programs differ.

mod duel;
mod save;
mod search;

use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::os::parallel::Jobs;
use crate::os::{scratch, UserCommand};
use crate::project::{CaseSet, Role, Settings, Workspace};
use crate::report::{counted, indented, one_line, print_stdout, xtask_command, Excerpt};
use crate::setup::Request;
use duel::{Culprit, Duel, Finding};
use search::{size_of, Search};

const INPUT: Excerpt = Excerpt { first_lines: 500, last_lines: 0, width: 1000 };

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to use
    /// [default: the one that you are in]
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    set: Option<String>,

    /// Judge this command instead of the problem's binary; it gets no `args`
    #[arg(long, value_name = "CMD")]
    program: Option<UserCommand>,

    /// Take the right answers from this command instead of the reference; it gets no `args`
    #[arg(long, value_name = "CMD")]
    against: Option<UserCommand>,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = search::DEFAULT_RUNS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// The seed of the first input; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Keep a finding in the folder as NAME.in, with the reference's answer as NAME.out
    #[arg(long, value_name = "NAME")]
    save: Option<String>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    pub flags: Settings,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let set = CaseSet::named(&workspace, args.set.as_deref())?;
    if let Some(name) = &args.save {
        save::ensure_free(&set, name)?;
    }
    let request = Request::new(&workspace, &args.flags, &[Role::Generator, Role::Reference]);
    let programs =
        Request { substitute: args.program.as_ref(), ..request }.build(&[set.problem])?;
    let setup = programs.set_up(Some(set.problem))?;
    let duel = Duel { set, setup, against: args.against.as_ref(), limits: args.flags.limits() };

    let Some(finding) = Search::new(&duel, args.runs, args.jobs).smallest_finding(args.seed)?
    else {
        let runs = counted(args.runs as usize, "run");
        print_stdout(format_args!("{}: no difference in {runs}", one_line(&duel.set)));
        return Ok(ExitCode::SUCCESS);
    };
    show(&duel, &finding);
    print_stdout(format_args!(
        "reproduce: {}",
        args.command_for(duel.set.to_string(), finding.seed)
    ));
    if let Some(name) = &args.save {
        save::save(&duel, &finding.input, name).context("the finding is not saved")?;
    }
    Ok(ExitCode::FAILURE)
}

fn show(duel: &Duel, finding: &Finding) {
    let Finding { seed, input, culprit, expected, outcome } = finding;
    let name = match culprit {
        Culprit::Reference => duel.reference_name(),
        Culprit::Solution if duel.setup.has_substitute() => "the --program command",
        Culprit::Solution => &duel.set.problem.name,
    };
    outcome.verdict.print(format_args!(" from {name} at size {}, seed {seed}", size_of(*seed)));
    print_stdout(indented(&outcome.report()));
    if let (Culprit::Solution, Ok(file)) = (culprit, scratch::file(input)) {
        let cause = duel.setup.explain(outcome, &duel.set.args, &file, expected);
        cause.inspect(|cause| print_stdout(indented(cause)));
    }
    print_stdout(format_args!("input:\n{}", INPUT.of(input)));
}

impl Args {
    /// The command that tries just this seed.
    fn command_for(&self, name: String, seed: u64) -> String {
        let mut words = vec!["stress".into(), name];
        for (flag, command) in [("--program", &self.program), ("--against", &self.against)] {
            words.extend(command.iter().flat_map(|command| [flag.into(), command.text.clone()]));
        }
        words.extend(["--seed".into(), seed.to_string(), "--runs".into(), "1".into()]);
        xtask_command(words.into_iter().chain(self.flags.to_words()))
    }
}
