//! `cargo xtask verify`: every case through the real binary, and a report on each that fails.

mod choose;
mod filter;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{ensure, Error, Result};

use crate::judge::{input_report, Outcome, Transcript, CHECKED_ALONE};
use crate::os::parallel::{find_in_order, Jobs};
use crate::os::{Usage, UserCommand};
use crate::project::cases::Case;
use crate::project::{CaseSet, Problem, Settings, Unanswered, Workspace};
use crate::report::{
    counted, error_line, indented, milliseconds, one_line, path_from, print_stderr, print_stdout,
    xtask_command,
};
use crate::setup::{Request, Setup};
use choose::Choice;

/// After more cases than this, the failures have scrolled away, so they are named again.
const FEW_CASES: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A problem, a folder or a case, by its name below the test data or by its path
    /// [default: the problem that you are in, or else all]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,

    /// Take the cases from this folder; with --program they need no crate
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,

    /// Judge this command instead; it gets no `args`, and `.err` files are ignored
    #[arg(long, value_name = "CMD")]
    program: Option<UserCommand>,

    /// Show each case's time, memory and CPU time, and the stderr of those that pass too
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    pub flags: Settings,
}

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
    cases_run: usize,
    failed_problems: BTreeSet<String>,
    slowest: Option<(Duration, String)>,
    note_on_unanswered: Option<String>,
}

pub fn run(args: &Args) -> ExitCode {
    let mut score = Score::default();
    if let Err(error) = verify(args, &mut score) {
        score.refuse(None, &error);
    }
    score.note_on_unanswered.iter().for_each(print_stdout);
    if let Some((time, name)) = score.slowest.filter(|_| args.shows_usage()) {
        print_stdout(format_args!("slowest: {name}, {}", milliseconds(time)));
    }
    if score.cases_run > FEW_CASES && !score.failed_problems.is_empty() {
        print_stderr(format_args!("failed: {}", Vec::from_iter(score.failed_problems).join(", ")));
    }
    print_stdout(format_args!("{} passed, {} failed", score.passed, score.failed));
    ExitCode::from(u8::from(score.failed > 0))
}

fn verify(args: &Args, score: &mut Score) -> Result<()> {
    let workspace = Workspace::find()?;
    let is_bare = args.filters.is_empty() && args.testdata.is_none();
    let here =
        is_bare.then(|| workspace.problem_here()).flatten().map(|problem| problem.name.clone());
    let choice = Choice {
        filters: if here.is_some() { here.as_slice() } else { &args.filters },
        testdata: args.testdata.as_deref(),
        needs_crates: args.program.is_none(),
    };
    let (cases, unanswered) =
        choice.cases(&workspace, &mut |problem, error| score.refuse(problem, &error))?;
    score.note_on_unanswered = note_on(&unanswered, &workspace, &args.flags);
    ensure!(
        !cases.is_empty() || score.failed > 0,
        "there are no cases in {}",
        one_line(choice.root(&workspace).display())
    );

    let names: BTreeSet<_> = cases.iter().map(Case::problem).collect();
    let problem = |name: Option<&str>| workspace.problem(name?).ok();
    let problems: Vec<_> = names.iter().filter_map(|&name| problem(name)).collect();
    let request = Request::new(&workspace, &args.flags, &[]);
    let programs =
        Request { substitute: args.program.as_ref(), testdata: choice.testdata, ..request }
            .build(&problems)?;
    // A problem that cannot be set up is refused, and the others go on.
    let mut setups = BTreeMap::new();
    for name in names {
        match programs.set_up(problem(name)) {
            Ok(setup) => drop(setups.insert(name, setup)),
            Err(error) => score.refuse(name, &error.context(one_line(name.unwrap_or(".")))),
        }
    }
    let runs: Vec<_> =
        cases.iter().filter_map(|case| Some((case, setups.get(&case.problem())?))).collect();

    score.cases_run = runs.len();
    let work = |index: usize| (runs[index], judge(runs[index].1, runs[index].0));
    find_in_order(args.jobs, runs.len(), work, |((case, setup), outcome)| {
        match outcome {
            Err(error) => {
                let error = error.context(one_line(&case.name));
                score.refuse(case.problem().or(Some(&case.name)), &error);
                offer_whole_dialogue(&workspace, setup, case, error.downcast_ref());
            }
            Ok(outcome) if outcome.is_accepted() => score.record(args, case, &outcome),
            Ok(failure) => {
                score.record(args, case, &failure);
                if let Some(cause) = explain(setup, case, &failure) {
                    print_stdout(indented(&cause));
                }
                offer_whole_dialogue(&workspace, setup, case, Some(&failure.dialogue));
                print_stdout(indented(&format!("rerun: {}", args.rerun(case))));
            }
        }
        None::<()>
    });
    Ok(())
}

