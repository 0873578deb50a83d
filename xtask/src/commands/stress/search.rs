//! Which seeds to try: first to find a failure, and then to find a smaller one.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::{ensure, Result};

use super::duel::{Duel, JudgedInput, SIZES};
use super::oracle::Oracle;
use super::show;
use crate::os::parallel::{find_in_order, lock, Jobs};
use crate::os::signals;
use crate::report::{counted, one_line, print_stderr, print_stdout, progress_bar, Excerpt};

const DEFAULT_RUNS: u32 = 200;

/// Shrinking leaves a size after 50 repeated inputs in a row, or after ten for each distinct input
/// that it has seen there, if that is more.
const LEAST_REPEATS: usize = 50;
const REPEATS_PER_INPUT: usize = 10;

const INPUT: Excerpt = Excerpt { first_lines: 500, last_lines: 0, width: 1000 };

/// Looks for a finding, and shrinks it and reports it.
pub(super) fn smallest_finding(
    duel: &Duel,
    first_seed: u64,
    runs: Option<u32>,
    jobs: Jobs,
) -> Result<Option<JudgedInput>> {
    let runs = runs.unwrap_or(DEFAULT_RUNS);
    let search = Search { duel, runs, jobs, passed: Mutex::default() };
    let Some(first) = search.find(first_seed)? else {
        let runs = counted(runs as usize, "run");
        let result = match duel.oracle {
            Oracle::CheckerAlone => "the checker found no fault",
            _ => "no difference",
        };
        print_stdout(format_args!("{}: {result} in {runs}", one_line(&duel.set)));
        return Ok(None);
    };
    signals::let_command_finish();
    if duel.size_of(first.seed) > 1 {
        show::before_shrinking(duel, &first);
    }
    let finding = search.shrink(first);
    show::verdict(duel, &finding, &INPUT);
    print_stdout(format_args!("input:\n{}", INPUT.of(&finding.input)));
    Ok(Some(finding))
}

struct Search<'a> {
    duel: &'a Duel<'a>,
    runs: u32,
    jobs: Jobs,
    /// The hashes of the inputs that have passed.
    passed: Mutex<HashSet<u64>>,
}

impl Search<'_> {
    fn find(&self, first_seed: u64) -> Result<Option<JudgedInput>> {
        let runs = self.runs;
        let found =
            self.first_finding("runs", runs.into(), |run| first_seed.wrapping_add(run), |_| false)?;
        ensure!(
            found.is_some() || runs < 10 || lock(&self.passed).len() > 1,
            "all {runs} runs got the same input: the generator must use its SEED and SIZE"
        );
        Ok(found)
    }

    /// Tries each smaller size, from 1 up. After Ctrl-C or a fault, `finding` is still returned.
    fn shrink(&self, finding: JudgedInput) -> JudgedInput {
        let mut has_warned = false;
        for size in 1..self.duel.size_of(finding.seed) {
            let task = format!("shrinking seed {} to size {size}", finding.seed);
            let (seed, is_used_up) = (|i| size - 1 + i * SIZES, repeat_counter());
            let trouble = match self.first_finding(&task, self.tries_at(size), seed, is_used_up) {
                // Ctrl-C stops the programs, which looks like a failure of theirs.
                _ if signals::has_come() => break,
                Ok(None) => continue,
                Ok(Some(smaller)) if smaller.culprit == finding.culprit => return smaller,
                Ok(Some(other)) => format!(
                    "the other program gets {} on seed {}",
                    other.outcome.verdict, other.seed
                ),
                Err(error) => format!("{error:#}"),
            };
            if !std::mem::replace(&mut has_warned, true) {
                print_stderr(format_args!("warning: shrinking passes over size {size}: {trouble}"));
            }
        }
        finding
    }

    /// How many seeds to try at a size. A rare bug needs many small inputs to show as often as it
    /// does in one large input.
    ///
    /// Fewer runs than the default do not lower this, so that a seed always gives one finding.
    fn tries_at(&self, size: u64) -> u64 {
        let runs = u64::from(self.runs.max(DEFAULT_RUNS));
        (16 * runs / (size * size)).max(runs / 10)
    }

    /// The first finding in order, whichever core met it first. `gives_up` gets the hash of each
    /// input that passes, in order too.
    fn first_finding(
        &self,
        task: &str,
        count: u64,
        seed: impl Fn(u64) -> u64 + Sync,
        mut gives_up: impl FnMut(u64) -> bool,
    ) -> Result<Option<JudgedInput>> {
        let bar = progress_bar(count as usize, task);
        let work = |index: usize| self.try_seed(seed(index as u64));
        let found = find_in_order(self.jobs, count as usize, work, |outcome| {
            bar.inc(1);
            match outcome {
                Ok((hash, None)) => gives_up(hash).then_some(Ok(None)),
                other => Some(other.map(|(_, finding)| finding)),
            }
        });
        found.unwrap_or(Ok(None))
    }

    /// The hash of the input, and its verdict if it is a finding.
    fn try_seed(&self, seed: u64) -> Result<(u64, Option<JudgedInput>)> {
        ensure!(!signals::has_come(), "interrupted");
        let input = self.duel.generate(seed)?;
        let hash = xtask_scan::hash(&input);
        // Small inputs repeat often, and one that has passed need not run again.
        if lock(&self.passed).contains(&hash) {
            return Ok((hash, None));
        }
        let judged = self.duel.try_input(seed, input)?;
        if !judged.outcome.is_accepted() {
            return Ok((hash, Some(judged)));
        }
        lock(&self.passed).insert(hash);
        Ok((hash, None))
    }
}

/// Takes the hashes of one size's inputs, and says when that size is used up.
fn repeat_counter() -> impl FnMut(u64) -> bool {
    let (mut seen, mut repeats) = (HashSet::new(), 0);
    move |hash| {
        repeats = if seen.insert(hash) { 0 } else { repeats + 1 };
        repeats >= LEAST_REPEATS.max(REPEATS_PER_INPUT * seen.len())
    }
}
