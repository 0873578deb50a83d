//! `cargo xtask verify`: every case through the real binary, compared byte for byte.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::judging::verdict::{judge, Failure};
use crate::parallel::find_in_order;
use crate::process::{Limits, UserCommand};
use crate::text::{indented, say, xtask_command};
use crate::workspace::cases::{self, Case};
use crate::workspace::{Built, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Paths below the test data: a problem, a folder or a case
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,

    /// Run another tree of the same layout
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,

    /// Run this command instead, without the folders' `args` and ignoring `.err` files
    #[arg(long, value_name = "CMD")]
    program: Option<UserCommand>,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
}

pub fn run(args: &Args) -> ExitCode {
    let mut score = Score::default();
    if let Err(error) = verify(args, &mut score) {
        score.refuse(format!("{error:#}"));
    }
    say(format_args!("{} passed, {} failed", score.passed, score.failed));
    ExitCode::from(u8::from(score.failed > 0))
}

fn verify(args: &Args, score: &mut Score) -> Result<()> {
    let workspace = Workspace::find()?;
    let root = args.testdata.clone().unwrap_or_else(|| workspace.testdata());
    let cases = choose(args, &workspace, &root, score)?;

    let has_cases = |name: &str| cases.iter().any(|case| case.problem() == name);
    let problems: Vec<_> = workspace.problems.iter().filter(|p| has_cases(&p.name)).collect();
    let needs_build = args.program.is_none() && !problems.is_empty();
    let built = if needs_build { Built::release(&problems, &[])? } else { Built::default() };

    let check = |case: &Case| {
        let mut expected = case.expected()?;
        let program = match &args.program {
            Some(command) => {
                expected.stderr = None;
                command.program.clone()
            }
            None => built.binary(workspace.problem(case.problem())?)?.with_args(&case.args()?),
        };
        judge(&program, &case.input(), &expected, &args.limits)
    };
    let work = |index: usize| (&cases[index], check(&cases[index]));
    find_in_order(cases.len(), work, |(case, outcome)| {
        score.record(args, case, outcome);
        None::<()>
    });
    Ok(())
}

/// The cases to run. Whatever could let the run pass by accident is refused here.
fn choose(args: &Args, workspace: &Workspace, root: &Path, score: &mut Score) -> Result<Vec<Case>> {
    let is_chosen =
        |name: &str| args.filters.is_empty() || args.filters.iter().any(|f| selects(f, name));
    let mut cases = cases::find(root)?;

    let unreadable = || format!("cannot read {}", root.display());
    let mut folders = Vec::new();
    for entry in fs::read_dir(root).with_context(unreadable)? {
        let path = entry.with_context(unreadable)?.path();
        if path.is_dir() && !cases::is_hidden(&path) {
            folders.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
        }
    }
    folders.sort();

    if args.testdata.is_none() {
        for problem in workspace.problems.iter().filter(|problem| is_chosen(&problem.name)) {
            if cases.iter().all(|case| case.problem() != problem.name) {
                score
                    .refuse(format!("{0}: the problem has no cases in testdata/{0}", problem.name));
            }
        }
    }
    for filter in &args.filters {
        if !cases.iter().any(|case| selects(filter, &case.name)) {
            score.refuse(format!("the filter `{filter}` matches no case below {}", root.display()));
        }
    }
    cases.retain(|case| is_chosen(&case.name));
    for folder in folders {
        let Err(error) = workspace.problem(&folder) else {
            continue;
        };
        if is_chosen(&folder) || cases.iter().any(|case| case.problem() == folder) {
            score.refuse(format!("{folder}: {error}"));
            cases.retain(|case| case.problem() != folder);
        }
    }
    for stray in cases.extract_if(.., |case| !case.name.contains('/')) {
        score.refuse(format!("{}: a case must be inside its problem's folder", stray.name));
    }
    if cases.is_empty() && score.failed == 0 {
        score.refuse(format!("there are no cases in {}", root.display()));
    }
    Ok(cases)
}

/// A filter matches whole parts of a path. It may end in `.in`, as a shell completes it.
fn selects(filter: &str, name: &str) -> bool {
    let filter = filter.trim_start_matches("./");
    Path::new(name).starts_with(filter) || filter.strip_suffix(".in") == Some(name)
}

impl Score {
    fn refuse(&mut self, message: String) {
        self.failed += 1;
        say(format_args!("error: {message}"));
    }

    fn record(&mut self, args: &Args, case: &Case, outcome: Result<Result<(), Failure>>) {
        match outcome {
            Ok(Ok(())) => {
                self.passed += 1;
                say(format_args!("AC  {}", case.name));
            }
            Ok(Err(Failure { verdict, report })) => {
                self.failed += 1;
                let (report, rerun) = (indented(&report), args.rerun(case));
                say(format_args!("{verdict:3} {}\n{report}\n    rerun: {rerun}", case.name));
            }
            Err(error) => self.refuse(format!("{}: {error:#}", case.name)),
        }
    }
}

impl Args {
    fn rerun(&self, case: &Case) -> String {
        let mut words = vec!["verify".into(), case.name.clone()];
        if let Some(root) = &self.testdata {
            words.extend(["--testdata".into(), root.display().to_string()]);
        }
        if let Some(command) = &self.program {
            words.extend(["--program".into(), command.text.clone()]);
        }
        xtask_command(words.into_iter().chain(self.limits.to_words()))
    }
}