/// Says which inputs were left out, since the score alone would hide them.
fn note_on(unanswered: &[Unanswered], workspace: &Workspace, flags: &Settings) -> Option<String> {
    let Unanswered { name, answer } = unanswered.first()?;
    let problem =
        workspace.problem(name.split('/').next()?).ok().filter(|_| !flags.chooses_a_way());
    let has_interactor = flags.interactor.is_some() || problem.is_some_and(Problem::is_interactive);
    Some(format!(
        "note: {} with no answer did not run; the first, {}, needs {}{}",
        counted(unanswered.len(), "input"),
        one_line(name),
        one_line(path_from(&env::current_dir().unwrap_or_default(), answer)),
        if has_interactor { ", and with an interactor an empty one will do" } else { "" }
    ))
}

fn judge(setup: &Setup, case: &Case) -> Result<Outcome> {
    let (input, mut expected) = (case.input()?, case.expected()?);
    let mut args = Vec::new();
    match setup.has_substitute() {
        true => expected.stderr = None,
        false => args = case.args()?,
    }
    let folder = case.name.split_once('/').map_or("", |(_, below)| below);
    setup.judge_solution(folder, &args, &expected, |solution, expected| {
        setup.judge_case(solution, input, expected)
    })
}

fn explain(setup: &Setup, case: &Case, failure: &Outcome) -> Option<String> {
    setup.explain(failure, &case.args().ok()?, case.input().ok()?, &case.expected().ok()?)
}

/// Prints the `run` command for a case whose report has cut its `dialogue`, if there is one.
fn offer_whole_dialogue(
    workspace: &Workspace,
    setup: &Setup,
    case: &Case,
    dialogue: Option<&Transcript>,
) {
    let line = dialogue.filter(|it| it.is_cut).and_then(|_| {
        // `run` takes its `args` from a folder, so it needs one that has the case's.
        let (args, folders) = (case.args().ok()?, Path::new(&case.name).ancestors().skip(1));
        let mut sets = folders.filter_map(|name| CaseSet::named(workspace, name.to_str()).ok());
        setup.whole_dialogue(&sets.find(|set| set.args == args)?, case.input().ok()?)
    });
    line.inspect(|line| print_stdout(indented(line)));
}

impl Score {
    fn fail(&mut self, problem: Option<&str>) {
        self.failed += 1;
        self.failed_problems.extend(problem.map(one_line));
    }

    fn refuse(&mut self, problem: Option<&str>, error: &Error) {
        self.fail(problem);
        print_stdout(error_line(error));
    }

    fn record(&mut self, args: &Args, case: &Case, outcome: &Outcome) {
        let (name, verdict) = (one_line(&case.name), outcome.verdict);
        let Usage { time, cpu, memory, .. } = outcome.usage;
        let cpu = cpu.filter(|_| args.verbose).map(|cpu| format!("  CPU {}", milliseconds(cpu)));
        let cpu = cpu.unwrap_or_default();
        let usage =
            args.shows_usage().then(|| format!("  ({}, {memory}){cpu}", milliseconds(time)));
        let padding = " ".repeat(4 - verdict.name().len());
        verdict.print(format_args!("{padding}{name}{}", usage.unwrap_or_default()));
        self.slowest = self.slowest.take().max(Some((time, name)));

        let mut report = String::new();
        if outcome.is_accepted() {
            self.passed += 1;
            let note = outcome.was_checked_alone.then(|| CHECKED_ALONE.into());
            report.extend(args.verbose.then(|| outcome.report()).or(note));
        } else {
            self.fail(case.problem().or(Some(&case.name)));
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
