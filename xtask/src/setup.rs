//! What every command that judges starts from: a problem, its built programs, and its judge.

mod bundling;
mod checker_trial;
mod debug_build;
mod timing;

use std::env;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};

use crate::judge::{
    doubt_on_lines, lines_at_fault, run_alone, AnswerNeed, Comparison, Expected, Helper, Judge,
    NeedsAnswer, Outcome, Protocol, Verdict,
};
use crate::os::{lock, Limits, Program, UserCommand, MIB};
use crate::project::{Built, CaseSet, Problem, Profile, Role, Settings, Workspace};
use crate::report::{one_line, path_from, xtask_command};
pub use bundling::{bundle, bundle_for_timing};
use checker_trial::CheckerTrial;
pub use debug_build::Crash;
use debug_build::DebugBuild;
pub use timing::Timing;

/// The most that a generated input may hold, unless a command asks for more.
const LONGEST_INPUT: usize = 256 * MIB;

/// How long the search for the lines at fault may take, for all of a problem's failures together.
const SEARCH_TIME: Duration = Duration::from_secs(2);

/// What a command asks for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub workspace: &'a Workspace,
    pub flags: &'a Settings,
    /// The folder of `--testdata`, which takes the place of the workspace's.
    pub testdata: Option<&'a Path>,
    /// The command of `--program`, which takes the solution's place.
    pub substitute: Option<&'a UserCommand>,
    /// The command of `--generator`, which takes the place of the example.
    pub generator: Option<&'a UserCommand>,
    /// The examples to build, beside the helpers.
    pub examples: &'a [Role],
    /// The checker and the interactor, unless the command does without them.
    pub helpers: &'a [Role],
    /// How the solutions are built.
    pub profile: Profile,
    /// The generator is stopped once it has printed more bytes than this.
    pub longest_input: usize,
}

/// The programs of all the problems that a command works on.
pub struct Programs<'a> {
    request: Request<'a>,
    pub solutions: Built,
    examples: Built,
}

/// One problem, ready to be judged.
pub struct Setup<'a> {
    pub judge: Judge,
    pub programs: &'a Programs<'a>,
    /// There is no problem if a `--program` runs on cases that belong to no crate.
    problem: Option<&'a Problem>,
    solution: Program,
    /// A `--program` has no such build, since it is not ours to build.
    pub debug_build: Option<DebugBuild<'a>>,
    pub timing: Option<Timing<'a>>,
    pub checker_trial: CheckerTrial,
    search_time_left: Mutex<Duration>,
}

impl<'a> Request<'a> {
    pub fn new(workspace: &'a Workspace, flags: &'a Settings, examples: &'a [Role]) -> Self {
        Self {
            workspace,
            flags,
            testdata: None,
            substitute: None,
            generator: None,
            examples,
            helpers: &[Role::Interactor, Role::Checker],
            profile: Profile::Optimised,
            longest_input: LONGEST_INPUT,
        }
    }

    pub fn build(self, problems: &[&Problem]) -> Result<Programs<'a>> {
        // Solutions are built apart, since an example's dependencies could turn on more features.
        let roles = self.substitute.map_or(&[Role::Solution][..], |_| &[]);
        let solutions = self.workspace.build(problems, roles, self.profile)?;
        // Without its solution a problem needs no examples, which would only repeat the errors.
        let mut problems = problems.to_vec();
        problems
            .retain(|problem| roles.iter().all(|&role| solutions.program(problem, role).is_ok()));
        // Their speed decides nothing, so they always get the build that is quick to make.
        let roles = [self.examples, self.helpers].concat();
        let examples = self.workspace.build(&problems, &roles, Profile::Optimised)?;
        Ok(Programs { request: self, solutions, examples })
    }
}

