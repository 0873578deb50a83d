//! What the solution reads under `run`: a stream, or the replies of its interactor.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use crate::judge::{interact, Expected, Helper, Outcome};
use crate::os::{self, scratch, Limits, OutputLimits, Program, Running};
use crate::project::{cases, Problem, Role};
use crate::setup::Programs;

const UNCOLLECTED: OutputLimits = OutputLimits::for_stdout(0);

pub(super) enum Feed {
    /// The file of `--input`, or else standard input.
    Stream(Option<PathBuf>),
    Dialogue {
        interactor: Box<Helper>,
        input: PathBuf,
        expected: Expected,
        has_checker: bool,
    },
}

impl Feed {
    pub fn new(path: Option<&Path>, programs: &Programs, problem: &Problem) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Stream(None)) };
        let manifest = problem.settings()?;
        let Some(interactor) = programs.helper(Role::Interactor, &manifest, Some(problem))? else {
            return Ok(Self::Stream(Some(path.into())));
        };
        let unreadable = || format!("cannot read {}", path.display());
        let (input, expected) = match cases::with_input(path).with_context(unreadable)? {
            Some(case) => (case.input()?.into(), case.expected()?),
            // It is copied, since a path such as `/dev/stdin` means something else to the interactor.
            None => {
                let copy = scratch::file(&fs::read(path).with_context(unreadable)?)?;
                (copy.keep()?, Expected::NO_ANSWER)
            }
        };
        let has_checker = manifest.checker.is_some() || problem.has(Role::Checker);
        Ok(Self::Dialogue { interactor: interactor.into(), input, expected, has_checker })
    }

    /// Runs `program` for a person to watch.
    pub fn run_attended(&self, program: Program, limits: Limits) -> Result<Outcome> {
        let Self::Stream(input) = self else {
            return self.run_silently(&program.attended(), limits);
        };
        let open = |path: &Path| {
            ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
            File::open(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let file = input.as_deref().map(open).transpose()?;
        let (is_typed, is_piped) = match &file {
            Some(file) => (file.is_terminal(), os::is_pipe(file)),
            None => (io::stdin().is_terminal(), os::is_pipe(&io::stdin())),
        };
        // A person, or the program at the other end of a pipe, may keep it waiting for any time.
        let may_wait = is_typed || is_piped || os::is_pipe(&io::stdout());
        let program = if is_typed { program.reading_the_terminal() } else { program };
        let stdin = file.map_or(Stdio::inherit(), Stdio::from);
        let running =
            Running::start(&program.attended(), stdin, Stdio::inherit(), limits, UNCOLLECTED)?;
        let tree = Arc::clone(&running.tree);
        let run =
            running.wait_excusing(|| if may_wait { tree.lifetime() } else { Duration::ZERO })?;
        Ok(Outcome::of(run, 0))
    }

    pub fn can_repeat(&self) -> bool {
        !matches!(self, Self::Stream(path) if !path.as_ref().is_some_and(|path| path.is_file()))
    }

    pub fn run_silently(&self, program: &Program, limits: Limits) -> Result<Outcome> {
        match self {
            Self::Stream(input) => {
                let stdin = File::open(input.as_ref().context("there is no file")?)?.into();
                Ok(Outcome::of(
                    Running::start(program, stdin, Stdio::null(), limits, UNCOLLECTED)?.wait()?,
                    0,
                ))
            }
            Self::Dialogue { interactor, input, expected, .. } => {
                let mut outcome = interact(
                    interactor,
                    program,
                    input,
                    expected,
                    limits,
                    OutputLimits::for_stdout(os::MIB),
                )?;
                outcome.dialogue = Default::default();
                Ok(outcome)
            }
        }
    }

    /// How the last line starts if the program has ended well.
    pub fn verdict_on_success(&self, outcome: &Outcome) -> &'static str {
        match self {
            Self::Stream(_) => "",
            Self::Dialogue { interactor, has_checker, .. }
                if interactor.leaves_to_check(&outcome.output, *has_checker) =>
            {
                "the interactor found no fault, but the output was not checked: "
            }
            Self::Dialogue { .. } => "AC: ",
        }
    }
}
