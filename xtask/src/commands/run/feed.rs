//! What the solution reads under `run`: a stream, or the replies of its interactor.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};
use same_file::Handle;

use crate::judge::{Expected, Judge, Outcome, Transcript};
use crate::os::{self, scratch, Limits, OutputLimits, Program, Running, MIB};
use crate::project::{cases, Problem};
use crate::setup::Programs;

/// A timed run prints into a pipe, which costs what it does under `verify`. No answer says how much
/// to expect, so this only keeps a flood from filling the memory.
const COLLECTED: OutputLimits = OutputLimits::for_stdout(1024 * MIB);

pub(super) enum Feed {
    /// A file, and where the solution starts in it.
    File(File, u64),
    /// A terminal, a pipe or the like. Without a file, it is standard input.
    Stream(Option<File>),
    /// A case to play: its input, and its answer if it has one.
    Dialogue(Box<Judge>, PathBuf, Expected),
}

impl Feed {
    /// `path` is that of `--input`.
    pub fn new(path: Option<&Path>, programs: &Programs, problem: &Problem) -> Result<Self> {
        let Some(path) = path else {
            let stdin = Handle::stdin().and_then(|stdin| stdin.as_file().try_clone());
            return Ok(stdin.map_or(Self::Stream(None), Self::from_file));
        };
        let unreadable = || format!("cannot read {}", path.display());
        ensure!(!path.is_dir(), "{}: it is a folder", unreadable());
        if !problem.is_interactive() {
            return Ok(Self::from_file(File::open(path).with_context(unreadable)?));
        }
        let judge = programs.judge(Some(problem))?;
        let (input, expected) = match cases::with_input(path).with_context(unreadable)? {
            Some(case) => (case.input()?.into(), case.expected()?),
            // It is copied, since a path such as `/dev/stdin` means something else to the interactor.
            None => {
                let copy = scratch::file(&fs::read(path).with_context(unreadable)?)?;
                (copy.keep()?, Expected::NO_ANSWER)
            }
        };
        Ok(Self::Dialogue(judge.into(), input, expected))
    }

    fn from_file(mut file: File) -> Self {
        let is_regular = file.metadata().is_ok_and(|it| it.is_file()) && !os::is_pipe(&file);
        match file.stream_position() {
            Ok(start) if is_regular => Self::File(file, start),
            _ => Self::Stream(Some(file)),
        }
    }

    /// Runs `program` for a person to watch.
    pub fn run_attended(&self, program: Program, limits: Limits) -> Result<Outcome> {
        let file = match self {
            Self::File(file, _) => Some(file),
            Self::Stream(file) => file.as_ref(),
            Self::Dialogue(..) => return self.run_again(&program.attended(), limits),
        };
        let (is_typed, is_piped) = match file {
            Some(file) => (file.is_terminal(), os::is_pipe(file)),
            None => (io::stdin().is_terminal(), os::is_pipe(&io::stdin())),
        };
        // A person, or the program at the other end of a pipe, may keep it waiting for any time.
        let may_wait = is_typed || is_piped || os::is_pipe(&io::stdout());
        let program = if is_typed { program.reading_the_terminal() } else { program };
        let stdin = file.map(File::try_clone).transpose()?.map_or(Stdio::inherit(), Stdio::from);
        let running =
            Running::start(&program.attended(), stdin, Stdio::inherit(), limits, COLLECTED)?;
        let tree = Arc::clone(&running.tree);
        let run =
            running.wait_excusing(|| if may_wait { tree.lifetime() } else { Duration::ZERO })?;
        Ok(Outcome::of(run, 0))
    }

    /// Runs `program` from the start of the input, as `verify` would.
    pub fn run_again(&self, program: &Program, limits: Limits) -> Result<Outcome> {
        match self {
            Self::File(file, start) => {
                let mut stdin = file.try_clone()?;
                stdin.seek(SeekFrom::Start(*start))?;
                let running =
                    Running::start(program, stdin.into(), Stdio::piped(), limits, COLLECTED);
                Ok(Outcome::of(running?.wait()?, 0))
            }
            Self::Stream(_) => bail!("the input cannot be read again"),
            Self::Dialogue(judge, input, expected) => {
                let mut outcome = judge.with_limits(limits).run(program, input, expected)?;
                outcome.dialogue = Transcript::default();
                Ok(outcome)
            }
        }
    }

    /// How the last line starts if the program has ended well.
    pub fn verdict_on_success(&self, outcome: &Outcome) -> &'static str {
        match self {
            Self::File(..) | Self::Stream(_) => "",
            Self::Dialogue(judge, ..) if judge.compares(&outcome.output) => {
                "the interactor found no fault, but the output was not checked: "
            }
            Self::Dialogue(..) => "AC: ",
        }
    }
}