impl<'a> Programs<'a> {
    pub fn set_up(&'a self, problem: Option<&'a Problem>) -> Result<Setup<'a>> {
        let (solution, debug_build) = match self.request.substitute {
            Some(command) => (command.program.clone(), None),
            None => {
                let problem = problem.context("no crate solves it")?;
                let solution = self.solutions.program(problem, Role::Solution)?;
                (solution, Some(DebugBuild::new(self.request.workspace, problem)))
            }
        };
        let timing = debug_build
            .as_ref()
            .and_then(|_| Timing::of(self.request.workspace, &self.solutions, problem?));
        let judge = self.judge(problem)?;
        let mut cases =
            self.request.testdata.map_or_else(|| self.request.workspace.testdata(), Path::to_owned);
        cases.extend(problem.map(|problem| &problem.name));
        Ok(Setup {
            judge,
            programs: self,
            problem,
            solution,
            debug_build,
            timing,
            checker_trial: CheckerTrial::new(cases),
            search_time_left: Mutex::new(SEARCH_TIME),
        })
    }

    /// A flag that chooses how to judge replaces the way that the manifest chose. The limits stay.
    pub fn judge(&self, problem: Option<&Problem>) -> Result<Judge> {
        let flags = self.request.flags;
        let manifest = problem.map(Problem::settings).transpose()?.unwrap_or_default();
        let (way, owner) = if flags.chooses_a_way() { (flags, None) } else { (&manifest, problem) };

        let helper = |command: &Option<UserCommand>, role| {
            let program = match (command, owner) {
                (Some(command), None) => command.program.clone(),
                (Some(command), Some(owner)) => command.program.clone().in_folder(owner.folder()),
                (None, Some(owner)) if owner.has(role) => {
                    match self.request.helpers.contains(&role) {
                        true => self.examples.program(owner, role)?.in_folder(owner.folder()),
                        // The command never calls it, and needs only to know that there is one.
                        false => Program::default(),
                    }
                }
                (None, _) => return anyhow::Ok(None),
            };
            let protocol = flags.protocol.or(way.protocol).unwrap_or(Protocol::Testlib);
            let answer_need = match command {
                _ if flags.answer_optional || way.answer_optional => AnswerNeed::Never,
                Some(_) => AnswerNeed::Unknown,
                None => AnswerNeed::FailsIfMissing,
            };
            Ok(Some(Helper::new(program, protocol, flags.limits(), answer_need)))
        };
        let comparison = match way.comparison(flags)? {
            Some(comparison) => comparison,
            None => helper(&way.checker, Role::Checker)?
                .map_or(Comparison::Bytes { is_chosen: false }, Comparison::Checker),
        };
        let interactor = helper(&way.interactor, Role::Interactor)?;
        Ok(Judge { comparison, interactor, limits: flags.limit_flags.or(manifest.limits()) })
    }
}

