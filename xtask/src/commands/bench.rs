//! `cargo xtask bench`: how far each judge variant is from the cost of its I/O alone.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};

use crate::judge::{run_alone, Expected, Outcome};
use crate::os::{scratch, Limits, OutputLimits, Program, Running, UserCommand, MIB};
use crate::project::{CaseSet, Profile, Role, Settings, Workspace};
use crate::report::{error_line, milliseconds, one_line, print_stderr, print_stdout, progress_bar};
use crate::setup::{Programs, Request};

const ROUNDS: usize = 11;
const SEED: u64 = 1;
const BLOCK: usize = 128 * 1024;

/// The most that a generated input, or the output for it, may hold.
const MOST_DATA: usize = 4000 * MIB;

#[derive(clap::Args)]
pub struct Args {
    /// What to time. A problem stands for all its judge variants [default: every problem]
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    sets: Vec<String>,

    /// Also time this command, which gets no `args` and must be judged right
    #[arg(long, value_name = "CMD")]
    against: Option<UserCommand>,

    /// The generator's size, in place of each variant's own
    #[arg(long, value_name = "N")]
    size: Option<u64>,

    #[command(flatten)]
    pub flags: Settings,
}

/// A problem that cannot be timed is reported, and the others are timed all the same.
pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let all: Vec<_> = workspace.problems.iter().map(|problem| problem.name.clone()).collect();
    let (mut sets, mut errors) = (Vec::new(), Vec::new());
    for name in if args.sets.is_empty() { &all } else { &args.sets } {
        match choose(&workspace, name) {
            Ok(chosen) => sets.extend(chosen),
            Err(error) => errors.push(error),
        }
    }
    ensure!(sets.len() + errors.len() > 0, "there is no judge variant to time");
    let problems: Vec<_> = sets.iter().map(|set| set.problem).collect();
    let request = Request::new(&workspace, &args.flags, &[Role::Generator]);
    let programs = Request { profile: Profile::Release, longest_input: MOST_DATA, ..request }
        .build(&problems)?;

    let mut headings =
        vec!["variant", "size", "input", "output", "time", "throughput", "floor", "ratio"];
    if args.against.is_some() {
        headings.extend(["against", "against/ours"]);
    }
    let mut table = vec![headings.into_iter().map(String::from).collect()];
    for set in &sets {
        match measure(args, set, &programs) {
            Ok(row) => table.push(row),
            Err(error) => errors.push(error.context(one_line(set))),
        }
    }
    if table.len() > 1 {
        print_table(&table);
    }
    errors.iter().for_each(|error| print_stderr(error_line(error)));
    Ok(ExitCode::from(u8::from(!errors.is_empty())))
}

fn choose<'a>(workspace: &'a Workspace, name: &str) -> Result<Vec<CaseSet<'a>>> {
    match CaseSet::named(workspace, Some(name))? {
        own if own.is_problems_own() => CaseSet::variants(workspace, own.problem),
        set => Ok(vec![set]),
    }
}

/// One row of the table.
fn measure(args: &Args, set: &CaseSet, programs: &Programs) -> Result<Vec<String>> {
    let bar = progress_bar(ROUNDS, set);
    // A manifest's limits are for the judge's inputs, and these are far larger.
    let limits = args.flags.limits();
    let setup = programs.set_up(Some(set.problem))?;
    let judge = setup.judge.with_limits(limits);
    ensure!(
        judge.interactor.is_none(),
        "bench times from file to file, so it cannot work with an interactor"
    );
    let size = args.size.unwrap_or(set.variant()?.bench_size);
    let input = scratch::file(&setup.generate(&set.args, SEED, size, limits)?)?;

    let solution = setup.solution(&set.args);
    let outcome = run_alone(&solution, Some(&input), limits, MOST_DATA)?;
    let answer = outcome.accepted().context("the solution failed")?.output;
    let (input_bytes, output_bytes) = (fs::metadata(&input)?.len(), answer.len() as u64);
    let expected = Expected::printed_by("our output", answer);
    let rival = args.against.as_ref().map(|command| &command.program);
    if let Some(rival) = rival {
        judge
            .judge(rival, &input, &expected)?
            .accepted()
            .context("the --against program is not timed")?;
    }
    drop(expected);

    let [mut ours, mut floor, mut theirs] = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
        floor = floor.min(between_files(&input, |from, to| move_bytes(from, to, output_bytes))?);
        ours = ours.min(between_files(&input, |from, to| execute(&solution, from, to, limits))?);
        if let Some(rival) = rival {
            theirs =
                theirs.min(between_files(&input, |from, to| execute(rival, from, to, limits))?);
        }
        bar.inc(1);
    }

    let megabytes = |bytes: u64| bytes as f64 / 1e6;
    let mut row = vec![
        one_line(set),
        size.to_string(),
        format!("{:.1} MB", megabytes(input_bytes)),
        format!("{:.1} MB", megabytes(output_bytes)),
        milliseconds(ours),
        format!("{:.0} MB/s", megabytes(input_bytes + output_bytes) / ours.as_secs_f64()),
        milliseconds(floor),
        format!("{:.2}x", ours.div_duration_f64(floor)),
    ];
    if rival.is_some() {
        row.extend([milliseconds(theirs), format!("{:.2}x", theirs.div_duration_f64(ours))]);
    }
    Ok(row)
}

/// Gives `task` the input and a new file. Deleting that file is not timed.
fn between_files(
    input: &Path,
    task: impl FnOnce(File, File) -> Result<Duration>,
) -> Result<Duration> {
    let output = scratch::file(b"")?;
    task(File::open(input)?, File::options().write(true).open(&output)?)
}

fn execute(program: &Program, from: File, to: File, limits: Limits) -> Result<Duration> {
    let run = Running::start(program, from.into(), to.into(), limits, OutputLimits::for_stdout(0))?
        .wait()?;
    Ok(Outcome::of(run, 0).accepted().context("a timed run failed")?.usage.time)
}

/// The floor: read the input, and write as many bytes as the output has.
fn move_bytes(mut from: File, mut to: File, output_bytes: u64) -> Result<Duration> {
    let started = Instant::now();
    let mut block = vec![0; BLOCK];
    while from.read(&mut block)? > 0 {}
    for written in (0..output_bytes).step_by(BLOCK) {
        to.write_all(&block[..(output_bytes - written).min(BLOCK as u64) as usize])?;
    }
    Ok(started.elapsed())
}

fn print_table(rows: &[Vec<String>]) {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in rows {
        let cells = row.iter().enumerate().map(|(column, cell)| match column {
            0 => format!("{cell:<0$}", width(column)),
            _ => format!("{cell:>0$}", width(column)),
        });
        print_stdout(cells.collect::<Vec<_>>().join("  "));
    }
}
