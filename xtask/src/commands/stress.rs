//! `cargo xtask stress`: generated inputs through two programs, and the smallest that tells them apart.

mod save;
mod search;

use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::judge::overflow::Checked;
use crate::judge::{Expected, Judge, Outcome};
use crate::os::scratch;
use crate::os::{Program, UserCommand};
use crate::project::build::{Built, Mode, Role};
use crate::project::case_set::CaseSet;
use crate::project::settings::Settings;
use crate::project::Workspace;
use crate::report::{counted, excerpt, indented, one_line, print_stdout, xtask_command};
use search::{size_of, Search};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to use
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    folder: String,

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
    pub flags: Settings,
}

struct Stress<'a> {
    args: &'a Args,
    folder: CaseSet<'a>,
    built: Built,
    judge: Judge,
    solution: Program,
}

struct Finding {
    seed: u64,
    input: Vec<u8>,
    culprit: Culprit,
    expected: Expected,
    outcome: Outcome,
}

/// The program that a finding's verdict is about.
#[derive(Clone, Copy, PartialEq)]
enum Culprit {
    Solution,
    Reference,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let folder = CaseSet::named(&workspace, &args.folder)?;
    if let Some(name) = &args.save {
        save::check_free(&folder, name)?;
    }
    let mut roles = vec![Role::Generator, Role::Reference, Role::Checker, Role::Interactor];
    roles.extend(args.program.is_none().then_some(Role::Solution));
    let built = workspace.build(&[folder.problem], &roles, Mode::Quick)?;
    let solution = match &args.program {
        Some(command) => command.program.clone(),
        None => folder.program(&built, Role::Solution)?,
    };
    let judge = args.flags.judge(Some(folder.problem), &built)?;
    let stress = Stress { args, folder, built, judge, solution };

    let Some(finding) = Search::new(&stress).smallest_finding()? else {
        let runs = counted(args.runs as usize, "run");
        print_stdout(format_args!("{}: no difference in {runs}", one_line(&stress.folder)));
        return Ok(ExitCode::SUCCESS);
    };
    stress.show(&workspace, &finding);
    if let Some(name) = &args.save {
        stress.save(&finding, name).context("the finding is not saved")?;
    }
    Ok(ExitCode::FAILURE)
}

impl Stress<'_> {
    /// Runs both programs on `input`.
    fn try_input(&self, seed: u64, input: Vec<u8>) -> Result<Option<Finding>> {
        let file = scratch::file(&input)?;
        let mut expected = Expected::NO_ANSWER;
        // A dialogue comes first, since it may need no answer, and so no reference.
        let dialogue = self
            .judge
            .interactor
            .as_ref()
            .map(|_| self.judge.run(&self.solution, &file, &expected));
        let dialogue = dialogue.transpose()?;
        let needs_answer = |outcome: &Outcome| {
            outcome.is_accepted() && (self.judge.has_output(outcome) || self.args.against.is_some())
        };
        if dialogue.as_ref().is_none_or(needs_answer) {
            let other = match &self.args.against {
                Some(command) => command.program.clone(),
                None => self.folder.program(&self.built, Role::Reference)?,
            };
            let outcome = self.lenient_judge().run(&other, &file, &expected)?;
            if !outcome.is_accepted() {
                return Ok(Some(Finding {
                    seed,
                    input,
                    culprit: Culprit::Reference,
                    expected,
                    outcome,
                }));
            }
            expected = Expected::printed_by(self.reference_name(), outcome.output);
        }
        let outcome = match dialogue {
            Some(outcome) => self.judge.check(outcome, &file, &expected)?,
            None => self.judge.judge(&self.solution, &file, &expected)?,
        };
        let has_failed = !outcome.is_accepted();
        Ok(has_failed.then_some(Finding {
            seed,
            input,
            culprit: Culprit::Solution,
            expected,
            outcome,
        }))
    }

    /// A manifest's limits bind only the solution, and not a naive reference.
    fn lenient_judge(&self) -> Judge {
        self.judge.with_limits(self.args.flags.limits())
    }

    fn reference_name(&self) -> &'static str {
        self.args.against.as_ref().map_or("the reference", |_| "the --against program")
    }

    fn show(&self, workspace: &Workspace, finding: &Finding) {
        let Finding { seed, outcome, .. } = finding;
        let culprit = match (finding.culprit, &self.args.program) {
            (Culprit::Reference, _) => self.reference_name(),
            (Culprit::Solution, Some(_)) => "the --program command",
            (Culprit::Solution, None) => &self.folder.problem.name,
        };
        outcome
            .verdict
            .print_stdout(format_args!(" from {culprit} at size {}, seed {seed}", size_of(*seed)));
        print_stdout(indented(&outcome.report()));
        if finding.culprit == Culprit::Solution && self.args.program.is_none() {
            self.explain(workspace, finding).inspect(|cause| print_stdout(indented(cause)));
        }
        print_stdout(format_args!("input:\n{}", excerpt(&finding.input, 500, 0, 1000)));
        print_stdout(format_args!("reproduce: {}", self.command_for(*seed)));
    }

    fn explain(&self, workspace: &Workspace, finding: &Finding) -> Option<String> {
        let input = scratch::file(&finding.input).ok()?;
        let checked = Checked::new(workspace, self.folder.problem);
        checked.explain(&finding.outcome, &self.judge, &self.folder.args, &input, &finding.expected)
    }

    /// The command that tries just this seed.
    fn command_for(&self, seed: u64) -> String {
        let mut words = vec!["stress".into(), self.args.folder.clone()];
        for (flag, command) in
            [("--program", &self.args.program), ("--against", &self.args.against)]
        {
            words.extend(command.iter().flat_map(|command| [flag.into(), command.text.clone()]));
        }
        words.extend(["--seed".into(), seed.to_string(), "--runs".into(), "1".into()]);
        xtask_command(words.into_iter().chain(self.args.flags.to_words()))
    }
}
