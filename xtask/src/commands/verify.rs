//! `cargo xtask verify`: every case through the real binary, and a report on each that fails.

mod choose;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{Error, Result};

use crate::judge::overflow::Checked;
use crate::judge::{input_report, Judge, Outcome};
use crate::os::parallel::find_in_order;
use crate::os::{Program, UserCommand};
use crate::project::build::{Built, Mode, Role};
use crate::project::cases::Case;
use crate::project::settings::Settings;
use crate::project::{Problem, Workspace};
use crate::report::{error_line, indented, milliseconds, one_line, print_stdout, xtask_command};

#[derive(clap::Args)]
pub struct Args {
    /// Paths below the test data: a problem, a folder or a case
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,

    /// Take the cases from this folder; with --program it may have any layout
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,

    /// Judge this command instead; it gets no `args`, and `.err` files are ignored
    #[arg(long, value_name = "CMD")]
    program: Option<UserCommand>,

    /// Show each case's time and memory, and the stderr of those that pass too
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    pub flags: Settings,
}

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
    slowest: Option<(Duration, String)>,
}

/// How to run the cases of one top folder.
struct Plan<'a> {
    program: Program,
    judge: Judge,
    /// Absent for a `--program`, which is not ours to build.
    checked: Option<Checked<'a>>,
}

pub fn run(args: &Args) -> ExitCode {
    let mut score = Score::default();
    if let Err(error) = verify(args, &mut score) {
        score.refuse(error);
    }
    if let Some((time, name)) = score.slowest.filter(|_| args.shows_usage()) {
        print_stdout(format_args!("slowest: {name}, {}", milliseconds(time)));
    }
    print_stdout(format_args!("{} passed, {} failed", score.passed, score.failed));
    ExitCode::from(u8::from(score.failed > 0))
}

fn verify(args: &Args, score: &mut Score) -> Result<()> {
    let workspace = Workspace::find()?;
    let cases = choose::cases(args, &workspace, score)?;
    let plans = make_plans(args, &workspace, &cases, score)?;
    let jobs: Vec<_> =
        cases.iter().filter_map(|case| Some((case, plans.get(&case.problem())?))).collect();

    // Explaining a failure takes a build, which must not slow down a case that is being timed.
    let machine = RwLock::new(());
    let work = |index: usize| {
        let (_shared, (case, plan)) = (machine.read(), jobs[index]);
        (case, plan, plan.run(args, case))
    };
    find_in_order(jobs.len(), work, |(case, plan, outcome)| {
        match outcome {
            Err(error) => score.refuse(error.context(one_line(&case.name))),
            Ok(outcome) => {
                score.record(args, case, &outcome);
                if !outcome.is_accepted() {
                    let _exclusive = machine.write();
                    plan.explain(case, &outcome).inspect(|cause| print_stdout(indented(cause)));
                    print_stdout(indented(&format!("rerun: {}", args.rerun(case))));
                }
            }
        }
        None::<()>
    });
    Ok(())
}

/// A problem that does not compile, or has a bad setting, is refused and the others go on.
fn make_plans<'a>(
    args: &Args,
    workspace: &'a Workspace,
    cases: &'a [Case],
    score: &mut Score,
) -> Result<BTreeMap<Option<&'a str>, Plan<'a>>> {
    let folders: BTreeSet<_> = cases.iter().map(Case::problem).collect();
    let problem_of = |folder: Option<&str>| workspace.problem(folder?).ok();
    let problems: Vec<_> = folders.iter().filter_map(|&folder| problem_of(folder)).collect();
    let mut roles = vec![Role::Checker, Role::Interactor];
    roles.extend(args.program.is_none().then_some(Role::Solution));
    let built = workspace.build(&problems, &roles, Mode::Quick)?;

    let mut plans = BTreeMap::new();
    for folder in folders {
        match Plan::new(args, workspace, problem_of(folder), &built) {
            Ok(plan) => drop(plans.insert(folder, plan)),
            Err(error) => score.refuse(error.context(one_line(folder.unwrap_or(".")))),
        }
    }
    Ok(plans)
}

impl<'a> Plan<'a> {
    fn new(
        args: &Args,
        workspace: &'a Workspace,
        problem: Option<&'a Problem>,
        built: &Built,
    ) -> Result<Self> {
        let (program, checked) = match (&args.program, problem) {
            (Some(command), _) => (command.program.clone(), None),
            (None, Some(problem)) => {
                (built.program(problem, Role::Solution)?, Some(Checked::new(workspace, problem)))
            }
            (None, None) => unreachable!("`choose` refuses a case that nothing can run"),
        };
        Ok(Self { program, judge: args.flags.judge(problem, built)?, checked })
    }

    fn run(&self, args: &Args, case: &Case) -> Result<Outcome> {
        let (input, mut expected) = (case.input()?, case.expected()?);
        if args.program.is_some() {
            expected.stderr = None;
            return self.judge.judge(&self.program, input, &expected);
        }
        self.judge.judge(&self.program.clone().with_args(case.args()?), input, &expected)
    }

    fn explain(&self, case: &Case, failure: &Outcome) -> Option<String> {
        self.checked.as_ref()?.explain(
            failure,
            &self.judge,
            &case.args().ok()?,
            case.input().ok()?,
            &case.expected().ok()?,
        )
    }
}

impl Score {
    fn refuse(&mut self, error: Error) {
        self.failed += 1;
        print_stdout(error_line(&error));
    }

    fn record(&mut self, args: &Args, case: &Case, outcome: &Outcome) {
        let (name, Outcome { verdict, time, memory, .. }) = (one_line(&case.name), outcome);
        let usage = args.shows_usage().then(|| format!("  ({}, {memory})", milliseconds(*time)));
        let padding = " ".repeat(4 - verdict.name().len());
        verdict.print_stdout(format_args!("{padding}{name}{}", usage.unwrap_or_default()));
        self.slowest = self.slowest.take().max(Some((*time, name)));

        let mut report = String::new();
        if outcome.is_accepted() {
            self.passed += 1;
            report.extend(args.verbose.then(|| outcome.report()));
        } else {
            self.failed += 1;
            report = format!(
                "{}\n{}",
                outcome.report(),
                case.input().map(input_report).unwrap_or_default()
            );
        }
        if !report.is_empty() {
            print_stdout(indented(&report));
        }
    }
}

impl Args {
    fn shows_usage(&self) -> bool {
        self.verbose || io::stdout().is_terminal()
    }

    fn rerun(&self, case: &Case) -> String {
        let not_a_flag = if case.name.starts_with('-') { "./" } else { "" };
        let mut words = vec!["verify".into(), format!("{not_a_flag}{}", case.name)];
        if let Some(root) = &self.testdata {
            words.extend(["--testdata".into(), root.display().to_string()]);
        }
        if let Some(command) = &self.program {
            words.extend(["--program".into(), command.text.clone()]);
        }
        xtask_command(words.into_iter().chain(self.flags.to_words()))
    }
}