/// Wherever a method takes `args`, they are the arguments of the case set.
impl Setup<'_> {
    pub fn has_substitute(&self) -> bool {
        self.debug_build.is_none()
    }

    /// The program to judge. A `--program` gets no `args`.
    pub fn solution(&self, args: &[String]) -> Program {
        let program = self.solution.clone();
        if self.has_substitute() {
            program
        } else {
            program.for_cases(args)
        }
    }

    /// What `judge` makes of the solution, on a case in `folder`. After a TLE, the bundle decides.
    pub fn judge_solution(
        &self,
        folder: &str,
        args: &[String],
        expected: &Expected,
        judge: impl Fn(&Program, &Expected) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let outcome = judge(&self.solution(args), expected)?;
        let timing = self.timing.as_ref().filter(|_| outcome.verdict == Verdict::TimeLimit);
        // A bundle's messages are plainer than the binary's, so a `.err` file does not bind it.
        let judge =
            |bundle: &Program| judge(bundle, &Expected { stderr: None, ..expected.clone() });
        timing.and_then(|timing| timing.run_bundle(folder, args, judge)).unwrap_or(Ok(outcome))
    }

    /// Judges `program` on a stored case. Without an answer, a checker may decide alone.
    pub fn judge_case(
        &self,
        program: &Program,
        input: &Path,
        expected: &Expected,
    ) -> Result<Outcome> {
        let name = one_line(input.file_stem().unwrap_or_default().display());
        let advice = format!("the .in has no answer: add {name}.out or {name}.ans");
        let judge = || {
            // A dialogue shows only once it is played whether it needs an answer.
            if expected.stdout.is_none() && self.judge.interactor.is_none() {
                let checker = self.judge.checker().with_context(|| advice.clone())?;
                self.checker_trial.ensure_may_decide_alone(&self.judge, checker)?;
            }
            let mut outcome = self.judge.run(program, input, expected)?;
            self.compare(&mut outcome, input, expected).map(|()| outcome)
        };
        judge().map_err(|error| NeedsAnswer::advise(error, &advice))
    }

    /// Like [`Judge::compare`], but a checker decides alone only if it may.
    pub fn compare(&self, outcome: &mut Outcome, input: &Path, expected: &Expected) -> Result<()> {
        let is_alone = outcome.is_accepted() && self.judge.lacks_answer(expected, &outcome.output);
        if let Some(checker) = self.judge.checker().filter(|_| is_alone) {
            self.checker_trial.ensure_may_decide_alone(&self.judge, checker)?;
        }
        self.judge.compare(outcome, input, expected)
    }

    /// The `run` command for `input`, unless a flag has replaced a program that `run` would take.
    pub fn run_command(&self, set: &CaseSet, input: &Path, flags: Vec<String>) -> Option<String> {
        let given = self.programs.request.flags;
        let changes_dialogue = given.interactor.is_some()
            || set.problem.is_interactive() && (given.chooses_a_way() || given.protocol.is_some());
        let input = path_from(&env::current_dir().ok()?, input);
        let words = ["run".into(), set.to_string(), "--input".into(), input].into_iter();
        (!self.has_substitute() && !changes_dialogue).then(|| xtask_command(words.chain(flags)))
    }

    /// A line for a report that has cut the dialogue on `input`, if `run` can show it whole.
    pub fn whole_dialogue(&self, set: &CaseSet, input: &Path) -> Option<String> {
        let limits = self.programs.request.flags.limit_flags.to_words();
        Some(format!("the whole dialogue: {}", self.run_command(set, input, limits)?))
    }

    pub fn reference(&self, args: &[String]) -> Result<Program> {
        Ok(self.example(Role::Reference)?.for_cases(args))
    }

    /// What the generator prints. A `--generator` gets no `args`.
    pub fn generate(
        &self,
        args: &[String],
        seed: u64,
        size: u64,
        limits: Limits,
    ) -> Result<Vec<u8>> {
        let numbers = [seed.to_string(), size.to_string()];
        let generator = match self.programs.request.generator {
            Some(command) => command.program.clone().unjudged().with_args(numbers),
            None => self.example(Role::Generator)?.with_args(numbers).for_cases(args),
        };
        let most = self.programs.request.longest_input;
        let outcome = run_alone(&generator, None, limits, most)?;
        ensure!(
            outcome.verdict != Verdict::OutputLimit,
            "the generator printed more than {} MiB on seed {seed}, size {size}, so it was stopped",
            most / MIB
        );
        let failure = || format!("the generator failed on seed {seed}, size {size}");
        Ok(outcome.accepted().with_context(failure)?.output)
    }

    /// Lines for the report on `failure`, if more runs of the solution show where or why it fails.
    pub fn explain(
        &self,
        failure: &Outcome,
        args: &[String],
        input: &Path,
        expected: &Expected,
    ) -> Option<String> {
        let lines = self.lines_at_fault(failure, args, input);
        let lines =
            lines.map(|lines| lines + &doubt_on_lines(failure, expected).unwrap_or_default());
        let build = self.debug_build.as_ref();
        let cause = build.and_then(|it| it.explain(failure, &self.judge, args, input, expected));
        lines.into_iter().chain(cause).reduce(|lines, cause| format!("{lines}\n{cause}"))
    }

    fn lines_at_fault(&self, failure: &Outcome, args: &[String], input: &Path) -> Option<String> {
        let mut left = lock(&self.search_time_left);
        if left.is_zero() || self.judge.interactor.is_some() {
            return None;
        }
        let (deadline, mebibytes) = (Instant::now() + *left, self.judge.limits.mebibytes);
        let lines = lines_at_fault(&self.solution(args), input, failure, mebibytes, deadline);
        *left = deadline.saturating_duration_since(Instant::now());
        lines
    }

    fn example(&self, role: Role) -> Result<Program> {
        let problem = self.problem.context("no crate solves it")?;
        Ok(self.programs.examples.program(problem, role)?.unjudged())
    }
}
