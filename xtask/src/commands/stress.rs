//! `cargo xtask stress`: generated inputs through two programs, and the smallest that tells them apart.

use std::fs::{self, File};
use std::io::Write;
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use tempfile::NamedTempFile;

use crate::judging::verdict::{judge, output_of, Expected, Failure, MIB};
use crate::parallel::find_in_order;
use crate::process::{Limits, Program, UserCommand};
use crate::text::{counted, head, indented, printable, progress_bar, say, xtask_command};
use crate::workspace::cases::{read_args, EXTENSIONS};
use crate::workspace::folder::Folder;
use crate::workspace::{Built, Workspace};

/// A seed also fixes the size, so one number names an input: seeds 0, 100, 200... have size 1.
const SIZES: u64 = 100;

/// How many seeds shrinking tries at each size.
const TRIES: u64 = 20;

const LONGEST_ANSWER: usize = 64 * MIB;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to use
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    folder: String,

    /// Compare with this command, which gets no `args`, instead of the reference
    #[arg(long, value_name = "CMD")]
    against: Option<UserCommand>,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// The seed of the first input; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Keep a finding in the folder as NAME.in, with the reference's answer as NAME.out
    #[arg(long, value_name = "NAME")]
    save: Option<String>,

    #[command(flatten)]
    limits: Limits,
}

struct Stress<'a> {
    args: &'a Args,
    folder: Folder<'a>,
    built: Built,
}

struct Finding {
    seed: u64,
    input: NamedTempFile,
    /// The program that the verdict is about.
    culprit: String,
    failure: Failure,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let folder = Folder::named(&workspace, &args.folder)?;
    if let Some(name) = &args.save {
        check_free(&folder, name)?;
    }
    let built = Built::release(&[folder.problem], &["generator", "reference"])?;
    let stress = Stress { args, folder, built };

    let runs = args.runs as usize;
    let Some(first) = stress.search("runs", runs, |run| args.seed.wrapping_add(run))? else {
        say(format_args!("{}: no difference in {}", stress.folder, counted(runs, "run")));
        return Ok(ExitCode::SUCCESS);
    };
    let smaller = (size_of(first.seed) - 1) * TRIES;
    let smallest =
        stress.search("shrinking", smaller as usize, |i| i / TRIES + i % TRIES * SIZES)?;
    let finding = smallest.unwrap_or(first);

    stress.show(&finding)?;
    if let Some(name) = &args.save {
        stress.save(&finding, name).context("the finding is not saved")?;
    }
    Ok(ExitCode::FAILURE)
}

fn size_of(seed: u64) -> u64 {
    seed % SIZES + 1
}

impl Stress<'_> {
    /// The first finding in order, whichever core met it first.
    fn search(
        &self,
        task: &'static str,
        count: usize,
        seed: impl Fn(u64) -> u64 + Sync,
    ) -> Result<Option<Finding>> {
        let bar = progress_bar(count).with_message(task);
        let work = |index: usize| self.try_seed(seed(index as u64));
        let found = find_in_order(count, work, |outcome| {
            bar.inc(1);
            outcome.transpose()
        });
        found.transpose()
    }

    fn try_seed(&self, seed: u64) -> Result<Option<Finding>> {
        let limits = &self.args.limits;
        let mut input = NamedTempFile::new()?;
        input.write_all(&self.folder.generate(&self.built, seed, size_of(seed), limits)?)?;

        let (source, other) = match &self.args.against {
            Some(command) => ("the --against program", command.program.clone()),
            None => ("the reference", self.reference()?),
        };
        let (culprit, verdict) = match self.answer(&other, &input)? {
            Err(failure) => (source, Err(failure)),
            Ok(answer) => {
                let solution = self.folder.solution(&self.built)?;
                let expected = Expected::printed_by(source, answer);
                (&*self.folder.problem.name, judge(&solution, input.path(), &expected, limits)?)
            }
        };
        Ok(verdict.err().map(|failure| Finding { seed, input, culprit: culprit.into(), failure }))
    }

    fn answer(&self, program: &Program, input: &NamedTempFile) -> Result<Result<Vec<u8>, Failure>> {
        output_of(program, Some(input.path()), &self.args.limits, LONGEST_ANSWER)
    }

    fn reference(&self) -> Result<Program> {
        let reference = self.built.example(self.folder.problem, "reference")?;
        Ok(reference.with_args(&self.folder.args))
    }

    fn show(&self, finding: &Finding) -> Result<()> {
        let (seed, Failure { verdict, report }) = (finding.seed, &finding.failure);
        say(format_args!(
            "{verdict} from {} at size {}, seed {seed}",
            finding.culprit,
            size_of(seed)
        ));
        say(indented(report));
        say(format_args!("input:\n{}", head(&fs::read(&finding.input)?, 500, 1000)));

        let mut words = vec!["stress".into(), self.folder.to_string()];
        if let Some(command) = &self.args.against {
            words.extend(["--against".into(), command.text.clone()]);
        }
        words.extend(["--seed".into(), seed.to_string(), "--runs".into(), "1".into()]);
        words.extend(self.args.limits.to_words());
        say(format_args!("reproduce: {}", xtask_command(words)));
        Ok(())
    }

    fn save(&self, finding: &Finding, name: &str) -> Result<()> {
        let answer = self.answer(&self.reference()?, &finding.input)?;
        let answer = answer.context("the reference gave no answer")?;
        fs::create_dir_all(&self.folder.path)?;
        for (extension, bytes) in [("in", fs::read(&finding.input)?), ("out", answer)] {
            let path = self.folder.path.join(format!("{name}.{extension}"));
            let written = File::create_new(&path).and_then(|mut file| file.write_all(&bytes));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        say(format_args!("saved: testdata/{}/{name}.in and .out", self.folder));
        Ok(())
    }
}

/// Refuses a name before the search, so that no finding is lost to it.
fn check_free(folder: &Folder, name: &str) -> Result<()> {
    let is_plain =
        !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':', '\n']);
    ensure!(is_plain && printable(name) == name, "`{name}` is not a plain file name");
    for extension in EXTENSIONS {
        let taken = folder.path.join(format!("{name}.{extension}")).symlink_metadata().is_ok();
        ensure!(!taken, "testdata/{folder}/{name}.{extension} exists already");
    }
    let has_same_args = read_args(&folder.path)? == folder.args;
    ensure!(has_same_args, "testdata/{folder} has an `args` file: name `{folder}/.` to use it");
    Ok(())
}
