//! `cargo xtask stress`: finds a small generated input on which two programs differ.

mod duel;
mod save;
mod search;

use std::process::ExitCode;

use anyhow::{bail, Result};
use tempfile::TempPath;

use crate::os::parallel::Jobs;
use crate::os::{scratch, signals, UserCommand};
use crate::project::{CaseSet, Role, Settings, Workspace};
use crate::report::{
    counted, error_line, indented, one_line, print_stderr, print_stdout, xtask_command, Excerpt,
};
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

    /// Take the inputs from this command, which is called with SEED SIZE and gets no `args`
    #[arg(long, value_name = "CMD")]
    generator: Option<UserCommand>,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = search::DEFAULT_RUNS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// The seed of the first input; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Keep a finding in the folder as NAME.in, with its answer as NAME.out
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
    let roles = [Role::Generator, Role::Reference];
    let is_missing = |&role: &Role| set.problem.target(role).is_err();
    if args.generator.is_none() && args.against.is_none() && roles.iter().all(is_missing) {
        let command = set.problem.command_to_add(&roles);
        bail!("{} has no generator and no reference: create them with {command}", set.problem.name);
    }
    let request = Request {
        substitute: args.program.as_ref(),
        generator: args.generator.as_ref(),
        ..Request::new(&workspace, &args.flags, &roles)
    };
    let programs = request.build(&[set.problem])?;
    let setup = programs.set_up(Some(set.problem))?;
    let duel = Duel { set, setup, against: args.against.as_ref(), limits: args.flags.limits() };

    let search = Search::new(&duel, args.runs, args.jobs);
    let Some(first) = search.find(args.seed)? else {
        let runs = counted(args.runs as usize, "run");
        print_stdout(format_args!("{}: no difference in {runs}", one_line(&duel.set)));
        return Ok(ExitCode::SUCCESS);
    };
    signals::let_command_finish();
    if size_of(first.seed) > 1 {
        let (verdict, origin) = (first.outcome.verdict, origin(&duel, &first));
        print_stderr(format_args!(
            "found {verdict} {origin}; shrinking it, which Ctrl-C cuts short"
        ));
    }
    let finding = search.shrink(first);
    show(&duel, &finding);
    print_stdout(format_args!("reproduce: {}", args.command_for(&duel.set, finding.seed)));
    if search.is_unrepeatable(&finding) {
        print_stderr(format_args!(
            "warning: the generator gave another input for seed {} this time, so that command \
             will not reproduce the finding: take all random numbers from SEED, or use --save",
            finding.seed
        ));
    }
    if let Some(Err(error)) = args.save.as_ref().map(|name| save::save(&duel, &finding, name)) {
        // It is printed here, because `main` prints no error after Ctrl-C.
        print_stderr(error_line(&error.context("the finding is not saved")));
    }
    Ok(ExitCode::FAILURE)
}

/// Which program failed, and on which input.
fn origin(duel: &Duel, Finding { seed, culprit, .. }: &Finding) -> String {
    let name = match culprit {
        Culprit::Reference => duel.reference_name(),
        Culprit::Solution if duel.setup.has_substitute() => "the --program command",
        Culprit::Solution => &duel.set.problem.name,
    };
    format!("from {name} at size {}, seed {seed}", size_of(*seed))
}

fn show(duel: &Duel, finding: &Finding) {
    let Finding { input, culprit, expected, outcome, .. } = finding;
    outcome.verdict.print(format_args!(" {}", origin(duel, finding)));
    print_stdout(indented(&outcome.report()));
    if *culprit == Culprit::Solution && !signals::has_come() {
        let explain = |file: TempPath| duel.setup.explain(outcome, &duel.set.args, &file, expected);
        if let Some(cause) = scratch::file(input).ok().and_then(explain) {
            print_stdout(indented(&cause));
        }
    }
    print_stdout(format_args!("input:\n{}", INPUT.of(input)));
}

impl Args {
    /// The command that tries just this seed.
    fn command_for(&self, set: &CaseSet, seed: u64) -> String {
        let mut words = vec!["stress".into(), set.to_string()];
        let commands = [
            ("--program", &self.program),
            ("--against", &self.against),
            ("--generator", &self.generator),
        ];
        for (flag, command) in commands {
            words.extend(command.iter().flat_map(|command| [flag.into(), command.text.clone()]));
        }
        words.extend(["--seed".into(), seed.to_string(), "--runs".into(), "1".into()]);
        xtask_command(words.into_iter().chain(self.flags.to_words()))
    }
}
