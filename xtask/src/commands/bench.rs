//! `cargo xtask bench`: how far each judge variant is from the cost of its I/O alone.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use indicatif::ProgressBar;

use crate::judging::verdict::{judge, output_of, Expected};
use crate::process::{Limits, Program, UserCommand};
use crate::text::{progress_bar, say};
use crate::workspace::folder::{Folder, MOST_DATA};
use crate::workspace::{Built, Variant, Workspace};

const ROUNDS: usize = 11;
const SEED: u64 = 1;
const BLOCK: usize = 128 * 1024;

#[derive(clap::Args)]
pub struct Args {
    /// What to time; a problem stands for its judge variants, and nothing for all of them
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    folders: Vec<String>,

    /// Also time this command, which gets no `args` and must print the same
    #[arg(long, value_name = "CMD")]
    against: Option<UserCommand>,

    /// The generator's size, in place of each variant's own
    #[arg(long, value_name = "N")]
    size: Option<u64>,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let folders = choose(&workspace, &args.folders)?;
    let problems: Vec<_> = folders.iter().map(|folder| folder.problem).collect();
    let built = Built::release(&problems, &["generator"])?;

    let mut headings =
        vec!["variant", "size", "input", "output", "time", "throughput", "floor", "ratio"];
    if args.against.is_some() {
        headings.extend(["against", "against/ours"]);
    }
    let mut table = vec![headings.into_iter().map(String::from).collect()];
    let bar = progress_bar(folders.len() * ROUNDS);
    for folder in &folders {
        bar.set_message(folder.to_string());
        table.push(measure(args, folder, &built, &bar).with_context(|| folder.to_string())?);
    }
    bar.finish_and_clear();
    print_table(&table);
    Ok(())
}

fn choose<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<Folder<'a>>> {
    let all: Vec<_> = workspace.problems.iter().map(|problem| problem.name.clone()).collect();
    let mut folders = Vec::new();
    for name in if names.is_empty() { &all } else { names } {
        match Folder::named(workspace, name)? {
            own if own.is_problems_own() => {
                folders.extend(Folder::variants(workspace, own.problem)?)
            }
            folder => folders.push(folder),
        }
    }
    ensure!(!folders.is_empty(), "there is no judge variant to time");
    Ok(folders)
}

/// One row of the table.
fn measure(args: &Args, folder: &Folder, built: &Built, bar: &ProgressBar) -> Result<Vec<String>> {
    let own_size = folder.variant().unwrap_or(&Variant::default()).bench_size;
    let size = args.size.unwrap_or(own_size);
    let scratch = tempfile::tempdir()?;
    let (input, output) = (scratch.path().join("input"), scratch.path().join("output"));
    fs::write(&input, folder.generate(built, SEED, size, &args.limits)?)?;

    let solution = folder.solution(built)?;
    let answer = output_of(&solution, Some(&input), &args.limits, MOST_DATA)?
        .context("the solution failed")?;
    let (input_bytes, output_bytes) = (fs::metadata(&input)?.len(), answer.len() as u64);
    let expected = Expected::printed_by("our output", answer);
    let rival = args.against.as_ref().map(|command| &command.program);
    if let Some(rival) = rival {
        let verdict = judge(rival, &input, &expected, &args.limits)?;
        verdict.context("the --against program is not timed")?;
    }
    drop(expected);

    let [mut ours, mut floor, mut theirs] = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
        floor = floor.min(timed(&input, &output, |from, to| move_bytes(from, to, output_bytes))?);
        ours = ours.min(timed(&input, &output, |from, to| execute(&solution, from, to))?);
        if let Some(rival) = rival {
            theirs = theirs.min(timed(&input, &output, |from, to| execute(rival, from, to))?);
        }
        bar.inc(1);
    }

    let megabytes = |bytes: u64| bytes as f64 / 1e6;
    let time = |duration: Duration| format!("{:.1} ms", duration.as_secs_f64() * 1e3);
    let mut row = vec![
        folder.to_string(),
        size.to_string(),
        format!("{:.1} MB", megabytes(input_bytes)),
        format!("{:.1} MB", megabytes(output_bytes)),
        time(ours),
        format!("{:.0} MB/s", megabytes(input_bytes + output_bytes) / ours.as_secs_f64()),
        time(floor),
        format!("{:.2}x", ours.div_duration_f64(floor)),
    ];
    if rival.is_some() {
        row.extend([time(theirs), format!("{:.2}x", theirs.div_duration_f64(ours))]);
    }
    Ok(row)
}

/// Times `task` from file to file. Freeing the last output is not part of that.
fn timed(
    input: &Path,
    output: &Path,
    task: impl FnOnce(File, File) -> Result<()>,
) -> Result<Duration> {
    let (from, to) = (File::open(input)?, File::create_new(output)?);
    let started = Instant::now();
    task(from, to)?;
    let elapsed = started.elapsed();
    fs::remove_file(output)?;
    Ok(elapsed)
}

fn execute(program: &Program, from: File, to: File) -> Result<()> {
    let status = program.command().stdin(from).stdout(to).stderr(Stdio::null()).status()?;
    ensure!(status.success(), "a timed run ended with {status}");
    Ok(())
}

/// The floor: read the input, and write as many bytes as the output has.
fn move_bytes(mut from: File, mut to: File, output_bytes: u64) -> Result<()> {
    let mut block = vec![0; BLOCK];
    while from.read(&mut block)? > 0 {}
    for written in (0..output_bytes).step_by(BLOCK) {
        to.write_all(&block[..(output_bytes - written).min(BLOCK as u64) as usize])?;
    }
    Ok(())
}

fn print_table(rows: &[Vec<String>]) {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in rows {
        let cells = row.iter().enumerate().map(|(column, cell)| match column {
            0 => format!("{cell:<0$}", width(column)),
            _ => format!("{cell:>0$}", width(column)),
        });
        say(cells.collect::<Vec<_>>().join("  "));
    }
}
